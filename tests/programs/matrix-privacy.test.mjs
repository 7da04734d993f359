// Nothing from a direct chat or an encrypted room reaches a wider audience.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Device } from "../support/homeserver-device.mjs";
import { ADA, BO, CY, MEGOLM } from "../support/homeserver-room.mjs";
import { club, letTimePass } from "../support/matrix-club.mjs";
import { encryptedClub } from "../support/matrix-encrypted-club.mjs";

async function encryptedGame(t) {
  const club = await encryptedClub(t);
  await club.ada.ask(club.room, "!chess set reminders dm");
  await club.ada.ask(club.room, `!chess play standard ${BO} white 10h`);
  await club.bo.ask(club.room, "!chess accept");
  await club.quiet();
  return club;
}

describe("an encrypted room's game", { concurrency: 4 }, () => {
  test("has its reminder in that room, if the direct chat is not encrypted", async (t) => {
    const { server, daemon, room, ada } = await encryptedGame(t);
    const direct = server.createRoom({ members: [] });
    await direct.admitBot({ is_direct: true });
    const before = direct.sent.length;
    await letTimePass(daemon, 9);
    assert.match((await ada.next(room)).body, /reminder/);
    assert.equal(direct.sent.length, before);
  });

  test("opens only an encrypted direct chat, even for someone with no device left", async (t) => {
    const { server, daemon, ada } = await encryptedGame(t);
    server.keys.removeDevice(ADA, ada.id);
    await letTimePass(daemon, 9);
    const direct = await server.until(() => [...server.rooms.values()].find(({ creator }) => creator === server.bot));
    assert.equal((await direct.next()).type, "m.room.encrypted");
  });

  test("goes on in a replacement room only once that is encrypted", async (t) => {
    const { server, room, ada } = await encryptedGame(t);
    ada.say(room, "!chess move e4");
    const next = room.upgrade();
    await server.until(() => next.membership(server.bot) === "join");
    assert.doesNotMatch((await next.ask(BO, "!chess board")).content.body, /e4/);
    next.setState(ADA, "m.room.encryption", "", { algorithm: MEGOLM });
    assert.match((await ada.next(next)).body, /played e4/);
  });
});

for (const encrypted of [false, true])
  test(`others cannot look into a direct chat's game (encrypted: ${encrypted})`, async (t) => {
    const { server, room } = await club(t, { room: { members: [BO, CY] } });
    const [direct, ada] = [server.createRoom({ members: [], encrypted }), new Device(server, ADA)];
    await direct.admitBot({ is_direct: true });
    const say = (body) => (encrypted ? ada.ask(direct, body) : direct.ask(ADA, body).then(({ content }) => content));
    await say("play standard computer white");
    await say("ready");
    assert.match((await say("Na3")).body, /Na3/);
    for (const command of ["board #1", "moves #1", "pgn #1", "proof #1", "replay #1", "games", `games ${ADA}`, `stats ${ADA}`]) {
      const { content } = await room.ask(CY, `!chess ${command}`);
      assert.doesNotMatch(content.body, /Na3|computer/i, command);
      assert.equal(content.url, undefined, command);
    }
  });
