// `chancellor verify --channel` on the Discord stand-in.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { CHEATS, CONTRADICTED, UNCONFIRMED, hostGame, verifyInChannel } from "../support/channel-check.mjs";
import { DiceGame } from "../support/dice-game.mjs";
import { nextPost, openClub, prepareClub, startGame } from "../support/discord/club.mjs";
import { answerTo, move, verifiedProof } from "../support/discord/playing.mjs";
import { Message } from "../support/discord/world.mjs";
import { run } from "../support/program.mjs";

const access = ({ discord, channel }) => ({
  channel: channel.id,
  server: discord.environment.CHANCELLOR_DISCORD_API,
  token: `Bot ${discord.token}`,
});

async function forgedGame(t, cheat, options = { messageContent: true }, madeUpId = undefined) {
  const club = await prepareClub(t, options);
  const { discord, channel, ada, bo } = club;
  const authors = { host: discord.addUser("host"), a: ada, b: bo };
  const say = (who, content, replyTo) => {
    const answered = channel.messages.find(({ id }) => `discord:${id}` === replyTo);
    const message = new Message(channel, authors[who], { content, replyTo: answered });
    channel.add(message);
    return `discord:${message.id}`;
  };
  const record = await hostGame(say, { a: `discord:${ada.id}`, b: `discord:${bo.id}` }, madeUpId ?? `discord:${discord.nextId()}`, cheat);
  return { ...club, record };
}

describe("verify --channel", { concurrency: 4 }, () => {
  test("passes an honest game that was typed, slashed and tapped, among much talk", async (t) => {
    const club = await openClub(t, { messageContent: true });
    const { guild, channel, ada, bo, cy } = club;
    let board = await startGame(club, { game: "dice" });
    const game = new DiceGame();
    const tap = async (player, message) => {
      for (let taps = 0; message === board || message.viewer; taps++) {
        assert.ok(taps < 5, message.content);
        message = await answerTo(player.tap(message, message.actions.find(({ command }) => /:(move|pick) /.test(command))));
      }
      return message;
    };
    for (const way of ["typed", "slashed", "typed", "slashed", "tapped"]) {
      await game.hear(board.content);
      for (let i = 0; i < 45; i++) cy.say(channel, "what a game");
      const [player, step] = [game.state.player === 1 ? ada : bo, game.state.steps[0]];
      game.events.push(step);
      if (way === "typed") board = await nextPost(channel, () => player.say(channel, step), /played/);
      else board = await (way === "slashed" ? move(player, channel, step) : tap(player, board));
    }
    const record = await verifiedProof(ada, board);
    const link = `https://discord.com/channels/${guild.id}/${channel.id}/${board.id}`;
    const { status, output } = await verifyInChannel(record, { ...access(club), channel: link });
    assert.equal(status, 0, output);
    assert.match(output, /commitment \w+… was posted by .*\n.*6 message ids: each is there.*in order\.\n.*No legal turn/);
    assert.match(output, /Could not see in the channel:\n.*press, slash command or reaction that the host discarded/);
  });

  test("does not accuse an honest host of a turn that was sent in private, or deleted", async (t) => {
    const club = await openClub(t, { messageContent: true });
    const { channel, ada, bo } = club;
    let board = await startGame(club, { game: "dice" });
    const game = new DiceGame();
    const turns = [];
    for (const isPrivate of [false, true, false]) {
      await game.hear(board.content);
      const [player, step] = [game.state.player === 1 ? ada : bo, game.state.steps[0]];
      game.events.push(step);
      const [place, text] = isPrivate ? [player.direct, `!chess move #1 ${step}`] : [channel, step];
      board = await nextPost(channel, () => turns.push(player.say(place, text)), /played/);
    }
    const record = await verifiedProof(ada, board);
    const [deleted, direct] = turns;
    const withChat = { ...access(club), channel: `${channel.id},https://discord.com/channels/@me/${direct.channel.id}` };

    const alone = await verifyInChannel(record, access(club));
    assert.equal(alone.status, UNCONFIRMED, alone.output);
    assert.match(alone.output, RegExp(`${direct.id}, dated .* UTC, is not there.* discord:${direct.author.id} can confirm it with Copy Message ID`));
    assert.match(alone.output, /3 message ids: each is there[^]*Nothing in the channel contradicts the record, but it is NOT confirmed/);

    const both = await verifyInChannel(record, withChat);
    assert.equal(both.status, 0, both.output);
    assert.match(both.output, /4 message ids[^]*The channel confirms the record/);

    deleted.delete();
    const after = await verifyInChannel(record, withChat);
    assert.equal(after.status, UNCONFIRMED, after.output);
    assert.match(after.output, RegExp(`${deleted.id}.* is gone, but .* answered it in .* discord:${deleted.author.id} can confirm it`));
  });

  const assertVerdict = ({ status, output }, expected, words) => {
    assert.equal(status, expected, output);
    assert.match(output, expected === CONTRADICTED ? /The record is good[^]*is CONTRADICTED by the channel/ : /NOT confirmed/);
    assert.match(output, words);
    assert.doesNotMatch(output, /channel confirms/);
  };

  for (const [cheat, [status, words]] of Object.entries(CHEATS)) {
    test(`does not confirm a host that ${cheat}`, async (t) => {
      const club = await forgedGame(t, cheat);
      assertVerdict(await verifyInChannel(club.record, access(club)), status, words);
    });
  }

  for (const [id, status, words] of [
    ["discord:1234567890123456789", CONTRADICTED, /is older than the game/],
    ["web:0123456789abcdef0123456789abcdef", UNCONFIRMED, /is from the web page\. discord:\d+ can confirm it/],
    ["matrix:$elsewhere", UNCONFIRMED, /is not from this network/],
  ]) {
    test(`does not confirm a host that makes up ${id}`, async (t) => {
      const club = await forgedGame(t, "makes up an id", undefined, id);
      assertVerdict(await verifyInChannel(club.record, access(club)), status, words);
    });
  }

  test("does not accuse a host that may be unable to read typed turns", async (t) => {
    const club = await forgedGame(t, "ignores a typed move");
    for (const message of club.channel.messages) if (message.replyTo) message.replyTo.content = `<@${message.author.id}> move`;
    assertVerdict(await verifyInChannel(club.record, access(club)), UNCONFIRMED, /may be unable to read turns typed there/);
  });

  test("says what a bot without the Message Content intent cannot read", async (t) => {
    const club = await forgedGame(t, undefined, {});
    const words = /Could not be confirmed:\n.*The commitment \w{64}[^]*4 message ids[^]*Whether a typed turn was ignored/;
    assertVerdict(await verifyInChannel(club.record, access(club)), UNCONFIRMED, words);
  });

  test("waits out a rate limit, and names a refusal without repeating the token", async (t) => {
    const club = await forgedGame(t, undefined, { messageContent: true, rateLimits: { perRoute: 5, routeMs: 1000, perSecond: 50 } });
    const results = await Promise.all(Array.from({ length: 7 }, () => verifyInChannel(club.record, access(club))));
    assert.deepEqual(results.filter(({ status }) => status !== 0), []);
    for (const [change, cause] of [
      [{ token: "not-the-token" }, /refuses the token/],
      [{ channel: "99" }, /no such channel/],
      [{ channel: "#chess" }, /links or ids/],
      [{ channel: "!room:localhost", server: undefined }, /your own homeserver/],
      [{ token: "" }, /file is empty/],
    ]) {
      const { status, output } = await verifyInChannel(club.record, { ...access(club), ...change });
      assert.equal(status, 1);
      assert.match(output, cause);
      assert.ok(!output.includes(club.discord.token) && !output.includes("not-the-token"));
    }
  });

  test("does not call itself a Discord bot to a homeserver", async (t) => {
    const club = await forgedGame(t);
    const agents = [];
    const homeserver = createServer((request, response) => {
      agents.push(request.headers["user-agent"]);
      response.writeHead(401).end();
    }).listen(0, "127.0.0.1");
    t.after(() => homeserver.close());
    await once(homeserver, "listening");
    await verifyInChannel(club.record, { channel: "!room:localhost", server: `http://127.0.0.1:${homeserver.address().port}`, token: "any" });
    assert.match(agents.join(), /^Chancellor\/\S+$/);
  });

  test("takes no token on the command line", () => {
    assert.equal(run(["verify", "-", "--channel", "1", "--token", "secret"]).stderr.includes("secret"), false);
    assert.match(run(["verify", "-", "--channel", "1"]).stderr, /--token-file/);
  });
});
