// The manual against the source, and against itself. manual-chat and manual-shell run its examples.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { it } from "node:test";
import { pages } from "../support/manual/pages.mjs";
import { root, run } from "../support/program.mjs";

const pageAt = (path) => pages.find((page) => page.path === path);

function linksOf(page) {
  const local = page.links.filter((link) => !/^https?:/.test(link)).map((link) => link.split("#"));
  return local.map(([file, anchor]) => ({ from: page.path, to: file ? join(dirname(page.path), file) : page.path, anchor }));
}

const links = pages.flatMap(linksOf);

it("the manual's reference of commands is the command table's", () => {
  assert.equal(pageAt("docs/players/commands.md").text, run(["commands"]).stdout, "run: build/chancellor commands > docs/players/commands.md");
});

it("every link leads to a file", () => {
  assert.deepEqual(links.filter(({ to }) => !existsSync(join(root, to))), []);
});

it("every anchor leads to a heading", () => {
  assert.deepEqual(links.filter(({ to, anchor }) => anchor !== undefined && !pageAt(to)?.anchors.includes(anchor)), []);
});

it("no link leaves docs/, which is installed alone", () => {
  assert.deepEqual(links.filter(({ from, to }) => from.startsWith("docs/") && !to.startsWith("docs/")), []);
});

it("the index lists every page", () => {
  const listed = ["docs/README.md", ...linksOf(pageAt("docs/README.md")).map(({ to }) => to)];
  assert.deepEqual(pages.map(({ path }) => path).filter((path) => path.startsWith("docs/") && !listed.includes(path)), []);
});
