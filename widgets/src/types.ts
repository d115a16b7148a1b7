/** Parameter values as they stand in a link. Only Python knows what they mean. */
export type Params = Record<string, string>;

/** A message for each parameter that was refused. */
export type Problems = Record<string, string>;

export interface Table {
  title: string;
  columns: Record<string, (number | string | null)[]>;
}

export interface Series {
  name: string;
  x: number[];
  y: number[];
  style: string;
  label: string;
  band: [number[], number[]] | null;
  group: string;
}

export interface Chart {
  panel: number;
  margins: [left: number, right: number, top: number, bottom: number];
  series: Series[];
  x: { label: string; range: [number, number] };
  y: { label: string; range: [number, number] };
}

/** What `kit/wire.py` sends. */
export interface Frame {
  params: Params;
  caption: string;
  picture: string;
  words: string;
  summary: string;
  readouts: Record<string, unknown>;
  tables: Table[];
  charts: Chart[];
  timeline: [now: number, last: number] | null;
  progress: number;
  problems?: Problems;
  recorded?: boolean;
  /** It came with the page, which leaves out its tables and charts. */
  inline?: boolean;
}

/** What the page needs from a widget's declaration. */
export interface Spec {
  name: string;
  defaults: Params;
  lead: string;
  /** The options of each parameter that only hides series. */
  hides: Record<string, string[]>;
  /** The parameters that a preset leaves as they are. */
  kept: string[];
  /** Every state is precomputed, so Python is not started for it. */
  complete: boolean;
  /** It shows data from files, not an experiment that it makes. */
  recorded: boolean;
  /** The asset that holds its precomputed frames. */
  frames: string;
}
