// A daemon on a scripted homeserver of its own, for one test.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { join } from "node:path";
import { Daemon } from "./daemon.mjs";
import { ADA, BO } from "./homeserver-room.mjs";
import { Homeserver } from "./homeserver.mjs";
import { chancellor, environment } from "./program.mjs";

/** Both end with the test. The daemon is not yet started. */
export async function prepare(t, { settings = {}, ...options } = {}) {
  const server = await Homeserver.start(options);
  const daemon = new Daemon({ ...server.settings, ...settings });
  t.after(async () => {
    const isRunning = daemon.child?.exitCode === null && daemon.child.signalCode === null;
    await (isRunning ? daemon.stop() : Promise.resolve()).finally(() => server.stop());
  });
  return { server, daemon };
}

/** The bot is in a room with Ada, who made it, and Bo. */
export async function club(t, { room: roomOptions, ...options } = {}) {
  const { server, daemon } = await prepare(t, options);
  daemon.start();
  return { server, daemon, room: await server.roomWithBot(roomOptions) };
}

/** Shows that the bot has nothing more to say, since it answers in order. */
export async function assertQuiet(room, say = (body) => room.say(ADA, body)) {
  const marker = say("!chess about");
  const next = await room.next();
  assert.deepEqual([next], room.answersTo(marker), `the bot also said: ${next.content.body}`);
}

/** Starts a standard game in which Ada has White, and returns its first board. */
export async function startGame(room, terms = "", content = {}) {
  await room.ask(ADA, `!chess play standard ${BO} white ${terms}`, /accept/, content);
  return room.ask(BO, "!chess accept", /White/, content);
}

/** Runs a subcommand with the daemon's settings, while the scripted server goes on answering. */
export function runBeside(daemon, ...args) {
  return new Promise((resolve) =>
    execFile(chancellor, args, { env: environment(daemon.variables) }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    ),
  );
}

/** Restarts the daemon with its games' clocks this many hours further on. */
export async function letTimePass(daemon, hours) {
  await daemon.stop();
  execFileSync("sqlite3", [join(daemon.data, "chancellor.db"), `UPDATE clock SET reading = reading + ${hours * 3600000}`]);
  daemon.start();
}

export function loseMatrixState({ data }) {
  execFileSync("sqlite3", [join(data, "chancellor.db"), "DELETE FROM network_state WHERE network = 'matrix'"]);
}

export const pill = (user, name) => `<a href="https://matrix.to/#/${user}">${name}</a>`;
export const html = (formatted_body) => ({ format: "org.matrix.custom.html", formatted_body });
export const replyTo = ({ event_id }) => ({ "m.relates_to": { "m.in_reply_to": { event_id } } });
export const inThread = ({ event_id }) => ({
  "m.relates_to": { rel_type: "m.thread", event_id, is_falling_back: true, "m.in_reply_to": { event_id } },
});
export const linesOf = (daemon, pattern) => daemon.log.split("\n").filter((line) => pattern.test(line));

export const ARMY = `army Dragon Guard
piece P Pawn: move forward 1; take only diagonal-forward 1
piece K King: move all 1; leader
front PPPPPPPP
back PPPPKPPP
`;
