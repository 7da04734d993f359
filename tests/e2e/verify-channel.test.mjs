// `chancellor verify --channel` on a real Synapse.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CHEATS, UNCONFIRMED, hostGame, verifyInChannel } from "../support/channel-check.mjs";
import { DiceGame } from "../support/dice-game.mjs";
import { gather, realClub, synapse } from "../support/synapse-club.mjs";

const access = (player, room) => ({ channel: room, server: synapse.url, token: player.client.getAccessToken() });

for (const encrypted of [false, true]) {
  test(`an honest game is ${encrypted ? "confirmed but for its commitment in an encrypted room" : "confirmed in a plain room"}`, async (t) => {
    const { bot, ada, bo } = await realClub(t, { encryption: encrypted });
    const room = await gather(bot, [ada, bo], { encrypted });
    const challenge = await ada.ask(room, `!chess play dice ${bo.id} white`, /accept/);
    const tick = { rel_type: "m.annotation", event_id: challenge.id, key: "✅" };
    if (encrypted) await bo.say(room, "!chess accept");
    else await bo.request("PUT", `/rooms/${room}/send/m.reaction/tap`, { "m.relates_to": tick });
    const game = new DiceGame();
    for (let turn = 0; turn < 3; turn++) {
      await game.hear((await ada.next(room, /rolled/)).content.body);
      await (game.state.player === 1 ? ada : bo).say(room, await game.act());
    }
    await ada.next(room, /rolled/);
    const record = await ada.download(await ada.ask(room, "!chess proof", /verify/));
    const { status, output } = await verifyInChannel(record, access(bo, room));
    assert.equal(status, encrypted ? UNCONFIRMED : 0, output);
    assert.match(output, /4 message ids: each is there/);
    assert.match(output, encrypted ? /Could not be confirmed:\n.*The commitment \w{64}/ : /was posted by[^]*No legal turn/);
  });
}

test("no way of cheating is confirmed", async (t) => {
  const { ada, bo, meet } = await realClub(t);
  const host = await meet("host");
  const room = await ada.createRoom({ preset: "public_chat" });
  for (const guest of [bo, host]) await guest.join(room);
  for (const [cheat, [expected, verdict]] of Object.entries(CHEATS)) {
    const say = async (who, text, replyTo) => {
      const reply = replyTo && { "m.relates_to": { "m.in_reply_to": { event_id: replyTo.slice("matrix:".length) } } };
      return `matrix:${await { host, a: ada, b: bo }[who].say(room, text, reply)}`;
    };
    const record = await hostGame(say, { a: `matrix:${ada.id}`, b: `matrix:${bo.id}` }, "matrix:$made-up", cheat);
    const { status, output } = await verifyInChannel(record, access(bo, room));
    assert.equal(status, expected, output);
    assert.match(output, verdict);
  }
});
