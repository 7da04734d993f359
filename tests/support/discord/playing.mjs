// What people do at a club, and what tests do to its daemon.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { run, scratch } from "../program.mjs";

/** Resolves to the message that answers an interaction, which must match. */
export async function answerTo(interaction, pattern = /(?:)/) {
  const { message } = await interaction.answered();
  assert.match(message.content, pattern);
  return message;
}

export async function publicAnswer(interaction, pattern) {
  const message = await answerTo(interaction, pattern);
  assert.equal(message.viewer, null, `this should be public: ${message.content}`);
  return message;
}

export async function privateAnswer(interaction, pattern) {
  const message = await answerTo(interaction, pattern);
  assert.equal(message.viewer, interaction.user, `this should be private: ${message.content}`);
  return message;
}

/** Plays a turn with /move, and resolves to its public message. */
export const move = (user, channel, steps, more = {}) =>
  publicAnswer(user.slash(channel, "move", { steps, ...more }), /played/);

/** Taps a piece and then each label in turn, all but the last in private. Resolves to the last answer. */
export async function tapThrough(user, message, ...labels) {
  for (const label of labels.slice(0, -1)) message = await privateAnswer(user.tap(message, label));
  return answerTo(user.tap(message, labels.at(-1)));
}

/** The bot's posts that match. */
export const saying = (channel, pattern) => channel.posts.filter(({ content }) => pattern.test(content));
export const posted = (channel, pattern) =>
  channel.discord.until(() => saying(channel, pattern).at(-1), `a post like ${pattern}`);

/** Fetches the proof by its button, checks it with the command that comes with it, and returns its text. */
export async function verifiedProof(user, message) {
  const { content, files } = await publicAnswer(user.tap(message, "Proof"), /signed record/);
  const path = join(scratch(), files[0].filename);
  writeFileSync(path, files[0].bytes);
  const { status, stdout, stderr } = run(["verify", path, "--key", content.match(/--key (\w+)/)[1]]);
  assert.equal(status, 0, stdout + stderr);
  return `${files[0].bytes}`;
}

const databaseOf = (daemon) => join(daemon.data, "chancellor.db");

/** Stops the host thread, by holding the database's lock. Resolves to a function that lets it go on. */
export async function stallHost(t, daemon) {
  const holder = spawn("sqlite3", [databaseOf(daemon)]);
  t.after(() => holder.kill());
  holder.stdin.write(".timeout 60000\nBEGIN IMMEDIATE; SELECT 'held';\n");
  await once(holder.stdout, "data");
  return () => holder.stdin.end();
}

/** Stops the daemon, and winds the players' clocks on to so long before the next deadline or reminder. */
export async function stopBeforeNextTimer(daemon, milliseconds) {
  await daemon.stop();
  const wind = `REPLACE INTO clock SELECT clock, min(due) - ${milliseconds} FROM timer WHERE clock = 'discord';
    SELECT changes()`;
  assert.equal(execFileSync("sqlite3", [databaseOf(daemon), wind], { encoding: "utf8" }), "1\n");
}

/** Runs `act`, and resolves to the connection that is live in place of the present one. */
export async function nextConnection(discord, act) {
  const [before] = discord.gateway.live;
  await act(before);
  return discord.until(() => discord.gateway.live.find((each) => each !== before), "a new connection");
}

/** Shows that the bot hears and answers, and has dealt with all that was sent to it before. */
export const isListening = (user, channel) => answerTo(user.slash(channel, "chess about"), /Chancellor/);
