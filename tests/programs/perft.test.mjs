import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { needsData, run, testData } from "../support/program.mjs";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
// Each position is counted to its deepest depth below this. PERFT_NODES=1e10 counts every depth in the files.
const MOST_NODES = Number(process.env.PERFT_NODES ?? 1e6);

function assertCount(fen, depth, nodes) {
  const { stdout, stderr } = run(["perft", fen, `${depth}`]);
  assert.equal(stdout, `${nodes}\n`, `${fen} to depth ${depth} ${stderr}`);
}

function assertDeepest(fen, counts) {
  const [, depth, nodes] = counts.filter(([, , count]) => Number(count) <= MOST_NODES).at(-1) ?? counts[0];
  assertCount(fen, depth, nodes);
}

const readData = (name) => readFileSync(join(testData, "chess/perft", name), "utf8");

test("the well-known counts match", () => {
  assertCount(START, 0, 1);
  assertCount(START, 5, 4865609);
  assertCount("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4085603);
  assertCount("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674624);
  assertCount("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2103487);
});

test("bad input is named, and wrong usage has its own status", () => {
  for (const [args, status, cause] of [
    [["nonsense", "1"], 1, /FEN is refused/],
    [[START, "many"], 1, /depth must be a whole number/],
    [[START, "41"], 1, /from 0 to 40/],
    [[START], 2, /perft FEN DEPTH/],
  ]) {
    const result = run(["perft", ...args]);
    assert.deepEqual([result.status, result.stdout], [status, ""]);
    assert.match(result.stderr, cause);
  }
});

test("every position of standard.epd matches", needsData, () => {
  const lines = readData("standard.epd").trim().split("\n");
  assert.equal(lines.length, 128);
  for (const line of lines) assertDeepest(line.split(";")[0], [...line.matchAll(/;D(\d+) (\d+)/g)]);
});

test("every position of tricky.perft matches, but for those with Chess960 castling", needsData, () => {
  const blocks = readData("tricky.perft").split(/^id /m).slice(1);
  const ours = blocks.filter((block) => !/^(xfen|hside|asymmetrical|two-knight)-/.test(block));
  assert.equal(ours.length, 18);
  for (const block of ours) assertDeepest(block.match(/^epd (.*)/m)[1], [...block.matchAll(/^perft (\d+) (\d+)/gm)]);
});
