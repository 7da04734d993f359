// Ten faults that other Discord bots have shipped, each named by its public report.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { nextPost, openClub, startGame } from "../support/discord/club.mjs";
import { isListening, move, nextConnection, saying } from "../support/discord/playing.mjs";
import { tooManyRequests } from "../support/discord/stand-in.mjs";

const CREATE = /^POST \/channels\/\d+\/messages$/;

describe("faults that other bots had", { concurrency: 10 }, () => {
  test("concord#168: resumes after TLS is cut in mid-frame, and after close code 1000", async (t) => {
    const { discord, channel, ada } = await openClub(t, { tls: true });
    for (const fail of [(live) => live.cutMidFrame(), (live) => live.close(1000)]) {
      assert.equal((await nextConnection(discord, fail)).path, "/resume");
      await isListening(ada, channel);
    }
    assert.equal(discord.gateway.identifies.length, 1);
  });

  test("discord.js#8486: a dead connection's late close does not touch its successor", async (t) => {
    const { discord, channel, ada } = await openClub(t);
    discord.options.heartbeatMs = 300;
    const zombie = await nextConnection(discord, (live) => live.send(7));
    discord.options.heartbeatMs = 41_250;
    const successor = await nextConnection(discord, () => zombie.playDead());
    zombie.peer.socket.destroy();
    await isListening(ada, channel);
    assert.deepEqual(discord.gateway.connections.filter(({ open }) => open), [successor]);
    assert.equal(discord.gateway.identifies.length, 1);
  });

  test("discord.js#10301: a message whose answer was lost is sent again under its nonce, and shows once", async (t) => {
    const club = await openClub(t, { messageContent: true });
    const { discord, channel, ada, bo } = club;
    await startGame(club);
    discord.intercept(CREATE, (_, serve) => (serve(), "reset"), 2);
    await nextPost(channel, () => ada.say(channel, "e4"));
    await nextPost(channel, () => bo.say(channel, "e5"), /played \*\*e5/);
    const attempts = discord.requestsTo(CREATE).filter(({ body }) => /played \*\*e4/.test(body.content));
    assert.equal(attempts.length, 3);
    assert.equal(new Set(attempts.map(({ body }) => body.nonce)).size, 1);
    assert.equal(saying(channel, /played \*\*e4/).length, 1);
  });

  test("discord.py#10511: a resume URL that stays at 503 is given up for the first URL", async (t) => {
    const { discord, channel, ada } = await openClub(t);
    discord.gateway.refusals.set("/resume", 503);
    assert.equal((await nextConnection(discord, (live) => live.send(7))).path, "/");
    assert.equal(discord.gateway.refused, 3);
    await isListening(ada, channel);
  });

  test("discordgo#759: fifty requests to reconnect cost one Identify in all", async (t) => {
    const { discord, channel, ada } = await openClub(t);
    for (let i = 0; i < 50; i++) await nextConnection(discord, (live) => live.send(7));
    await isListening(ada, channel);
    assert.deepEqual([discord.gateway.identifies.length, discord.gateway.resumes.length], [1, 50]);
  });

  test("Javacord#75: 4004 is never retried, and 4000 ever more slowly", async (t) => {
    const { discord, daemon } = await openClub(t);
    const waits = [];
    for (let i = 0; i < 4; i++) {
      const closedAt = performance.now();
      waits.push((await nextConnection(discord, (live) => live.close(4000))).openedAt - closedAt);
    }
    waits.forEach((wait, i) => assert.ok(wait >= 240 * 2 ** i, `waits of ${waits}`));
    discord.gateway.live[0].close(4004);
    assert.equal(await daemon.exited, 78);
    assert.match(daemon.log, /refuses the token.*Reset Token/);
    assert.equal(discord.gateway.connections.length, 5);
  });

  test("Discord.Net#2512: a route whose bucket alternates with one that resets in days does not stall", async (t) => {
    const { discord, channel, ada } = await openClub(t, { messageContent: true });
    const limits = [
      { "x-ratelimit-bucket": "near", "x-ratelimit-remaining": 4, "x-ratelimit-reset-after": 1 },
      { "x-ratelimit-bucket": "far", "x-ratelimit-remaining": 0, "x-ratelimit-reset-after": 3 * 86_400 },
    ];
    discord.intercept(CREATE, (_, serve) => ({ ...serve(), headers: limits[channel.posts.length % 2] }), Infinity);
    for (let i = 0; i < 8; i++) ada.say(channel, "!chess about");
    await discord.until(() => channel.posts.length === 8);
  });

  test("Discord4J#1211: an upload has the same bytes after a 504 and after a 429", async (t) => {
    const club = await openClub(t, { messageContent: true });
    const { discord, channel, ada } = club;
    await startGame(club);
    discord.intercept(CREATE, () => ({ status: 504, body: "<html>Gateway Time-out</html>" }));
    discord.intercept(CREATE, () => tooManyRequests(0.1));
    const { files } = await nextPost(channel, () => ada.say(channel, "e4"));
    assert.ok(files[0].bytes.length > 1000);
    assert.deepEqual(discord.requestsTo(CREATE).map((each) => each.files[0].bytes), Array(3).fill(files[0].bytes));
  });

  test("discord-api-docs#5558: a callback that is shown and then called unknown is one move and one message", async (t) => {
    const club = await openClub(t);
    const { discord, channel, ada, bo } = club;
    await startGame(club);
    const unknown = { status: 404, body: { code: 10062, message: "Unknown interaction" } };
    discord.intercept(/\/callback$/, (_, serve) => (serve(), unknown));
    await move(ada, channel, "e4");
    await discord.until(() => discord.requestsTo(/^GET \/webhooks/)[0]?.status, "the bot to look for itself");
    await move(bo, channel, "e5");
    await move(ada, channel, "Nf3");
    assert.equal(saying(channel, /played \*\*e4/).length, 1);
  });
});

// It runs alone, since other tests could hold up the stand-in for a whole heartbeat.
test("discord.js#3993: a heartbeat that is asked for while an ACK is owed kills nothing", async (t) => {
  const { discord, channel, ada } = await openClub(t, { heartbeatMs: 3000 });
  const [live] = discord.gateway.live;
  const nextBeat = (before = live.beats) => discord.until(() => live.beats > before, "a heartbeat");
  await isListening(ada, channel);
  live.acknowledges = false;
  await nextBeat();
  live.send(1);
  await nextBeat();
  live.acknowledges = true;
  live.send(11);
  await nextBeat();
  assert.deepEqual([discord.gateway.connections.length, live.open], [1, true]);
});
