// The welcome and reactions on a real Synapse, with matrix-js-sdk clients.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../support/program.mjs";
import { gather, realClub } from "../support/synapse-club.mjs";

/** Waits until the client shows that reaction of the bot's under the message, and then taps it. */
async function tap(player, room, message, key) {
  const shown = () => player.client.getRoom(room).relations.getChildEventsForEvent(message.id, "m.annotation", "m.reaction");
  await until(`${key} to be offered`, () => shown()?.getRelations().some((event) => event.getRelation().key === key));
  await player.client.sendEvent(room, "m.reaction", { "m.relates_to": { rel_type: "m.annotation", event_id: message.id, key } });
}

for (const encrypted of [false, true])
  test(`a challenge is accepted, and a rematch asked for and accepted, by reactions alone (encrypted: ${encrypted})`, async (t) => {
    const { bot, daemon, ada, bo } = await realClub(t, { encryption: encrypted });
    const room = await gather(bot, [ada, bo], { encrypted });
    await tap(ada, room, await ada.next(room, /^Hello/), "🤖");
    assert.equal((await ada.next(room, /Game #1/)).content.msgtype, "m.image");

    await ada.say(room, `!chess play standard ${bo.id} white`);
    await tap(bo, room, await bo.next(room, /✅ Accept/), "✅");
    await ada.next(room, /to move[^]*Game #2/);
    await ada.ask(room, "!chess move #2 e4", /played e4/);
    await bo.ask(room, "e5", /played e5/);
    await bo.say(room, "!chess resign #2 confirm");
    await tap(bo, room, await bo.next(room, /🔁 Rematch/), "🔁");
    await tap(ada, room, await ada.next(room, /for a rematch/), "✅");
    assert.equal((await ada.next(room, /Game #3/)).content.msgtype, "m.image");
    assert.doesNotMatch(daemon.log, /warning|error/);
  });
