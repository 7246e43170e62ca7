// Saves every view, wide and narrow, light and dark, into dist/screenshots, for a person to look through.
// Arguments name the scenes to take; by default, all.

import { PAGE, ROOT, choose, example, fragment, launch, press, settled, shows, visit, write } from "./browser.js";

async function open(page, name, more) {
  await page.goto(PAGE + fragment(await example(name), { name: `${name}.toml`, ...more }));
  await page.waitForURL(PAGE);
  await settled(page);
}

const SCENES = {
  first: async (page) => open(page, "bach-or-stravinsky"),
  working: (page) => open(page, "cournot-regimes", { view: "explain" }),
  responses: (page) => open(page, "split-ten", { view: "table" }),
  analysis: (page) => open(page, "prisoners-dilemma", { view: "analyze" }),
  picture: (page) => open(page, "cournot", { view: "plot" }),
  whatIf: (page) => open(page, "cournot", { view: "evaluate", choices: { profile: "(3, 3)" } }),
  chinese: async (page) => {
    await write(page, `title = "囚徒困境"\nmatrix = '''\n甲\\乙  沉默  坦白\n沉默  2, 2  0, 3\n坦白  3, 0  1, 1\n'''`);
    await choose(page, "Matrix");
    await choose(page, "Best responses");
  },
  error: async (page) => {
    await open(page, "cournot");
    await write(page, (await example("cournot")).replace("(P - c1)", "(P - c11)").replace(/^#.*\n/gm, ""));
    await shows(page, "#notices", "c11");
  },
  check: async (page) => {
    await open(page, "bach-or-stravinsky", { view: "check" });
    await page.getByLabel("Your answer").fill("(Bach, Stravinsky)");
    await press(page, "Give the full reason");
    await shows(page, "#verdict", "wrong");
  },
  play: async (page) => {
    await open(page, "nim", { view: "play" });
    await page.locator("button.counter").last().click();
    await shows(page, "#play", "engine's move");
  },
  manual: (page) => press(page, "Manual"),
  gallery: (page) => press(page, "Games"),
  share: (page) => press(page, "Share"),
  download: (page) => press(page, "Download"),
  grade: async (page) => {
    await press(page, "Grade");
    await page.setInputFiles("#assignment", `${ROOT}/games/answers/homework.toml`);
    await page.setInputFiles("#assignment-games", `${ROOT}/games/cournot.toml`);
    await page.setInputFiles("#sheets", [`${ROOT}/games/answers/right.toml`, `${ROOT}/games/answers/flawed.toml`]);
    await shows(page, "#gradebook", "Student B");
  },
};

const SIZES = { desktop: { width: 1280, height: 800 }, phone: { width: 375, height: 740 } };

const browser = await launch();
const page = await visit(browser);
const wanted = process.argv.slice(2);
for (const name of wanted.length > 0 ? wanted : Object.keys(SCENES)) {
  // Any other name is a game in games/, and perhaps a view: kuhn-poker:plot.
  const [game, view] = name.split(":");
  await (SCENES[name] ? SCENES[name](page) : open(page, game, { view }));
  const fullPage = (await page.locator("dialog[open]").count()) === 0;
  for (const [size, viewport] of Object.entries(SIZES)) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const path = `${ROOT}/bindings/web/dist/screenshots/${name.replace(":", "-")}-${size}-${colorScheme}.png`;
      await page.screenshot({ path, fullPage });
    }
  }
  await page.keyboard.press("Escape");
}
await browser.close();
