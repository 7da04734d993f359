// The dice commitment stands under the challenge, whole, in each network's small print.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nextPost, openClub } from "../support/discord/club.mjs";
import { ADA, BO } from "../support/homeserver-room.mjs";
import { club } from "../support/matrix-club.mjs";

test("on Discord", async (t) => {
  const { channel, ada, bo } = await openClub(t);
  const { content } = await nextPost(channel, () => ada.slash(channel, "chess play", { game: "dice", opponent: bo }), /commitment/);
  assert.match(content, /\n-# Dice commitment: `[0-9a-f]{64}`\n-# Signature: `[0-9a-f]{128}`$/m);
});

test("on Matrix", async (t) => {
  const { room } = await club(t);
  const { content } = await room.ask(ADA, `!chess play dice ${BO}`, /commitment/);
  assert.match(content.formatted_body, /<br><sub>Dice commitment: <\/sub><sub><code>[0-9a-f]{64}<\/code><\/sub><br>/);
  assert.match(content.body, /\nDice commitment: `[0-9a-f]{64}`\n/);
});
