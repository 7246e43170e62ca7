// The page and the program give the same JSON.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdir } from "node:fs/promises";
import { after, test } from "node:test";

import { ROOT, example, launch, visit } from "./browser.js";

const browser = await launch();
const page = await visit(browser);
after(() => browser.close());

const files = (await readdir(`${ROOT}/games`)).filter((file) => file.endsWith(".toml"));

function program(...args) {
  const path = process.env.NASHMEX ?? `${ROOT}/target/debug/nashmex`;
  return new Promise((resolve, reject) => {
    execFile(path, args, { cwd: `${ROOT}/games`, maxBuffer: 1 << 28 }, (error, stdout, stderr) => {
      if (error && ![2, 3].includes(error.code)) reject(error);
      else resolve({ stdout, stderr });
    });
  });
}

for (const name of files) {
  test(name, async () => {
    const game = { name, text: await example(name.replace(".toml", "")) };
    for (const command of ["solve", "table", "analyze"]) {
      const question = { game, command, choices: {}, format: "json" };
      const [native, { value, error }] = await Promise.all([
        program(command, name, "--format", "json"),
        page.evaluate((question) => window.nashmex.ask("report", question, 300), question),
      ]);
      assert.equal(value?.text ?? "", native.stdout, `${command}: ${error?.message ?? native.stderr}`);
      if (error) assert.doesNotMatch(error.message, /memory|stack/, command);
    }
  });
}

test("the gallery has every game", async () => {
  const { value } = await page.evaluate(() => window.nashmex.ask("examples", {}));
  assert.deepEqual(value.map(({ name }) => `${name}.toml`).sort(), files.sort());
});

test("a game is the same after a trip through the grid", async () => {
  const ask = (...args) => page.evaluate((args) => window.nashmex.ask(...args), args);
  const solved = async (game) =>
    (await ask("report", { game, command: "solve", choices: {}, format: "json" })).value.text;
  const gridded = [];
  for (const name of files) {
    const game = { name, text: await example(name.replace(".toml", "")) };
    const { value: grid } = await ask("readGrid", { game });
    if (!grid) continue;
    const { value: text } = await ask("writeGrid", { game, grid });
    assert.equal(await solved({ name, text }), await solved(game), name);
    gridded.push(name);
  }
  for (const name of ["prisoners-dilemma", "hawk-dove", "hawk-dove-regimes", "inspection", "rock-paper-scissors"]) {
    assert.ok(gridded.includes(`${name}.toml`), name);
  }
});
