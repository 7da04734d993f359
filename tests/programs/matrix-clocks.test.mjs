// Clocks and reminders on Matrix: outages are given back, and a reminder finds its reader.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ADA, BO } from "../support/homeserver-room.mjs";
import { refusal } from "../support/homeserver.mjs";
import { assertQuiet, club, letTimePass, startGame } from "../support/matrix-club.mjs";

const SYNC = /^GET \/sync/;

async function slowGame(t) {
  const { server, daemon, room } = await club(t);
  await room.ask(ADA, "!chess set reminders dm");
  const begin = () => startGame(room, "10h").then(() => assertQuiet(room));
  await begin();
  const opened = () => [...server.rooms.values()].filter(({ creator }) => creator === server.bot);
  return { server, daemon, room, begin, opened };
}

describe("clocks and reminders", { concurrency: 4 }, () => {
  test("time without the homeserver is given back", async (t) => {
    const { server, daemon, room } = await club(t);
    const adasClock = ({ content }) => /ada (\d+):(\d+)/.exec(content.body).slice(1).reduce((m, s) => 60 * m + Number(s));
    await startGame(room, "10+0");
    await room.ask(ADA, "e4");
    const [began, outage] = [performance.now(), 3];
    const before = adasClock(await room.ask(BO, "e5"));
    const mend = server.intercept(SYNC, () => refusal(502, "M_UNKNOWN"), Infinity);
    room.say(BO, "this ends the long poll");
    await daemon.logged(/cannot sync/);
    await sleep(outage * 1000);
    mend();
    const elapsed = (performance.now() - began) / 1000;
    const used = before - adasClock(await room.ask(ADA, "d4"));
    assert.ok(used <= elapsed - outage + 1, `${used} s were charged, of ${elapsed}`);
  });

  for (const [status, code, stands] of [[503, "M_UNKNOWN", true], [403, "M_USER_SUSPENDED", true], [429, "M_LIMIT_EXCEEDED", false]])
    test(`clocks ${stands ? "stand still" : "run"} while posting answers ${status} and syncing works`, async (t) => {
      const { server, room } = await club(t);
      await startGame(room, "10+0");
      const began = performance.now();
      const mend = server.intercept(/^PUT .*\/send\//, () => refusal(status, code), Infinity);
      room.say(BO, "!chess about");
      await sleep(5000);
      room.say(ADA, "e4");
      const elapsed = (performance.now() - began) / 1000;
      mend();
      const [, minutes, seconds] = /ada (\d+):(\d+)/.exec((await room.next(/played e4/)).content.body);
      const used = 600 - 60 * minutes - seconds;
      assert.ok(stands ? used <= elapsed - 3 : used >= 4, `${used} s were charged, of ${elapsed}`);
    });

  test("a deadline cuts the long poll short", async (t) => {
    const { server, daemon, room } = await slowGame(t);
    server.longestPoll = 10 * 60_000;
    await room.ask(ADA, "!chess set reminders off");
    await letTimePass(daemon, 10 - 2 / 3600);
    await room.next(/aborted|time/);
  });

  test("a reminder uses the direct chat that there is", async (t) => {
    const { server, daemon, opened } = await slowGame(t);
    const direct = server.createRoom({ members: [] });
    await direct.admitBot({ is_direct: true });
    await letTimePass(daemon, 9);
    const { content } = await direct.next(/reminder/);
    assert.deepEqual([content.msgtype, content["m.mentions"].user_ids, opened()], ["m.text", [ADA], []]);
  });

  test("a reminder opens one, and goes to the room once that has been declined", async (t) => {
    const { server, daemon, room, begin, opened } = await slowGame(t);
    await letTimePass(daemon, 9);
    const direct = await server.until(() => opened()[0]);
    await direct.next(/reminder/);
    assert.equal(direct.state("m.room.member", ADA).is_direct, true);

    direct.setMember(ADA, "leave");
    await room.ask(ADA, "!chess resign");
    await begin();
    await letTimePass(daemon, 9);
    await room.next(/reminder/);
    assert.deepEqual([opened().length, direct.sent.length], [1, 1]);
  });

  test("a reminder goes to the room if no direct chat may be opened", async (t) => {
    const { server, daemon, room } = await slowGame(t);
    server.intercept(/createRoom/, () => refusal(403, "M_FORBIDDEN"));
    await letTimePass(daemon, 9);
    await room.next(/reminder/);
  });
});
