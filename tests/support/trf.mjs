// Makes TRF files, and takes clean ones apart to pair their rounds again.
import assert from "node:assert/strict";
import { run } from "./program.mjs";

/** { headers, players: [{ rank, start, entries }] }, where an entry is such as "  12 w 1". */
export function readTrf(text) {
  const lines = text.split(/\r\n?|\n/).filter(Boolean);
  const players = lines
    .filter((line) => line.startsWith("001"))
    .map((line) => ({
      rank: Number(line.slice(4, 8)),
      start: line.slice(0, 80),
      entries: (line.slice(89).match(/.{10}/g) ?? []).map((entry) => entry.slice(2)),
    }));
  return { headers: lines.filter((line) => !line.startsWith("001")), players, rounds: players[0].entries.length };
}

const worth = (entry) => ("1W+UF".includes(entry[7]) ? 1 : "=DH".includes(entry[7]) ? 0.5 : 0);

/** The file as it stood before a round: earlier results, and the byes asked for in that round. */
export function before({ headers, players }, round, { countByes = false } = {}) {
  const lines = players.map(({ start, entries }) => {
    const kept = entries.slice(0, "HFZ".includes(entries[round - 1][7]) ? round : round - 1);
    const points = kept.slice(0, countByes ? round : round - 1).reduce((sum, entry) => sum + worth(entry), 0);
    return `${start}${points.toFixed(1).padStart(4)}     ${kept.map((entry) => `  ${entry}`).join("")}`;
  });
  return [...headers, ...lines, ""].join("\n");
}

/** A round's boards as `chancellor pair` prints them, sorted. */
export function boardsOf({ players }, round) {
  return players
    .filter(({ entries }) => entries[round - 1][5] === "w" || entries[round - 1][7] === "U")
    .map(({ rank, entries }) => `${rank} ${Number(entries[round - 1].slice(0, 4))}`)
    .sort();
}

export function output(args, input) {
  const { status, stdout, stderr } = run([...args, "-"], { input });
  assert.equal(status, 0, stderr);
  return stdout;
}

export function rowsOf(tsv) {
  const [names, ...rows] = tsv.trim().split("\n").map((line) => line.split("\t"));
  return rows.map((row) => Object.fromEntries(row.map((value, i) => [names[i], value])));
}

/** Each player is [name, points, ...entries]. */
export function trf(headers, players) {
  const lines = players.map(
    ([name, points, ...entries], i) =>
      `001 ${String(i + 1).padStart(4)}      ${name.padEnd(66)}${points.padStart(4)}     ` +
      entries.map((entry) => entry.padStart(10)).join(""),
  );
  return [...headers, ...lines, ""].join("\n");
}

export const summary = (file, ...columns) =>
  rowsOf(output(["standings", "--tsv"], file)).map((row) => columns.map((column) => row[column]).join(" "));
