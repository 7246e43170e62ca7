/** "Check my answer": one question at a time, with a hint or the full reason. */

import { el, failureNotice, fill, options, part, showReport } from "./dom";
import type { Engine } from "./engine";
import type { Outline, Source } from "./protocol";
import { type Work, source } from "./work";

/** Each claim as a question, with an answer's look on paper. One that is missing here goes by its key. */
const QUESTIONS: Partial<Record<string, [string, ...string[]]>> = {
  equilibrium: ["Give one Nash equilibrium", "(T, L)", "(1/3 T + 2/3 B, L)", "(2, 4)"],
  pure_equilibria: ["List all the pure equilibria", "(T, L), (B, R)"],
  equilibria: ["List all the equilibria", "(T, L), ((2/3, 1/3), (1/3, 2/3))"],
  regime: ["Give the equilibria, case by case"],
  region: ["Describe the pure equilibria by a condition", "x1 + x2 = 1"],
  always: ["State something true in every pure equilibrium", "x2 > x1"],
  best_response: ["Give a player's best responses"],
  survivors: ["Which actions survive iterated strict dominance?", "{T, M}, {L}"],
  dominates: ["Name an action that dominates another"],
  payoffs: ["What are the equilibrium payoffs?", "(4, 16)"],
  values: ["What are the named quantities in equilibrium?", "P = 6"],
  value: ["What is the value of the game?", "1/2"],
  subgame_perfect: ["Give one subgame-perfect equilibrium"],
  pure_subgame_perfect: ["List all the pure subgame-perfect equilibria"],
  path: ["What is played in a subgame-perfect equilibrium?"],
  perfect_bayesian: ["Give one perfect Bayesian equilibrium"],
  discount: ["From which discount factor does the plan hold?", "1/2"],
  winner: ["Who wins?", "first", "second", "draw"],
  grundy: ["What is the Grundy value?", "3"],
  move: ["Give the position after a winning move", "(1, 5, 4)"],
  grundy_values: ["List the first Grundy values", "0, 0, 1, 1"],
  losing_positions: ["List the first losing positions"],
  losing_when: ["Give a rule for the losing positions", "n % 4 = 0"],
  grundy_formula: ["Give a formula for the Grundy value", "n % 4"],
  period: ["What is the period of the Grundy values?", "12"],
  preperiod: ["From which heap are the Grundy values periodic?", "71"],
  outcome: ["What is the outcome class?", "L", "R", "N", "P"],
  mean: ["What is the mean value?", "1/2"],
  temperature: ["What is the temperature?", "3/2"],
};

export class Checker {
  private readonly question = part("question", "select");
  private readonly answer = part("answer", "textarea");
  private readonly verdict = part("verdict", "div");
  private claims: Outline["claims"] = [];
  /** The game that the verdict is about. */
  private judged = "";

  constructor(
    private readonly engine: Engine,
    private readonly host: { work(): Work; keep(): void },
  ) {
    const form = part("check", "form");
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.check(event.submitter?.id !== "full-reason");
    });
    this.answer.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || !this.question.value) return;
      event.preventDefault();
      form.requestSubmit();
    });
    this.answer.addEventListener("input", () => {
      host.work().choices.answer = this.answer.value;
      host.keep();
      fill(this.verdict);
    });
    this.question.addEventListener("change", () => {
      host.work().choices.question = this.question.value;
      host.keep();
      this.pose();
    });
  }

  reset(): void {
    this.answer.value = this.host.work().choices.answer ?? "";
    this.claims = [];
  }

  private game(): Source {
    return source(this.host.work());
  }

  show(claims: Outline["claims"]): void {
    if (JSON.stringify(this.game()) !== this.judged) fill(this.verdict);
    if (JSON.stringify(claims) === JSON.stringify(this.claims)) return;
    this.claims = claims;
    const chosen = this.host.work().choices.question;
    const wordings = claims.map(({ key }): [string, string] => [key, QUESTIONS[key]?.[0] ?? key.replaceAll("_", " ")]);
    fill(this.question, ...options({ ...Object.fromEntries(wordings), "": "Check a whole answer sheet" }));
    if (chosen === "" || (chosen && claims.some(({ key }) => key === chosen))) this.question.value = chosen;
    this.pose();
  }

  private pose(): void {
    const claim = this.claims.find(({ key }) => key === this.question.value);
    const [, ...samples] = QUESTIONS[claim?.key ?? ""] ?? [];
    const pattern = claim ? (claim.pattern ?? "...") : `${this.claims[0]?.key ?? ""} = ...`;
    const shapes = (samples.length > 0 ? samples : [pattern]).flatMap((shape) => [" or ", el("code", {}, shape)]);
    const lead = claim ? "Write it as on paper, in a form such as " : "Write a claim on each line, such as ";
    fill(part("answer-shape", "p"), lead, ...shapes.slice(1));
    this.answer.rows = claim ? 2 : 8;
    fill(this.verdict);
  }

  private async check(hint: boolean): Promise<void> {
    const game = this.game();
    const claim = this.question.value || null;
    const answer = this.answer.value;
    const strictness = { hint, exact: part("exact", "input").checked };
    const { value, error } = await this.engine.ask("check", { game, claim, answer, strictness }, 30);
    this.judged = JSON.stringify(game);
    if (this.judged !== JSON.stringify(this.game()) || answer !== this.answer.value) return;
    if (error) {
      fill(this.verdict, failureNotice(error));
      return;
    }
    const tone = value.passes ? "pass" : value.verdicts.includes("wrong") ? "fail" : "partial";
    const reasons = el("div", { class: `verdict ${tone}` });
    showReport(reasons, value.report);
    fill(this.verdict, ...value.errors.map((failure) => failureNotice(failure)), value.verdicts.length > 0 && reasons);
  }
}
