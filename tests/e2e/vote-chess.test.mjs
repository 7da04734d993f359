// A room votes its way through a game with dice on a real Synapse.
import assert from "node:assert/strict";
import { test } from "node:test";
import { verifyInChannel } from "../support/channel-check.mjs";
import { DiceGame } from "../support/dice-game.mjs";
import { gather, realClub, synapse } from "../support/synapse-club.mjs";

test("a room's game with dice, by typing and reactions and through a kill, verifies against the room", async (t) => {
  const { bot, daemon, ada, bo, meet } = await realClub(t);
  const cy = await meet("cy");
  const room = await gather(bot, [ada, bo, cy]);
  await ada.ask(room, "!chess play dice channel black window 10s", /Vote chess/);
  await ada.say(room, "!chess ready");

  const [game, proposals] = [new DiceGame(), []];
  for (;;) {
    await game.hear((await ada.next(room, /rolled [⚀-⚅]/)).content.body);
    if (proposals.length === 2) break;
    if (game.state.player === 2) {
      await ada.say(room, await game.act());
      continue;
    }
    proposals.push(await bo.say(room, await game.act()));
    const tally = await cy.next(room, /has 1 vote[^]*1️⃣/);
    await cy.client.sendEvent(room, "m.reaction", { "m.relates_to": { rel_type: "m.annotation", event_id: tally.id, key: "1️⃣" } });
    await cy.next(room, /has 2 votes|2 of 2 votes/);
    if (proposals.length === 1) await daemon.kill().then(() => daemon.start());
  }
  assert.match((await ada.ask(room, "!chess resign", /wins/)).content.body, /Crowd wins[^]*bo \(2 of 2\), cy \(2 of 2\)/);

  const record = await ada.download(await ada.ask(room, "!chess proof", /verify/));
  assert.deepEqual(`${record}`.match(/(?<=^note votes 2 \w+\nturn matrix:)\S+/gm), proposals);
  const { status, output } = await verifyInChannel(record, { channel: room, server: synapse.url, token: cy.client.getAccessToken() });
  assert.equal(status, 0, output);
  assert.match(output, /The record is good[^]*message ids: each is there/);
});
