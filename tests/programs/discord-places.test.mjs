// Where games are played on Discord and by whom: threads, direct chats, permissions, names, clocks and other networks.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { nextPost, openClub, prepareClub, startGame } from "../support/discord/club.mjs";
import { answerTo, isListening, move, nextConnection, posted, privateAnswer, saying, stopBeforeNextTimer, tapThrough, verifiedProof } from "../support/discord/playing.mjs";
import { PERMISSION } from "../support/discord/stand-in.mjs";
import { BO } from "../support/homeserver-room.mjs";
import { Homeserver } from "../support/homeserver.mjs";

const typing = { messageContent: true };

async function withThreads(t, options) {
  const club = await openClub(t, options);
  club.guild.grant(club.cy, PERMISSION.manageChannels);
  await answerTo(club.cy.slash(club.channel, "moderate channel", { key: "threads", value: "on" }), /threads/i);
  return club;
}

describe("threads and direct chats", { concurrency: 4 }, () => {
  test("each game gets a thread, and an archived one is reopened", async (t) => {
    const club = await withThreads(t, typing);
    const { discord, channel, ada, bo } = club;
    const first = await startGame(club, { clock: "3d" });
    const thread = await discord.until(() => channel.threads[0]);
    assert.equal(thread.name, "Game 1: ada v bo");

    const draft = await tapThrough(ada, first, "Pawn on e2");
    const pointer = await privateAnswer(ada.tap(draft, "e4"), /https:/);
    const second = await posted(thread, /played \*\*e4/);
    assert.ok(pointer.content.endsWith(`/${thread.id}/${second.id}`));
    assert.deepEqual([pointer, draft.actions, draft.files], [draft, [], []]);
    assert.equal((await tapThrough(bo, second, "Pawn on e7", "e5")).channel, thread);
    await nextPost(thread, () => ada.say(thread, "Nf3"), /played/);

    thread.setArchived(true);
    await nextPost(thread, () => bo.slash(channel, "move", { steps: "Nc6" }), /played/);
    assert.equal(thread.archived, false);
    await startGame(club);
    await discord.until(() => channel.threads.length === 2);
  });

  for (const from of ["thread", "channel"]) {
    test(`a move from the ${from}, made while the thread is being opened, goes into that thread`, async (t) => {
      const club = await withThreads(t);
      const { discord, channel, ada, bo } = club;
      const opened = new Promise((resolve) =>
        discord.intercept(/POST .*\/threads$/, (request, serve) => {
          const answer = serve();
          return new Promise((reply) => resolve(() => reply(answer)));
        }),
      );
      await startGame(club);
      const release = await opened;
      const [thread] = channel.threads;
      const moved = ada.slash(from === "thread" ? thread : channel, "move", { steps: "e4" });
      await answerTo(bo.slash(channel, "chess history"), /e4/);
      release();
      await moved.answered();
      assert.deepEqual([saying(thread, /played/).length, saying(channel, /played/).length, channel.threads.length], [1, 0, 1]);
    });
  }

  for (const [fate, befall] of [
    ["locked", (thread) => thread.setArchived(true, true)],
    ["deleted", (thread) => thread.delete()],
  ]) {
    test(`a game whose thread is ${fate} goes on in the channel`, async (t) => {
      const club = await withThreads(t);
      const { discord, channel, ada, bo } = club;
      await startGame(club);
      befall(await discord.until(() => channel.threads[0]));
      await move(ada, channel, "e4");
      await move(bo, channel, "e5");
      assert.equal(saying(channel, /played/).length, 2);
    });
  }

  test("a direct chat lists games with links, takes moves, and has room for the computer", async (t) => {
    const club = await openClub(t);
    const { guild, channel, ada } = club;
    const board = await startGame(club, { clock: "3d" });
    await isListening(ada, channel);
    const list = await answerTo(ada.slash(ada.direct, "chess games"));
    assert.ok(list.content.includes(`https://discord.com/channels/${guild.id}/${channel.id}/${board.id}`), list.content);
    await move(ada, ada.direct, "e4");
    await posted(channel, /played \*\*e4/);
    const setUp = await answerTo(ada.slash(ada.direct, "chess play", { game: "standard", computer: 1, colour: "white" }));
    await tapThrough(ada, await answerTo(ada.tap(setUp, "Ready")), "Pawn on d2", "d4");
    await posted(ada.direct, /omputer.* played/);
  });
});

describe("permissions", { concurrency: 4 }, () => {
  test("moderators are those whom Discord lets manage the channel, by slash command or typed", async (t) => {
    const { guild, channel, ada, bo, cy } = await openClub(t, typing);
    const role = guild.grant(ada, PERMISSION.manageMessages);
    channel.overwrite(bo, { allow: PERMISSION.manageChannels });
    const moderates = async (user, where = channel) => {
      const slashed = await answerTo(user.slash(where, "moderate channel", { key: "game", value: "chaos" }));
      const typed = await nextPost(where, () => user.say(where, "!chess channel game sade"));
      return [slashed, typed].map(({ content }) => !/moderators/.test(content));
    };
    for (const user of [ada, bo]) assert.deepEqual(await moderates(user), [true, true]);
    guild.deleteRole(role);
    for (const [user, where] of [[cy], [ada], [bo, guild.addChannel()]])
      assert.deepEqual(await moderates(user, where), [false, false]);
  });

  for (const [name, deny] of [
    ["Attach Files", PERMISSION.attachFiles],
    ["Send Messages", PERMISSION.sendMessages],
    ["View Channel", PERMISSION.viewChannel],
    ["Create Public Threads", PERMISSION.createThreads],
    ["Send Messages in Threads", PERMISSION.sendInThreads],
  ]) {
    test(`without ${name}, the bot says so and the game goes on`, async (t) => {
      const club = await (/Threads/.test(name) ? withThreads : openClub)(t);
      const { discord, channel, ada } = club;
      channel.overwrite(discord.bot, { deny });
      const board = await startGame(club);
      assert.match(board.content, new RegExp(`I need the ${name} permission here`));
      assert.equal(/```/.test(board.content), name === "Attach Files");
      await move(ada, channel, "e4");
    });
  }

  test("where the bot cannot say what it lacks, the log does", async (t) => {
    const { discord, daemon, channel, ada } = await openClub(t, typing);
    channel.overwrite(discord.bot, { deny: PERMISSION.sendMessages });
    ada.say(channel, "!chess about");
    await daemon.logged(/cannot write to channel \d+: the bot lacks the Send Messages permission/);
    channel.overwrite(discord.bot, { deny: PERMISSION.readHistory });
    await nextPost(channel, () => ada.say(channel, "!chess rules"));
    assert.equal(discord.requests.filter(({ status }) => status === 403).length, 1);
    await daemon.stop();
    ada.say(channel, "!chess about");
    await daemon.start().logged(/cannot be read: the bot lacks the Read Message History permission/);
  });

  for (const [fate, befall] of [
    ["its channel is deleted", ({ channel }) => channel.delete()],
    ["the bot is removed", ({ guild }) => guild.removeBot()],
  ]) {
    for (const terms of [{}, { clock: "3d" }]) {
      test(`${terms.clock ? "a timed" : "an untimed"} game goes on in direct chats after ${fate}`, async (t) => {
        const club = await openClub(t);
        const { ada, bo } = club;
        await startGame(club, terms);
        befall(club);
        await move(ada, ada.direct, "e4");
        await tapThrough(bo, await posted(bo.direct, /played \*\*e4/), "Pawn on e7", "e5");
        await posted(ada.direct, /played \*\*e5/);
        await answerTo(ada.slash(ada.direct, "chess resign"));
        await verifiedProof(bo, await posted(bo.direct, /resigns/));
      });
    }
  }

  test("names stay text, and notify nobody", async (t) => {
    const club = await withThreads(t);
    const { discord, channel, ada, bo, cy } = club;
    ada.nick = "@everyone **_||[a](https://b.c)";
    bo.globalName = `# <@${cy.id}> \`\`\``;
    const board = await startGame(club);
    assert.ok(board.content.includes("@\u200beveryone \\*\\*\\_\\|\\|\\[a\\](https\\://b.c) has White"), board.content);
    assert.ok(board.content.includes(`# \\<@${cy.id}> \\\`\\\`\\\` has Black`), board.content);
    const thread = await discord.until(() => channel.threads[0]);
    await move(ada, thread, "e4");
    assert.match((await move(bo, thread, "e5")).content, /^\\# /);
    await privateAnswer(ada.slash(thread, "move", { steps: `\`@here <@${cy.id}>` }));
    for (const { pinged } of [...channel.messages, ...thread.messages])
      assert.ok(pinged.every((id) => id === ada.id || id === bo.id));
  });
});

describe("correspondence", { concurrency: 6 }, () => {
  test("a deadline is a time stamp, which each reader sees in their own zone", async (t) => {
    const asked = Date.now();
    const board = await startGame(await openClub(t), { clock: "3d" });
    const due = 1000 * board.content.match(/3d left, until <t:(\d+):f> \(<t:\1:R>\)/)[1] - 3 * 86_400_000;
    assert.ok(due > asked - 1000 && due <= Date.now());
  });

  for (const refusesDirect of [false, true]) {
    test(`a reminder ${refusesDirect ? "that is refused as a direct message goes to the channel" : "comes as a direct message"}`, async (t) => {
      const club = await openClub(t);
      const { discord, daemon, channel, ada } = club;
      ada.refusesDirect = refusesDirect;
      await ada.slash(channel, "player set", { key: "reminders", value: "dm" }).answered();
      await startGame(club, { clock: "1d" });
      await isListening(ada, channel);
      await stopBeforeNextTimer(daemon, 0);
      daemon.start();
      const reminder = await posted(refusesDirect ? channel : ada.direct, /a reminder/);
      assert.deepEqual(reminder.pinged, [ada.id]);
      await discord.connected();
      await answerTo(ada.tap(reminder, "Show the board"), /to move/);
      assert.equal([channel, ada.direct].flatMap((each) => saying(each, /a reminder/)).length, 1);
    });
  }

  test("the time of a Gateway outage is given back", async (t) => {
    const club = await openClub(t);
    const { discord, channel, ada } = club;
    const began = performance.now();
    await startGame(club, { clock: "10+0" });
    discord.gateway.refusals.set("/resume", 503);
    const cutAt = performance.now();
    const outage = (await nextConnection(discord, (live) => live.close(4000))).openedAt - cutAt;
    const [, minutes, seconds] = (await move(ada, channel, "e4")).content.match(/ada (\d+):(\d+)/);
    const used = 1000 * (600 - 60 * minutes - seconds);
    assert.ok(outage > 3000 && used <= performance.now() - began - outage, `${used} ms used, ${outage} ms of outage`);
  });

  test("nobody is flagged during an outage, nor before the missed moves are read; but then time does run out", async (t) => {
    const club = await openClub(t, typing);
    const { discord, daemon, channel, ada, bo } = club;
    await startGame(club, { clock: "1+0" });
    await move(ada, channel, "e4");
    await move(bo, channel, "e5");
    await isListening(ada, channel);
    await stopBeforeNextTimer(daemon, 300);
    ada.say(channel, "Nf3");
    discord.intercept(/^GET \/channels\/\d+\/messages/, (_, serve) => sleep(1500).then(serve));
    daemon.start();
    await posted(channel, /played \*\*Nf3/);
    await move(bo, channel, "Nc6");
    assert.match((await posted(channel, /wins/)).content, new RegExp(`^(?=.*${bo.mention} wins).*time`, "i"));
  });

  test("a Discord player meets a Matrix player by invitation, and both sides see the game", async (t) => {
    const server = await Homeserver.start();
    const { discord, daemon, channel, ada } = await prepareClub(t, { settings: server.settings });
    t.after(() => server.stop());
    daemon.start();
    const [room] = await Promise.all([server.roomWithBot(), discord.connected()]);
    const invitation = await answerTo(ada.slash(channel, "chess play", { game: "standard", colour: "white", invite: true }));
    const [code] = invitation.content.match(/\w{4}(-\w{4}){3}/);
    let board = await nextPost(channel, () => room.ask(BO, `!chess accept ${code}`, /begins/), /begins/);
    for (const [piece, step, answer] of [["Pawn on f2", "f3", "e5"], ["Pawn on g2", "g4", "Qh4"]]) {
      assert.deepEqual(board.pinged, [ada.id]);
      await tapThrough(ada, board, piece, step);
      assert.deepEqual((await room.next(new RegExp(`played ${step}`))).content["m.mentions"].user_ids, [BO]);
      board = await nextPost(channel, () => room.say(BO, answer), new RegExp(`bo played \\*\\*${answer}`));
    }
    await room.next(/checkmate/i);
    assert.match(await verifiedProof(ada, board), new RegExp(`discord:${ada.id}[^]*matrix:`));
  });
});
