/** Native inputs, presets, Reset and New seed. */

import { all, one, parseQuery, target } from "../dom";
import { feature } from "../element";

const LOG_POSITIONS = 1000;
const MOST_SEEDS = 100_000;

/** A log slider is a pointer-only twin, laid under the real range input. */
function logRange(twin: HTMLInputElement) {
  const real = one<HTMLInputElement>(twin.parentElement as HTMLElement, "[name]");
  const [low, high] = [Number(real.min), Number(real.max)];
  return {
    position: (value: number) => (LOG_POSITIONS * Math.log(value / low)) / Math.log(high / low),
    value() {
      real.valueAsNumber = low * (high / low) ** (twin.valueAsNumber / LOG_POSITIONS);
      return real.value; // rounded to its step
    },
  };
}

feature(({ element, root, model, watch }) => {
  const inputs = all<HTMLInputElement>(root, ".control input");
  const nameOf = (input: HTMLInputElement) => input.name || (input.dataset.for ?? "");
  const unsent = new Set<HTMLInputElement>(); // text that is still being typed

  function read(input: HTMLInputElement): string {
    if (input.classList.contains("log")) return logRange(input).value();
    if (input.type !== "checkbox") return input.value;
    if (input.role === "switch") return String(input.checked);
    const ticked = inputs.filter((other) => other.name === input.name && other.checked);
    return ticked.map((other) => other.value).join(",");
  }

  const refused = (name: string) => Object.hasOwn(model.problems, name);
  const lastGood = (name: string) => (refused(name) ? model.accepted : model.wanted)[name] ?? "";

  function write(input: HTMLInputElement, wanted: string): void {
    const good = lastGood(nameOf(input));
    if (input.type === "text") {
      if (!unsent.has(input) && input.value !== wanted) input.value = wanted;
      input.ariaInvalid = String(refused(nameOf(input)));
    } else if (input.role === "switch") input.checked = good === "true";
    else if (input.type !== "range") input.checked = good.split(",").includes(input.value);
    else if (!input.classList.contains("log")) input.value = good;
    else if (read(input) !== good)
      input.valueAsNumber = logRange(input).position(Number(good)) || 0;
  }

  for (const input of inputs) {
    const send = () => {
      unsent.delete(input);
      model.change({ [nameOf(input)]: read(input) });
    };
    if (input.type === "text") {
      input.addEventListener("input", () => unsent.add(input));
      input.addEventListener("change", send);
      input.addEventListener("blur", () => unsent.delete(input));
    } else input.addEventListener("input", send);
  }

  const presets = all(root, "[data-preset]");
  const presetOf = (button: HTMLElement) => ({
    ...Object.fromEntries(model.spec.kept.map((name) => [name, lastGood(name)])),
    ...parseQuery(button.dataset.preset ?? ""),
  });
  root.addEventListener("click", (event) => {
    const preset = target(event, "[data-preset]");
    if (preset) model.replace(presetOf(preset));
    if (target(event, ".reset")) model.replace(element.startingParams);
    if (target(event, ".new-seed")) {
      const step = 1 + Math.floor(Math.random() * (MOST_SEEDS - 1));
      model.change({ seed: String((Number(model.accepted.seed) + step) % MOST_SEEDS) });
    }
  });

  watch(() => {
    const { wanted } = model;
    for (const input of inputs) write(input, wanted[nameOf(input)] ?? "");
    for (const button of presets) {
      const values = Object.entries({ ...model.spec.defaults, ...presetOf(button) });
      const pressed = String(values.every(([name, value]) => wanted[name] === value));
      if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
    }
  });
});
