// The rule for clocks on Discord, in real time: what a player can cause stops no clock, and an outage stops all.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { answerTo, move, posted, saying } from "../support/discord/playing.mjs";
import { blackShortOfTime } from "../support/discord/short-of-time.mjs";
import { PERMISSION, tooManyRequests } from "../support/discord/stand-in.mjs";

const GRACE_MS = 10_000;
const postsTo = (channel) => new RegExp(`^POST /channels/${channel.id}/messages`);

function silence({ discord, away, bo }) {
  away.overwrite(discord.bot, { deny: PERMISSION.sendMessages });
  bo.refusesDirect = true;
}

describe("clocks on Discord", { concurrency: 8 }, () => {
  test("a guest whose own server silences the bot is flagged", async (t) => {
    const club = await blackShortOfTime(t, 1000, { isGuest: true });
    silence(club);
    const began = performance.now();
    club.ada.say(club.channel, "Nf3");
    await posted(club.channel, /Out of time/);
    assert.ok(performance.now() - began >= GRACE_MS + 1000);
    assert.equal(club.sql("SELECT winner, reason FROM game"), "1|time");
  });

  test("in a shared channel that flag goes to a moderator", async (t) => {
    const club = await blackShortOfTime(t, 1000);
    const { guild, channel, ada, bo, cy } = club;
    for (const moderator of [ada, cy]) guild.grant(moderator, PERMISSION.manageChannels);
    silence(club);
    ada.say(channel, "Nf3");
    await posted(ada.direct, /bo's time ran out.*could not show.*moderator who is not playing/);
    await answerTo(bo.slash(channel, "move", { steps: "Nc6" }), /waits for a moderator/);
    await answerTo(ada.slash(channel, "moderate adjudicate", { number: 1, result: "1-0" }), /not playing/);
    await answerTo(cy.slash(channel, "moderate adjudicate", { number: 1, result: "void" }), /cy rules/);
  });

  test("a channel's rate limit gains ten seconds at most", async (t) => {
    const { discord, channel, ada, bo, charged } = await blackShortOfTime(t, 60_000);
    discord.intercept(postsTo(channel), () => tooManyRequests(2), Infinity);
    ada.say(channel, "Nf3");
    await sleep(GRACE_MS + 4000);
    await move(bo, channel, "Nc6");
    assert.ok(charged() >= 1000, `${charged()} ms`);
  });

  test("a turn that is seen by tapping starts the clock, though its message is held up", async (t) => {
    const { discord, channel, ada, bo, charged } = await blackShortOfTime(t, 60_000);
    const old = saying(channel, /played \*\*e4/)[0];
    discord.intercept(postsTo(channel), () => tooManyRequests(2), Infinity);
    const began = performance.now();
    ada.say(channel, "Nf3");
    await answerTo(bo.tap(old, "Knight on b8"));
    await sleep(3000);
    await move(bo, channel, "Nc6");
    assert.ok(charged() >= 2000 && charged() <= performance.now() - began, `${charged()} ms`);
  });

  for (const [what, routes, answer] of [
    ["the API answers 503", /./, () => ({ status: 503, body: "upstream connect error" })],
    ["its connections are lost", /./, () => "reset"],
    ["only posting answers 500", /^POST \/channels/, () => ({ status: 500, body: "" })],
  ])
    test(`nobody is flagged while the Gateway beats and ${what}`, async (t) => {
      const { discord, daemon, channel, ada, cy, type } = await blackShortOfTime(t, 4000);
      let isDown = true;
      await type(ada, channel, "Nf3", /played/);
      discord.intercept(routes, (request, serve) => (isDown ? answer() : serve()), Infinity);
      if (!routes.test("GET /")) cy.say(channel, "!chess about");
      await daemon.logged(/clocks stand still/);
      await sleep(5000);
      assert.deepEqual(saying(channel, /Out of time/), []);
      const mended = performance.now();
      isDown = false;
      await posted(channel, /Out of time/);
      assert.ok(performance.now() - mended >= 2000, "the time was not given back");
    });

  test("a ban on the whole host stops the clocks", async (t) => {
    const { discord, daemon, channel, ada, type, sql } = await blackShortOfTime(t, 2000);
    await type(ada, channel, "Nf3", /played/);
    discord.intercept(/./, () => ({ status: 429, body: "<html>error code: 1015</html>" }), Infinity);
    await daemon.logged(/clocks stand still/);
    await sleep(3000);
    assert.equal(sql("SELECT reason FROM game"), "");
  });
});
