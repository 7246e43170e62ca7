/** The manual, whose pages manual.js has put into the document. */

import { el, fill, part } from "./dom";

export function offerManual(): void {
  const body = part("manual-body", "div");
  const list = part("manual-page", "select");
  const pages = [...body.querySelectorAll("article")];
  const show = (name: string): void => {
    list.value = name;
    for (const page of pages) page.hidden = page.dataset.page !== name;
    body.scrollTop = 0;
  };
  const entry = (page: HTMLElement): HTMLElement =>
    el("option", { value: page.dataset.page ?? "" }, page.querySelector("h1")?.textContent);
  fill(list, ...pages.map(entry));
  show(list.value);
  list.addEventListener("change", () => show(list.value));
  for (const link of body.querySelectorAll("a")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      show(link.dataset.page ?? "");
      body.focus();
    });
  }
  part("show-manual", "button").addEventListener("click", () => part("manual", "dialog").showModal());
}
