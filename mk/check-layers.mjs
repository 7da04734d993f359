// node mk/check-layers.mjs [ROOT]: checks the rules of docs/contributors/architecture.md that the compiler cannot.
// It prints one line for each fault, and then fails.
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ path: string, text: string }} Source */
/** @typedef {{ from: string, to: string }} Include */

/** Each part, and those next below it. A part may include whatever it can reach through this table.
 * @type {Record<string, string[]>} */
const NEXT_BELOW = {
  "daemon/web/page": ["daemon/render"],
  "daemon/cli": ["daemon/miner", "daemon/engine"],
  "daemon/engine": ["daemon/admin", "daemon/web"],
  "daemon/admin": ["daemon/chat"],
  "daemon/chat": ["daemon/text", "daemon/render", "adapters"],
  "daemon/render": ["daemon/text"],
  "daemon/text": ["daemon/host"],
  "daemon/host": ["daemon/tournament", "daemon/review", "daemon/learn", "storage"],
  "daemon/tournament": ["daemon/record"],
  "daemon/miner": ["daemon/learn", "daemon/computer"],
  "daemon/learn": ["daemon/record"],
  "daemon/review": ["daemon/record", "daemon/computer"],
  "daemon/record": ["daemon/dice"],
  "daemon/dice": ["rules"],
  "daemon/computer": ["rules"],
  storage: ["rules"],
  rules: ["common"],
  adapters: ["common"],
  common: [],
  "daemon/web": ["daemon/chat"],
};

/** The tables that a front end may write. All others are the host's. */
const FRONT_END_TABLES = new Set(["outbox", "slot", "posted", "game_view", "conversation", "timer", "job"]);
const FRONT_ENDS = ["daemon/chat", "daemon/admin", "daemon/web"];

/** @param {string} root @param {string} folder @returns {Source[]} */
function sourcesIn(root, folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return sourcesIn(root, path);
    return /\.[ch]$/.test(path) ? [{ path, text: readFileSync(join(root, path), "utf8") }] : [];
  });
}

/** @param {string} path @returns {string | undefined} */
const partOf = (path) => Object.keys(NEXT_BELOW).find((part) => path.startsWith(`${part}/`));

/** @param {string} part @param {string} other @returns {boolean} */
const reaches = (part, other) => part === other || NEXT_BELOW[part].some((next) => reaches(next, other));

/** @param {Source[]} sources @returns {Include[]} */
function includesOf(sources) {
  const paths = new Set(sources.map(({ path }) => path));
  return sources
    .flatMap(({ path, text }) => [...text.matchAll(/^#include "(.+)"/gm)].map((match) => ({ from: path, to: match[1] })))
    .filter(({ to }) => paths.has(to));
}

/** @param {Source[]} sources @param {Include[]} includes @returns {string[]} */
function wrongDirections(sources, includes) {
  const unplaced = sources.filter(({ path }) => !partOf(path)).map(({ path }) => `${path}: its folder has no row in mk/check-layers.mjs`);
  const upward = includes.flatMap(({ from, to }) => {
    const [part, other] = [partOf(from), partOf(to)];
    return part && other && !reaches(part, other) ? [`${from}: includes ${to}, but ${part} may not depend on ${other}`] : [];
  });
  return [...unplaced, ...upward];
}

/** Finds loops of any length. @param {Include[]} includes @returns {string[]} */
function folderLoops(includes) {
  /** For each pair of folders, one include that joins them. @type {Map<string, Map<string, Include>>} */
  const edges = new Map();
  for (const include of includes) {
    const [from, to] = [dirname(include.from), dirname(include.to)];
    if (from !== to) edges.set(from, (edges.get(from) ?? new Map()).set(to, include));
  }
  /** @type {string[]} */
  const loops = [];
  const done = new Set();
  /** @param {string} folder @param {Include[]} trail @returns {void} */
  function visit(folder, trail) {
    const start = trail.findIndex(({ from }) => dirname(from) === folder);
    if (start >= 0) {
      const steps = trail.slice(start).map(({ from, to }) => `${from} includes ${to}`);
      loops.push(`${folder}: is in a loop of folders: ${steps.join("; ")}`);
    } else if (!done.has(folder)) {
      for (const [next, include] of edges.get(folder) ?? []) visit(next, [...trail, include]);
      done.add(folder);
    }
  }
  for (const folder of edges.keys()) visit(folder, []);
  return loops;
}

/** @param {string} code @returns {Set<string>} */
const namesIn = (code) => new Set(code.replace(/\/\*.*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\])'/gs, " ").match(/\w+/g));

/** The formatter puts a function's braces in the first column.
 * @param {Source} source @returns {{ name: string, path: string, isShared: boolean, body: string, uses: Set<string> }[]} */
function functionsOf({ path, text }) {
  return [...text.matchAll(/^(\w[^;{}(\n]*?\b)(\w+)\([^;{}]*\)\n\{\n(.*?)^\}/gms)].map(([, type, name, body]) => ({
    name,
    path,
    isShared: !type.startsWith("static") || path.endsWith(".h"),
    body,
    uses: namesIn(body),
  }));
}

/** @param {string} body @returns {boolean} */
const writesHostTable = (body) =>
  [...body.replace(/"\s*"/g, "").matchAll(/(?:INSERT INTO|(?<!DO )UPDATE|DELETE FROM) (\w+)/g)].some(([, table]) => !FRONT_END_TABLES.has(table));

/** A writer has SQL that changes one of the host's tables, or calls a writer. Use cases, named host_*, are the way in.
 * @param {Source[]} sources @returns {string[]} */
function frontEndWrites(sources) {
  const functions = sources.filter(({ path }) => /^(storage\/tables|daemon\/host)\//.test(path)).flatMap(functionsOf);
  const writers = new Set(functions.filter(({ body }) => writesHostTable(body)));
  for (const writer of writers)
    for (const caller of functions)
      if (caller.uses.has(writer.name) && (writer.isShared || caller.path === writer.path)) writers.add(caller);
  const barred = [...writers].filter(({ name, isShared }) => isShared && !name.startsWith("host_")).map(({ name }) => name);

  return sources
    .filter(({ path }) => FRONT_ENDS.includes(partOf(path) ?? ""))
    .flatMap(({ path, text }) => {
      const names = namesIn(text);
      return [...barred, "QUERY", "db_query"]
        .filter((name) => names.has(name))
        .map((name) => `${path}: uses ${name}, which writes what is the host's. Call a host_ use case`);
    });
}

const root = process.argv[2] ?? ".";
const sources = ["common", "rules", "storage", "adapters", "daemon"].flatMap((folder) => sourcesIn(root, folder));
const includes = includesOf(sources);
const faults = [...wrongDirections(sources, includes), ...folderLoops(includes), ...frontEndWrites(sources)];
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
