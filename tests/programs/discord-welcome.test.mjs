// The bot says what it is once, where it has just been added, and nowhere else.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { nextPost, openClub, prepareClub } from "../support/discord/club.mjs";
import { isListening, nextConnection, posted, publicAnswer, saying } from "../support/discord/playing.mjs";
import { PERMISSION } from "../support/discord/stand-in.mjs";
import { Guild } from "../support/discord/world.mjs";

const HELLO = /Hello! I am/;

function serverWith(discord, ...names) {
  const guild = new Guild(discord);
  return [guild, ...names.map((name) => guild.addChannel(name))];
}

/** A typed command's answer queues behind whatever was to be posted there. */
const settle = (user, channel) => nextPost(channel, () => user.say(channel, `${channel.discord.bot.mention} games`), /^(?!Hello)/);

describe("the welcome", { concurrency: 3 }, () => {
  test("goes to a new server's channel for notices, once, and one tap begins a game", async (t) => {
    const { discord, daemon, channel, ada } = await openClub(t);
    const [guild, first, general] = serverWith(discord, "first", "general");
    guild.systemChannel = general;
    guild.inviteBot();
    const hello = await posted(general, HELLO);
    assert.doesNotMatch(hello.content, /lack/);
    await publicAnswer(ada.tap(hello, "Play the computer"), /begins/);

    await nextConnection(discord, (live) => live.close(4009));
    await daemon.stop();
    await nextConnection(discord, () => daemon.start());
    for (const each of [channel, first, general]) await settle(ada, each);
    assert.deepEqual([channel, first, general].map((each) => saying(each, HELLO).length), [0, 0, 1]);
  });

  test("finds a channel that it may write in, and names what it lacks there", async (t) => {
    const { discord } = await openClub(t);
    const [guild, rules, chat] = serverWith(discord, "rules", "chat");
    guild.systemChannel = rules;
    rules.overwrite(discord.bot, { deny: PERMISSION.sendMessages });
    chat.overwrite(discord.bot, { deny: PERMISSION.attachFiles | PERMISSION.createThreads });
    guild.inviteBot();
    assert.match((await posted(chat, HELLO)).content, /2 permissions.*Create Public Threads and Attach Files/);
  });

  test("is logged as impossible where the bot may write nowhere", async (t) => {
    const { discord, daemon } = await openClub(t);
    const [guild, only] = serverWith(discord, "only");
    only.overwrite(discord.bot, { deny: PERMISSION.viewChannel });
    guild.inviteBot();
    await daemon.logged(/added to server \d+, where no channel gives/);
  });

  test("reaches a server that added the bot while it was down", async (t) => {
    const { discord, daemon, channel, ada } = await openClub(t);
    await isListening(ada, channel);
    await daemon.stop();
    const [guild, general] = serverWith(discord, "general");
    guild.inviteBot();
    daemon.start();
    await posted(general, HELLO);
  });

  test("comes first in a new direct chat, and never in an old one", async (t) => {
    const { discord, daemon, ada, bo } = await prepareClub(t);
    const old = bo.direct;
    daemon.start();
    await discord.connected();
    for (const user of [ada, ada, bo]) await settle(user, user.direct);
    assert.deepEqual(ada.direct.posts.map(({ content }) => HELLO.test(content)), [true, false, false]);
    assert.deepEqual(saying(old, HELLO), []);
  });
});
