// Turns with pictures over the Discord stand-in, beside a discord.js bot that does the same job.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { scratch } from "../support/program.mjs";
import { daemonFor, openGames, playFlatOut, playSteadily, startQuickDiscord } from "./support/discord-load.mjs";
import { cpuOf, memoryOf, percentile, range, report } from "./support/load.mjs";

const [GAMES, SECONDS] = [100, 8];
const spread = (latencies) => [0.5, 0.99].map((share) => percentile(latencies, share).toFixed(1)).join(" and ");

async function topRate(name, discord, pid) {
  await discord.connected();
  const games = await openGames(discord, GAMES);
  await playFlatOut(games, 2);
  const before = cpuOf(pid);
  const { turns, seconds } = await playFlatOut(games, SECONDS);
  const cost = ((cpuOf(pid) - before) * 1000) / turns;
  report(`${name}: turns a second`, (turns / seconds).toFixed(0));
  report(`${name}: CPU a turn, and most memory`, `${cost.toFixed(2)} ms, ${memoryOf(pid, "VmHWM").toFixed(0)} MiB`);
  return turns / seconds;
}

async function measurePeer(name, ...args) {
  const discord = await startQuickDiscord();
  const script = fileURLToPath(new URL("support/node-bot.mjs", import.meta.url));
  const peer = spawn(process.execPath, [script, scratch(), ...args], { env: discord.environment, stdio: "inherit" });
  process.on("exit", () => peer.kill());
  peer.on("exit", (status) => assert.ok(peer.killed, `the peer ended with ${status}`));
  const rate = await topRate(name, discord, peer.pid);
  peer.kill();
  await once(peer, "exit");
  await discord.close();
  return rate;
}

/** Fifty people ask for the board of one channel's game, far faster than one channel can be answered. */
async function measureFlood(discord) {
  const [flooded, ...games] = await openGames(discord, 11);
  const calm = await playSteadily(games, 50, SECONDS);
  const crowd = range(50).map(() => discord.addUser("fan"));
  const flood = setInterval(() => crowd.forEach((fan) => fan.say(flooded.channel, "!chess board")), 25);
  await sleep(1000);
  const beside = await playSteadily(games, 50, SECONDS);
  clearInterval(flood);
  report("other channels' median and 99th percentile, in calm", `${spread(calm)} ms`);
  report("the same, beside 2,000 commands a second in one", `${spread(beside)} ms`, "50 ms", percentile(beside, 0.99) < 50);
}

const bare = await measurePeer("bare discord.js bot", "bare");
const theirs = await measurePeer("discord.js bot");
const discord = await startQuickDiscord();
const daemon = daemonFor(discord).start();
const ours = await topRate("chancellor", discord, daemon.child.pid);
report("times as many turns as the bare bot", (ours / bare).toFixed(1));
report("times as many as the bot that does the same job", (ours / theirs).toFixed(1), "10", ours >= 10 * theirs);
const latencies = await playSteadily(await openGames(discord, GAMES), ours / 2, SECONDS);
report("event to reply at half that: median, 99th percentile", `${spread(latencies)} ms`, "50 ms", percentile(latencies, 0.99) < 50);
await measureFlood(discord);
await daemon.stop();
await discord.close();
