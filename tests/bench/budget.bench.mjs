// How long turns wait in a crowded Discord channel, on the stand-in with five messages in five seconds.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { TypedGame, beginGames, discordPlace, replies } from "../support/crowded.mjs";
import { Daemon } from "../support/daemon.mjs";
import { answerTo } from "../support/discord/playing.mjs";
import { PERMISSION, startDiscord } from "../support/discord/stand-in.mjs";
import { seeded } from "../support/referee.mjs";
import { range, report } from "./support/load.mjs";

const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

async function withChannel(measure) {
  const discord = await startDiscord({ messageContent: true, openApi: false, identifyGapMs: 0 });
  const guild = discord.addGuild();
  const channel = guild.addChannel();
  const daemon = new Daemon({}, { env: discord.environment }).start();
  try {
    await discord.connected();
    return await measure({ discord, daemon, guild, channel, place: discordPlace(discord, channel) });
  } catch (error) {
    return () => report(`${measure.name}: ${error.message}`, "failed", "any result", false);
  } finally {
    await daemon.stop();
    await discord.close();
  }
}

/** The worst of six turns, each just after `flood`. */
async function worstAfter(place, flood) {
  const game = await TypedGame.begin(place, 0);
  const waits = [];
  for (const turn of range(6)) {
    flood(turn);
    await sleep(300 + 400 * turn);
    waits.push((await game.play()).ms);
    await sleep(1500);
  }
  return Math.max(...waits);
}

const COMMANDS = ["help", "board #1", "rules dice", "pgn #1", "history #1", "nonsense", "proof #1", "ratings"];

async function bystander({ place }) {
  const worst = await worstAfter(place, (turn) => {
    const person = place.person(`bystander${turn}`);
    for (const i of range(110)) place.say(person, `!chess ${COMMANDS[i % COMMANDS.length]}`);
  });
  return () => report("A board after a bystander's 110 commands, worst of 6", seconds(worst), "3 s", worst <= 3000);
}

async function manyChannels({ discord, guild, place }) {
  const worst = await worstAfter(place, () => {
    for (const i of range(100)) discord.addUser(`p${i}`).say(guild.addChannel(), "!chess help");
    for (const person of range(50).map((i) => discord.addUser(`d${i}`))) person.say(person.direct, "help");
  });
  return () => report("A board after commands in 150 other chats, worst of 6", seconds(worst), "3 s", worst <= 3000);
}

/** Each player thinks for up to `thoughtMs`. */
const twentyGames = (thoughtMs) => async ({ place }) => {
  const [games, below, waits] = [await beginGames(place, 20), seeded(1), []];
  const play = async (game) => {
    while (game.turns < 6) {
      await sleep(below(thoughtMs + 1));
      waits.push((await game.play()).ms);
    }
  };
  await Promise.all(games.map(play));
  waits.sort((a, b) => a - b);
  const [median, worst] = [waits[waits.length / 2], waits.at(-1)];
  return () => {
    const what = `20 live games in a channel, thinking 0 to ${thoughtMs / 1000} s`;
    report(`${what}: median`, seconds(median), "2 s", median <= 2000);
    report(`${what}: worst`, seconds(worst), "6 s", worst <= 6000);
  };
};

async function tournament({ discord, daemon, guild, channel, place }) {
  const organiser = discord.addUser("organiser");
  guild.grant(organiser, PERMISSION.manageGuild);
  const terms = { name: "Cup", system: "swiss", clock: "10+5", game: "dice", rounds: 5 };
  const notice = await answerTo(organiser.slash(channel, "tournament create", terms));
  const players = range(300).map((i) => discord.addUser(`player${i}`));
  for (const [i, player] of players.entries())
    if (i % 2) player.say(channel, "!chess tournament join");
    else await answerTo(player.tap(notice, "Join"));
  await place.until(() => replies(place, /It has 300 players/)[0], "the last join");
  const joinMessages = channel.posts.length - 1;

  const began = performance.now();
  organiser.say(channel, "!chess tournament start");
  await place.until(() => new Set(channel.posts.flatMap(({ pinged }) => pinged)).size === 300, "everyone's game");
  const called = performance.now() - began;

  for (let i = 0; i < 110; i++) {
    organiser.say(channel, "!chess tournament export");
    await sleep(50);
  }
  const query = "SELECT file_name FROM outbox WHERE file_name LIKE '%record.txt'";
  const queued = execFileSync("sqlite3", [join(daemon.data, "chancellor.db"), query], { encoding: "utf8" }).split("\n").length - 1;
  const copies = queued + channel.posts.filter(({ files }) => /record\.txt$/.test(files[0]?.filename)).length;
  return () => {
    report("Messages for 300 joins", `${joinMessages}`, "10", joinMessages <= 10);
    report("Until 300 players have been told their game", seconds(called), "10 s", called <= 10_000);
    report("Copies sent or queued after 110 of `tournament export`", `${copies}`, "1", copies === 1);
  };
}

// Each has a daemon of its own, and spends its time waiting.
const measures = [bystander, manyChannels, twentyGames(10_000), twentyGames(4000), tournament];
for (const print of await Promise.all(measures.map(withChannel))) print();
