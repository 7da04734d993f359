// Bans and blocks on Discord, where a moderator may have one channel only, and a mention may be silent.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { nextPost, openClub } from "../support/discord/club.mjs";
import { answerTo, privateAnswer, publicAnswer } from "../support/discord/playing.mjs";
import { PERMISSION } from "../support/discord/stand-in.mjs";

describe("moderation on Discord", { concurrency: 2 }, () => {
  test("a ban takes a moderator of the whole server, and holds in each of its channels", async (t) => {
    const { guild, channel, ada, bo, cy } = await openClub(t, { messageContent: true });
    const other = guild.addChannel();
    await privateAnswer(ada.slash(channel, "moderate ban", { person: cy }), /moderators/);
    channel.overwrite(bo, { allow: PERMISSION.manageMessages });
    await privateAnswer(bo.slash(channel, "moderate ban", { person: cy }), /whole community/);
    await nextPost(channel, () => bo.say(channel, "!chess modlog"), /whole community/);

    guild.grant(ada, PERMISSION.manageMessages);
    const ban = await publicAnswer(ada.slash(channel, "moderate ban", { person: cy, length: "7d", reason: "@everyone **spam**" }), /for 7 days/);
    assert.doesNotMatch(ban.content, /(?<!\\)\*\*spam/);
    await privateAnswer(cy.slash(other, "chess play"), /banned you/);
    await privateAnswer(ada.slash(other, "moderate log"), /ada: `ban`, cy, 7 days, in another channel/);
    await privateAnswer(ada.slash(other, "moderate bans"), /cy, since/);
    await publicAnswer(ada.slash(other, "moderate unban", { person: cy }), /play here again/);
    await answerTo(cy.slash(other, "chess play", { game: "standard" }), /would like a game/);
  });

  test("a blocked person's challenge reads the same, and notifies nobody", async (t) => {
    const { channel, ada, bo } = await openClub(t);
    const challenge = () => publicAnswer(bo.slash(channel, "chess play", { game: "standard", opponent: ada, colour: "white" }), /challenges/);
    const before = await challenge();
    await privateAnswer(ada.slash(channel, "player block", { person: bo }), /will not tell them/);
    const after = await challenge();
    assert.equal(after.content, before.content.replace("#1", "#2"));
    assert.deepEqual([before.pinged, after.pinged], [[ada.id], []]);
  });
});
