// How long short work waits behind long work: the computer's turns, and a slow name lookup.
import { setTimeout as sleep } from "node:timers/promises";
import { faults } from "../support/faults.mjs";
import { daemonFor, startQuickDiscord } from "./support/discord-load.mjs";
import { range, report } from "./support/load.mjs";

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
  const play = () => {
    person.say(channel, "e4");
    return discord.until(() => channel.posts.some(({ content }) => /Computer \d\S* played/.test(content)), "the computer's turn");
  };
  return { play, begin: () => person.say(channel, "e4") };
}

async function all(count, make) {
  const made = [];
  for (const _ of range(count)) made.push(await make());
  return made;
}

async function measureWorkers(what, { level, samples, hasOneOwner, goal }) {
  const club = await open();
  const owner = hasOneOwner ? club.discord.addUser("owner") : undefined;
  const [heavy, light] = [await all(50, () => against(club, 5, owner)), await all(samples, () => against(club, level))];
  for (const game of heavy) game.begin();
  const waits = [];
  for (const game of light) {
    await sleep(300);
    waits.push(await timed(game.play));
  }
  const worst = Math.max(...waits);
  report(what, `worst of ${samples}: ${worst.toFixed(0)} ms`, `${goal / 1000} s`, worst <= goal);
  await club.daemon.stop();
  await club.discord.close();
}

/** Past the 20 s after which connecting is given up, while the lookup still runs. */
async function measureLookup() {
  const { discord, guild, daemon } = await open((it) => {
    Object.assign(it.settings, { "matrix.homeserver": "https://slow.invalid", "matrix.user": "@bot:localhost", "matrix.password": "secret" });
    it.env = { ...it.env, ...faults("stall", { LOOKUP: "slow.invalid" }) };
  });
  const [channel, person, waits] = [guild.addChannel(), discord.addUser("player"), []];
  for (const _ of range(100)) {
    waits.push(await timed(() => discord.ask(person, channel, "!chess about")));
    await sleep(240);
  }
  const [worst, stop] = [Math.max(...waits), await timed(() => daemon.stop())];
  report("Discord's answers while Matrix's lookup takes 30 s", `worst of 100: ${worst.toFixed(0)} ms`, "1 s", worst <= 1000);
  report("SIGTERM during that lookup", `${stop.toFixed(0)} ms`, "1 s", stop <= 1000);
  await discord.close();
}

await measureWorkers("level 1, behind 50 people's games at level 5", { level: 1, samples: SAMPLES, goal: 1000 });
await measureWorkers("level 5, behind one person's 50 games at level 5", { level: 5, samples: 1, hasOneOwner: true, goal: 20_000 });
await measureLookup();
