// The page, as a student and a teacher use it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after, test } from "node:test";

import {
  PAGE,
  ROOT,
  choose,
  downloaded,
  example,
  fragment,
  launch,
  press,
  settled,
  shows,
  visit,
  write,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** A test on a fresh profile, which also fails on any uncaught error or network request. */
function scenario(name, options, steps) {
  test(name, async () => {
    const game = options.example ? await example(options.example) : options.text;
    const url = PAGE + (game ? fragment(game, options.work) : "");
    const page = await visit(browser, { url, offline: true, ...options.context });
    await steps(page);
    assert.deepEqual(page.faults, []);
    await page.context().close();
  });
}

const cell = (page, row, column, player) => page.getByLabel(`Row ${row}, column ${column}, ${player} player's payoff`);

async function result(page) {
  await settled(page);
  await press(page, "Download");
  return JSON.parse(await downloaded(page, () => press(page, "JSON")));
}

scenario("an example is solved at first sight, and the gallery finds others", {}, async (page) => {
  await shows(page, "#report h1", "Bach or Stravinsky");
  assert.ok((await page.locator("#report mfrac").count()) > 0);
  await press(page, "Games");
  await page.keyboard.type("prisoners dilemma");
  await page.keyboard.press("Enter");
  await shows(page, "#report", "Confess");
});

test("the page works from a static host, and asks it for nothing else", async (t) => {
  const html = await readFile(new URL(PAGE));
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(html));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  const page = await visit(browser, { url: `http://127.0.0.1:${server.address().port}/` });
  await shows(page, "#report h1", "Bach or Stravinsky");
  assert.deepEqual(page.faults, []);
  await page.context().close();
});

scenario("an error is underlined, and the last result is marked as old", { example: "nim" }, async (page) => {
  await write(page, 'title = "🎲"\nrules = "nim"\nhaeps = [1]');
  await shows(page, "#notices", "heaps");
  await shows(page, ".cm-lintRange-error", "haeps");
  await shows(page, "#report.old", "Nim");
  assert.ok(await page.locator("#old-label").isVisible());
  await write(page, 'rules = "nim"\nheaps = [1, 1]');
  await shows(page, "#report:not(.old)", /second player/i);
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
});

scenario("the grid and the text stay in step", { example: "prisoners-dilemma" }, async (page) => {
  await cell(page, 1, 1, "row").fill("7/2");
  await page.getByLabel("Label of row 1").fill("沉默");
  await press(page, "Add a column");
  await page.getByLabel("Remove column 2").click();
  await shows(page, "#report", "C3");
  await choose(page, "Text");
  await shows(page, "#text", '[["7/2", 2], [0, 0]]');
  await shows(page, "#text", "Two suspects");
  assert.deepEqual((await result(page)).players[0].actions, ["沉默", "Confess"]);
  await write(page, "matrix = [[[5, 6]]]");
  await choose(page, "Matrix");
  await page.locator("#grid:not([inert])").waitFor();
  assert.equal(await cell(page, 1, 1, "column").inputValue(), "6");
});

scenario(
  "the grid keeps formulas, and takes cells from a spreadsheet",
  { example: "hawk-dove-regimes" },
  async (page) => {
    assert.equal(await cell(page, 1, 2, "column").inputValue(), "0");
    assert.equal(await cell(page, 2, 1, "column").inputValue(), "v");
    await cell(page, 1, 1, "row").evaluate((input) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "\tLeft\tRight\r\nUp\t4, 3\t0, 0\r\nDown\t1, 1\t-1, 0\r\n");
      input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    });
    await shows(page, "#report", "Left");
    assert.deepEqual((await result(page)).pure[0].profile, ["Up", "Left"]);
  },
);

scenario("files are opened in any format and encoding", {}, async (page) => {
  const gbk = Buffer.from(',\xd7\xf3,\xd3\xd2\n\xc9\xcf,"2, 1","0, 0"\n\xcf\xc2,"0, 0","1, 2"\n', "latin1");
  await page.setInputFiles("#file", { name: "table.csv", mimeType: "text/csv", buffer: gbk });
  await page.getByLabel("Its encoding").selectOption("gbk");
  await page.locator("#message").getByRole("button", { name: "Open" }).click();
  await shows(page, "#report", "左");
  await cell(page, 1, 1, "row").fill("9");
  await shows(page, "#report", "9");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['NFG 1 R "Dropped" { "A" "B" } { 1 1 }\n1 2\n'], "game.nfg"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await shows(page, "#report h1", "Dropped");
});

scenario("a slider moves Cournot into the corner", { example: "cournot", work: { view: "plot" } }, async (page) => {
  await shows(page, "#report svg", "(2, 4)");
  await page.getByLabel("c1, as a slider").fill("9");
  await shows(page, "#report svg", "(0, 5)");
  await press(page, "Download");
  assert.match(await downloaded(page, () => press(page, "SVG")), /^<svg[^]*\(0, 5\)/);
  await press(page, "Reset c1");
  await choose(page, "Equilibria");
  await page.getByLabel("First to move").selectOption("Player 1");
  assert.deepEqual((await result(page)).equilibria[0].profile, ["3", "7/2"]);
  await press(page, "Download");
  assert.match(await downloaded(page, () => press(page, "LaTeX")), /^\\documentclass/);
});

scenario("an answer gets a hint or the full reason", { example: "cournot", work: { view: "check" } }, async (page) => {
  await page.getByLabel("Question").selectOption("equilibrium");
  await page.getByLabel("Your answer").fill("(3, 4)");
  await page.keyboard.press("Enter");
  await shows(page, ".verdict.fail", "wrong");
  const hint = await page.locator(".verdict").innerText();
  await press(page, "Give the full reason");
  await page.waitForFunction((hint) => document.querySelector(".verdict").innerText !== hint, hint);
  await page.getByLabel("Your answer").fill("q1 = 2, q2 = 4");
  await page.keyboard.press("Enter");
  await shows(page, ".verdict.pass", "correct");
});

scenario("a teacher grades a class", {}, async (page) => {
  await press(page, "Grade");
  await page.setInputFiles("#assignment", `${ROOT}/games/answers/homework.toml`);
  await page.setInputFiles("#sheets", [`${ROOT}/games/answers/right.toml`, `${ROOT}/games/answers/flawed.toml`]);
  await shows(page, "#gradebook", "cournot.toml");
  await page.setInputFiles("#assignment-games", `${ROOT}/games/cournot.toml`);
  assert.match(await downloaded(page, () => press(page, "Download the gradebook")), /^Student A,.*,20\b/m);
  assert.match(await downloaded(page, () => press(page, "Blank sheet")), /^\[wythoff\]/m);
});

scenario(
  "heaps are played by clicking",
  { text: 'rules = "nim"\nheaps = [1, 2]', work: { view: "play" } },
  async (page) => {
    await page.locator("button.counter").first().click();
    await shows(page, "#play .status", "The engine wins");
    await press(page, "Undo");
    await shows(page, "#play .status", "Your move");
    await page.locator("button.counter").last().click();
    await shows(page, "#play .status", /engine's move.*Your move/);
    await page.locator("button.counter").click();
    await shows(page, "#play .status", "You win");
  },
);

scenario("the other kinds of game get their own controls", { example: "entry" }, async (page) => {
  await page.getByLabel("Concept").selectOption("nash");
  assert.equal((await result(page)).kind, "finite");
  await page.goto(PAGE + fragment(await example("repeated-dilemma")));
  await page.getByLabel("delta, as a slider").fill("0.75");
  await page.waitForFunction(() => /34|0\.75/.test(document.getElementById("report").textContent));
  await page.goto(PAGE + fragment('rules = "domineering"\nboards = ["2x1"]', { view: "play" }));
  await page.locator("#play .position svg").waitFor();
  await page.locator(".moves button").click();
  await shows(page, "#play .status", "You win");
  await press(page, "Start again as Right");
  await shows(page, "#play .status", "The engine wins");
});

scenario("work survives a reload and a link", {}, async (page) => {
  await write(page, 'title = "我的"\nmatrix = [[[1, 1]]]');
  await shows(page, "#report h1", "我的");
  await press(page, "Share");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.reload();
  await shows(page, "#report h1", "我的");
  await page.goto(PAGE + fragment(await example("nim")));
  await shows(page, "#report h1", "Nim");
  await page.reload();
  await shows(page, "#report h1", "Nim");
  await press(page, "Games");
  await page.locator(".card", { hasText: "我的" }).click();
  await shows(page, "#report h1", "我的");
  const other = await visit(browser, { url: link });
  await shows(other, "#report h1", "我的");
  await other.context().close();
});

const MARKUP = "<img src=x id=leak>";
const HOSTILE = `title = "${MARKUP}"\nplayers = ["${MARKUP}", "B"]\nactions = ["${MARKUP}", "b"]
matrix = [[[2, 1], [0, 0]], [[0, 0], [1, 2]]]`;

scenario("a link's text stays text", { text: HOSTILE, work: { name: MARKUP, view: MARKUP } }, async (page) => {
  for (const tab of ["Equilibria", "Working", "Best responses", "Analysis", "Picture"]) {
    await choose(page, tab);
    await shows(page, "#report", MARKUP);
    assert.equal(await page.locator("#leak").count(), 0, tab);
  }
});

scenario("a damaged or oversized link is refused", {}, async (page) => {
  for (const link of [fragment(await example("cournot")).slice(0, 200), fragment("#".repeat(5_000_000))]) {
    await page.goto(PAGE + link);
    await shows(page, "#message", "cannot be opened");
    await page.keyboard.press("Escape");
    await shows(page, "#report h1", "Bach or Stravinsky");
  }
});

const ENDLESS = 'actions = "1..40"\npayoff = "(me^3 * 7919 + other^2 * 104729 * i + me * other * 1299709) % 1009"';

scenario("a long search can be stopped, and ends by itself", {}, async (page) => {
  await page.goto(PAGE + fragment(ENDLESS, { choices: { search: "mixed" } }));
  await shows(page, "#notices", "Incomplete");
  await shows(page, "#report", "time limit");
  await press(page, "Work for up to 10 minutes");
  await press(page, "Stop");
  await shows(page, "#report:not(.old)", "interrupted");
  await press(page, "Work for up to 10 minutes");
  await write(page, await example("nim"));
  await page.getByLabel("Look for").selectOption("");
  await shows(page, "#report:not(.old) h1", "Nim");
});

scenario("Stop shows what was found even where a worker cannot pause", {}, async (page) => {
  await page.addInitScript(() => delete WebAssembly.Suspending);
  await page.reload();
  await settled(page);
  await page.goto(PAGE + fragment(ENDLESS, { choices: { search: "mixed" } }));
  await page.waitForTimeout(2000);
  await press(page, "Stop");
  await shows(page, "#report", "Incomplete");
});

test("the page goes on working after it runs out of memory", async (t) => {
  const cramped = await launch("--js-flags=--wasm-max-mem-pages=2048");
  t.after(() => cramped.close());
  const page = await visit(cramped);
  await write(page, 'players = 30\nactions = "i..1900000"\npayoff = "me"');
  await shows(page, "#notices", "ran out of memory");
  await write(page, await example("nim"));
  await shows(page, "#report:not(.old) h1", "Nim");
});

scenario(
  "a phone needs no sideways scrolling, and every control has a name",
  { example: "hawk-dove", context: { viewport: { width: 360, height: 700 } } },
  async (page) => {
    for (const tab of ["Equilibria", "Working", "Analysis", "Picture", "Check my answer"]) {
      await choose(page, tab);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), tab);
    }
    const unnamed = await page
      .locator("button, input, select, textarea")
      .evaluateAll((controls) =>
        controls
          .filter((it) => !(it.ariaLabel || it.labels.length > 0 || (it.tagName === "BUTTON" && it.textContent)))
          .map((it) => it.outerHTML),
      );
    assert.deepEqual(unnamed, []);
    await page.getByRole("tab", { name: "Equilibria" }).press("ArrowRight");
    assert.equal(await page.getByRole("tab", { name: "Working" }).getAttribute("aria-selected"), "true");
  },
);
