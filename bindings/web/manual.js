// The pages of docs/ that help to write games and answers, as HTML for the page's own manual.

import { readFile, readdir } from "node:fs/promises";

import { Marked } from "marked";

const DOCS = "../../docs";
const FIRST = ["web.md", "game-files.md", "formulas.md"];
/** Pages about the program, the library or the methods. */
const LEFT_OUT = /^(architecture|commands|json|library|performance|python|students|tutorial|.*methods)\.md$/;

export async function manual() {
  const others = (await readdir(DOCS)).filter((name) => name.endsWith(".md") && !LEFT_OUT.test(name));
  const names = [...new Set([...FIRST, ...others.sort()])];
  const markdown = new Marked({
    renderer: {
      // The page has no other files to link to.
      link({ href, tokens }) {
        const [name] = href.split("#");
        const text = this.parser.parseInline(tokens);
        return names.includes(name) ? `<a href="#" data-page="${name}">${text}</a>` : text;
      },
      image: () => "",
    },
  });
  const article = async (name) => {
    const text = await readFile(`${DOCS}/${name}`, "utf8");
    return `<article data-page="${name}" hidden>${markdown.parse(text)}</article>`;
  };
  return (await Promise.all(names.map(article))).join("\n");
}
