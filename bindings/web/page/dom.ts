/** Small helpers for building the page. Strings always go in as text. */

import type { Failure, Report } from "./protocol";

type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | boolean | ((event: Event) => void)>;

/** An element. A function in `attributes` listens to the event of that name. */
export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (typeof value === "boolean") element.toggleAttribute(name, value);
    else element.setAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** An element of index.html. */
export function part<K extends keyof HTMLElementTagNameMap>(id: string, tag: K): HTMLElementTagNameMap[K] {
  const element = document.querySelector<HTMLElementTagNameMap[K]>(`${tag}#${id}`);
  if (!element) throw new Error(`the page has no ${tag} #${id}`);
  return element;
}

export function button(label: string, click: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  return el("button", { type: "button", click, ...attributes }, label);
}

/** A field for formulas and labels, which a phone must not correct. */
export function field(value: string, input: (value: string) => void, attributes: Attributes = {}): HTMLInputElement {
  const plain = { type: "text", autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  const element = el("input", { ...plain, value, ...attributes });
  element.addEventListener("input", () => {
    input(element.value);
  });
  return element;
}

export function options(entries: Record<string, string>): HTMLOptionElement[] {
  return Object.entries(entries).map(([value, label]) => el("option", { value }, label));
}

/** The library starts its messages in lower case, and puts code between backticks. */
export function sentence(message: string): (Node | string)[] {
  const text = message.charAt(0).toUpperCase() + message.slice(1);
  const ended = /[.?!]$/.test(text) ? text : `${text}.`;
  return ended.split("`").map((piece, k) => (k % 2 === 1 ? el("code", {}, piece) : piece));
}

export function notice(tone: "error" | "warning" | "note", ...children: Child[]): HTMLElement {
  return el("div", { class: `notice ${tone}` }, ...children);
}

const LONGEST_MESSAGE = 400;

export function failureNotice(failure: Failure, ...extras: Child[]): HTMLElement {
  const brief = (text: string): string => (text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE)}…` : text);
  const help = failure.help.map((line) => el("p", { class: "help" }, ...sentence(brief(line))));
  return notice(
    failure.input ? "error" : "warning",
    el("p", {}, ...sentence(brief(failure.message))),
    ...help,
    ...extras,
  );
}

/** The only place where markup enters the page. The library has escaped users' text in it. */
export function showReport(container: HTMLElement, report: Pick<Report, "text">): void {
  container.innerHTML = report.text;
  // A large tree scrolls, since it would be unreadable if it shrank to fit.
  const picture = container.querySelector("svg");
  picture?.style.setProperty("--least-width", `${picture.width.baseVal.value / 2}px`);
  for (const table of container.querySelectorAll("div.table")) table.setAttribute("tabindex", "0");
}

export function cutNotice(report: Report): HTMLElement | false {
  return report.cut && notice("warning", "This result is too long to show in full. Download it to see it all.");
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

let toastTimer = 0;

export function toast(message: string): void {
  const element = part("toast", "div");
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (element.textContent = ""), 5000);
}

/** Shows a message that needs an answer, or at least reading. */
export function tell(title: string, ...children: Child[]): HTMLDialogElement {
  part("message-title", "h2").textContent = title;
  fill(part("message-body", "div"), ...children);
  const dialog = part("message", "dialog");
  if (!dialog.open) dialog.showModal();
  return dialog;
}

/** Wires a list of tabs, whose buttons have `data-tab`, for the mouse and the arrow keys. Returns how to mark one. */
export function tabs(list: HTMLElement, choose: (name: string) => void): (name: string) => void {
  const all = [...list.querySelectorAll("button")];
  for (const tab of all) {
    tab.addEventListener("click", () => {
      choose(tab.dataset.tab ?? "");
    });
    tab.addEventListener("keydown", (event) => {
      const shown = all.filter((other) => !other.hidden);
      const at = shown.indexOf(tab);
      const target = { ArrowLeft: at - 1, ArrowRight: (at + 1) % shown.length, Home: 0, End: -1 }[event.key];
      if (target === undefined) return;
      event.preventDefault();
      shown.at(target)?.focus();
      shown.at(target)?.click();
    });
  }
  return (name) => {
    for (const tab of all) {
      const chosen = tab.dataset.tab === name;
      tab.setAttribute("aria-selected", String(chosen));
      tab.tabIndex = chosen ? 0 : -1;
      if (chosen)
        document.getElementById(tab.getAttribute("aria-controls") ?? "")?.setAttribute("aria-label", tab.innerText);
    }
  };
}
