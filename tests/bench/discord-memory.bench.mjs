// Resident memory while connected to the stand-in over TLS, beside a small discord.js bot doing less.
import { setTimeout as sleep } from "node:timers/promises";
import { Daemon } from "../support/daemon.mjs";
import { startGame } from "../support/discord/club.mjs";
import { startPeerBot } from "../support/discord/peer.mjs";
import { move } from "../support/discord/playing.mjs";
import { startDiscord } from "../support/discord/stand-in.mjs";
import { memoryOf, range, report } from "./support/load.mjs";

const [SERVERS, CHANNELS, SETTLE_MS] = [100, 20, 5000];
const MOVES = ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6"];

/** `start` gives `{ pid, stop }`, and `use` causes ten interactions in a channel. Resolves to MiB, idle and after use. */
async function measure(start, use) {
  const easy = { rateLimits: false, answerMs: 60_000, openApi: false };
  const discord = await startDiscord({ ...easy, tls: true, messageContent: true });
  const channels = range(SERVERS).map(() => {
    const guild = discord.addGuild();
    return range(CHANNELS).map((i) => guild.addChannel(`channel-${i}`))[0];
  });
  const bot = start(discord);
  const settled = () => sleep(SETTLE_MS).then(() => memoryOf(bot.pid));
  await discord.connected();
  const idle = await settled();
  for (const channel of channels) await use({ discord, channel, ada: discord.addUser("ada"), bo: discord.addUser("bo") });
  const used = await settled();
  await bot.stop();
  await discord.close();
  return { idle, used };
}

const ours = await measure(
  (discord) => {
    const daemon = new Daemon({}, { env: discord.environment }).start();
    return { pid: daemon.child.pid, stop: () => daemon.stop() };
  },
  async (club) => {
    await startGame(club);
    for (const [turn, steps] of MOVES.entries()) await move(turn % 2 ? club.bo : club.ada, club.channel, steps);
  },
);
const theirs = await measure(startPeerBot, async ({ channel, ada, bo }) => {
  for (let i = 0; i < MOVES.length + 2; i++) await ada.slash(channel, "peer board", { opponent: bo }).answered();
});

for (const [key, when] of [
  ["idle", `connected to ${SERVERS} servers`],
  ["used", `after ${SERVERS * (MOVES.length + 2)} interactions`],
]) {
  const share = ours[key] / theirs[key];
  const figures = `${ours[key].toFixed(1)} MiB against discord.js's ${theirs[key].toFixed(1)}: ${(100 * share).toFixed(0)}%`;
  report(`resident, ${when}`, figures, "25%", share <= 0.25);
}
