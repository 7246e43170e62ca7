/** For teachers: an assignment and a class's sheets in, a gradebook out. */

import { strToU8, zipSync } from "fflate";

import { button, cutNotice, download, el, failureNotice, fill, notice, options, part, showReport } from "./dom";
import { type Engine, LONGER_SECONDS } from "./engine";
import { ENCODINGS, upload } from "./files";
import { showProgress } from "./progress";
import type { Failure, Gradebook, Homework, Upload } from "./protocol";

function chosen(id: string): Promise<Upload[]> {
  return Promise.all(Array.from(part(id, "input").files ?? [], upload));
}

export class Grader {
  private readonly output = part("gradebook", "div");
  private runs = 0;

  constructor(private readonly engine: Engine) {
    showProgress(part("grade-progress", "div"), engine);
    fill(part("grade-encoding", "select"), ...options(ENCODINGS));
    part("grade-form", "form").addEventListener("change", () => void this.grade());
    part("blank-sheet", "button").addEventListener("click", () => void this.handOut(false));
    part("answer-key", "button").addEventListener("click", () => void this.handOut(true));
  }

  private async homework(): Promise<Homework | undefined> {
    const [assignment] = await chosen("assignment");
    const encoding = part("grade-encoding", "select").value || null;
    return assignment && { assignment, games: await chosen("assignment-games"), encoding };
  }

  private fail(error: Failure): void {
    const place = error.range && el("p", { class: "help" }, `In ${error.file ?? ""}, line ${error.range[0][0]}.`);
    fill(this.output, failureNotice(error, place));
  }

  private async handOut(key: boolean): Promise<void> {
    const homework = await this.homework();
    if (!homework) return;
    const id = part("student-id", "input").value.trim() || null;
    const { value, error } = await this.engine.ask("handout", { homework, key, id }, LONGER_SECONDS);
    if (error) this.fail(error);
    else download(key ? "answer-key.toml" : "blank-sheet.toml", value);
  }

  private async grade(): Promise<void> {
    const run = ++this.runs;
    this.engine.abandon();
    fill(this.output);
    const homework = await this.homework();
    const sheets = await chosen("sheets");
    part("handouts", "fieldset").disabled = !homework;
    if (!homework || sheets.length === 0 || run !== this.runs) return;
    const strictness = { hint: part("grade-hint", "input").checked, exact: part("grade-exact", "input").checked };
    const { value, error } = await this.engine.ask("grade", { homework, sheets, strictness }, LONGER_SECONDS);
    if (run !== this.runs) return;
    if (error) this.fail(error);
    else this.show(value);
  }

  private show({ report, csv, feedback }: Gradebook): void {
    const table = el("div");
    showReport(table, report);
    const saveMarks = (): void => {
      download("gradebook.csv", csv);
    };
    const saveFeedback = (): void => {
      const files = feedback.map(({ stem, text }) => [`${stem}.txt`, strToU8(text)] as const);
      download("feedback.zip", zipSync(Object.fromEntries(files)).slice());
    };
    const marks = button("Download the gradebook", saveMarks, { class: "primary" });
    fill(
      this.output,
      !report.complete && notice("warning", "Incomplete: some answers were not decided."),
      cutNotice(report),
      table,
      el("div", { class: "row" }, marks, button("Download the feedback", saveFeedback)),
    );
  }
}
