// The welcome, and playing by tapping reactions.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Device } from "../support/homeserver-device.mjs";
import { ADA, BO, CY } from "../support/homeserver-room.mjs";
import { Reply, refusal } from "../support/homeserver.mjs";
import { assertQuiet, club, inThread, startGame } from "../support/matrix-club.mjs";
import { encryptedClub } from "../support/matrix-encrypted-club.mjs";
import { verifyRecord } from "../support/records.mjs";

const REACTING = /\/send\/m\.reaction\//;
const challenge = (room, terms = "standard white", content = {}) => room.ask(ADA, `!chess play ${terms} ${BO}`, /accept/, content);
const tap = (room, sender, message, symbol, pattern) => (room.react(sender, message, symbol), room.next(pattern));

describe("the welcome", { concurrency: 4 }, () => {
  test("is short, comes once, and starts a game in one tap", async (t) => {
    const { daemon, room } = await club(t);
    const { body } = room.welcome.content;
    assert.match(body, /Chancellor[^]*!chess help[^]*captions off[^]*🤖 Play the computer/);
    assert.ok(body.split("\n").length <= 5, body);
    const board = await tap(room, BO, room.welcome, "🤖");
    assert.equal(board.content.msgtype, "m.image");
    await room.ask(BO, "e4", /played e4/);
    await room.ask(BO, "!chess resign #1 confirm", /Rematch/);

    await daemon.stop();
    daemon.start();
    room.setMember(room.server.bot, "leave", { sender: ADA });
    await room.admitBot();
    await assertQuiet(room);
  });

  test("is encrypted in an encrypted direct chat, and its tap counts", async (t) => {
    const { server } = await club(t);
    const [direct, ada] = [server.createRoom({ members: [], encrypted: true }), new Device(server, ADA).crossSign()];
    await direct.admitBot({ is_direct: true });
    assert.match(ada.read(direct.welcome).body, /Chancellor[^]*a code for a friend/);
    assert.equal(ada.read(await tap(direct, ADA, direct.welcome, "🤖")).msgtype, "m.image");
  });

  test("waits until the bot may speak, and names the permission that it still lacks", async (t) => {
    const { server, daemon } = await club(t);
    const room = server.createRoom();
    room.setState(ADA, "m.room.power_levels", "", { events_default: 10 });
    room.inviteBot();
    await daemon.logged(/power level in \S+ is too low to send messages/);
    room.setState(ADA, "m.room.power_levels", "", { events: { "m.reaction": 10 } });
    assert.match((await room.next()).content.body, /Chancellor[^]*lack a permission.*Send reactions/);
    await assertQuiet(room);
    assert.deepEqual(room.reactions, []);
  });

  test("is not repeated in a room's replacement", async (t) => {
    const { room } = await club(t);
    const next = room.upgrade({ isPublic: false });
    await next.admitBot();
    await assertQuiet(next);
  });
});

describe("reactions", { concurrency: 4 }, () => {
  test("accept a challenge, from its addressee alone, over a crash; and seed its dice", async (t) => {
    const { server, daemon, room } = await club(t);
    const offer = await challenge(room, "dice white");
    assert.match(offer.content.body, /Or react: ✅ Accept, ❌ Decline/);
    assert.deepEqual(await room.offered(offer, 2), ["✅", "❌"]);
    room.react(BO, offer, "👍");
    await assertQuiet(room);
    for (const [stranger, symbol] of [[CY, "✅"], [CY, "❌"], [ADA, "✅"]]) {
      const refused = await tap(room, stranger, offer, symbol);
      assert.ok(refused.content["m.mentions"].user_ids.includes(stranger));
      assert.equal(room.answersTo(offer).at(-1), refused);
      assert.doesNotMatch(refused.content.body, /rolled|declines/);
    }
    await daemon.kill();
    const seed = room.react(BO, offer, "✅\uFE0F");
    daemon.start();
    await room.next(/rolled/);

    assert.doesNotMatch((await tap(room, BO, offer, "❌")).content.body, /declines/);
    await room.ask(ADA, "!chess abort", /abort/i);
    const record = server.media.get((await room.ask(ADA, "!chess proof", /verify/)).content.url).bytes;
    assert.ok(record.toString().includes(seed.event_id));
    assert.equal(verifyRecord(record).status, 0);
  });

  test("decline, in the challenge's thread; and mean nothing in another room", async (t) => {
    const { server, room } = await club(t);
    const [root, other] = [room.say(ADA, "chess?"), await server.roomWithBot()];
    const offer = await challenge(room, "standard", inThread(root));
    await room.offered(offer, 2);
    other.react(BO, offer, "✅");
    await assertQuiet(other);
    const declined = await tap(room, BO, offer, "❌");
    assert.match(declined.content.body, /declines/);
    assert.equal(declined.content["m.relates_to"].event_id, root.event_id);
  });

  test("answer the present draw offer and no earlier one, and ask for a rematch", async (t) => {
    const { room } = await club(t);
    const offerDraw = async (player) => {
      const offer = await room.ask(player, "!chess draw", /offers a draw/);
      await room.offered(offer, 2);
      return offer;
    };
    await startGame(room);
    for (const [player, move] of [[ADA, "e4"], [BO, "e5"]]) await room.ask(player, move, /played/);
    const first = await offerDraw(ADA);
    await tap(room, BO, first, "❌", /declines/);
    for (const [player, move] of [[ADA, "d4"], [BO, "d5"]]) await room.ask(player, move, /played/);
    const second = await offerDraw(BO);
    for (const [player, offer] of [[ADA, first], [BO, second], [CY, second]])
      assert.doesNotMatch((await tap(room, player, offer, "✅")).content.body, /Rematch/);
    const end = await tap(room, ADA, second, "✅", /agree[^]*🔁 Rematch/);
    await room.offered(end, 1);
    await tap(room, BO, end, "🔁", /for a rematch/);
    await tap(room, ADA, end, "🔁", /Game #2/);
  });

  test("say ready, choose a promotion, and join a tournament", async (t) => {
    const { room } = await club(t);
    const answer = async (message, count, sender, symbol, pattern) => {
      assert.ok((await room.offered(message, count)).includes(symbol));
      return tap(room, sender, message, symbol, pattern);
    };
    await answer(await room.ask(BO, "!chess play dice computer white", /ready/), 1, BO, "✅", /rolled/);
    await room.ask(BO, "!chess abort", /abort/i);
    await startGame(room, "fen 8/P7/8/8/8/7k/7p/K7 w - - 0 1");
    const question = await room.ask(ADA, "a8");
    t.diagnostic(question.content.body);
    await answer(question, 4, ADA, "♞", /played a8=N/);
    await answer(await room.ask(ADA, "!chess tournament create Cup swiss standard 3d", /join/), 1, CY, "✋", /cy/);
  });

  test("answer a question of yes or no, for the person who was asked", async (t) => {
    const { room } = await club(t);
    const question = await room.ask(ADA, "!chess plya standard", /✅/);
    await room.offered(question, 1);
    assert.match((await tap(room, BO, question, "✅")).content.body, /Nothing has changed/);
    await tap(room, ADA, question, "✅", /would like a game/);
  });

  test("are still offered after a crash, and a refused one holds up nothing", async (t) => {
    const { server, daemon, room } = await club(t);
    const before = server.count(REACTING);
    const mend = server.intercept(REACTING, () => new Reply(502, "Bad Gateway"), Infinity);
    const offer = await challenge(room);
    await server.until(() => server.count(REACTING) > before + 1);
    await daemon.kill();
    mend();
    server.intercept(REACTING, () => refusal(403, "M_FORBIDDEN"));
    daemon.start();
    assert.deepEqual(await room.offered(offer, 1), ["❌"]);
  });

  test("give way to messages under a rate limit, and count though unoffered", async (t) => {
    const { server, room } = await club(t);
    const before = server.count(REACTING);
    server.intercept(/\/send\//, () => new Reply(429, { errcode: "M_LIMIT_EXCEEDED", retry_after_ms: 4000 }));
    const offer = await challenge(room);
    await assertQuiet(room);
    await tap(room, BO, offer, "✅", /White/);
    assert.equal(server.count(REACTING), before);
    await room.offered(offer, 2);
  });
});

describe("reactions in an encrypted room", { concurrency: 4 }, () => {
  async function challenged(t, options) {
    const club = await encryptedClub(t, options);
    for (const device of [club.ada, club.bo]) device.crossSign();
    club.ada.say(club.room, `!chess play standard white ${BO}`);
    const next = async (pattern) => {
      for (;;) {
        const event = await club.room.next();
        const { body } = club.ada.read(event) ?? event.content;
        if (pattern.test(body)) return { ...event, body };
      }
    };
    const offer = await next(/accept/);
    await club.server.synced();
    return { ...club, next, offer };
  }

  async function offerDraw({ room, ada, bo, next }) {
    for (const [player, text] of [[ada, "e4"], [bo, "e5"]]) await (player.say(room, text), next(/played/));
    ada.say(room, "!chess draw");
    const offer = await next(/offers a draw/);
    await room.server.synced();
    return offer;
  }

  test("count only while every device of their sender is verified", async (t) => {
    const { server, room, bo, next, offer, quiet } = await challenged(t);
    const intruder = new Device(server, BO);
    room.react(BO, offer, "✅");
    assert.doesNotMatch((await next(/type your answer|White/)).body, /White/);
    bo.verify(intruder);
    const relation = { rel_type: "m.annotation", event_id: offer.event_id, key: "✅" };
    room.emit(BO, "m.room.encrypted", bo.encrypt(room, { "m.relates_to": relation }, { type: "m.reaction" }));
    await next(/Game #1/);
    await quiet();
  });

  test("never decide the game of someone whom cross-signing protects", async (t) => {
    const club = await challenged(t);
    const { room, bo, next, offer } = club;
    room.react(BO, offer, "✅");
    await next(/White/);
    const draw = await offerDraw(club);
    assert.doesNotMatch(draw.body, /react/);
    room.react(BO, draw, "✅");
    assert.match((await next(/./)).body, /type your answer/);
    bo.say(room, "!chess accept");
    await next(/agree/);
  });

  test("all count with cross_signed_only off", async (t) => {
    const club = await challenged(t, { settings: { "matrix.cross_signed_only": "off" } });
    const { room, next, offer } = club;
    room.react(BO, offer, "✅");
    await next(/White/);
    const draw = await offerDraw(club);
    await room.offered(draw, 2);
    room.react(BO, draw, "✅");
    await next(/agree/);
  });

  test("none counts, and none is offered, with it on", async (t) => {
    const { room, next, offer } = await challenged(t, { settings: { "matrix.cross_signed_only": "on" }, room: { offersReaction: false } });
    room.react(BO, offer, "✅");
    assert.match((await next(/./)).body, /type your answer/);
    assert.deepEqual(room.reactions, []);
  });
});
