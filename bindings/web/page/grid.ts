/** A payoff matrix as a grid of fields, kept in step with the text. */

import { button, el, failureNotice, field, fill, notice } from "./dom";
import type { Engine } from "./engine";
import type { Grid, Source } from "./protocol";

export const BLANK_MATRIX = `matrix = [
  [[0, 0], [0, 0]],
  [[0, 0], [0, 0]],
]

[[player]]
name = "Player 1"
actions = ["T", "B"]

[[player]]
name = "Player 2"
actions = ["L", "R"]
`;

const MOST_ACTIONS = 20;
const SIDES = ["row", "column"] as const;
type Side = 0 | 1;

interface Host {
  game(): Source;
  /** Takes the game's new text, which is TOML. */
  rewrite(text: string): void;
  startBlank(): void;
}

export class GridEditor {
  /** The text that the fields stand for. */
  private shown: string | undefined;
  private edits = 0;
  private readonly messages = el("div", { role: "alert" });

  constructor(
    private readonly root: HTMLElement,
    private readonly engine: Engine,
    private readonly host: Host,
  ) {
    root.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (!/[\t\n]/.test(text.trim())) return;
      event.preventDefault();
      void this.paste(text);
    });
  }

  /** Drops the fields, and any edit on its way, because another game has been opened. */
  reset(): void {
    this.shown = undefined;
    this.edits++;
    fill(this.root);
  }

  /** Reads the grid from the text, unless the text came from the grid. Returns whether there is one. */
  async follow(): Promise<boolean> {
    const game = this.host.game();
    if (game.text === this.shown) return true;
    // Fields for an older text must not be edited, since that would undo the change.
    this.root.inert = true;
    const { value, error } = await this.engine.ask("readGrid", { game });
    if (game.text !== this.host.game().text) return false;
    this.root.inert = false;
    this.shown = value ? game.text : undefined;
    if (value) {
      this.draw(value);
      return true;
    }
    const why = error
      ? "The grid will be back once the text can be read."
      : "The grid is for games written as a matrix, with two players and up to 400 cells. Edit this one as text.";
    const start = button("Start a new matrix", () => {
      this.host.startBlank();
    });
    fill(this.root, el("div", { class: "empty" }, el("p", {}, why), start));
    return false;
  }

  private async write(grid: Grid): Promise<void> {
    const edit = ++this.edits;
    const { value, error } = await this.engine.ask("writeGrid", { game: this.host.game(), grid });
    if (edit !== this.edits) return;
    const hasComma = grid.cells.flat(2).some((payoff) => /^[-−\d\s]+,[-−\d\s]+$/.test(payoff));
    const advice = hasComma && notice("warning", "A field holds one payoff. Write a decimal with a point, as in 1.5.");
    fill(this.messages, error ? failureNotice(error) : advice);
    if (error) return;
    this.shown = value;
    this.host.rewrite(value);
  }

  private async paste(text: string): Promise<void> {
    const { value, error } = await this.engine.ask("pasteGrid", { text });
    if (error) {
      fill(this.messages, failureNotice(error, el("p", { class: "help" }, "Nothing was pasted.")));
      return;
    }
    this.draw(value);
    document.getElementById("cell-0-0-0")?.focus();
    await this.write(value);
    const outline = await this.engine.ask("outline", { game: { name: "pasted.tsv", text } });
    const isDoubtful = outline.value?.warnings.some((warning) => warning.includes("--labels"));
    const doubt =
      "A row or column of numbers was read as payoffs. If it holds labels, empty the corner cell and paste again.";
    const done = "The pasted table replaced the matrix. If it had one number in a cell, the game is zero-sum.";
    fill(this.messages, notice("note", done), isDoubtful && notice("warning", doubt));
  }

  private reshape(grid: Grid, focus: string): void {
    this.draw(grid);
    document.getElementById(focus)?.focus();
    void this.write(grid);
  }

  private add(grid: Grid, side: Side): void {
    const labels = grid.actions[side];
    const stem = side === 0 ? "R" : "C";
    let number = labels.length + 1;
    while (labels.includes(`${stem}${number}`)) number++;
    labels.push(`${stem}${number}`);
    if (side === 0) grid.cells.push(grid.actions[1].map(() => ["", ""]));
    else for (const row of grid.cells) row.push(["", ""]);
    this.reshape(grid, `label-${side}-${labels.length - 1}`);
  }

  private remove(grid: Grid, side: Side, place: number): void {
    grid.actions[side].splice(place, 1);
    if (side === 0) grid.cells.splice(place, 1);
    else for (const row of grid.cells) row.splice(place, 1);
    this.reshape(grid, `label-${side}-${Math.max(0, place - 1)}`);
  }

  /** A field that edits `list[place]`, and grows with its text. */
  private entry(grid: Grid, list: string[], place: number, attributes: Record<string, string>): HTMLInputElement {
    const fit = (): void => {
      // A Chinese character is about twice as wide as a digit.
      const width = input.value.replace(/[\u2e80-\uffef]/g, "00").length;
      input.style.width = `${Math.max(2, width) + 2}ch`;
    };
    const change = (value: string): void => {
      list[place] = value;
      fit();
      void this.write(grid);
    };
    const input = field(list[place] ?? "", change, attributes);
    input.addEventListener("focus", () => {
      input.select();
    });
    fit();
    return input;
  }

  private heading(grid: Grid, side: Side, place: number): HTMLElement {
    const name = `${SIDES[side]} ${place + 1}`;
    const attributes = { id: `label-${side}-${place}`, "aria-label": `Label of ${name}`, class: `player-${side}` };
    const remove = (): void => {
      this.remove(grid, side, place);
    };
    const alone = grid.actions[side].length === 1;
    const removal = button("×", remove, { class: "remove", "aria-label": `Remove ${name}`, disabled: alone });
    const label = this.entry(grid, grid.actions[side], place, attributes);
    return el("th", { scope: side === 0 ? "row" : "col" }, el("div", {}, label, removal));
  }

  private cell(grid: Grid, payoffs: string[], row: number, column: number): HTMLElement {
    const payoff = (player: Side): HTMLElement => {
      const input = this.entry(grid, payoffs, player, {
        id: `cell-${row}-${column}-${player}`,
        class: `player-${player}`,
        placeholder: "0",
        "aria-label": `Row ${row + 1}, column ${column + 1}, ${SIDES[player]} player's payoff`,
      });
      input.addEventListener("keydown", (event) => {
        const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
        if (step === undefined || event.isComposing) return;
        event.preventDefault();
        document.getElementById(`cell-${row + step}-${column}-${player}`)?.focus();
      });
      return input;
    };
    return el("td", {}, el("div", {}, payoff(0), ",", payoff(1)));
  }

  private draw(grid: Grid): void {
    const player = (side: Side): HTMLElement => {
      const name = this.entry(grid, grid.players, side, { class: `player-${side}` });
      return el("label", {}, side === 0 ? "Row player" : "Column player", name);
    };
    const adder = (side: Side): HTMLElement => {
      const add = (): void => {
        this.add(grid, side);
      };
      return button(`Add a ${SIDES[side]}`, add, { disabled: grid.actions[side].length >= MOST_ACTIONS });
    };
    const head = el("tr", {}, el("td"), ...grid.actions[1].map((_, column) => this.heading(grid, 1, column)));
    const rows = grid.cells.map((cells, row) =>
      el("tr", {}, this.heading(grid, 0, row), ...cells.map((cell, column) => this.cell(grid, cell, row, column))),
    );
    fill(this.messages);
    fill(
      this.root,
      el("div", { class: "row" }, player(0), player(1)),
      el("div", { class: "scroller" }, el("table", {}, el("thead", {}, head), el("tbody", {}, ...rows))),
      el("div", { class: "row" }, adder(0), adder(1)),
      el("p", { class: "hint" }, "Type numbers such as 3, −1/2 or 0.25, or paste a whole table into any cell."),
      this.messages,
    );
  }
}
