// A small tournament in an encrypted room on a real Synapse.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inThread } from "../support/matrix-club.mjs";
import { gather, realClub } from "../support/synapse-club.mjs";
import { unzip, verified } from "../support/tournament.mjs";

test("a round robin runs to its winner through a kill, each game in its own thread", async (t) => {
  const { bot, daemon, ada, bo, meet } = await realClub(t, { encryption: true });
  const players = [ada, bo, await meet("cy")];
  const room = await gather(bot, players, { encrypted: true });
  await ada.ask(room, "!chess tournament create Cup roundrobin standard 10+5 break 0", /open for entries/);
  for (const player of players) await player.say(room, "!chess tournament join");
  await ada.say(room, "!chess tournament start");

  for (let round = 1; round <= 3; round++) {
    const call = await ada.next(room, /has White against/);
    const [white, black] = call.content["m.mentions"].user_ids.map((id) => players.find((player) => player.id === id));
    const thread = inThread({ event_id: call.id });
    for (const player of [white, black]) await player.say(room, "!chess ready", thread);
    await ada.next(room, /to move/);
    await white.say(room, "e4", thread);
    if (round === 2) await daemon.kill().then(() => daemon.start());
    const board = await ada.next(room, /played e4/);
    const { content } = await ada.client.fetchRoomEvent(room, board.id);
    assert.deepEqual([content["m.relates_to"].rel_type, content["m.relates_to"].event_id], ["m.thread", call.id]);
    await players.findLast((player) => [white, black].includes(player)).say(room, "!chess resign", thread);
  }

  const ending = await bo.next(room, /wins Cup, with 2 points/);
  assert.deepEqual([ending.content.msgtype, ending.content["m.mentions"].user_ids], ["m.image", [ada.id]]);
  await bo.say(room, "!chess tournament export");
  verified(await bo.download(await bo.next(room, /its signed record/)));
  const games = unzip(await bo.download(await bo.next(room, /each game's signed record/)));
  assert.equal([...games.values()].map(verified).length, 3);
});

test("a timed start is seeded by the event that closes its entries", async (t) => {
  const { bot, ada, bo } = await realClub(t, { encryption: true });
  const room = await gather(bot, [ada, bo], { encrypted: true });
  await ada.ask(room, "!chess tournament create Cup match standard 1d in 8s", /open for entries/);
  for (const player of [ada, bo]) await player.say(room, "!chess tournament join");
  const notice = await bo.next(room, /are closed, with 2 players/);
  await bo.next(room, /game 1 of 3/);
  await bo.say(room, "!chess tournament export");
  const record = await bo.download(await bo.next(room, /its signed record/));
  verified(record);
  assert.ok(record.includes(`\nseed matrix:${notice.id}\n`), record.toString());
});
