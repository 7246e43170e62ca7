/** The right-hand side of the page: the tabs, and whichever view is chosen. */

import { Checker } from "./check";
import { Choices, type Facts } from "./choices";
import { button, cutNotice, el, failureNotice, fill, notice, part, sentence, showReport, tabs } from "./dom";
import { type Engine, LONGER_SECONDS, SECONDS } from "./engine";
import { Board } from "./play";
import { showProgress } from "./progress";
import type { Command, Failure, Outline, Reply, Report, Source } from "./protocol";
import { type Work, source } from "./work";

const COMMANDS: Command[] = ["solve", "explain", "table", "analyze", "evaluate", "plot"];

interface Host {
  work(): Work;
  /** A choice has changed, or the user wants the work done again with more time. */
  refresh(seconds: number): void;
  /** The work has changed in a way that needs no new result. */
  keep(): void;
  /** A button that leads to a failure's place in the text, if it has one. */
  locator(failure: Failure): HTMLElement | undefined;
}

/** The library's warnings name the program's flags. */
function warningNotice(warning: string): HTMLElement {
  const here =
    /--labels|--from/.test(warning) && el("p", { class: "help" }, "On this page, use the menus below the Text tab.");
  return notice("note", el("p", {}, ...sentence(warning)), here);
}

export class Results {
  private readonly report = part("report", "div");
  private readonly notices = part("notices", "div");
  private readonly list = part("views", "div");
  private readonly choices: Choices;
  private readonly checker: Checker;
  private readonly board: Board;
  private readonly markTab: (name: string) => void;
  private facts: Facts = { kind: "", outline: undefined, hasSymbols: false };
  /** The view that `report` holds. */
  private shown = "";

  constructor(
    private readonly engine: Engine,
    private readonly host: Host,
  ) {
    const game = (): Source => source(host.work());
    this.checker = new Checker(engine, host);
    this.board = new Board(part("play", "div"), engine, game);
    this.choices = new Choices(part("choices", "div"), () => {
      host.refresh(SECONDS);
    });
    this.markTab = tabs(this.list, (view) => {
      host.work().view = view;
      this.arrange();
      host.refresh(SECONDS);
    });
    showProgress(part("progress", "div"), engine);
  }

  /** Forgets the last game. */
  reset(): void {
    this.facts = { kind: "", outline: undefined, hasSymbols: false };
    this.shown = "";
    this.choices.reset();
    this.checker.reset();
    this.arrange();
  }

  /** The report in view, or else the solution, with the name of its tab. */
  downloadable(): [Command, string] {
    const command = COMMANDS.find((name) => name === this.host.work().view && name !== "plot") ?? "solve";
    return [command, this.tab(command)?.textContent ?? ""];
  }

  /** Shows why the game cannot be read, above the last good result. */
  showFault(failure: Failure): void {
    this.markOld(true);
    const { name, text } = this.host.work();
    const isMisnamed = /\.(csv|tsv|nfg|efg|lrs)$/i.test(name) && /^\w+ *= */m.test(text);
    const advice = isMisnamed && el("p", { class: "help" }, "If this is TOML, change “Read as” below the text.");
    fill(this.notices, failureNotice(failure, advice, this.host.locator(failure), failure.stopped && this.longer()));
  }

  /** Works out the chosen view. `isCurrent` says whether the result is still wanted. Returns any failure. */
  async update(
    outline: Outline,
    hasSymbols: boolean,
    seconds: number,
    isCurrent: () => boolean,
  ): Promise<Failure | undefined> {
    const work = this.host.work();
    this.facts = { ...this.facts, outline, hasSymbols };
    if (work.view === "play" && !outline.playable) work.view = "solve";
    this.arrange();
    const command = COMMANDS.find((name) => name === work.view);
    const warnings = outline.warnings.map(warningNotice);
    if (!command || (command === "evaluate" && !work.choices.profile?.trim())) {
      const invitation = "Type an action or a mixture for each player, to see the payoffs and who would deviate.";
      fill(this.report, el("p", { class: "empty" }, invitation));
      fill(this.notices, ...warnings);
      this.shown = "";
      this.markOld(false);
      this.checker.show(outline.claims);
      if (work.view === "play") await this.board.show();
      return undefined;
    }
    const ageing = setTimeout(() => {
      this.markOld(true);
    }, 300);
    const reply = await this.engine.ask("report", { game: source(work), command, choices: work.choices }, seconds);
    clearTimeout(ageing);
    if (!isCurrent()) return undefined;
    this.show(command, reply);
    this.notices.append(...warnings);
    return reply.error;
  }

  private show(command: Command, { value, error }: Reply<Report>): void {
    if (error) {
      this.showFault(error);
      return;
    }
    // A tree's other views are those of its normal form.
    const isOwnKind = (command === "solve" || command === "explain") && !this.host.work().choices.concept;
    if (value.kind && (isOwnKind || !this.facts.kind)) this.facts.kind = value.kind;
    showReport(this.report, value);
    this.choices.linkFlags(this.report, this.host.work());
    this.shown = command;
    this.markOld(false);
    const text = el(
      "p",
      {},
      el("strong", {}, "Incomplete. "),
      "All that is shown is true, but it may not be everything.",
    );
    fill(this.notices, !value.complete && notice("warning", text, value.stopped && this.longer()), cutNotice(value));
    this.arrange();
  }

  private longer(): HTMLElement {
    return button(`Work for up to ${LONGER_SECONDS / 60} minutes`, () => {
      this.host.refresh(LONGER_SECONDS);
    });
  }

  private markOld(isOld: boolean): void {
    this.report.classList.toggle("old", isOld);
    part("old-label", "p").hidden = !isOld || !this.shown;
    part("check", "form").inert = isOld;
    part("play", "div").inert = isOld;
  }

  private tab(view: string): HTMLButtonElement | undefined {
    return [...this.list.querySelectorAll("button")].find((tab) => tab.dataset.tab === view);
  }

  /** Shows the tabs and controls that suit the game and the view. */
  private arrange(): void {
    const work = this.host.work();
    if (!this.tab(work.view)) work.view = "solve";
    const { outline } = this.facts;
    if (outline) {
      const hasEquilibria = outline.claims.some(({ key }) => /equilibri|path|discount/.test(key));
      const isStrategic = hasEquilibria || (outline.claims.length === 0 && !outline.playable);
      part("solve-tab", "button").textContent = isStrategic ? "Equilibria" : "Solution";
      part("table-tab", "button").textContent = isStrategic ? "Best responses" : "Values";
      part("evaluate-tab", "button").hidden = !isStrategic && work.view !== "evaluate";
      part("play-tab", "button").hidden = !outline.playable;
    }
    this.markTab(work.view);
    this.choices.show(work, this.facts);
    part("check", "form").hidden = work.view !== "check";
    part("play", "div").hidden = work.view !== "play";
    this.report.hidden = work.view === "check" || work.view === "play";
    if (this.shown !== work.view) {
      this.shown = "";
      fill(this.report);
      fill(this.notices);
      this.markOld(false);
    }
  }
}
