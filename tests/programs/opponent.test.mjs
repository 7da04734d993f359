// The computer as a host runs it: on workers, beside other games, and across a crash.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ADA, BO, CY } from "../support/homeserver-room.mjs";
import { club, startGame } from "../support/matrix-club.mjs";

test("a long think holds up nobody, and is taken up again after kill -9", async (t) => {
  const { daemon, room } = await club(t, { settings: { "daemon.workers": 1 }, room: { members: [BO, CY] } });
  await startGame(room);
  await room.ask(CY, "!chess play standard computer 5 white", /ready/);
  await room.ask(CY, "!chess ready", /begins/);

  room.say(CY, "a3");
  await room.ask(ADA, "e4", /played e4/);
  assert.match((await room.ask(CY, "!chess h3", /not your turn/)).content.body, /thinking/);
  await daemon.kill();
  assert.ok(!room.sent.some(({ content }) => /Computer 5 played/.test(content.body)));

  daemon.start();
  // A worker gets only what the other tests leave of the machine.
  await room.next(/Computer 5 played/, 600_000);
  assert.equal(room.sent.filter(({ content }) => /played a3/.test(content.body)).length, 1);
});
