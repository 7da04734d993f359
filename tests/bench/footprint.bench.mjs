// `serve` on the Discord stand-in with 100,000 open games in 10,000 channels. GAMES sets another number.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratch } from "../support/program.mjs";
import { daemonFor, startQuickDiscord } from "./support/discord-load.mjs";
import { FastConsole, beginGames, cpuOf, longGame, memoryOf, range, report } from "./support/load.mjs";

const GAMES = Number(process.env.GAMES ?? 100_000);
const CHANNELS_A_GUILD = 5;
const [FIRST_CHANNEL, FIRST_PLAYER] = [10n ** 18n, 11n * 10n ** 17n];
const moves = longGame(3);
const data = scratch();

/** The games are begun in the console, which is many times quicker than the stand-in, and then renamed. */
async function buildGames() {
  const builder = new FastConsole(data);
  await beginGames(builder, range(GAMES), moves);
  await builder.stop();
  const sql = `
    UPDATE seat SET channel = 'discord:' || (${FIRST_CHANNEL} + (game - 1) / 10), person = 'discord:' || (${FIRST_PLAYER} + 2 * (game - 1) + side);
    UPDATE timer SET clock = 'discord' WHERE clock = 'console';
    UPDATE clock SET name = 'discord' WHERE name = 'console';`;
  execFileSync("sqlite3", [join(data, "chancellor.db"), sql]);
}

/** One game moves in each channel, fifty channels at a time. */
async function playEverywhere(discord, channels, game) {
  const left = channels.entries();
  const play = async () => {
    for (const [index, channel] of left) {
      const white = discord.addUser("white", { id: `${FIRST_PLAYER + BigInt(2 * (10 * index + game))}` });
      const { files } = await discord.ask(white, channel, `!chess move ${moves[2]}`);
      assert.equal(files.length, 1, "a turn's message had no picture");
      channel.messages.length = 0;
    }
  };
  await Promise.all(range(50).map(play));
}

await buildGames();
const discord = await startQuickDiscord();
const guilds = range(GAMES / 10 / CHANNELS_A_GUILD).map(() => discord.addGuild());
const channels = range(GAMES / 10).map((i) => guilds[Math.floor(i / CHANNELS_A_GUILD)].addChannel("chess", { id: `${FIRST_CHANNEL + BigInt(i)}` }));
const daemon = daemonFor(discord, data).start();
await discord.connected();
await playEverywhere(discord, channels, 0);
await daemon.stop();

daemon.log = "";
const began = performance.now();
await daemon.start().logged(/is ready/);
const ready = performance.now() - began;
await discord.until(() => discord.gateway.live.length > 0);
await discord.ask(discord.addUser("ada"), channels.at(-1), "!chess about");
const answered = performance.now() - began;
report(`ready, with ${GAMES} games in ${channels.length} channels`, `${ready.toFixed(0)} ms`, "1 s", ready < 1000);
report(`the first answer, after hearing of ${guilds.length} servers`, `${answered.toFixed(0)} ms`, "1 s", answered < 1000);

const { pid } = daemon.child;
await playEverywhere(discord, channels, 1);
const peak = memoryOf(pid, "VmHWM");
report("most resident memory, over a turn in every channel", `${peak.toFixed(1)} MiB`, "32 MiB", peak <= 32);
report("of which not shared libraries or other files", `${memoryOf(pid, "RssAnon").toFixed(1)} MiB`);
await sleep(35_000); // until it has stored how far it has read in each channel
const before = cpuOf(pid);
await sleep(60_000);
const idle = (cpuOf(pid) - before) * 1000;
report("CPU in an idle minute", `${idle.toFixed(1)} ms`, "0.1%", idle < 60);
await daemon.stop();
await discord.close();
