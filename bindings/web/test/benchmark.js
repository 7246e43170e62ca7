// Measures the page's size, the time to its first result, and the time from a change to the new result.

import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";

import { PAGE, example, fragment, launch, settled, visit } from "./browser.js";

const median = (times) => `${Math.round(times.sort((a, b) => a - b)[times.length >> 1])} ms`;

const html = await readFile(new URL(PAGE));
console.log(`size: ${(html.length / 1e6).toFixed(2)} MB, or ${(gzipSync(html).length / 1e6).toFixed(2)} MB compressed`);

const browser = await launch();
const openings = [];
for (let run = 0; run < 5; run++) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    window.firstResult = new Promise((resolve) => {
      const notice = () => document.querySelector("#report .nashmex") && resolve(performance.now());
      new MutationObserver(notice).observe(document, { childList: true, subtree: true });
    });
  });
  await page.goto(PAGE);
  openings.push(await page.evaluate(() => window.firstResult));
  await page.close();
}
console.log(`first result: ${median(openings)}`);

for (const [name, view, parameter] of [
  ["hawk-dove", "explain", "c"],
  ["cournot", "solve", "c1"],
  ["cournot", "plot", "c1"],
]) {
  const page = await visit(browser, { url: PAGE + fragment(await example(name), { view }) });
  const times = [];
  for (let value = 1; value <= 9; value++) {
    const change = (input, value) =>
      new Promise((resolve) => {
        const start = performance.now();
        const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        new MutationObserver(painted).observe(document.getElementById("report"), { childList: true });
        input.value = value;
        input.dispatchEvent(new Event("input"));
      });
    times.push(await page.getByLabel(parameter, { exact: true }).evaluate(change, value));
    await settled(page);
  }
  console.log(`update of ${name}, ${view}: ${median(times)}`);
  await page.context().close();
}
await browser.close();
