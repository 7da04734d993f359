// `chancellor perft` beside Debian's stockfish, in CPU time, on the same positions.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chancellor } from "../support/program.mjs";

const ROUNDS = 3;
const POSITIONS = [
  ["first position", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6],
  ["Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5],
  ["rook ending", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7],
  ["promotions", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 5],
];

/** The count that a program prints last, and its CPU seconds in the best of a few rounds. */
function measure(command, input = "") {
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/games`, LC_ALL: "C" };
  const rounds = Array.from({ length: ROUNDS }, () => {
    const script = 'TIMEFORMAT="%3U %3S"; time "$@"';
    const { status, stdout, stderr } = spawnSync("bash", ["-c", script, "bash", ...command], { input, env, encoding: "utf8" });
    assert.equal(status, 0, stderr);
    const [user, system] = stderr.trim().split(" ").map(Number);
    return { nodes: Number(stdout.trim().match(/\d+$/)[0]), seconds: user + system };
  });
  return rounds.sort((a, b) => a.seconds - b.seconds)[0];
}

const stockfish = (fen, depth) => measure(["stockfish"], `position fen ${fen}\ngo perft ${depth}\nquit\n`);
const rate = ({ nodes, seconds }) => `${(nodes / seconds / 1e6).toFixed(0)} M/s`.padStart(8);

// Loading its network is no part of counting moves, so stockfish is not charged for it.
const startUp = stockfish(POSITIONS[0][1], 1).seconds;
for (const [name, fen, depth] of POSITIONS) {
  const ours = measure([chancellor, "perft", fen, `${depth}`]);
  const theirs = stockfish(fen, depth);
  theirs.seconds -= startUp;
  assert.equal(ours.nodes, theirs.nodes);
  const ratio = theirs.seconds / ours.seconds;
  console.log(`${name.padEnd(15)} depth ${depth}  chancellor ${rate(ours)}  stockfish ${rate(theirs)}  ${ratio.toFixed(2)}x`);
  if (ratio < 1) process.exitCode = 1;
}
