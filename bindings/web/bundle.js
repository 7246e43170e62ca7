// Writes dist/index.html: the page, its scripts and the WebAssembly module that is named as the argument, in one file.

import { createHash } from "node:crypto";
import { mkdir, readFile, readdir, writeFile } from "node:fs/promises";
import { argv, stdout } from "node:process";
import { brotliCompressSync, constants } from "node:zlib";

import { build } from "esbuild";

import { manual } from "./manual.js";

const packages = new Set();

async function bundled(entry) {
  const options = {
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: "es2022",
    define: { "import.meta.url": '""' },
  };
  const { outputFiles, metafile } = await build({ entryPoints: [entry], ...options });
  for (const input of Object.keys(metafile.inputs)) packages.add(/^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]);
  return outputFiles[0].text;
}

/** The licences of the bundled packages, which ask to travel with every copy. */
async function licences() {
  const texts = new Map();
  for (const folder of [...packages].filter(Boolean).sort()) {
    const file = (await readdir(folder)).findLast((name) => /^licen[sc]e/i.test(name));
    const text = await readFile(`${folder}/${file}`, "utf8");
    texts.set(text, [...(texts.get(text) ?? []), folder.replace("node_modules/", "")]);
  }
  return [...texts].map(([text, names]) => `${names.join(", ")}\n\n${text}`).join("\n\n");
}

const main = await bundled("page/main.ts");
// Brotli's output is a quarter smaller than gzip's, which more than pays for its decoder.
const quality = argv[2].includes("/debug/") ? 4 : 10;
const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 };
const wasm = brotliCompressSync(await readFile(argv[2]), { params });
const decoder = await readFile(new URL(import.meta.resolve("brotli-dec-wasm/web/bg.wasm")));

// No other script may run, and nothing may be fetched.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(main).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
];

const data = (id, text) => `<script type="text/plain" id="${id}">${text}</script>`;
const parts = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />`,
  style: `<style>${await bundled("page/style/index.css")}</style>`,
  manual: await manual(),
  scripts: [
    data("decoder", decoder.toString("base64")),
    data("wasm", wasm.toString("base64")),
    data("worker", await bundled("page/worker.ts")),
    `<script>${main}</script>`,
    data("licences", await licences()),
  ].join("\n"),
};

const page = (await readFile("page/index.html", "utf8")).replace(/<!--(\w+)-->/g, (_, name) => parts[name]);
await mkdir("dist", { recursive: true });
await writeFile("dist/index.html", page);
stdout.write(`dist/index.html: ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB\n`);
