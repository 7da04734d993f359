// The manual against the program, and against itself.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { it } from "node:test";
import { root, run } from "../support/program.mjs";

function pagesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? pagesIn(path) : path.endsWith(".md") ? [path] : [];
  });
}

const pages = [join(root, "README.md"), ...pagesIn(join(root, "docs"))];
const linksOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]+)[^)]*\)/g)].map(([, path]) => join(dirname(page), path));

it("the manual's reference of commands is the command table's", () => {
  const page = readFileSync(join(root, "docs/players/commands.md"), "utf8");
  assert.equal(page, run(["commands"]).stdout, "run: build/chancellor commands > docs/players/commands.md");
});

it("every link leads to a file", () => {
  assert.deepEqual(pages.flatMap(linksOf).filter((path) => !existsSync(path)), []);
});

it("the README lists every page", () => {
  const [readme, ...others] = pages;
  assert.deepEqual(others.filter((page) => !linksOf(readme).includes(page)), []);
});
