// The console on SQLite, with 100 games and with 100,000. GAMES sets the larger number.
import { statSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../support/program.mjs";
import { FastConsole, beginGames, diskCommitRate, longGame, memoryOf, percentile, playTurns, range, report } from "./support/load.mjs";

const MANY = Number(process.env.GAMES ?? 100_000);
const ROUNDS = 5;
const moves = longGame(510);
const median = (rounds, key) => percentile(rounds.map((round) => round[key]), 0.5);

async function withGames(count) {
  const data = scratch();
  const builder = new FastConsole(data);
  await beginGames(builder, range(count), moves);
  await builder.stop();
  const began = performance.now();
  const host = new FastConsole(data);
  await host.feed(["#c0 w0: !chess board"], '"game":1,');
  return { host, data, ready: performance.now() - began };
}

function compare(what, [few, many]) {
  report(what, `${few.toFixed(0)} and ${many.toFixed(0)} µs: ${(many / few).toFixed(2)}x`, "1.5x", many / few <= 1.5);
}

/** The two take turns, so that a change in the machine's load falls on both. */
async function measureTurns(few, many) {
  // In no order, so that one turn's pages are of no help to the next.
  const scattered = range(MANY).map((i) => (i * 7919) % MANY);
  const share = Math.min(5000, MANY / ROUNDS);
  const rounds = [[], []];
  for (const round of range(ROUNDS)) {
    rounds[0].push(await playTurns(few.host, range(100), moves, range(50, 2 + 50 * round)));
    rounds[1].push(await playTurns(many.host, scattered.slice(round * share, (round + 1) * share), moves, [2]));
  }
  compare(`CPU a turn, with 100 games and with ${MANY}`, rounds.map((each) => median(each, "cost")));
  for (const [index, count] of [100, MANY].entries()) {
    const rate = median(rounds[index], "rate");
    report(`stored turns a second, with ${count} games`, rate.toFixed(0), "5000", rate >= 5000);
  }
}

async function measureLongGames() {
  const [host, games] = [new FastConsole(scratch()), range(200)];
  await beginGames(host, games, moves);
  const turns = [];
  for (const turn of range(503, 2)) turns[turn] = await playTurns(host, games, moves, [turn]);
  compare("CPU a turn, around turn 5 and turn 500", [5, 500].map((turn) => median(turns.slice(turn - 3, turn + 4), "cost")));
  await host.stop();
}

/** A hundred more games at a time are reminded and then run out, while all the others wait. */
async function measureTimers(sides) {
  const rounds = [[], []];
  for (const round of range(3 * ROUNDS)) {
    for (const [index, { host }] of sides.entries()) {
      await beginGames(host, range(100, MANY + 100 * round), moves, "1h");
      const { cpu } = await host.feed(["@wait 61m"], '"channel"', 200);
      rounds[index].push({ cost: (cpu * 1e6) / 200 });
    }
  }
  compare(`CPU a timer, with 100 games waiting and with ${MANY}`, rounds.map((each) => median(each, "cost")));
}

report("the disk's commits a second", diskCommitRate().toFixed(0));
const [few, many] = [await withGames(100), await withGames(MANY)];
report(`database with ${MANY} games`, `${(statSync(join(many.data, "chancellor.db")).size / 2 ** 20).toFixed(0)} MiB`);
report("from starting to the first answer", `${many.ready.toFixed(0)} ms`, "1 s", many.ready < 1000);
await measureTurns(few, many);
await measureTimers([few, many]);
const peak = memoryOf(many.host.pid, "VmHWM");
report("most resident memory in all that", `${peak.toFixed(1)} MiB`, "32 MiB", peak <= 32);
await Promise.all([few.host.stop(), many.host.stop()]);
await measureLongGames();
