/** A progress bar with Stop, which appears when work takes long enough to notice. */

import { button, el, fill } from "./dom";
import type { Engine } from "./engine";
import type { Progress } from "./protocol";

const DELAY_MS = 300;

function wording({ stage, done, total }: Progress): string {
  if (!stage) return "Working…";
  return `${done.toLocaleString("en")}${total > 0 ? ` of ${total.toLocaleString("en")}` : ""} ${stage}`;
}

export function showProgress(root: HTMLElement, engine: Engine): void {
  const bar = el("progress", { "aria-label": "Progress" });
  const text = el("span");
  const stop = button("Stop", () => {
    engine.stop();
  });
  fill(root, bar, text, stop);
  root.hidden = true;
  let timer: number | undefined;
  engine.onProgress = (progress): void => {
    if (!progress) {
      clearTimeout(timer);
      timer = undefined;
      root.hidden = true;
      return;
    }
    timer ??= window.setTimeout(() => (root.hidden = false), DELAY_MS);
    text.textContent = wording(progress);
    if (progress.total > 0) bar.value = progress.done / progress.total;
    else bar.removeAttribute("value");
  };
}
