/** Ways to take work out of the page: a link, and files. */

import { button, download, el, failureNotice, field, fill, notice, tell, toast } from "./dom";
import { type Engine, LONGER_SECONDS } from "./engine";
import type { Command, Format, GameFormat } from "./protocol";
import { type Work, fitsInLink, link, source, stem } from "./work";

const RESULTS: [string, Format, string][] = [
  ["LaTeX", "latex", "tex"],
  ["Markdown", "markdown", "md"],
  ["HTML", "html", "html"],
  ["Text", "text", "txt"],
  ["CSV", "csv", "csv"],
  ["JSON", "json", "json"],
];

const CONVERSIONS: [string, GameFormat][] = [
  ["Worked out (.toml)", "toml"],
  ["Spreadsheet (.csv)", "csv"],
  ["Gambit table (.nfg)", "nfg"],
  ["Gambit tree (.efg)", "efg"],
  ["lrsnash", "lrs"],
];

export function share(work: Work): void {
  if (!fitsInLink(work)) {
    tell("Share", notice("warning", "This game is too large for a link. Download it, and send the file."));
    return;
  }
  const address = field(link(work), () => undefined, { readonly: true, "aria-label": "Link", class: "wide" });
  const copy = async (): Promise<void> => {
    address.select();
    try {
      await navigator.clipboard.writeText(address.value);
      copier.textContent = "Copied";
    } catch {
      copier.textContent = "Press Ctrl+C";
    }
  };
  const copier = button("Copy", copy, { class: "primary" });
  const local = "This page is a file on your computer. Others can add the part from # on to their own copy's address.";
  tell(
    "Share",
    el("p", {}, "The link holds the whole game, with your parameters and this view. Nothing is uploaded."),
    el("div", { class: "row" }, address, copier),
    location.protocol === "file:" && el("p", { class: "hint" }, local),
  );
  copier.focus();
}

/** Offers the game, the picture, and the result of `command`. */
export function offerDownloads(engine: Engine, work: Work, command: Command, label: string): void {
  const game = source(work);
  const messages = el("div", { role: "alert" });
  const save = (name: string, text: string): void => {
    download(name, text);
    dialog.close();
  };
  const saveReport = async (asked: Command, format: Format, extension: string): Promise<void> => {
    fill(messages, notice("note", "Working… Closing this window stops it."));
    const question = { game, command: asked, choices: work.choices, format };
    const { value, error } = await engine.ask("report", question, LONGER_SECONDS);
    if (!messages.isConnected || !dialog.open) return;
    if (error ?? value.cut) {
      fill(messages, error ? failureNotice(error) : notice("warning", "This result is too large for a browser."));
      return;
    }
    save(`${stem(work)}-${asked}.${extension}`, value.text);
    if (!value.complete) toast("The saved result is incomplete, and says so.");
  };
  const convert = async (to: GameFormat): Promise<void> => {
    const { value, error } = await engine.ask("convert", { game, to });
    if (error) fill(messages, failureNotice(error));
    else if (value.warnings.length === 0) save(`${stem(work)}.${to}`, value.text);
    else {
      download(`${stem(work)}.${to}`, value.text);
      fill(messages, ...value.warnings.map((warning) => notice("warning", warning)));
    }
  };
  const saveGame = (): void => {
    save(work.name, work.text);
  };
  const printPage = (): void => {
    dialog.close();
    print();
  };
  const group = (title: string, ...buttons: HTMLElement[]): HTMLElement =>
    el("section", { "aria-label": title }, el("h3", {}, title), el("div", { class: "row" }, ...buttons));
  const dialog = tell(
    "Download",
    group(
      "The game",
      button("As written", saveGame),
      ...CONVERSIONS.map(([name, to]) => button(name, () => convert(to))),
    ),
    group(
      label,
      ...RESULTS.map(([name, format, extension]) => button(name, () => saveReport(command, format, extension))),
    ),
    group(
      "The picture",
      button("SVG", () => saveReport("plot", "text", "svg")),
    ),
    group("On paper", button("Print this view", printPage)),
    messages,
  );
  dialog.addEventListener(
    "close",
    () => {
      engine.abandon();
    },
    { once: true },
  );
}
