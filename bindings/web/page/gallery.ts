/** The built-in games by topic, and the user's own, with search. */

import { button, el, fill, part } from "./dom";
import { BLANK_MATRIX } from "./grid";
import type { Example } from "./protocol";
import { type Kept, type Work, allKept, forget, newWork } from "./work";

interface Card {
  topic: string;
  title: string;
  note: string;
  work: Work;
  kept?: Kept;
}

/** The first comment of an example after its topic, which says what the game is. */
function blurb(text: string): string {
  const comment = /(^#.*\n)+/m.exec(text.replace(/^# Topic:.*\n/, ""))?.[0] ?? "";
  return comment.replace(/^#/gm, "").replace(/\s+/g, " ").trim();
}

/** Ignores case and apostrophes, so that "prisoners" finds "Prisoner's". */
function folded(text: string): string {
  return text.toLowerCase().replace(/['’]/g, "");
}

export class Gallery {
  private readonly dialog = part("gallery", "dialog");
  private readonly search = part("gallery-search", "input");

  constructor(
    private readonly examples: Example[],
    private readonly open: (work: Work) => void,
  ) {
    this.search.addEventListener("input", () => {
      this.draw();
    });
    this.search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      this.dialog.querySelector<HTMLElement>(".card")?.click();
    });
  }

  show(): void {
    this.search.value = "";
    this.draw();
    this.dialog.showModal();
  }

  /** Whether this is an example that nobody has edited, and so need not be kept. */
  isUntouched(work: Work): boolean {
    return work.text === BLANK_MATRIX || this.examples.some((example) => example.text === work.text);
  }

  private cards(): Card[] {
    const own = allKept().filter(({ work }) => !this.isUntouched(work));
    const date = (time: number): string =>
      new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return [
      ...own.map((kept) => ({ topic: "Your games", title: kept.title, note: date(kept.time), work: kept.work, kept })),
      ...this.examples.map(({ name, topic, title, text }) => ({
        topic,
        title,
        note: blurb(text),
        work: newWork(`${name}.toml`, text),
      })),
    ];
  }

  private draw(): void {
    const words = folded(this.search.value).split(/\s+/);
    const matches = (text: string): boolean => words.every((word) => folded(text).includes(word));
    const found = this.cards().filter(({ topic, title, work }) =>
      matches(`${topic} ${title} ${work.name} ${work.text}`),
    );
    // A game named for what was typed comes before one that only mentions it.
    found.sort((a, b) => Number(matches(b.title)) - Number(matches(a.title)));
    const section = (topic: string): HTMLElement => {
      const cards = found.filter((card) => card.topic === topic).map((card) => this.card(card));
      return el("section", {}, el("h3", {}, topic), el("ul", {}, ...cards));
    };
    const topics = new Set(found.map((card) => card.topic));
    const nothing = found.length === 0 && el("p", { class: "empty" }, "No game has all of these words.");
    fill(part("gallery-list", "div"), nothing, ...Array.from(topics, section));
  }

  private card({ title, note, work, kept }: Card): HTMLElement {
    const click = (): void => {
      this.dialog.close();
      this.open(work);
    };
    const remove = (): void => {
      if (!kept || !confirm(`Delete “${title}” from this browser?`)) return;
      forget(kept.id);
      this.draw();
      this.search.focus();
    };
    return el(
      "li",
      {},
      el("button", { type: "button", class: "card", click }, el("strong", {}, title), el("span", {}, note)),
      kept && button("×", remove, { class: "remove", "aria-label": `Delete ${title}` }),
    );
  }
}
