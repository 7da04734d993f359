// How long short work waits behind long work: the computer's turns, and a slow name lookup.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { faults } from "../support/faults.mjs";
import { daemonFor, startQuickDiscord } from "./support/discord-load.mjs";
import { report } from "./support/load.mjs";

const SAMPLES = 10;

async function timed(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

async function open(change = () => {}) {
  const discord = await startQuickDiscord();
  const [guild, daemon] = [discord.addGuild(), daemonFor(discord)];
  change(daemon);
  daemon.start();
  await discord.connected();
  return { discord, guild, daemon };
}

/** A game of standard chess in which a person has White. `play` resolves once the computer has answered. */
async function against({ discord, guild }, level, person = discord.addUser("player")) {
  const channel = guild.addChannel();
  await discord.ask(person, channel, `!chess play standard computer ${level} white`);
  await discord.ask(person, channel, "!chess ready");
  const hasAnswered = () => channel.posts.some(({ content }) => /Computer \d\S* played/.test(content));
  const begin = () => person.say(channel, "e4");
  return { begin, hasAnswered, play: () => (begin(), discord.until(hasAnswered, "the computer's turn")) };
}

async function all(count, make) {
  const made = [];
  while (made.length < count) made.push(await make());
  return made;
}

async function close({ daemon, discord }) {
  await daemon.stop();
  await discord.close();
}

async function measureCosts() {
  const club = await open();
  const [heavy, light] = [await all(50, () => against(club, 5)), await all(SAMPLES, () => against(club, 1))];
  for (const game of heavy) game.begin();
  const waits = [];
  for (const game of light) {
    await sleep(300);
    waits.push(await timed(game.play));
  }
  assert.ok(!heavy.every((game) => game.hasAnswered()), "the long work ended first");
  const worst = Math.max(...waits);
  report("level 1, behind 50 people's games at level 5", `worst of ${SAMPLES}: ${worst.toFixed(0)} ms`, "1 s", worst <= 1000);
  await close(club);
}

/** Counted in turns, since level 5's own time depends on the machine. */
async function measureOwners() {
  const club = await open((daemon) => (daemon.settings["daemon.workers"] = 2));
  const owner = club.discord.addUser("owner");
  const [many, one] = [await all(50, () => against(club, 5, owner)), await against(club, 5)];
  for (const game of many) game.begin();
  await one.play();
  const ahead = many.filter((game) => game.hasAnswered()).length;
  report("level 5, behind one person's 50 games, on 2 workers", `${ahead} of them went first`, "8", ahead <= 8);
  await close(club);
}

/** Past the 20 s after which connecting is given up, while the lookup still runs. */
async function measureLookup() {
  const { discord, guild, daemon } = await open((it) => {
    Object.assign(it.settings, { "matrix.homeserver": "https://slow.invalid", "matrix.user": "@bot:localhost", "matrix.password": "secret" });
    it.env = { ...it.env, ...faults("stall", { LOOKUP: "slow.invalid" }) };
  });
  const [channel, person, waits] = [guild.addChannel(), discord.addUser("player"), []];
  while (waits.length < 100) {
    waits.push(await timed(() => discord.ask(person, channel, "!chess about")));
    await sleep(240);
  }
  const [worst, stop] = [Math.max(...waits), await timed(() => daemon.stop())];
  report("Discord's answers while Matrix's lookup takes 30 s", `worst of 100: ${worst.toFixed(0)} ms`, "1 s", worst <= 1000);
  report("SIGTERM during that lookup", `${stop.toFixed(0)} ms`, "1 s", stop <= 1000);
  await discord.close();
}

await measureCosts();
await measureOwners();
await measureLookup();
