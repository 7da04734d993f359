// The page: how soon a move reaches the opponent among 500 live games, and what 10,000 watchers of one game cost.
import { Agent } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Chess } from "chess.js";
import { Console } from "../support/console.mjs";
import { until } from "../support/program.mjs";
import { WebClient, portOf, secretIn, webSettings } from "../support/web.mjs";
import { cpuOf, diskCommitRate, line, longGame, memoryOf, percentile, range, report } from "./support/load.mjs";

const [GAMES, WATCHERS] = [500, 10_000];
/** Each game has a move every two seconds, as in fast blitz. */
const [TURNS, TURN_MS] = [10, 2000];

const chess = new Chess();
const steps = longGame(60).map((san) => chess.move(san).lan);
const agent = new Agent({ keepAlive: true });

async function inBatches(items, make) {
  const made = [];
  for (let first = 0; first < items.length; first += 100) made.push(...(await Promise.all(items.slice(first, first + 100).map(make))));
  return made;
}

async function openGames(count) {
  const chat = new Console({ settings: webSettings, args: [] });
  const port = await portOf(chat);
  const games = [];
  for (const number of range(count, 1)) {
    await chat.say(line(number, 0, `play standard @b${number} white 10+0`));
    await chat.say(line(number, 1, "accept"));
    const game = { number, clients: [], boards: [] };
    for (const side of range(2)) {
      game.clients.push(new WebClient(port, secretIn(await chat.ask(line(number, side, "link"))), { agent }));
      game.boards.push(await game.clients[side].board(number));
    }
    games.push(game);
  }
  for (const game of games) ({ revision: game.revision, watch: game.token } = await game.boards[0].next("game"));
  return { chat, port, games };
}

const shows = (stream, revision) => new Promise((resolve) => (stream.onEvent = (game) => game.revision === revision && resolve()));

/** Milliseconds from sending the turn until all of those streams have it. */
async function timeTurn(game, turn, streams = [game.boards[1 - (turn % 2)]]) {
  const shown = Promise.all(streams.map((stream) => shows(stream, game.revision + 1)));
  const began = performance.now();
  const answered = game.clients[turn % 2].act(game.number, "turn", { revision: game.revision++, steps: [steps[turn]] });
  await shown;
  const took = performance.now() - began;
  await answered;
  return took;
}

async function measureMoves() {
  const { chat, games } = await openGames(GAMES);
  const [began, cpu, times] = [performance.now(), cpuOf(chat.child.pid), []];
  await Promise.all(games.map(async (game, i) => {
    for (const turn of range(TURNS)) {
      await sleep(began + (turn + i / GAMES) * TURN_MS - performance.now());
      times.push(await timeTurn(game, turn));
    }
  }));
  const slowest = percentile(times, 0.99);
  report("disk commits a second", diskCommitRate().toFixed(0));
  report(`a move to the opponent's page, ${GAMES} games: median`, `${percentile(times, 0.5).toFixed(1)} ms`);
  report(`  99th percentile of ${times.length}`, `${slowest.toFixed(1)} ms`, "20 ms", slowest <= 20);
  report("  CPU a move", `${(((cpuOf(chat.child.pid) - cpu) * 1000) / times.length).toFixed(2)} ms`);
  await chat.stop();
}

async function measureWatchers() {
  const { chat, port, games: [game] } = await openGames(1);
  const { pid } = chat.child;
  for (const turn of range(50)) await timeTurn(game, turn);
  const before = memoryOf(pid);
  const watchers = await inBatches(range(WATCHERS), () => new WebClient(port).watch(game.token));
  await until("every watcher", () => watchers.every(({ events }) => events.length > 0));
  const [cpu, times] = [cpuOf(pid), []];
  for (const turn of range(10, 50)) times.push(await timeTurn(game, turn, watchers));
  const cost = memoryOf(pid, "VmHWM") - before;
  report(`memory for ${WATCHERS} watchers of one game`, `${cost.toFixed(0)} MiB`, "100 MiB", cost < 100);
  report("  a move to the last of them: median", `${percentile(times, 0.5).toFixed(0)} ms`);
  report("  CPU a move", `${(((cpuOf(pid) - cpu) * 1000) / times.length).toFixed(0)} ms`);
  await chat.stop();
}

await measureMoves();
await measureWatchers();
agent.destroy();
