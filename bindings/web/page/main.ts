/** Starts the page. */

import { App } from "./app";
import { fill, notice, part } from "./dom";
import { compiledModule } from "./embedded";
import { Engine } from "./engine";
import { offerManual } from "./manual";

declare global {
  interface Window {
    /** The library, for tests and for the console. */
    nashmex: Engine;
  }
}

function offerThemes(): void {
  const root = document.documentElement;
  const KEY = "nashmex:theme";
  part("theme", "button").addEventListener("click", () => {
    const isDark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
    localStorage.setItem(KEY, root.dataset.theme);
  });
  try {
    root.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // Without storage, the system's theme applies.
  }
}

async function start(): Promise<void> {
  offerThemes();
  offerManual();
  const module = await compiledModule();
  const solver = new Engine(module);
  const helper = new Engine(module);
  const { value, error } = await solver.ask("examples", {});
  if (error) throw new Error(error.message);
  new App(module, solver, helper, value).start();
  window.nashmex = helper;
}

start().catch((error: unknown) => {
  const message = `The solver could not start. It needs a recent browser with WebAssembly turned on. (${String(error)})`;
  fill(part("notices", "div"), notice("error", message));
  fill(part("report", "div"));
});
