// node mk/bundle-page.mjs BUILD OUTPUT [CODE.po...]: joins the page's scripts, styles, module and languages in one file.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const FOLDER = "daemon/web/page";
const [build, output, ...translations] = process.argv.slice(2);

/** @param {string} command @param {string[]} args @param {string | Buffer} [input] @returns {Buffer} */
const run = (command, args, input) => execFileSync(command, args, { input, maxBuffer: 1 << 28 });
/** @param {string} entry @returns {string} */
const bundled = (entry) =>
  `${run("esbuild", [join(FOLDER, entry), "--bundle", "--minify", "--charset=utf8", "--target=es2022", "--log-level=warning"])}`;
/** zopfli writes gzip that is 5% smaller than zlib's. It reads only files. @param {Buffer} bytes @returns {string} */
function packed(bytes) {
  const path = `${output}.part`;
  writeFileSync(path, bytes);
  const gzipped = run("zopfli", ["--i3", "-c", path]);
  rmSync(path);
  return gzipped.toString("base64");
}
/** @param {string} text @returns {string} */
const hashSource = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const module = readFileSync(join(build, "page.wasm"));
const script = bundled("main.ts");
// In order of name, after page.css, which the others build on.
const sheets = [
  "page.css",
  ...readdirSync(join(FOLDER, "styles"))
    .filter((name) => name !== "page.css")
    .sort(),
];
const css = [join(build, "generated/pieces.css"), ...sheets.map((name) => join(FOLDER, "styles", name))].map((path) =>
  readFileSync(path, "utf8"),
);
const style = `${run("esbuild", ["--loader=css", "--minify", "--log-level=warning"], css.join(""))}`;

/** @param {string} text @returns {boolean} */
const isOnPage = (text) => module.includes(text) || script.includes(JSON.stringify(text));

/** A language's entries, with keys and values as in a .mo file. The header is the first. @param {string} path @returns {Map<string, string>} */
function catalogue(path) {
  const text = `${run("msgattrib", ["--translated", "--no-fuzzy", "--no-obsolete", "--no-wrap", path])}`;
  const entries = new Map();
  for (const entry of text.split("\n\n")) {
    /** @param {string} keyword @returns {string[]} */
    const fields = (keyword) =>
      Array.from(entry.matchAll(new RegExp(`^${keyword} (".*"(?:\n".*")*)`, "gm")), ([, lines]) =>
        JSON.parse(lines.replaceAll('"\n"', "")),
      );
    const [template] = fields("msgid");
    if (template && ![template, ...fields("msgctxt")].every(isOnPage)) continue;
    const key = [...fields("msgctxt"), [template, ...fields("msgid_plural")].join("\0")].join("\x04");
    entries.set(key, fields("msgstr\\S*").join("\0"));
  }
  return entries;
}

// The languages share one list of keys, and only those that the module or the script holds.
const catalogues = new Map(translations.map((path) => [basename(path, ".po"), catalogue(path)]));
const keys = [...new Set([...catalogues.values()].flatMap((entries) => [...entries.keys()]))];
/** @param {string[]} strings @returns {string} */
const packedList = (strings) => packed(Buffer.from(strings.map((string) => `${string}\x1e`).join("")));
const languages = Object.fromEntries(
  Array.from(catalogues, ([code, entries]) => [code, packedList(keys.map((key) => entries.get(key) ?? ""))]),
);
const assets = JSON.stringify({
  module: packed(module),
  worker: bundled("engine/worker.ts"),
  keys: packedList(keys),
  languages,
}).replaceAll("<", "\\u003c");
// `connect-src` is for a page that the daemon serves. One that is opened from a file has no origin to connect to.
const policy =
  `default-src 'none'; script-src ${hashSource(script)} 'wasm-unsafe-eval'; style-src ${hashSource(style)}; ` +
  "img-src data:; worker-src blob:; connect-src 'self'; base-uri 'none'; form-action 'none'";

/** @type {Record<string, string>} */
const parts = { policy, style, assets, script };
writeFileSync(
  output,
  readFileSync(join(FOLDER, "page.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]),
);
