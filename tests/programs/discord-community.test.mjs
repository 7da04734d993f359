// Seeks, ladders, followers and profiles in a server with several channels.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { openClub, startGame } from "../support/discord/club.mjs";
import { answerTo, isListening, move, nextConnection, posted, privateAnswer, publicAnswer, verifiedProof } from "../support/discord/playing.mjs";

const DICE = { game: "dice", clock: "10+5" };

describe("a community", { concurrency: 4 }, () => {
  test("matches seeks in two channels, with the commitment in both before the seed", async (t) => {
    const { discord, daemon, guild, channel, ada, bo, cy } = await openClub(t);
    const other = guild.addChannel();
    await privateAnswer(cy.slash(other, "find notify"));
    const seek = await publicAnswer(ada.slash(channel, "find opponent", DICE), /any channel of this community/);
    const commitment = seek.content.match(/Dice commitment[^]*/)[0];
    await posted(cy.direct, /ada would like a game[^]*\/find opponent/);

    const list = await privateAnswer(bo.slash(other, "find seeks"), /Dice Chess/);
    const found = await answerTo(bo.tap(list, "dice 10+5"), /want the same game/);
    assert.ok(found.content.includes(commitment));
    const prompt = await posted(channel, /want the same game/);
    await nextConnection(discord, async () => {
      await daemon.kill();
      daemon.start();
    });
    const ready = ada.tap(prompt, "Ready");
    await answerTo(ready, /begins/);
    await posted(other, /begins/);

    await privateAnswer(ada.slash(channel, "player say", { words: `**gl** @everyone ${cy.mention} [x](y)` }));
    const line = await posted(other, /says/);
    assert.doesNotMatch(line.content, /\*\*gl|<@|[^\\]\[x\]\(y\)/);
    await publicAnswer(bo.slash(other, "chess resign"));
    assert.match(await verifiedProof(ada, await posted(channel, /wins/)), new RegExp(`^seed discord:${ready.id}$`, "m"));
  });

  test("keeps plain challenges, private threads, other servers and blocks out of it", async (t) => {
    const { discord, guild, channel, ada, bo, cy } = await openClub(t);
    const [other, secret, abroad] = [guild.addChannel(), channel.addPrivateThread("secret"), discord.addGuild().addChannel()];
    await privateAnswer(cy.slash(other, "find notify"));
    await publicAnswer(ada.slash(channel, "chess play", DICE));
    await publicAnswer(ada.slash(secret, "find opponent", DICE), /Game #2/);
    await publicAnswer(ada.slash(abroad, "find opponent", DICE), /Game #3/);
    await privateAnswer(bo.slash(other, "find seeks"), /Nobody is waiting/);
    await privateAnswer(cy.slash(other, "player block", { person: bo }));
    await publicAnswer(bo.slash(other, "find opponent", DICE), /Game #4/);
    await privateAnswer(cy.slash(channel.addPrivateThread("another"), "find seeks"), /Nobody is waiting/);
    await publicAnswer(cy.slash(guild.addChannel(), "find opponent", DICE), /Game #5/);
    await isListening(cy, cy.direct);
    assert.ok(!cy.direct.posts.some(({ content }) => /would like/.test(content)));
  });

  test("climbs its ladder by tapping", async (t) => {
    const { channel, ada, bo, cy } = await openClub(t);
    const opened = await publicAnswer(ada.slash(channel, "ladder join"));
    await answerTo(bo.tap(opened, "Join the ladder"), /rung 2/);
    await answerTo(cy.tap(opened, "Join the ladder"), /rung 3/);
    await privateAnswer(bo.slash(channel, "moderate ladder", { game: "dice" }), /moderators/);
    const [forBo, forCy] = [await answerTo(bo.slash(channel, "ladder show")), await answerTo(cy.slash(channel, "ladder show"))];
    const challenge = await publicAnswer(bo.tap(forBo, "Challenge ada"), /for their rung/);
    await answerTo(ada.tap(challenge, "Decline"));
    await posted(channel, /bo climbs to rung 1/);
    await privateAnswer(cy.tap(forCy, "Challenge ada"), /Someone else is on that rung now/);
  });

  test("follows a game, and sees a rating's graph with its alt text", async (t) => {
    const club = await openClub(t);
    const { channel, ada, bo, cy } = club;
    await startGame(club, { rated: true });
    await privateAnswer(cy.tap(await privateAnswer(cy.slash(channel, "find games")), /#1/), /each turn/);
    for (const [player, steps] of [[ada, "f3"], [bo, "e5"], [ada, "g4"], [bo, "Qh4"]]) await move(player, channel, steps);
    assert.doesNotMatch((await posted(cy.direct, /wins/)).content, /<@/);
    const { files } = await publicAnswer(cy.slash(channel, "player profile", { player: bo }), /1 won/);
    assert.match(files[0].description, /^bo\. .*over 1 game\. A graph that begins at 1500 and ends at 1[5-9]\d\d\./);
  });
});
