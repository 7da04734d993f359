// Vote chess in all seven games, on the Discord stand-in and on a scripted homeserver. The transcripts have its rules.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { hostGame, verifyInChannel } from "../support/channel-check.mjs";
import { Console } from "../support/console.mjs";
import { nextPost, openClub, prepareClub } from "../support/discord/club.mjs";
import { answerTo, posted, privateAnswer, publicAnswer, saying, stopBeforeNextTimer, verifiedProof } from "../support/discord/playing.mjs";
import { Message, PERMISSION } from "../support/discord/world.mjs";
import { ADA, BO, CY } from "../support/homeserver-room.mjs";
import { assertQuiet, club, letTimePass } from "../support/matrix-club.mjs";
import { encryptedClub } from "../support/matrix-encrypted-club.mjs";
import { run, scratch } from "../support/program.mjs";
import { verifyRecord } from "../support/records.mjs";
import { Referee, readRecord, seeded } from "../support/referee.mjs";

const VARIANTS = ["standard", "dice", "dice-classic", "extreme", "sade", "chaos", "evolved"];

async function recordOf(host) {
  const [{ files }] = await host.say("zed: !chess proof #1");
  return readRecord(readFileSync(files[0], "utf8"));
}

function assertVerifies(record) {
  const { status, stdout, stderr } = verifyRecord(record);
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /Could not check[^]*The crowd's votes/);
}

describe("the halves of a channel", { concurrency: 2 }, () => {
  for (const [seed, variant] of VARIANTS.entries())
    test(`play the turn with most votes in ${variant}, with drafts kept apart and through a kill`, async (t) => {
      const [host, referee, below] = [new Console(), new Referee(), seeded(seed)];
      t.after(() => (referee.close(), host.kill()));
      await host.say(`zed: !chess play ${variant} halves`);
      await host.say("zed: !chess ready");
      let record = await recordOf(host);
      for (let turn = 0; turn < 8 && !record.isOver; turn++) {
        const [loser, winner] = [await referee.turn(record, below), await referee.turn(record, below)];
        const [ada, bo, cy] = ["ada", "bo", "cy"].map((name) => name + winner.player);
        for (let i = 0; i < Math.max(loser.steps.length, winner.steps.length); i++) {
          if (loser.steps[i]) await host.say(`${ada}: !chess vote ${loser.steps[i]}`);
          if (winner.steps[i]) await host.say(`${bo}: !chess move ${winner.steps[i]}`);
          if (turn === 2 && i === 0) await host.restart();
        }
        assert.match(await host.ask(`${cy}: !chess vote ${winner.steps.join(" ")}`), /votes for/);
        assert.match(await host.ask("@wait 1m"), /won, with [23] of 3 votes/);
        record = await recordOf(host);
        assert.equal(record.turns.length, turn + 1);
        assert.deepEqual(record.turns.at(-1).split(" ").slice(2), winner.steps);
      }
      assertVerifies(record.text);
      await host.stop();
    });
});

test("a restore discards the votes that were cast before its fresh commitment", async (t) => {
  const [first, referee, backup] = [new Console(), new Referee(), join(scratch(), "backup")];
  t.after(() => (referee.close(), first.kill()));
  await first.say("zed: !chess play dice halves");
  await first.say("zed: !chess ready");
  const { steps } = await referee.turn(await recordOf(first), seeded(1));
  assert.match(await first.ask(`ada: !chess vote ${steps}`), /proposes/);
  await first.stop();
  const data = scratch();
  for (const args of [["backup", backup, "--data", first.data], ["restore", backup, "--data", data]]) {
    const { status, stderr } = run(args);
    assert.equal(status, 0, stderr);
  }
  const host = new Console({ data });
  t.after(() => host.kill());
  assert.match(await host.ask("@wait 70s"), /restored from a backup[^]*chosen no turn yet/);
  assert.match(await host.ask(`bo: !chess vote ${steps}`), /bo proposes \(1\)/);
  assert.match(await host.ask("@wait 1m"), /won, with 1 of 1 vote/);
  assertVerifies((await recordOf(host)).text);
  await host.stop();
});

describe("on a network", { concurrency: 3 }, () => {
  const access = (discord, { id }) => ({ channel: id, server: discord.environment.CHANCELLOR_DISCORD_API, token: `Bot ${discord.token}` });
  const stepOf = (message) => message.actions.find(({ command }) => /:(move|pick) /.test(command));

  test("Discord: taps and typing share one tally, and the first proposal makes the roll", async (t) => {
    const { discord, daemon, guild, channel, ada, bo, cy } = await openClub(t, { messageContent: true });
    const [di, troll, judge] = ["di", "troll", "judge"].map((name) => discord.addUser(name));
    guild.grant(judge, PERMISSION.manageGuild);
    const terms = { game: "dice", vote: "halves", window: "5m" };
    const challenge = await publicAnswer(ada.slash(channel, "chess play", terms), /Vote chess/);
    await privateAnswer(bo.tap(challenge, "Cancel"), /Only whoever entered the channel/);
    const board = await nextPost(channel, () => bo.tap(challenge, "Ready"), /votes on this turn/);

    let [message, press] = [board];
    while (!/proposes/.test(message.content)) message = await answerTo((press = bo.tap(message, stepOf(message))));
    assert.notEqual(message.viewer, null, "a proposal costs the channel no message");
    const tally = await posted(channel, /has 1 vote/);
    assert.equal(tally.files.length, 1);
    const [, turn] = tally.content.match(/`(.+?)`: 1 vote/);
    await privateAnswer(cy.tap(tally, turn), /cy votes for/);
    await privateAnswer(troll.tap(tally, turn), /troll votes for/);
    await answerTo(judge.slash(channel, "moderate ban", { person: troll }), /bans/);
    await privateAnswer(troll.tap(tally, turn), /banned/);
    const before = channel.posts.length;
    di.say(channel, turn);
    await discord.until(() => /has 3 votes[^]*di/.test(tally.content), "the tally to be edited");
    assert.equal(channel.posts.length, before, "a typed vote costs no message");

    await stopBeforeNextTimer(daemon, 100);
    daemon.start();
    const next = await posted(channel, /won, with 3 of 3 votes/);
    await posted(channel, /next roll is drawn from this/);
    await privateAnswer(ada.tap(tally, turn), /earlier turn/);
    assert.equal(saying(channel, /for a turn in game/).length, 1);
    const record = await verifiedProof(ada, next);
    assert.match(record, new RegExp(`^seat a crowd:discord:${channel.id}$[^]*^turn discord:${press.id} `, "m"));
    const { status, output } = await verifyInChannel(record, access(discord, channel));
    assert.equal(status, 0, output);
    assert.match(output, /2 message ids: each is there/);
  });

  test("Discord: a press is shown at once if the vote will outlast its answer", async (t) => {
    const { channel, ada, bo } = await openClub(t);
    const challenge = await publicAnswer(ada.slash(channel, "chess play", { game: "dice", vote: "halves", window: "1h" }), /Vote chess/);
    let message = await nextPost(channel, () => bo.tap(challenge, "Ready"), /votes on this turn/);
    while (!/proposes/.test(message.content)) message = await answerTo(bo.tap(message, stepOf(message)));
    assert.equal(message.viewer, null);
  });

  for (const place of ["a game's own thread", "a private thread"])
    test(`Discord: the vote in ${place} stays there`, async (t) => {
      const { discord, daemon, guild, channel, ada, bo, cy } = await openClub(t, { messageContent: true });
      const isPrivate = place === "a private thread";
      const start = isPrivate ? channel.addPrivateThread("secret") : channel;
      guild.grant(cy, PERMISSION.manageChannels);
      if (!isPrivate) await answerTo(cy.slash(channel, "moderate channel", { key: "threads", value: "on" }));
      ada.say(start, "!chess play standard channel black now window 5m");
      const thread = isPrivate ? start : await discord.until(() => channel.threads[0], "the thread");
      await discord.until(() => [...channel.posts, ...thread.posts].some(({ content }) => /votes on this turn/.test(content)), "the board");
      if (isPrivate) await privateAnswer(cy.slash(channel, "vote", { for: "d4" }), /no game to vote in/);
      bo.say(thread, "e4");
      const tally = await posted(thread, /has 1 vote/);
      await privateAnswer(cy.tap(tally, "e4"), /cy votes for/);
      await stopBeforeNextTimer(daemon, 100);
      daemon.start();
      await posted(thread, /2 of 2 votes/);
      assert.deepEqual(saying(channel, /for a turn in game/), []);
    });

  test("Matrix: without captions, the tally's picture and its words are each edited", async (t) => {
    const { room } = await club(t, { room: { members: [BO, CY] } });
    await room.ask(ADA, "!chess channel captions off", /is now/);
    await room.ask(ADA, "!chess play standard channel black now window 5m", /votes on this turn/);
    room.say(BO, "e4");
    const [picture, words] = [await room.next(), await room.next(/1️⃣ e4/)];
    assert.equal(picture.content.msgtype, "m.image");
    room.say(CY, "d4");
    const edits = [await room.next(), await room.next(/2️⃣ d4/)];
    assert.deepEqual(edits.map(({ content }) => content["m.relates_to"]), [picture, words].map(({ event_id }) => ({ rel_type: "m.replace", event_id })));
  });

  test("Matrix: in an encrypted room the tally is edited, and nothing of it is in the clear", async (t) => {
    const { daemon, room, ada, bo } = await encryptedClub(t);
    const ask = async (device, body, pattern) => {
      device.say(room, body);
      const event = await room.next();
      assert.equal(event.type, "m.room.encrypted");
      assert.doesNotMatch(JSON.stringify({ ...event.content, ciphertext: "" }), /vote/);
      assert.match(JSON.stringify(device.read(event)), pattern);
      return event;
    };
    await ask(ada, "!chess play standard channel black now window 5m", /votes on this turn/);
    const tally = await ask(bo, "e4", /has 1 vote/);
    const edit = await ask(bo, "d4", /d4/);
    assert.equal(edit.content["m.relates_to"].event_id, tally.event_id);
    await letTimePass(daemon, 0.1);
    assert.match((await ada.next(room)).body, /won, with 1 of 1 vote/);
  });

  for (const [cheat, status, verdict] of [
    ["uses the opponent's message", 4, /who was not to act/],
    ["makes up an id", 3, /is not there.*tapped too long before.*The voter who first proposed that turn can confirm it/],
    ["ignores a typed move", 3, /Could not be confirmed[^]*typed that turn earlier/],
  ])
    test(`verify --channel names a crowd's host that ${cheat}`, async (t) => {
      const { discord, channel, ada, bo } = await prepareClub(t, { messageContent: true });
      const authors = { host: discord.addUser("host"), a: ada, b: bo };
      const say = (who, content) => {
        const message = new Message(channel, authors[who], { content });
        channel.add(message);
        return `discord:${message.id}`;
      };
      const people = { a: `discord:${ada.id}`, b: `crowd:discord:${channel.id}` };
      const found = await verifyInChannel(await hostGame(say, people, `discord:${discord.nextId()}`, cheat), access(discord, channel));
      assert.match(found.output, verdict);
      assert.equal(found.status, status, found.output);
    });

  test("Matrix: a reaction to the edited tally is a vote, and a late one is passed over in silence", async (t) => {
    const { daemon, room } = await club(t, { room: { members: [BO, CY] } });
    await room.ask(ADA, "!chess play standard channel black now window 5m", /votes on this turn/);
    const tally = await room.ask(BO, "e4", /1️⃣ e4/);
    const edit = await room.ask(CY, "d4", /2️⃣ d4/);
    assert.equal(edit.content["m.relates_to"].event_id, tally.event_id);
    await room.offered(tally, 2);
    room.react(ADA, tally, "1️⃣");
    room.react(BO, tally, "2️⃣");
    await room.next(/d4`?: 2 votes/);
    await letTimePass(daemon, 0.1);
    await room.next(/d4`? won, with 2 of 2 votes/);
    room.react(CY, tally, "1️⃣");
    await assertQuiet(room);
    assert.equal(room.reactions.filter(({ content }) => content["m.relates_to"].event_id === tally.event_id).length, 2);
  });
});
