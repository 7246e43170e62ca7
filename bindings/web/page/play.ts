/** A game against the engine, by clicking. */

import { button, el, failureNotice, field, fill, sentence, showReport } from "./dom";
import type { Engine } from "./engine";
import type { Move, Source, Turn } from "./protocol";

const ENDINGS = { win: "You win.", loss: "The engine wins.", draw: "The game is drawn." };

export class Board {
  private moves: string[] = [];
  private engineFirst = false;
  private rightFirst = false;
  /** The game that the moves belong to. */
  private begun = "";
  private requests = 0;
  private readonly stage = el("div");
  private readonly status = el("div", { class: "status", role: "status", tabindex: "-1" });
  private readonly messages = el("div", { role: "alert" });

  constructor(
    root: HTMLElement,
    private readonly engine: Engine,
    private readonly game: () => Source,
  ) {
    const start = (label: string, engineFirst: boolean): HTMLElement =>
      button(label, () => this.replay([], engineFirst));
    const controls = el("div", { class: "row" }, start("New game", false), start("Let the engine start", true));
    fill(root, controls, this.status, this.messages, this.stage);
  }

  /** Starts afresh if the game has changed. */
  async show(): Promise<void> {
    if (JSON.stringify(this.game()) === this.begun) return;
    this.begun = "";
    this.rightFirst = false;
    fill(this.stage);
    fill(this.status);
    await this.replay([], false);
  }

  private async replay(moves: string[], engineFirst = this.engineFirst): Promise<void> {
    const game = this.game();
    const request = ++this.requests;
    const hadFocus = this.stage.contains(document.activeElement);
    this.stage.inert = true;
    const { value, error } = await this.engine.ask("play", { game, moves, engineFirst, rightFirst: this.rightFirst });
    if (request !== this.requests) return;
    this.stage.inert = false;
    fill(this.messages, error && failureNotice(error));
    if (value) {
      this.begun = JSON.stringify(game);
      this.moves = value.played.map((move) => move.notation);
      this.engineFirst = engineFirst;
      this.draw(value);
    }
    if (hadFocus) this.status.focus({ preventScroll: true });
  }

  private play(notation: string): Promise<void> {
    return this.replay([...this.moves, notation]);
  }

  private isEngines(place: number): boolean {
    return (place % 2 === 0) === this.engineFirst;
  }

  private draw(turn: Turn): void {
    const over = turn.moves.length === 0;
    const last = turn.played.at(-1);
    const reply = last && this.isEngines(turn.played.length - 1) ? `The engine's move: ${last.description}. ` : "";
    fill(
      this.status,
      reply,
      turn.ending && `${turn.ending} `,
      el("strong", {}, over ? ENDINGS[turn.outlook] : "Your move."),
    );

    const mine = turn.played.findLastIndex((_, place) => !this.isEngines(place));
    const undo = button("Undo", () => this.replay(this.moves.slice(0, mine)), { disabled: mine < 0 });
    const advise = (): void => {
      fill(this.messages, el("p", { class: "notice note" }, advice(turn)));
    };
    const changeSides = (): Promise<void> => {
      this.rightFirst = !this.rightFirst;
      return this.replay([]);
    };
    const sides =
      turn.hasSides && button(`Start again as ${this.rightFirst === this.engineFirst ? "Right" : "Left"}`, changeSides);
    const history = turn.played.map((move, place) =>
      el("li", {}, el("strong", {}, this.isEngines(place) ? "Engine: " : "You: "), move.description),
    );
    fill(
      this.stage,
      turn.heaps ? el("div", { class: "heaps" }, ...turn.heaps.map((heap, k) => this.heap(heap, k))) : position(turn),
      turn.heaps && el("p", { class: "hint" }, "Click a counter to take it, and those after it."),
      el("div", { class: "row" }, undo, button("Hint", advise, { disabled: over }), sides),
      !over && this.list(turn),
      el("h2", {}, "Rules"),
      el("p", {}, turn.rules),
      history.length > 0 && el("h2", {}, "Moves so far"),
      el("ol", {}, ...history),
    );
  }

  private heap(counters: (Move | null)[], place: number): HTMLElement {
    const counter = (move: Move | null): HTMLElement =>
      move
        ? button("", () => this.play(move.notation), {
            class: "counter",
            "aria-label": move.description,
            title: move.description,
          })
        : el("span", { class: "counter" });
    const label = el("span", { class: "heap-name" }, `Heap ${place + 1}`, el("strong", {}, String(counters.length)));
    return el("div", { class: "heap" }, label, el("div", { class: "counters" }, ...counters.map(counter)));
  }

  /** Every move as a button. It is folded away if the counters offer them all. */
  private list(turn: Turn): HTMLElement {
    const buttons = turn.moves.map((move) =>
      el("button", { type: "button", click: () => void this.play(move.notation) }, ...sentence(move.description)),
    );
    const typed = field("", () => undefined, { required: true });
    const submit = (event: Event): void => {
      event.preventDefault();
      void this.play(typed.value);
    };
    const form = el("form", { class: "row", submit }, el("label", {}, turn.howToMove, typed), el("button", {}, "Move"));
    const clickable = turn.heaps?.flat().filter(Boolean).length ?? 0;
    const summary = el(
      "summary",
      {},
      turn.moreMoves ? `The first ${buttons.length} moves` : `All moves (${buttons.length})`,
    );
    const open = clickable < buttons.length;
    return el("details", { open }, summary, el("div", { class: "moves" }, ...buttons), turn.moreMoves && form);
  }
}

function position(turn: Turn): HTMLElement {
  if (!turn.picture) return el("pre", {}, turn.position);
  const picture = el("div", { class: "position", role: "img", "aria-label": turn.position });
  showReport(picture, { text: turn.picture });
  return picture;
}

function advice({ outlook, best }: Turn): string {
  if (outlook === "loss" || !best) return "Every move loses against best play.";
  return outlook === "win" ? `You can win: ${best.description}.` : `You can hold a draw: ${best.description}.`;
}
