// `chancellor serve` on the stand-in, with one server, one channel and three people.
import assert from "node:assert/strict";
import { Daemon } from "../daemon.mjs";
import { startDiscord } from "./stand-in.mjs";

/** For tests of other things: no waiting on limits, and no deadline that a loaded machine could miss. */
const EASY = { rateLimits: false, identifyGapMs: 0, answerMs: 60_000 };

/** Nothing is started yet but the stand-in. `settings` are the daemon's; other options are the stand-in's. */
export async function prepareClub(t, { settings, ...options } = {}) {
  const discord = await startDiscord({ ...EASY, ...options });
  const guild = discord.addGuild();
  const channel = guild.addChannel();
  const [ada, bo, cy] = ["ada", "bo", "cy"].map((name) => discord.addUser(name));
  const pace = discord.options.rateLimits ? {} : { "discord.requests_per_second": 10_000 };
  const daemon = new Daemon({ ...pace, ...settings }, { env: discord.environment });
  t.after(async () => {
    const { child } = daemon;
    try {
      if (child?.exitCode === null && !child.signalCode) await daemon.stop();
    } finally {
      await discord.close();
    }
    for (const secret of [discord.token, ...discord.interactions.keys()])
      assert.ok(!daemon.log.includes(secret), "a token was logged");
  });
  return { discord, daemon, guild, channel, ada, bo, cy };
}

export async function openClub(t, options) {
  const club = await prepareClub(t, options);
  club.daemon.start();
  await club.discord.connected();
  return club;
}

/** Runs `act`, and resolves to the bot's next public message in the channel that matches. */
export async function nextPost(channel, act, pattern = /(?:)/) {
  const before = new Set(channel.posts);
  await act();
  return channel.discord.until(
    () => channel.posts.find((post) => !before.has(post) && pattern.test(post.content)),
    `a post like ${pattern}`,
  );
}

/** Ada challenges Bo and takes White. Resolves to the first message that offers a move. */
export async function startGame({ discord, channel, ada, bo }, options = {}, where = channel) {
  const challenge = await ada
    .slash(where, "chess play", { game: "standard", opponent: bo, colour: "white", ...options })
    .answered();
  const accepted = await bo.tap(challenge.message, "Accept").answered();
  const isBoard = (post) =>
    BigInt(post.id) > BigInt(accepted.id) && post.actions.some(({ label }) => label === "Resign");
  return discord.until(
    () => [where, ...(where.guild ? where.threads : [])].flatMap((each) => each.posts).find(isBoard),
    "the first board",
  );
}
