// node mk/bundle-page.mjs BUILD OUTPUT [CODE.po...]: joins the page's scripts, styles, module and languages in one file.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";

const FOLDER = "daemon/web/page";
const [build, output, ...translations] = process.argv.slice(2);

/** @param {string} command @param {string[]} args @param {string | Buffer} [input] @returns {Buffer} */
const run = (command, args, input) => execFileSync(command, args, { input, maxBuffer: 1 << 28 });
/** @param {string} entry @returns {string} */
const bundled = (entry) =>
  `${run("esbuild", [join(FOLDER, entry), "--bundle", "--minify", "--charset=utf8", "--target=es2022", "--log-level=warning"])}`;
/** @param {Buffer} bytes @returns {string} */
const packed = (bytes) => gzipSync(bytes, { level: 9 }).toString("base64");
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

/** A compiled catalogue of only those templates that the module or the script holds. @param {string} path @returns {Buffer} */
function catalogue(path) {
  const [header, ...entries] = `${run("msgcat", ["--no-wrap", "--no-location", path])}`.split("\n\n");
  const used = entries.filter((entry) => {
    const lines = /^msgid ((?:".*"\n)+)/m.exec(entry)?.[1].trim().split("\n") ?? [];
    const template = lines.map((line) => JSON.parse(line)).join("");
    return template && (module.includes(template) || script.includes(JSON.stringify(template)));
  });
  return run("msgfmt", ["--no-hash", "--output-file=-", "-"], [header, ...used].join("\n\n"));
}

const languages = Object.fromEntries(translations.map((path) => [basename(path, ".po"), packed(catalogue(path))]));
const assets = JSON.stringify({ module: packed(module), worker: bundled("engine/worker.ts"), languages }).replaceAll(
  "<",
  "\\u003c",
);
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
