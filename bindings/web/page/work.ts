/** What the user is working on, and how it is kept: in this browser, and in links. */

import { Inflate, deflateSync, strFromU8, strToU8 } from "fflate";

import type { Source } from "./protocol";

export interface Work {
  /** A file name. Its extension decides the format. */
  name: string;
  text: string;
  /** Values given to parameters and symbols. */
  set: Record<string, string>;
  view: string;
  /** What the program's flags would say, and the question being answered. An empty one is the default. */
  choices: Record<string, string>;
}

export interface Kept {
  id: string;
  work: Work;
  title: string;
  time: number;
}

const PREFIX = "nashmex:game:";
const CURRENT = "nashmex:current";
const FRAGMENT = "#game=";
/** A short link could otherwise unfold into gigabytes. */
const MOST_LINK_BYTES = 1 << 20;

export function newWork(name: string, text: string): Work {
  return { name, text, set: {}, view: "solve", choices: {} };
}

export function source(work: Work): Source {
  const { name, text, set, choices } = work;
  return { name, text, set, layout: choices.layout ?? "", reduced: Boolean(choices.reduced) };
}

export function stem(work: Work): string {
  return work.name.replace(/\.\w*$/, "") || "game";
}

function strings(value: unknown): Record<string, string> {
  const entries = Object.entries(value ?? {});
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"));
}

/** Takes only what a Work may hold from data that anyone could have written. */
function vetted(data: unknown): Work {
  const { name, text, view } = strings(data);
  if (name === undefined || text === undefined) throw new Error("there is no game here");
  const { set, choices } = data as Record<string, unknown>;
  return { name: name.slice(-100), text, set: strings(set), view: view ?? "solve", choices: strings(choices) };
}

/** The link has the question that is open, but not the user's answer to it. */
export function link(own: Work): string {
  const work = { ...own, choices: { ...own.choices, answer: "" } };
  const binary = strFromU8(deflateSync(strToU8(JSON.stringify(work)), { level: 9 }), true);
  const code = btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.href.replace(/#.*/, "") + FRAGMENT + code;
}

export function fitsInLink(work: Work): boolean {
  return strToU8(JSON.stringify(work)).length <= MOST_LINK_BYTES;
}

export function isLink(fragment: string): boolean {
  return fragment.startsWith(FRAGMENT);
}

/** The work in a link's fragment, or null if it is damaged or too large. */
export function fromLink(fragment: string): Work | null {
  try {
    const packed = strToU8(atob(fragment.slice(FRAGMENT.length).replaceAll("-", "+").replaceAll("_", "/")), true);
    const bytes = new Uint8Array(MOST_LINK_BYTES);
    let length = 0;
    // `set` throws once the room is used up, and small pieces keep each step small.
    const inflate = new Inflate((piece) => {
      bytes.set(piece, length);
      length += piece.length;
    });
    for (let at = 0; at < packed.length; at += 1024)
      inflate.push(packed.subarray(at, at + 1024), at + 1024 >= packed.length);
    return vetted(JSON.parse(strFromU8(bytes.subarray(0, length))));
  } catch {
    return null;
  }
}

export function newId(): string {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
}

/** Games that storage had no room for, which last as long as the tab. */
const unsaved = new Map<string, Kept>();

/** A browser that has storage switched off throws at any use of it. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Each opening of a game has its own entry, so no link or other tab overwrites it. Returns whether it was stored. */
export function keep(kept: Kept): boolean {
  unsaved.set(kept.id, kept);
  attempt(() => {
    localStorage.setItem(PREFIX + kept.id, JSON.stringify(kept));
    unsaved.delete(kept.id);
    sessionStorage.setItem(CURRENT, kept.id);
  });
  return !unsaved.has(kept.id);
}

export function forget(id: string): void {
  unsaved.delete(id);
  attempt(() => localStorage.removeItem(PREFIX + id));
}

function read(key: string): Kept {
  const { work, title, time } = JSON.parse(localStorage.getItem(key) ?? "") as Record<string, unknown>;
  return { id: key.slice(PREFIX.length), work: vetted(work), title: String(title), time: Number(time) };
}

/** The games in this browser, the latest first. */
export function allKept(): Kept[] {
  const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  const stored = keys.flatMap((key) => attempt(() => read(key)) ?? []).filter(({ id }) => !unsaved.has(id));
  return [...stored, ...unsaved.values()].sort((a, b) => b.time - a.time);
}

/** This tab's game before a reload, or else the latest. */
export function lastKept(): Work | undefined {
  const all = allKept();
  const own = attempt(() => sessionStorage.getItem(CURRENT));
  return (all.find(({ id }) => id === own) ?? all[0])?.work;
}
