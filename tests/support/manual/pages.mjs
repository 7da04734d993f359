// The manual's pages, cut into their links and examples.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../program.mjs";

const pagesIn = (folder) =>
  readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? pagesIn(path) : path.endsWith(".md") ? [path] : [];
  });

/** A fenced block; or an indented one, with the `given` comment that may stand before it. */
const BLOCK = /^```(\w*)\n([^]*?)\n```$|(?:^<!-- given\n([^]*?)\n-->\n\n|(?<=\n\n))^( {4,})(\S.*(?:\n+\4.*)*)/gm;

const codeIn = (text) => [...text.matchAll(/(?<!`)`([^`]+)`(?!`)/g)].map(([, code]) => code.replace(/\s+/g, " ").replaceAll("\\|", "|"));

/** What stands in backticks. In a table it has its column's `heading`, and the `keys` in its row's first cell. */
function spansOfParagraph(paragraph) {
  if (!paragraph.startsWith("|")) return codeIn(paragraph).map((text) => ({ text }));
  const [headings, , ...rows] = paragraph.split("\n").map((row) => row.split(/(?<!\\)\|/).slice(1));
  return rows.flatMap((cells) =>
    cells.flatMap((cell, column) => codeIn(cell).map((text) => ({ text, heading: headings[column].trim(), keys: codeIn(cells[0]) }))),
  );
}

function readPage(path, text) {
  const blocks = [...text.matchAll(BLOCK)].map(([, language, fenced, given, indent, indented]) => ({
    page: path,
    language,
    given,
    text: fenced ?? indented.replaceAll(`\n${indent}`, "\n"),
  }));
  const prose = text.replace(BLOCK, "");
  const spans = prose.split("\n\n").flatMap(spansOfParagraph).map((span) => ({ page: path, ...span }));
  const links = [...prose.matchAll(/\]\(([^)]+)\)|<img src="([^"]+)"/g)].map(([, link, picture]) => link ?? picture);
  const anchors = [...prose.matchAll(/^#+ (.*)/gm)].map(([, title]) => title.toLowerCase().replace(/[^\p{L}\d _-]/gu, "").replaceAll(" ", "-"));
  return { path, text, blocks, spans, links, anchors };
}

const paths = [...readdirSync(root).filter((name) => name.endsWith(".md")), ...pagesIn("docs")];
export const pages = paths.map((path) => readPage(path, readFileSync(join(root, path), "utf8")));
export const blocks = pages.flatMap((page) => page.blocks);
export const spans = pages.flatMap((page) => page.spans);

/** Resolves to "PAGE: EXAMPLE: FAULT" for each distinct example in which `faultOf` finds one. All are tried at once. */
export async function faultsIn(examples, faultOf) {
  if (examples.length === 0) return ["there are no such examples"];
  const distinct = [...new Map(examples.map((each) => [each.text, each])).values()];
  const faults = await Promise.all(distinct.map((example) => faultOf(example)));
  return distinct.flatMap(({ page, text }, index) => (faults[index] ? `${page}: ${text}: ${faults[index]}` : []));
}
