// Discord's rate limits and deadlines, and what becomes of a message that it will not take.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { nextPost, openClub, startGame } from "../support/discord/club.mjs";
import { isListening, move, posted, privateAnswer, publicAnswer, saying, stallHost, tapThrough } from "../support/discord/playing.mjs";
import { tooManyRequests } from "../support/discord/stand-in.mjs";

const CREATE = /^POST \/channels\/\d+\/messages$/;
const CALLBACK = /\/callback$/;
const refused = (discord) => discord.requests.filter(({ status }) => status === 429);
const deferred = (interaction) => interaction.discord.until(() => interaction.callback === 5, "a deferral");
const typing = { messageContent: true };

describe("rate limits", { concurrency: 6 }, () => {
  test("a bucket is learned from the headers, and holds up only its own channel", async (t) => {
    const rateLimits = { perRoute: 2, routeMs: 700, perSecond: 50 };
    const { discord, guild, channel, ada, bo } = await openClub(t, { ...typing, rateLimits });
    const other = guild.addChannel();
    for (let i = 0; i < 7; i++) ada.say(channel, `!chess rules x${i}`);
    await nextPost(other, () => bo.say(other, "!chess about"));
    const answered = () => channel.posts.flatMap(({ content }) => content.match(/(?<=x)\d/g));
    assert.ok(answered().length < 7);
    await discord.until(() => answered().includes("6"));
    assert.deepEqual(answered(), [..."0123456"]);
    assert.deepEqual(refused(discord), []);
  });

  test("the global limit is kept over many channels, and interactions do not wait for it", async (t) => {
    const rateLimits = { perRoute: 5, routeMs: 5000, perSecond: 50 };
    const { discord, guild, channel, bo } = await openClub(t, { ...typing, rateLimits });
    const channels = Array.from({ length: 160 }, () => guild.addChannel());
    channels.forEach((each, i) => discord.addUser(`p${i}`).say(each, "!chess about"));
    await isListening(bo, channel);
    assert.ok(channels.some(({ posts }) => posts.length === 0));
    await discord.until(() => channels.every(({ posts }) => posts.length === 1));
    const times = discord.requestsTo(CREATE).map(({ at }) => at);
    assert.ok(times.at(-1) - times[0] > 2000);
    assert.ok(refused(discord).length <= 50, "a stalled stand-in may see two seconds' requests at once, but no more");
  });

  test("a 429 is waited out under the same nonce, and a global one pauses every channel", async (t) => {
    const { discord, daemon, guild, channel, ada, bo } = await openClub(t, typing);
    discord.intercept(CREATE, () => tooManyRequests(0.4));
    await nextPost(channel, () => ada.say(channel, "!chess about"));
    const [first, second] = discord.requestsTo(CREATE);
    assert.ok(second.at - first.at >= 400);
    assert.deepEqual([second.body.nonce, second.body.enforce_nonce], [first.body.nonce, true]);

    const other = guild.addChannel();
    discord.intercept(CREATE, () => tooManyRequests(1, "global"));
    ada.say(channel, "!chess about");
    await daemon.logged(/rate limited .* on every route/);
    await nextPost(other, () => bo.say(other, "!chess about"));
    const [paused, next] = discord.requestsTo(CREATE).slice(2);
    assert.ok(next.at - paused.at >= 1000);
  });

  test("a ban that names no wait is not hammered, and interactions are still answered", async (t) => {
    const { discord, daemon, channel, ada, bo } = await openClub(t, typing);
    discord.intercept(CREATE, () => ({ status: 429, body: "<html>error code: 1015</html>" }));
    ada.say(channel, "!chess about");
    await daemon.logged(/rate limited for 60\.0 s on every route/);
    bo.say(bo.direct, "about");
    await isListening(bo, channel);
    assert.equal(discord.requestsTo(CREATE).length, 1);
  });

  test("a message that was posted as the daemon was killed shows once", async (t) => {
    const club = await openClub(t, typing);
    const { discord, daemon, channel, ada, bo } = club;
    await startGame(club);
    discord.intercept(CREATE, (_, serve) => (serve(), daemon.kill().then(() => "reset")));
    ada.say(channel, "e4");
    await daemon.exited;
    daemon.start();
    await nextPost(channel, () => bo.say(channel, "e5"), /played \*\*e5/);
    assert.equal(saying(channel, /played \*\*e4/).length, 1);
  });

  test("where uploads are refused, the turn goes out with a text board", async (t) => {
    const club = await openClub(t, typing);
    const { discord, channel, ada, bo } = club;
    await startGame(club);
    discord.uploadsLimited = true;
    for (const turn of [await move(ada, channel, "e4"), await nextPost(channel, () => bo.say(channel, "e5"))]) {
      assert.match(turn.content, /```\n[^]*a +b +c|h +g +f/);
      assert.deepEqual([turn.files, turn.actions.at(-1).label], [[], "Resign"]);
    }
  });
});

describe("answers that cannot be given", { concurrency: 8 }, () => {
  test("once a token has expired, a turn goes to the channel and a refusal nowhere", async (t) => {
    const club = await openClub(t);
    const { daemon, channel, ada, cy } = club;
    const board = await startGame(club);
    const release = await stallHost(t, daemon);
    const presses = [cy.tap(board, "Resign"), ada.slash(channel, "move", { steps: "e4" })];
    await Promise.all(presses.map(deferred));
    for (const press of presses) press.expired = true;
    release();
    assert.equal((await posted(channel, /played \*\*e4/)).interaction, undefined);
    await daemon.logged(/private answer is dropped/);
    assert.deepEqual([saying(channel, /between/), cy.direct.posts], [[], []]);
  });

  test("a move whose interaction came too late to answer is played, and posted once", async (t) => {
    const club = await openClub(t);
    const { discord, channel, ada, bo } = club;
    await startGame(club);
    ada.slash(channel, "move", { steps: "e4" }).createdAt = -Infinity;
    await posted(channel, /played \*\*e4/);
    await move(bo, channel, "e5");
    assert.deepEqual([discord.late.length, saying(channel, /played \*\*e4/).length], [1, 1]);
  });

  for (const [fate, serves] of [["had been shown", true], ["was lost", false]]) {
    test(`after a crash, a turn whose answer ${fate} shows once`, async (t) => {
      const club = await openClub(t);
      const { discord, daemon, channel, ada, bo } = club;
      await startGame(club);
      discord.intercept(CALLBACK, (_, serve) => (serves && serve(), daemon.kill().then(() => "reset")));
      ada.slash(channel, "move", { steps: "e4" });
      await daemon.exited;
      daemon.start();
      await discord.until(() => discord.requestsTo(/^GET \/webhooks/)[0]?.status && discord.gateway.live[0]);
      await posted(channel, /played \*\*e4/);
      await move(bo, channel, "e5");
      assert.equal(saying(channel, /played \*\*e4/).length, 1);
    });
  }

  test("a callback that meets a 502 is tried again", async (t) => {
    const club = await openClub(t);
    await startGame(club);
    club.discord.intercept(CALLBACK, () => ({ status: 502, body: "Bad Gateway" }));
    await move(club.ada, club.channel, "e4");
  });
});

describe("a turn that fills a deferral is an edit, so a new message notifies the opponent", { concurrency: 5 }, () => {
  const FOLLOW_UP = /^POST \/webhooks\//;
  const faults = {
    "as a follow-up": () => {},
    "in the channel, if the token has just expired": ({ discord }) =>
      discord.intercept(FOLLOW_UP, () => ({ status: 401, body: { code: 50027, message: "Invalid Webhook Token" } })),
    "after a 502": ({ discord }) => discord.intercept(FOLLOW_UP, () => ({ status: 502, body: "Bad Gateway" })),
    "after a crash": ({ discord, daemon }) =>
      discord.intercept(FOLLOW_UP, () => daemon.kill().then(() => (daemon.start(), "reset"))),
  };
  for (const [name, arrange] of Object.entries(faults)) {
    test(name, async (t) => {
      const club = await openClub(t);
      const { discord, daemon, channel, ada, bo } = club;
      await startGame(club);
      const release = await stallHost(t, daemon);
      const turn = ada.slash(channel, "move", { steps: "e4" });
      await deferred(turn);
      arrange(club);
      release();
      const ping = await posted(channel, /🔔/);
      assert.deepEqual([ping.pinged, ping.edits, ping.isSilent], [[bo.id], 0, false]);
      await discord.until(() => discord.gateway.live[0], "a connection");
      await isListening(bo, channel);
      assert.deepEqual([saying(channel, /played \*\*e4/), saying(channel, /🔔/)], [[turn.original], [ping]]);
    });
  }

  test("but not after an answer that came in time", async (t) => {
    const club = await openClub(t);
    const { channel, ada, bo } = club;
    await startGame(club);
    const turn = await move(ada, channel, "e4");
    await isListening(bo, channel);
    if (turn.interaction.callback === 5) return t.skip("the machine was too busy to answer in time");
    assert.deepEqual([turn.pinged, saying(channel, /🔔/)], [[bo.id], []]);
  });
});

// It runs alone, since other tests would hold up the stand-in that times it.
test("with the host stuck, all is answered in time; then turns are public and refusals private", async (t) => {
  const club = await openClub(t);
  const { discord, daemon, channel, ada, cy } = club;
  const board = await startGame(club);
  const draft = await tapThrough(ada, board, "Pawn on e2");
  const release = await stallHost(t, daemon);
  discord.options.answerMs = 3000;
  const [stranger, turn] = [cy.tap(board, "Resign"), ada.tap(draft, "e4")];
  const [typed, form] = [ada.complete(channel, "move", "steps", { steps: "e" }), cy.slash(channel, "army save")];
  await Promise.all([deferred(stranger), deferred(turn), typed.answered(), form.answered()]);
  assert.deepEqual([turn.original.viewer, turn.original.isLoading, discord.late], [null, true, []]);
  release();
  assert.equal(await publicAnswer(turn, /played \*\*e4/), turn.original);
  assert.equal(turn.message.files.length, 1);
  await privateAnswer(stranger, /between ada and bo/);
  assert.ok(stranger.original.deleted);
});
