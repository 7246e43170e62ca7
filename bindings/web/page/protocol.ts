/** What the page may ask the WebAssembly module, and its replies. src/lib.rs has the same types. */

export interface Source {
  /** Its extension decides the format. */
  name: string;
  text: string;
  set?: Record<string, string>;
  layout?: string;
  reduced?: boolean;
}

/** A line and a column, both from 1. Columns count code points. */
export type Place = [number, number];

export interface Failure {
  message: string;
  help: string[];
  file?: string | null;
  range?: [Place, Place] | null;
  /** The input is at fault, and not a limit. */
  input?: boolean;
  /** The time ran out, or the user pressed Stop. */
  stopped?: boolean;
}

export interface Example {
  name: string;
  topic: string;
  title: string;
  text: string;
}

export interface Parameter {
  name: string;
  /** As the file has it. A symbol has none. */
  written: string | null;
  near: number | null;
}

export interface Outline {
  title: string | null;
  warnings: string[];
  claims: { key: string; pattern: string | null }[];
  playable: boolean;
}

export type Command = "solve" | "explain" | "table" | "analyze" | "evaluate" | "plot";
export type Format = "text" | "json" | "markdown" | "latex" | "csv" | "html";
export type GameFormat = "toml" | "nfg" | "efg" | "csv" | "lrs";

export interface Report {
  /** HTML or SVG in which the library has escaped users' text, unless a format was asked for. */
  text: string;
  /** There was too much to give it all. */
  cut: boolean;
  complete: boolean;
  stopped?: boolean;
  kind?: string | null;
}

export interface Grid {
  players: [string, string];
  actions: [string[], string[]];
  cells: [string, string][][];
}

export interface Strictness {
  hint: boolean;
  exact: boolean;
}

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

export interface Homework {
  assignment: Upload;
  games: Upload[];
  encoding: string | null;
}

export interface Gradebook {
  report: Report;
  csv: string;
  feedback: { stem: string; text: string }[];
}

export interface Move {
  description: string;
  notation: string;
}

export interface Turn {
  rules: string;
  howToMove: string;
  position: string;
  /** The position as SVG, in which the library has escaped users' text. */
  picture: string | null;
  /** Whether Left and Right have different moves. */
  hasSides: boolean;
  /** The final score, in a game that has one. */
  ending: string | null;
  /** For each counter, the move that takes it and those to its right. */
  heaps: (Move | null)[][] | null;
  played: Move[];
  moves: Move[];
  moreMoves: boolean;
  best: Move | null;
  outlook: "win" | "loss" | "draw";
}

/** Each call's arguments and result. */
export interface Calls {
  examples: [object, Example[]];
  decode: [Upload & { encoding: string | null }, string];
  parameters: [{ game: Source }, Parameter[] | null];
  outline: [{ game: Source }, Outline];
  report: [{ game: Source; command: Command; choices: Record<string, string>; format?: Format }, Report];
  convert: [{ game: Source; to: GameFormat }, { text: string; warnings: string[] }];
  readGrid: [{ game: Source }, Grid | null];
  writeGrid: [{ game: Source; grid: Grid }, string];
  pasteGrid: [{ text: string }, Grid];
  check: [
    { game: Source; claim: string | null; answer: string; strictness: Strictness },
    { passes: boolean; verdicts: string[]; errors: Failure[]; report: Report },
  ];
  handout: [{ homework: Homework; key: boolean; id: string | null }, string];
  grade: [{ homework: Homework; sheets: Upload[]; strictness: Strictness }, Gradebook];
  play: [{ game: Source; moves: string[]; engineFirst: boolean; rightFirst: boolean }, Turn];
}

export type Reply<T> = { value: T; error?: undefined } | { value?: undefined; error: Failure };

export interface Progress {
  stage: string;
  done: number;
  /** 0 if unknown. */
  total: number;
}

export type ToWorker = { module: WebAssembly.Module } | { request: object; seconds: number } | "stop";
export type FromWorker = { progress: Progress } | { reply: Reply<unknown> } | { crash: "stack" | "other" };
