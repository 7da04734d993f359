// Private threads and forum posts: what happens in one stays there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, test } from "node:test";
import { openClub, startGame } from "../support/discord/club.mjs";
import { answerTo, isListening, move, nextConnection, posted, privateAnswer } from "../support/discord/playing.mjs";
import { PERMISSION } from "../support/discord/stand-in.mjs";

async function assertUnknownIn(channel, user) {
  for (const path of ["chess board", "chess history", "chess pgn", "chess proof"]) {
    const answer = await privateAnswer(user.slash(channel, path, { number: 1 }));
    assert.doesNotMatch(answer.content, /e4|ada/, path);
    assert.deepEqual(answer.files, [], path);
  }
  assert.doesNotMatch((await answerTo(user.slash(channel, "chess games"))).content, /ada/);
}

describe("a private thread", { concurrency: 4 }, () => {
  for (const [fate, befall] of [
    ["the bot has not joined", () => {}],
    ["is locked", (thread) => thread.setArchived(true, true)],
    ["is deleted", (thread) => thread.delete()],
  ]) {
    test(`that ${fate} does not spill into its channel`, async (t) => {
      const club = await openClub(t);
      const { discord, daemon, channel, ada } = club;
      const thread = channel.addPrivateThread("secret", { hasBot: fate !== "the bot has not joined" });
      await startGame(club, {}, thread);
      befall(thread);
      await ada.slash(ada.direct, "move", { steps: "e4" }).answered();
      await discord.until(() => /cannot write to channel/.test(daemon.log) || channel.posts.length, "the refusal");
      assert.deepEqual(channel.posts, []);
    });
  }

  test("keeps its games and challenges from those in its channel, whose settings it follows", async (t) => {
    const club = await openClub(t, { messageContent: true });
    const { guild, channel, ada, bo, cy } = club;
    guild.grant(cy, PERMISSION.manageChannels);
    await answerTo(cy.slash(channel, "moderate channel", { key: "games", value: "standard" }));
    const thread = channel.addPrivateThread("secret");
    await privateAnswer(ada.slash(thread, "chess play", { game: "chaos", opponent: bo }), /standard/);
    await startGame(club, {}, thread);
    ada.say(thread, "e4");
    await posted(thread, /played \*\*e4/);
    await answerTo(ada.slash(thread, "chess play", { game: "standard" }));
    await assertUnknownIn(channel, cy);
    await privateAnswer(cy.slash(channel, "chess accept", { number: 2 }));
    await answerTo(cy.slash(thread, "chess history", { number: 1 }), /e4/);
  });

  test("takes over the games that were stored under its channel", async (t) => {
    const club = await openClub(t);
    const { discord, daemon, channel, ada, bo, cy } = club;
    const thread = channel.addPrivateThread("secret");
    await startGame(club, {}, thread);
    await move(ada, thread, "e4");
    await daemon.stop();
    const asReleased = `UPDATE seat SET channel = 'discord:${channel.id}', thread = channel; DELETE FROM preference`;
    execFileSync("sqlite3", [join(daemon.data, "chancellor.db"), asReleased]);
    await nextConnection(discord, () => daemon.start());
    await move(bo, thread, "e5");
    await assertUnknownIn(channel, cy);
  });
});

for (const [kind, open] of [
  ["private thread", ({ channel }) => channel.addPrivateThread("secret")],
  ["forum post", ({ guild }) => guild.addChannel("forum", { type: 15 }).addThread("post")],
]) {
  test(`a tournament made in a ${kind} is played there`, async (t) => {
    const club = await openClub(t);
    const { guild, ada, bo, cy } = club;
    guild.grant(cy, PERMISSION.manageChannels);
    const thread = open(club);
    await isListening(cy, thread);
    const made = await answerTo(cy.slash(thread, "tournament create", { name: "Cup", system: "knockout", game: "standard", clock: "10+5" }));
    for (const player of [ada, bo]) await answerTo(player.tap(made, "Join"));
    await answerTo(cy.slash(thread, "tournament start"));
    const pairing = await posted(thread, /Game 1\b|#1\b[^]*ready/i);
    for (const player of [ada, bo]) await answerTo(player.slash(thread, "chess ready"));
    await answerTo(ada.slash(thread, "chess resign"));
    await posted(thread, /wins.*Cup|Cup.* is over/s);
    assert.deepEqual([pairing.channel, thread.parent.posts], [thread, []]);
  });
}
