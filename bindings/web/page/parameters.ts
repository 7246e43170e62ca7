/** A field and a slider for each parameter and symbol. */

import { button, el, field, fill } from "./dom";
import type { Parameter } from "./protocol";

/** A range around a value, with round ends and steps. */
function range(value: number): Record<"min" | "max" | "step", string> {
  const size = Math.abs(value);
  const small = size > 0 && size < 1;
  const power = 10 ** Math.floor(Math.log10(Math.max(size, 1)));
  const max = small ? 1 : Math.max(10, Math.ceil((3 * size) / power) * power);
  const whole = Math.max(1, power / 100);
  const step = Number.isInteger(value) ? whole : small ? 0.01 : 0.1;
  return { min: String(value < 0 ? -max : 0), max: String(max), step: String(step) };
}

/** Only places the slider. The library reads the text itself, exactly. */
function roughly(text: string): number {
  const [top = "", bottom = "1"] = text.split("/");
  return top.trim() === "" ? NaN : Number(top) / Number(bottom);
}

export class Parameters {
  private shown: Parameter[] | undefined;

  constructor(
    private readonly root: HTMLElement,
    private readonly onChange: () => void,
  ) {}

  reset(): void {
    this.shown = undefined;
  }

  isShown(): boolean {
    return this.shown !== undefined;
  }

  /** Shows these parameters, whose controls edit `set`. A value is dropped from it if the text has a new one. */
  show(parameters: Parameter[], set: Record<string, string>): void {
    const before = this.shown;
    if (JSON.stringify(parameters) === JSON.stringify(before)) return;
    this.shown = parameters;
    for (const name of Object.keys(set)) {
      const written = (list: Parameter[]): unknown => list.find((parameter) => parameter.name === name)?.written;
      const gone = written(parameters) === undefined;
      if (gone || (before && written(before) !== written(parameters))) Reflect.deleteProperty(set, name);
    }
    this.root.hidden = parameters.length === 0;
    const controls = parameters.slice(0, 100).map((parameter, k) => this.control(parameter, `parameter-${k}`, set));
    fill(this.root, el("h2", {}, "Parameters"), ...controls);
  }

  private control({ name, written, near }: Parameter, id: string, set: Record<string, string>): HTMLElement {
    const given = Object.hasOwn(set, name) ? set[name] : undefined;
    const slider = el("input", { type: "range", "aria-label": `${name}, as a slider`, ...range(near ?? 5) });
    slider.hidden = written?.startsWith("[") ?? false;

    const place = (text: string): void => {
      const value = roughly(text);
      slider.classList.toggle("unset", !Number.isFinite(value));
      if (!Number.isFinite(value)) {
        slider.value = "0";
        return;
      }
      const fits = value >= Number(slider.min) && value <= Number(slider.max);
      if (!fits || (!Number.isInteger(value) && Number(slider.step) >= 1)) Object.assign(slider, range(value));
      slider.value = String(value);
    };
    const change = (text: string): void => {
      const isDefault = text.trim() === "" || text === written;
      if (isDefault) Reflect.deleteProperty(set, name);
      else set[name] = text;
      undo.disabled = isDefault;
      place(text || (written ?? ""));
      this.onChange();
    };
    const choose = (text: string): void => {
      input.value = text;
      change(text);
    };

    const input = field(given ?? written ?? "", change, { id, placeholder: written ?? "symbol" });
    const reset = (): void => {
      choose(written ?? "");
      input.focus();
    };
    const undo = button("Reset", reset, {
      class: "quiet",
      "aria-label": `Reset ${name}`,
      disabled: given === undefined,
    });
    slider.addEventListener("input", () => {
      choose(slider.value);
    });
    place(input.value);
    return el("div", { class: "parameter" }, el("label", { for: id }, name), input, slider, undo);
  }
}
