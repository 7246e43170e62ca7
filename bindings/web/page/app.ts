/** Ties the parts together: whenever the work changes, it is kept and its view is worked out again. */

import { button, el, failureNotice, options, part, tabs, tell, toast } from "./dom";
import { Editor } from "./editor";
import { Engine, SECONDS } from "./engine";
import { ENCODINGS, acceptDrops, upload } from "./files";
import { Gallery } from "./gallery";
import { Grader } from "./grade";
import { BLANK_MATRIX, GridEditor } from "./grid";
import { Parameters } from "./parameters";
import type { Example, Failure } from "./protocol";
import { Results } from "./results";
import { offerDownloads, share } from "./sharing";
import { type Work, allKept, forget, fromLink, isLink, keep, lastKept, newId, newWork, source, stem } from "./work";

const FIRST_EXAMPLE = "bach-or-stravinsky";
/** Work that is this young is left to finish, so that a dragged slider shows every step that it can. */
const PATIENCE_MS = 150;

export class App {
  private work = newWork("game.toml", "");
  private id = newId();
  private title = "";
  private opening: Work | undefined;
  private warnedOfStorage = false;
  /** The time limit of the update that is due, if one is. */
  private due: number | undefined;
  private running: { abandoned: boolean } | undefined;

  private readonly editor: Editor;
  private readonly grid: GridEditor;
  private readonly parameters: Parameters;
  private readonly results: Results;
  private readonly gallery: Gallery;
  private readonly markInputTab: (name: string) => void;

  /** `solver` works out the views. `helper` does the small jobs, which must not wait for a long search. */
  constructor(
    module: WebAssembly.Module,
    private readonly solver: Engine,
    private readonly helper: Engine,
    private readonly examples: Example[],
  ) {
    this.editor = new Editor(part("text", "div"), (text) => {
      this.work.text = text;
      this.refresh();
    });
    this.grid = new GridEditor(part("grid", "div"), helper, {
      game: () => source(this.work),
      rewrite: (text) => {
        this.rename("toml");
        this.editor.replace(text);
      },
      startBlank: () => {
        this.startBlank();
      },
    });
    this.parameters = new Parameters(part("parameters", "section"), () => {
      this.refresh();
    });
    this.results = new Results(solver, {
      work: () => this.work,
      refresh: (seconds) => {
        this.refresh(seconds);
      },
      keep: () => this.keep(),
      locator: (failure) => this.locator(failure),
    });
    this.gallery = new Gallery(examples, (work) => {
      this.open(work);
    });
    this.markInputTab = tabs(part("inputs", "div"), (name) => {
      this.fold(false);
      this.showInput(name);
    });
    this.listen(module);
  }

  start(): void {
    const last = lastKept();
    const example = this.examples.find(({ name }) => name === FIRST_EXAMPLE);
    const linked = this.takeLink();
    if (linked) this.open(linked);
    else if (last) this.open(last);
    else this.open(newWork(`${FIRST_EXAMPLE}.toml`, example?.text ?? BLANK_MATRIX));
  }

  private listen(module: WebAssembly.Module): void {
    const onClick = (id: string, action: () => void): void => {
      part(id, "button").addEventListener("click", action);
    };
    let grader: Grader | undefined;
    const picker = part("file", "input");
    onClick("show-gallery", () => {
      this.gallery.show();
    });
    onClick("fold", () => {
      this.fold(!part("game", "section").classList.contains("folded"));
    });
    onClick("new", () => {
      this.startBlank();
    });
    onClick("open", () => {
      picker.click();
    });
    onClick("share", () => {
      share(this.work);
    });
    onClick("download", () => {
      offerDownloads(this.helper, this.work, ...this.results.downloadable());
    });
    onClick("show-grade", () => {
      grader ??= new Grader(new Engine(module));
      part("grade", "dialog").showModal();
    });
    picker.addEventListener("change", () => {
      const file = picker.files?.[0];
      if (file) void this.openFile(file, null);
      picker.value = "";
    });
    acceptDrops((file) => void this.openFile(file, null));
    addEventListener("hashchange", () => {
      const linked = this.takeLink();
      if (linked) this.open(linked);
    });
    const format = part("format", "select");
    format.addEventListener("change", () => {
      this.rename(format.value);
      this.grid.reset();
      this.refresh();
    });
    const layout = part("layout", "select");
    layout.addEventListener("change", () => {
      this.work.choices.layout = layout.value;
      this.grid.reset();
      this.refresh();
    });
  }

  /** The fragment is cleared, or a reload would bring the link's game back over later edits. */
  private takeLink(): Work | null {
    if (!isLink(location.hash)) return null;
    const work = fromLink(location.hash);
    history.replaceState(null, "", location.href.replace(/#.*/, ""));
    if (!work)
      tell("This link cannot be opened", el("p", {}, "It was cut short or altered, or its game is over 1 MB."));
    return work;
  }

  private open(work: Work): void {
    const leavesWork = this.work.text !== "" && this.work.text !== work.text && !this.gallery.isUntouched(this.work);
    if (leavesWork) toast("Your last game is kept under Games.");
    this.work = work;
    this.id = newId();
    this.title = work.name;
    this.abandon();
    this.editor.open(work.text);
    this.grid.reset();
    this.parameters.reset();
    this.results.reset();
    this.showFormat();
    this.refresh();
    if (!this.warnedOfStorage) this.tidyStorage();
    void this.chooseInput(work);
  }

  /** A game opens in the grid if it has one, unless the user chooses first. */
  private async chooseInput(work: Work): Promise<void> {
    this.opening = work;
    const hasGrid = await this.grid.follow();
    if (this.opening === work) this.showInput(hasGrid ? "grid" : "text");
  }

  /** Drops untouched examples, and all but the latest copy of any other text. */
  private tidyStorage(): void {
    const seen = new Set([this.work.text]);
    for (const { id, work } of allKept().filter((kept) => kept.id !== this.id)) {
      if (seen.has(work.text) || this.gallery.isUntouched(work)) forget(id);
      seen.add(work.text);
    }
  }

  private startBlank(): void {
    this.open(newWork("game.toml", BLANK_MATRIX));
    this.fold(false);
  }

  private async openFile(file: File, encoding: string | null): Promise<void> {
    const { value, error } = await this.helper.ask("decode", { ...(await upload(file)), encoding });
    if (!error) {
      this.open(newWork(file.name, value));
      return;
    }
    const list = el("select", {}, ...options(ENCODINGS));
    list.value = encoding ?? "";
    const retry = button("Open", () => {
      dialog.close();
      return this.openFile(file, list.value || null);
    });
    // Only a byte that does not fit the encoding has a place.
    const remedy = error.range && el("div", { class: "row" }, el("label", {}, "Its encoding", list), retry);
    const dialog = tell(`${file.name} cannot be opened`, failureNotice(error), remedy);
  }

  private rename(extension: string): void {
    this.work.name = `${stem(this.work)}.${extension}`;
    if (extension !== "csv") this.work.choices.layout = "";
    this.showFormat();
  }

  private showFormat(): void {
    const extension = /\.(nfg|efg|csv|tsv|lrs)$/i.exec(this.work.name)?.[1]?.toLowerCase() ?? "toml";
    const format = extension === "tsv" ? "csv" : extension;
    part("format", "select").value = format;
    part("layout", "select").value = this.work.choices.layout ?? "";
    part("layout-label", "label").hidden = format !== "csv";
  }

  /** On a narrow screen the editor starts folded away, so that the result is in sight. */
  private fold(isFolded: boolean): void {
    part("game", "section").classList.toggle("folded", isFolded);
    const toggle = part("fold", "button");
    toggle.ariaExpanded = String(!isFolded);
    toggle.textContent = isFolded ? "Edit the game" : "Hide";
  }

  private showInput(name: string): void {
    this.opening = undefined;
    this.markInputTab(name);
    part("grid", "div").hidden = name !== "grid";
    part("text-panel", "div").hidden = name === "grid";
    if (name === "grid") void this.grid.follow();
  }

  private locator({ range, file }: Failure): HTMLElement | undefined {
    if (!range || file !== this.work.name) return undefined;
    return button(`Go to line ${range[0][0]}`, () => {
      this.fold(false);
      this.showInput("text");
      this.editor.goTo(range[0]);
    });
  }

  private keep(): void {
    const stored = keep({ id: this.id, work: this.work, title: this.title, time: Date.now() });
    if (!stored && !this.warnedOfStorage) toast("This browser cannot keep your game. Download it before you leave.");
    this.warnedOfStorage = !stored;
  }

  private abandon(): void {
    if (!this.running) return;
    this.running.abandoned = true;
    this.solver.abandon();
  }

  private refresh(seconds = SECONDS): void {
    this.keep();
    this.due = seconds;
    const { running } = this;
    if (!running) {
      void this.catchUp();
      return;
    }
    setTimeout(() => {
      if (this.running === running) this.abandon();
    }, PATIENCE_MS);
  }

  private async catchUp(): Promise<void> {
    const panel = part("view", "div");
    panel.ariaBusy = "true";
    while (this.due !== undefined) {
      const seconds = this.due;
      const run = { abandoned: false };
      this.due = undefined;
      this.running = run;
      await this.update(seconds, () => !run.abandoned);
    }
    this.running = undefined;
    panel.ariaBusy = "false";
  }

  private async update(seconds: number, isWanted: () => boolean): Promise<void> {
    const { work } = this;
    const { text, view } = work;
    const isCurrent = (): boolean => isWanted() && work.view === view;
    const listed = await this.solver.ask("parameters", { game: source(work) });
    if (!isCurrent()) return;
    // While a game's text is broken, its sliders stay.
    if (listed.value ?? !this.parameters.isShown()) this.parameters.show(listed.value ?? [], work.set);
    const outline = await this.solver.ask("outline", { game: source(work) }, seconds);
    if (!isCurrent()) return;
    let failure = outline.error;
    if (outline.error) {
      this.results.showFault(outline.error);
    } else {
      this.title = outline.value.title ?? work.name;
      document.title = `${this.title} · nashmex`;
      this.keep();
      const hasSymbols = listed.value?.some(({ name, written }) => written === null && !work.set[name]) ?? false;
      if (work.text === text) this.editor.mark();
      failure = await this.results.update(outline.value, hasSymbols, seconds, isCurrent);
    }
    if (!isWanted() || work.text !== text) return;
    this.editor.mark(failure?.file === work.name ? failure : undefined);
    showPrintedValues(work);
  }
}

/** On paper there is no editor, so the values that were set are listed instead. */
function showPrintedValues(work: Work): void {
  const values = Object.entries(work.set).map(([name, value]) => `${name} = ${value}`);
  part("printed-values", "p").textContent = values.length > 0 ? `With ${values.join(", ")}.` : "";
}
