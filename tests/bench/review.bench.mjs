// Whether live turns are slowed while every worker is making a review. review_bench.c times the review itself.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { daemonFor, startQuickDiscord } from "./support/discord-load.mjs";
import { longGame, report } from "./support/load.mjs";

const [REVIEWS, TURNS, MOST_ADDED_MS] = [4, 60, 5];
const moves = longGame(TURNS);

const discord = await startQuickDiscord();
const [guild, daemon] = [discord.addGuild(), daemonFor(discord)];
daemon.start();
await discord.connected();

/** Plays a game in a channel of its own, and times each turn. */
async function play(pauseMs) {
  const [channel, players, waits] = [guild.addChannel(), [discord.addUser("white"), discord.addUser("black")], []];
  await discord.ask(players[0], channel, `!chess play standard ${players[1].mention} white`);
  await discord.ask(players[1], channel, "!chess accept");
  for (let turn = 0; turn < TURNS; turn++) {
    const began = performance.now();
    await discord.ask(players[turn % 2], channel, moves[turn]);
    waits.push(performance.now() - began);
    await sleep(pauseMs);
  }
  for (const words of ["!chess resign", "!chess resign confirm"]) await discord.ask(players[0], channel, words);
  waits.sort((a, b) => a - b);
  return { channel, players, median: waits[TURNS / 2], slow: waits[Math.floor(TURNS * 0.95)] };
}

const finished = [];
while (finished.length < REVIEWS) finished.push(await play(0));
const before = await play(20);
for (const { channel, players } of finished) await discord.ask(players[0], channel, "!chess review");
const during = await play(20);
const said = (pattern) => finished.filter(({ channel }) => channel.posts.some(({ content }) => pattern.test(content))).length;
assert.deepEqual([said(/I am reviewing/), said(/Review of/)], [REVIEWS, 0], "the reviews must run throughout");

const figures = ({ median, slow }) => `${median.toFixed(1)} ms (95%: ${slow.toFixed(1)})`;
report(`a live turn, alone and beside ${REVIEWS} reviews`, `${figures(before)}; ${figures(during)}`, `${MOST_ADDED_MS} ms more`, during.median <= before.median + MOST_ADDED_MS);
await daemon.stop();
await discord.close();
