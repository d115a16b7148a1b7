/** Gzipped, content-hashed files: fetched from beside this script, or inlined in an export. */

declare const TP_MANIFEST: Record<string, { file: string; size: number }>;

const STALL_MS = 20_000;

const script = (document.currentScript ??
  document.querySelector('script[src*="tp/widget.js"]')) as HTMLScriptElement | null;

/** The site's `tp/` folder. */
export const base = new URL(".", script?.src || document.baseURI);

/** Whether this page is an exported file, which holds this script and belongs to no site. */
export const exported = script?.src === "";

/** Files that have failed once, so that the cached copy is not trusted again. */
const suspect = new Set<string>();

export function has(name: string): boolean {
  return Object.hasOwn(TP_MANIFEST, name);
}

export function entry(name: string): { file: string; size: number } {
  const found = has(name) && TP_MANIFEST[name];
  if (!found) throw new Error(`This ${exported ? "export" : "site"} has no file “${name}”.`);
  return found;
}

/** Quicker than fetching a `data:` address, which a course's server may also forbid. */
function decoded(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** The file as it is stored, still gzipped. `onBytes` hears of each part that arrives. */
export async function stored(
  name: string,
  onBytes?: (count: number) => void,
): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  const { file, size } = entry(name);
  const inline = document.getElementById(file)?.textContent;
  if (inline) {
    onBytes?.(size);
    return new Response(decoded(inline)).body as ReadableStream<Uint8Array<ArrayBuffer>>;
  }

  const stalled = new AbortController();
  let timer = 0;
  const keepWaiting = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => stalled.abort(new Error("it stalled")), STALL_MS);
  };
  keepWaiting();
  const cache = suspect.has(name) ? "reload" : "force-cache";
  const response = await fetch(new URL(file, base), { cache, signal: stalled.signal });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  return response.body.pipeThrough(
    new TransformStream({
      transform(part, output) {
        keepWaiting();
        onBytes?.(part.length);
        output.enqueue(part);
      },
      flush: () => clearTimeout(timer),
    }),
  );
}

export async function bytes(name: string, onBytes?: (count: number) => void): Promise<ArrayBuffer> {
  const { file } = entry(name);
  try {
    const unzipped = (await stored(name, onBytes)).pipeThrough(new DecompressionStream("gzip"));
    const parts: Uint8Array[] = [];
    for (const reader = unzipped.getReader(); ;) {
      const { value } = await reader.read();
      if (!value) break;
      parts.push(value);
    }
    const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
    let offset = 0;
    for (const part of parts) {
      whole.set(part, offset);
      offset += part.length;
    }
    return whole.buffer;
  } catch (error) {
    suspect.add(name);
    const known = error instanceof Error && !(error instanceof TypeError);
    const cause = known ? error.message : "it was cut off, damaged or out of reach";
    throw new Error(`The download of ${file} failed: ${cause}.`);
  }
}

export async function text(name: string): Promise<string> {
  return new TextDecoder().decode(await bytes(name));
}

const modules = new Map<string, Promise<unknown>>();

/** The bundle made from `src/lazy/NAME.ts`, downloaded on first use. */
export function lazy<Module>(name: string): Promise<Module> {
  if (!modules.has(name)) {
    const loading = bytes(`${name}.js`).then(
      (source) => import(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))),
    );
    loading.catch(() => modules.delete(name));
    modules.set(name, loading);
  }
  return modules.get(name) as Promise<Module>;
}
