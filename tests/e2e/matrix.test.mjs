// Plain rooms on a real Synapse, with people on matrix-js-sdk.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ARMY } from "../support/matrix-club.mjs";
import { assertRecordVerifies, gather, playOut, realClub } from "../support/synapse-club.mjs";

test("two people play Dice Chess to the end, through kill -9, and the record verifies", async (t) => {
  const { bot, daemon, ada, bo } = await realClub(t);
  const room = await gather(bot, [ada, bo]);
  await ada.ask(room, `!chess play dice ${bo.id} white`, /accept/);
  await bo.say(room, "!chess accept");
  const seats = [ada, bo].map((player) => ({ player, room }));
  const { game, board } = await playOut(seats, async (turn) => {
    if (turn === 2 || turn === 4) await daemon.kill().then(() => daemon.start());
  });

  const picture = await ada.download(board);
  assert.equal(picture.toString("latin1", 1, 4), "PNG");
  assert.deepEqual([picture.readUInt32BE(16), picture.length], [board.content.info.w, board.content.info.size]);
  // The welcome, the challenge, the first board, and then one message a turn.
  assert.equal(ada.messages(room).filter(({ sender }) => sender === bot.id).length, 3 + game.turns);
  t.diagnostic(`${game.turns} turns`);
  await assertRecordVerifies(bo, room, game);
  assert.doesNotMatch(daemon.log, /warning|error/);
});

test("a game survives a gap and an upgrade of its room, and files come in", async (t) => {
  const { bot, daemon, ada, bo } = await realClub(t);
  const room = await gather(bot, [ada, bo], { room_version: "11", preset: "public_chat" });
  const thread = { "m.relates_to": { rel_type: "m.thread", event_id: await ada.say(room, "A game?") } };
  await ada.ask(room, `!chess play standard ${bo.id} white`, /accept/, thread);
  await bo.ask(room, "!chess accept", /White/, thread);

  await daemon.stop();
  await ada.say(room, "e4");
  for (let i = 0; i < 55; i++) await bo.request("PUT", `/rooms/${room}/send/org.example.noise/${i}`, {});
  daemon.start();
  await bo.next(room, /played e4/);

  const { replacement_room: next } = await ada.client.upgradeRoom(room, "12");
  await ada.sees(next, bot.id, "join");
  await bo.join(next);
  await bo.ask(next, "e5", /played e5/);

  const { content_uri } = await ada.client.uploadContent(Buffer.from(ARMY), { type: "text/plain" });
  await ada.ask(next, "!chess army save", /Dragon Guard/, { msgtype: "m.file", filename: "a.txt", url: content_uri });
});

test("a Russian room starts and plays a game in its own words", async (t) => {
  const { bot, daemon, ada, bo } = await realClub(t);
  const room = await gather(bot, [ada, bo]);
  await ada.ask(room, "!chess channel language ru", /король — .?Кр/);
  await ada.ask(room, `!chess играть в обычные шахматы против ${bo.id} белыми 10+5`, /вызывает/);
  await bo.ask(room, "!chess принять", /партия началась/);
  await ada.ask(room, "конь на f3", /Кf3/);
  assert.doesNotMatch(daemon.log, /warning|error/);
});
