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

  test("is shown and played from a direct chat only if that is encrypted", async (t) => {
    const { server, room, ada, bo } = await encryptedClub(t);
    for (const ending of ["resign #1", "move #2 Nh6"]) {
      await ada.ask(room, `!chess play standard ${BO} white 3d`);
      await bo.ask(room, "!chess accept");
      await ada.ask(room, "!chess move Na3");
      await bo.ask(room, `!chess ${ending}`);
    }
    await ada.ask(room, "!chess tournament create Secret swiss standard 3d");
    await ada.ask(room, "!chess tournament join");
    const [clear, encrypted] = [server.createRoom({ members: [] }), server.createRoom({ members: [], encrypted: true })];
    await clear.admitBot({ is_direct: true });
    const looks = ["games", "next", "board", "board #2", "history #1", "games finished", "pgn all", "proof #1", "try e4"];
    for (const command of [...looks, "tournament list", "tournament standings =1", "e4", "move #2 e4", "resign #2", "resign"]) {
      const { content } = await clear.ask(ADA, command);
      assert.doesNotMatch(content.body, /Na3|Nh6|Secret|\bbo\b|played e4|resigns/i, command);
      assert.equal(content.url, undefined, command);
      if (/^games$|next|#/.test(command)) assert.match(content.body, /only there, or in an encrypted direct chat/, command);
    }

    await encrypted.admitBot({ is_direct: true });
    assert.match((await ada.ask(encrypted, "games finished")).body, /#1/);
    assert.match((await ada.ask(encrypted, "tournament list")).body, /Secret/);
    assert.match((await ada.ask(encrypted, "next")).body, /Next: #2/);
    ada.say(encrypted, "e4");
    assert.match((await ada.next(room)).body, /played e4/);
  });

  test("is in no alert or profile of a direct chat that is not encrypted", async (t) => {
    const { server, daemon, room, ada, bo } = await encryptedGame(t);
    const clear = server.createRoom({ members: [] });
    await clear.admitBot({ is_direct: true });
    await bo.ask(room, "!chess resign confirm");
    assert.match((await ada.ask(room, "!chess profile")).body, /has 1 result/);
    await ada.ask(room, "!chess notify");
    await bo.ask(room, "!chess seek dice 3d");
    await daemon.logged(/the direct chat is not/);
    assert.match((await clear.ask(ADA, "profile")).content.body, /has 0 results/);
    assert.doesNotMatch(JSON.stringify(clear.sent), /would like/);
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
