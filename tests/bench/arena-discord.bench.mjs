// A 40-player arena in one server of the Discord stand-in, with its rate limits on, for 50 seconds. Players think
// for up to 4 s and resign after 4 to 8 turns, so games turn over far faster than real ones.
import { setTimeout as sleep } from "node:timers/promises";
import { OPENING } from "../support/crowded.mjs";
import { openClub } from "../support/discord/club.mjs";
import { PERMISSION } from "../support/discord/world.mjs";
import { seeded } from "../support/referee.mjs";
import { percentile, range, report } from "./support/load.mjs";

const RUN_MS = 50_000;

const cleanUps = [];
const { discord, guild, channel, ada } = await openClub(
  { after: (step) => cleanUps.push(step) },
  { rateLimits: { perRoute: 5, routeMs: 5000, perSecond: 50 }, messageContent: true, openApi: false },
);
guild.grant(ada, PERMISSION.manageGuild);
const terms = { name: "Cup", system: "arena", clock: "3+2", game: "standard", for: "45m" };
const { message: notice } = await ada.slash(channel, "tournament create", terms).answered();
const players = range(40).map((i) => discord.addUser(`player${i}`));
await Promise.all(players.map((player) => player.tap(notice, "Join").answered()));

const below = seeded(1);
const [turnWaits, gameWaits, firstWaits] = [[], [], []];
const freeSince = new Map();
const began = performance.now();
const isOver = () => performance.now() - began > RUN_MS;

async function play(call) {
  const place = (player) => call.content.indexOf(player.mention);
  const pair = players.filter((player) => place(player) >= 0).sort((a, b) => place(a) - place(b));
  for (const player of pair)
    (freeSince.has(player) ? gameWaits : firstWaits).push(performance.now() - (freeSince.get(player) ?? began));
  const thread = await discord.until(() => channel.threads.find(({ id }) => id === call.id), "a game's thread");
  const posted = (pattern) => discord.until(() => thread.posts.find(({ content }) => pattern.test(content)), `${pattern}`);
  await Promise.all(pair.map((player) => player.tap(call, "Ready").answered()));
  await posted(/begins/);
  for (const [turn, move] of OPENING.slice(0, 4 + below(5)).entries()) {
    await sleep(below(4001));
    if (isOver()) return;
    const moved = performance.now();
    pair[turn % 2].say(thread, move);
    await posted(new RegExp(`played.*${move}`));
    turnWaits.push(performance.now() - moved);
  }
  for (const player of pair) freeSince.set(player, performance.now());
  await pair[below(2)].slash(thread, "chess resign").answered();
}

await ada.tap(notice, "Start").answered();
const games = new Map();
while (!isOver()) {
  for (const post of channel.posts) if (/has White against/.test(post.content) && !games.has(post.id)) games.set(post.id, play(post));
  await sleep(20);
}
await Promise.all(games.values());

function reportWaits(what, waits, goal) {
  const [median, worst] = [0.5, 1].map((share) => percentile(waits, share) / 1000);
  report(`${what}: median and worst of ${waits.length}`, `${median.toFixed(1)} s, ${worst.toFixed(1)} s`, `a median of ${goal} s`, median <= goal);
}

reportWaits("From the start to one's first game", firstWaits, 20);
reportWaits("From a move to its board", turnWaits, 2);
reportWaits("From a result to the next game", gameWaits, 10);
const tables = channel.posts.filter(({ content }) => /runs until/.test(content));
report("Standings messages", `${tables.length}`, "1, with points in it", tables.length === 1 && /Pts/.test(tables[0].content));
for (const step of cleanUps) await step();
