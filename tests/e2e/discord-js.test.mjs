// The stand-in is only worth something if a real client takes it for Discord.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startPeerBot } from "../support/discord/peer.mjs";
import { PERMISSION, startDiscord } from "../support/discord/stand-in.mjs";

test("a discord.js bot works against the stand-in, over TLS", async (t) => {
  const discord = await startDiscord({
    tls: true,
    messageContent: true,
    heartbeatMs: 2000,
    answerMs: 30_000,
    rateLimits: { perRoute: 2, routeMs: 300, perSecond: 50 },
  });
  const guild = discord.addGuild();
  const channel = guild.addChannel();
  const [ada, bo] = [discord.addUser("ada"), discord.addUser("bo")];
  const bot = startPeerBot(discord);
  t.after(() => bot.stop().then(() => discord.close()));
  await discord.connected();
  const posted = (where, content) => discord.until(() => where.posts.find((post) => post.content === content), content);

  await t.test("commands, uploads, buttons and menus", async () => {
    const { message } = await ada.slash(channel, "peer board", { opponent: bo }).answered();
    assert.equal(message.content, "Against bo");
    assert.deepEqual(
      message.files.map((file) => [file.filename, file.description, `${file.bytes}`]),
      [["board.png", "A board", "pixels"]],
    );
    const accepted = await bo.tap(message, "Accept").answered();
    assert.deepEqual(
      [accepted.callback, accepted.message.content, accepted.message.files.length],
      [5, "Accepted by bo", 1],
    );
    await ada.tap(message, "e4").answered();
    assert.equal(message.content, "Played e2e4");
  });

  await t.test("autocomplete, a modal, and a private follow-up", async () => {
    const { choices } = await ada.complete(channel, "peer board", "step", { step: "e" }).answered();
    assert.equal(choices[0].name, "e4");
    const saved = await ada.submit(await ada.slash(channel, "peer form").answered(), "my army").answered();
    assert.equal(saved.message.content, "Saved my army");
    const slow = await ada.slash(channel, "peer slow").answered();
    assert.deepEqual([slow.original.deleted, slow.message.viewer], [true, ada]);
  });

  await t.test("threads, direct messages and permissions", async () => {
    ada.say(channel, "thread");
    await posted(await discord.until(() => channel.threads[0]), "In the thread");
    ada.say(channel, "whisper");
    await posted(ada.direct, "In private");
    bo.say(bo.direct, "hello");
    await posted(bo.direct, "Heard hello");
    guild.grant(ada, PERMISSION.manageMessages);
    ada.say(channel, "moderator?");
    await posted(channel, "true");
    bo.say(channel, "moderator?");
    await posted(channel, "false");
  });

  await t.test("it understands the rate limits", async () => {
    for (let i = 0; i < 6; i++) ada.say(channel, `line ${i}`);
    await posted(channel, "Heard line 5");
  });

  await t.test("heartbeats, and a resume that replays what was missed", async () => {
    const [first] = discord.gateway.live;
    await discord.until(() => first.beats > 0);
    first.close(4000);
    ada.say(channel, "while away");
    await posted(channel, "Heard while away");
    assert.deepEqual([discord.gateway.identifies.length, discord.gateway.live[0].path], [1, "/resume"]);
  });
});
