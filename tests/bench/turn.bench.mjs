// The CPU of one whole turn, beside what a typical Node bot spends on the move and the picture alone.
import { mkdtempSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Chess } from "chess.js";
import { scratch } from "../support/program.mjs";
import { FastConsole, TURN, beginGames, line, longGame, percentile, playTurns, range, report } from "./support/load.mjs";
import { drawBoard } from "./support/node-board.mjs";

const [ROUNDS, TURNS, TOGETHER] = [5, 60, 10];
const moves = longGame(2 + TURNS);
const data = scratch();
// A network's pictures go to a socket. The console's go to files, which should cost the disk nothing here.
const pictures = mkdtempSync("/dev/shm/chancellor-");
process.on("exit", () => rmSync(pictures, { recursive: true }));
symlinkSync(pictures, join(data, "files"));
const host = new FastConsole(data, { args: ["--simulated-time", "--boards", "picture"] });

/** One line at a time, so that no turn shares a commit. */
async function ours(game) {
  await beginGames(host, [game], moves);
  let spent = 0;
  for (const turn of range(TURNS, 2)) spent += (await host.feed([line(game, turn, `move ${moves[turn]}`)], TURN)).cpu;
  return (spent * 1000) / TURNS;
}

/** A few games move at once, so the daemon does not sleep between turns, as the peer does not. */
async function oursBusy(round) {
  const games = range(TOGETHER, 100 + TOGETHER * round);
  await beginGames(host, games, moves);
  let spent = 0;
  for (const turn of range(TURNS, 2)) spent += (await playTurns(host, games, moves, [turn])).cost;
  return spent / 1000 / TURNS;
}

async function theirs() {
  const game = new Chess();
  const before = process.cpuUsage();
  for (const move of moves) await drawBoard(game, game.move(move));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / moves.length;
}

// Until SQLite's log has grown to its full size, each commit also has to lengthen the file.
for (const game of range(10, ROUNDS)) await ours(game);
const rounds = [];
for (const round of range(ROUNDS)) rounds.push([await ours(round), await oursBusy(round), await theirs()]);
await host.stop();
const [alone, busy, them] = [0, 1, 2].map((side) => percentile(rounds.map((round) => round[side]), 0.5));
const largest = Math.max(...readdirSync(pictures).map((name) => statSync(join(pictures, name)).size));
report("chess.js and sharp: a move and its picture", `${them.toFixed(2)} ms`);
for (const [how, us] of [["alone", alone], [`among ${TOGETHER}`, busy]])
  report(`chancellor: a stored turn and its picture, ${how}`, `${us.toFixed(2)} ms: 1/${(them / us).toFixed(1)}`, "1/10", them / us >= 10);
report("the largest picture", `${(largest / 1000).toFixed(1)} KB`, "30 KB", largest <= 30_000);
