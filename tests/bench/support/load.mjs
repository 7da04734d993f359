// What the benchmarks of the whole daemon share: a long game, a fast console, and measures of a process.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, fdatasyncSync, openSync, readFileSync, readdirSync, statSync, truncateSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Chess } from "chess.js";
import { chancellor, environment, scratch } from "../../support/program.mjs";

export const range = (count, from = 0) => Array.from({ length: count }, (_, i) => from + i);
export const percentile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor((values.length - 1) * share)];

/** The moves of a standard game that is still going after so many turns, and is always the same. */
export function longGame(turns) {
  let seed = 1;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const game = new Chess();
  const played = [];
  while (played.length < turns) {
    const isOverdue = Number(game.fen().split(" ")[4]) > 40;
    const all = game.moves();
    const fitting = all.filter((move) => /^[a-h]|x/.test(move) === isOverdue);
    const choices = fitting.length > 0 ? fitting : all;
    const { san } = game.move(choices[random(choices.length)]);
    if (game.isGameOver()) game.undo();
    else played.push(san);
  }
  return played;
}

/** In seconds, over all its present threads. */
export function cpuOf(pid) {
  const nanoseconds = (task) => Number(readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8").split(" ")[0]);
  return readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + nanoseconds(task), 0) / 1e9;
}

/** In MiB. `field` is VmRSS, VmHWM or RssAnon. */
export function memoryOf(pid, field = "VmRSS") {
  return Number(readFileSync(`/proc/${pid}/status`, "utf8").match(new RegExp(`${field}:\\s+(\\d+)`))[1]) / 1024;
}

/** How many times a second one page can be written and synced, where scratch folders are. */
export function diskCommitRate() {
  const [file, page, began] = [openSync(join(scratch(), "log"), "w"), Buffer.alloc(4096), performance.now()];
  for (const i of range(500)) {
    writeSync(file, page, 0, page.length, (i % 16) * page.length);
    fdatasyncSync(file);
  }
  closeSync(file);
  return 500_000 / (performance.now() - began);
}

/** Prints a figure, and fails the benchmark if it misses its goal. */
export function report(what, figure, goal, isMet = true) {
  console.log(`${what.padEnd(58)} ${figure.padEnd(26)} ${goal ? `${isMet ? "meets" : "MISSES"} ${goal}` : ""}`.trimEnd());
  if (!isMet) process.exitCode = 1;
}

/** A console that is fed many lines at once, and whose output is searched, not parsed. */
export class FastConsole {
  #lines = 0;
  #log;

  constructor(data, { args = ["--simulated-time"], env = {}, logsTransactions = false } = {}) {
    if (logsTransactions) [this.#log, env] = [join(scratch(), "log"), { ...env, CHANCELLOR_LOG_LEVEL: "debug" }];
    const errors = this.#log ? openSync(this.#log, "a") : "inherit";
    this.child = spawn(chancellor, ["console", "--json", "--data", data, ...args], { env: environment(env), stdio: ["pipe", "pipe", errors] });
    this.pid = this.child.pid;
  }

  /** The most milliseconds of CPU that a transaction has logged since this was last asked, or 0. */
  longestTransaction() {
    const logged = [...readFileSync(this.#log, "utf8").matchAll(/a transaction took (\d+) ms/g)];
    truncateSync(this.#log);
    return Math.max(0, ...logged.map((match) => Number(match[1])));
  }

  /** Wall and CPU seconds for the lines, and the size of the answers, after checking that `words` came `times` times (with null, at all). */
  async feed(lines, words, times = lines.length) {
    const input = `${lines.join("\n")}\n`;
    const end = `{"done": ${(this.#lines += input.split("\n").length - 1)}}\n`;
    const [chunks, cpu, began] = [[], cpuOf(this.pid), performance.now()];
    this.child.stdin.write(input);
    await new Promise((resolve) => {
      const take = (chunk) => {
        chunks.push(chunk);
        if (!Buffer.concat(chunks.slice(-2).map((each) => each.subarray(-end.length))).toString().endsWith(end)) return;
        this.child.stdout.off("data", take);
        resolve();
      };
      this.child.stdout.on("data", take);
    });
    const spent = { wall: (performance.now() - began) / 1000, cpu: cpuOf(this.pid) - cpu };
    const output = Buffer.concat(chunks).toString("latin1");
    const found = words && output.split(words).length - 1;
    if (words) assert.ok(times === null ? found > 0 : found === times, `${words} came ${found} times in ${output.slice(-2000)}`);
    const files = [...output.matchAll(/"(\/[^"]*\/files\/[^"]+)"/g)].map(([, path]) => statSync(path).size);
    return { ...spent, size: files.reduce((sum, size) => sum + size, output.length) };
  }

  async stop() {
    this.child.stdin.end();
    assert.deepEqual(await once(this.child, "exit"), [0, null]);
  }
}

/** Ten games share a channel, and each has two players of its own. */
export const line = (game, turn, words) => `#c${Math.floor(game / 10)} ${"wb"[turn % 2]}${game}: !chess ${words}`;
/** What only the message of a turn holds: a mention of the player to act. */
export const TURN = '"mentions":["';

/** Begins these games, and plays their first two turns, after which their clocks run. */
export async function beginGames(host, games, moves, clock = "3d") {
  for (let first = 0; first < games.length; first += 5000) {
    const some = games.slice(first, first + 5000);
    await host.feed(some.flatMap((game) => [line(game, 0, `play standard @b${game} white ${clock}`), line(game, 1, "accept")]));
    await playTurns(host, some, moves, range(2));
  }
}

/** Microseconds of CPU a turn, and turns a second. */
export async function playTurns(host, games, moves, turns) {
  const lines = turns.flatMap((turn) => games.map((game) => line(game, turn, `move ${moves[turn]}`)));
  const { wall, cpu } = await host.feed(lines, TURN);
  return { cost: (cpu * 1e6) / lines.length, rate: lines.length / wall };
}
