/** The program's flags, as controls above a result. */

import { button, el, field, fill, options } from "./dom";
import type { Outline } from "./protocol";
import type { Work } from "./work";

/** What is known of the game, which decides the controls that are worth showing. */
export interface Facts {
  kind: string;
  outline: Outline | undefined;
  hasSymbols: boolean;
}

interface Choice {
  key: string;
  label: string;
  views: string[];
  suits(facts: Facts): boolean;
  /** A list to pick from, a checkbox, or a field with this placeholder. */
  control: Record<string, string> | true | string;
}

const SOLVING = ["solve", "explain"];

const CHOICES: Choice[] = [
  {
    key: "concept",
    label: "Concept",
    views: SOLVING,
    suits: ({ kind }) => kind === "extensive",
    control: { "": "Automatic", spe: "Subgame perfect", pbe: "Perfect Bayesian", nash: "Nash" },
  },
  {
    key: "search",
    label: "Look for",
    views: SOLVING,
    suits: ({ kind }) => kind === "finite" || kind === "extensive",
    control: { "": "Pure, and mixed if quick", pure: "Pure only", mixed: "Pure and mixed", one: "Any one" },
  },
  {
    key: "leader",
    label: "First to move",
    views: SOLVING,
    suits: ({ kind }) => kind === "finite" || kind === "continuous",
    control: { "": "All at once", "1": "Player 1", "2": "Player 2" },
  },
  {
    key: "reduced",
    label: "Reduced strategies",
    views: [...SOLVING, "table", "analyze"],
    suits: ({ kind }) => kind === "extensive",
    control: true,
  },
  {
    key: "allCases",
    label: "Every case",
    views: [...SOLVING, "analyze"],
    suits: ({ hasSymbols }) => hasSymbols,
    control: true,
  },
  {
    key: "upTo",
    label: "Largest heap",
    views: ["table", "plot"],
    suits: ({ outline }) => outline?.playable ?? false,
    control: "automatic",
  },
  { key: "profile", label: "Profile", views: ["evaluate"], suits: () => true, control: "(T, L) or (2, 4)" },
];

/** Reports are the same as the program's, so they may suggest a flag. */
const FLAGS: Partial<Record<string, [key: string, value: string]>> = {
  "--pure": ["search", "pure"],
  "--mixed": ["search", "mixed"],
  "--one": ["search", "one"],
  "--concept nash": ["concept", "nash"],
  "--concept spe": ["concept", "spe"],
  "--concept pbe": ["concept", "pbe"],
  "--reduced": ["reduced", "yes"],
  "--all-cases": ["allCases", "yes"],
};

export class Choices {
  private shown = "";

  constructor(
    private readonly root: HTMLElement,
    private readonly onChange: () => void,
  ) {}

  reset(): void {
    this.shown = "";
    fill(this.root);
  }

  /** A choice that has been made stays in sight, so that it can be taken back. */
  show(work: Work, facts: Facts): void {
    const isWanted = (choice: Choice): boolean => choice.suits(facts) || Boolean(work.choices[choice.key]);
    const wanted = CHOICES.filter((choice) => choice.views.includes(work.view) && isWanted(choice));
    const keys = wanted.map((choice) => choice.key).join();
    if (keys === this.shown) return;
    this.shown = keys;
    fill(this.root, ...wanted.map((choice) => this.control(choice, work.choices)));
  }

  /** Turns each flag that a report suggests into a button that makes the choice. */
  linkFlags(report: HTMLElement, work: Work): void {
    for (const code of report.querySelectorAll("code")) {
      const [key, value] = (Object.hasOwn(FLAGS, code.textContent) ? FLAGS[code.textContent] : undefined) ?? [];
      const choice = CHOICES.find((other) => other.key === key && other.views.includes(work.view));
      if (!choice || !value) continue;
      const choose = (): void => {
        work.choices[choice.key] = value;
        this.reset();
        this.onChange();
      };
      code.replaceWith(
        button(typeof choice.control === "object" ? (choice.control[value] ?? value) : choice.label, choose),
      );
    }
  }

  private control({ key, label, control }: Choice, made: Record<string, string>): HTMLElement {
    const value = made[key] ?? "";
    const change = (chosen: string): void => {
      made[key] = chosen;
      this.onChange();
    };
    if (typeof control === "string") return el("label", {}, label, field(value, change, { placeholder: control }));
    if (control === true) {
      const box = el("input", { type: "checkbox", checked: Boolean(value) });
      box.addEventListener("change", () => {
        change(box.checked ? "yes" : "");
      });
      return el("label", {}, box, label);
    }
    // An object lists keys that are numbers first, but the default belongs at the top.
    const list = el("select", {}, ...options(control).sort((a, b) => Number(!b.value) - Number(!a.value)));
    list.value = value;
    list.addEventListener("change", () => {
      change(list.value);
    });
    return el("label", {}, label, list);
  }
}
