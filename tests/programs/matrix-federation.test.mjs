// Players on another homeserver, whose moves may be held up and whose server may lie about the time.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ADA } from "../support/homeserver-room.mjs";
import { assertQuiet, club } from "../support/matrix-club.mjs";

const FAR = "@far:elsewhere.example";
const ALLOWANCE_MS = 2000;

/** Ada has played e4. `say` sends a message of Far's, stamped so long ago by a clock that is `slowMs` behind. */
async function gameAcrossServers(t, clock, slowMs = 0) {
  const { daemon, room } = await club(t, { room: { members: [FAR] } });
  const say = (body, agoMs = 0) =>
    room.emit(FAR, "m.room.message", { msgtype: "m.text", body }, { origin_server_ts: Date.now() - slowMs - agoMs });
  await room.ask(ADA, `!chess play standard ${FAR} white ${clock}`, /accept/);
  say("!chess accept");
  const opening = (await room.next(/begins/)).content.body;
  await room.ask(ADA, "!chess move e4", /played e4/);
  const database = join(daemon.data, "chancellor.db");
  const timeLeft = () => Number(execFileSync("sqlite3", ["-cmd", ".timeout 10000", database, "SELECT time_b FROM game"]));
  return { room, say, opening, timeLeft };
}

describe("games across homeservers", { concurrency: 4 }, () => {
  test("a live game begins with a warning, and a slow one does not", async (t) => {
    assert.match((await gameAcrossServers(t, "5+0")).opening, /far, your moves reach me through another homeserver/);
    assert.doesNotMatch((await gameAcrossServers(t, "3d")).opening, /homeserver/);
  });

  test("lag is forgiven, up to the allowance", async (t) => {
    const { room, say, timeLeft } = await gameAcrossServers(t, "5+0");
    const began = performance.now();
    await sleep(6000);
    say("e5", 5000);
    await room.next(/played e5/);
    const charged = 300_000 - timeLeft();
    assert.ok(charged >= 3000 && charged <= performance.now() - began - ALLOWANCE_MS + 500, `${charged} ms`);
  });

  test("a move that was held up does not act on a newer position", async (t) => {
    const { room, say } = await gameAcrossServers(t, "3d");
    const sent = Date.now();
    say("!chess move e5");
    await room.next(/played e5/);
    await sleep(1500);
    await room.ask(ADA, "!chess move Nf3", /played Nf3/);
    say("!chess move d5", Date.now() - sent);
    assert.match((await room.next()).content.body, /held up on its way/);
    await assertQuiet(room);
    say("!chess move d5");
    assert.match((await room.next()).content.body, /played d5/);
  });

  test("a server whose clock is slow does not lock its players out", async (t) => {
    const { room, say } = await gameAcrossServers(t, "5+0", 600_000);
    await sleep(3500);
    say("e5");
    assert.match((await room.next()).content.body, /played e5/);
    await room.ask(ADA, "Nf3", /played Nf3/);
    say("Nc6");
    assert.match((await room.next()).content.body, /played Nc6/);
  });
});
