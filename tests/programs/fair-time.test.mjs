// What a slow or absent host must never cost a player, in real time on a scripted homeserver.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ADA, BO } from "../support/homeserver-room.mjs";
import { refusal } from "../support/homeserver.mjs";
import { assertQuiet, club, startGame } from "../support/matrix-club.mjs";

const SEND = /^PUT .*\/send\//;
const BLACK_HAS_MS = 2000;
const WELL_PAST_THAT_MS = 3500;

/** White is to move, and Black has less time than any clock that can be typed. */
async function blackShortOfTime(t) {
  const { server, daemon, room } = await club(t);
  await startGame(room, "60+0 rated");
  await room.ask(ADA, "e4", /played e4/);
  await room.ask(BO, "e5", /played e5/);
  await daemon.stop();
  execFileSync("sqlite3", [join(daemon.data, "chancellor.db"), `UPDATE game SET time_b = ${BLACK_HAS_MS}`]);
  daemon.start();
  return { server, daemon, room };
}

const sayAt = (room, sender, body, time) =>
  room.emit(sender, "m.room.message", { msgtype: "m.text", body }, { origin_server_ts: time });

describe("fair time", { concurrency: 4 }, () => {
  test("a clock starts on delivery, and then runs out by itself", async (t) => {
    const { server, room } = await blackShortOfTime(t);
    server.intercept(SEND, (request, proceed) => sleep(WELL_PAST_THAT_MS).then(proceed));
    const turn = await room.ask(ADA, "Nf3", /played Nf3/);
    const flag = await room.next(/Out of time/);
    assert.ok(flag.origin_server_ts - turn.origin_server_ts >= BLACK_HAS_MS - 50);
  });

  test("a move that the network received in time counts, however late it is read", async (t) => {
    const { server, room } = await blackShortOfTime(t);
    let stall = null;
    server.events.on("sent", (where, event) => {
      if (stall || !/played Nf3/.test(event.content.body)) return;
      stall = sleep(WELL_PAST_THAT_MS);
      sayAt(room, BO, "Nc6", event.origin_server_ts + 1);
    });
    server.intercept(/^GET \/sync/, (request, proceed) => Promise.resolve(proceed()).finally(() => stall), Infinity);
    await room.ask(ADA, "Nf3", /played Nf3/);
    assert.match((await room.next()).content.body, /played Nc6/);
  });

  test("a player who cannot be told is written to directly, and has ten seconds of grace if that fails too", async (t) => {
    const { server, room } = await blackShortOfTime(t);
    const relent = server.intercept(SEND, () => refusal(403, "M_FORBIDDEN"), Infinity);
    server.intercept(/^POST \/createRoom/, () => refusal(403, "M_FORBIDDEN"), Infinity);
    room.say(ADA, "Nf3");
    await server.until(() => server.count(/^POST \/createRoom/) > 0);
    await sleep(WELL_PAST_THAT_MS);
    relent();
    room.say(BO, "Nc6");
    assert.match((await room.next()).content.body, /played Nc6/);
  });

  test("an accept that was typed before the commitment cannot seed the dice", async (t) => {
    const { daemon, room } = await club(t);
    await assertQuiet(room);
    await daemon.stop();
    sayAt(room, ADA, `!chess play dice ${BO}`, Date.now());
    sayAt(room, BO, "!chess accept", Date.now());
    await sleep(5);
    daemon.start();
    await room.next(/commitment: /);
    assert.match((await room.next()).content.body, /cannot seed the dice/);
    await room.ask(BO, "!chess accept", /Dice Chess begins/);
  });
});
