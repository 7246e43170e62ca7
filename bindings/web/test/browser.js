// Opens dist/index.html in headless Chromium, as a user would.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";

import { chromium } from "playwright-core";

export const PAGE = new URL("../dist/index.html", import.meta.url).href;
export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

export function launch(...args) {
  const name = process.env.CHROMIUM ?? "chromium";
  const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...args] });
}

/** A fresh profile with the page loaded. `page.faults` collects uncaught errors and requests for anything else. */
export async function visit(browser, { url = PAGE, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(45_000);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(String(error)));
  page.on("request", (request) => {
    const isOwn = request.url() === url.split("#")[0] || /^(blob|data):/.test(request.url());
    if (!isOwn) page.faults.push(request.url());
  });
  await page.goto(url);
  await settled(page);
  return page;
}

export async function settled(page) {
  await page.locator('#view[aria-busy="false"]').waitFor({ state: "attached" });
}

/** The fragment of a link to a game. */
export function fragment(text, more = {}) {
  return `#game=${deflateRawSync(JSON.stringify({ name: "game.toml", text, ...more })).toString("base64url")}`;
}

export function example(name) {
  return readFile(`${ROOT}/games/${name}.toml`, "utf8");
}

export async function choose(page, tab) {
  await page.getByRole("tab", { name: tab, exact: true }).click();
  await settled(page);
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Replaces the text in the editor. */
export async function write(page, text) {
  await page.getByRole("tab", { name: "Text" }).click();
  await page.getByLabel("The game, as text").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Waits until an element's text, with its spaces collapsed, matches. */
export function shows(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/** The text of the file that `action` downloads. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFile(await download.path(), "utf8");
}
