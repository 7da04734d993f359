// Sharing out a short budget of messages. The limits are the real ones, sped up; `make bench ONLY=budget` has the times.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, test } from "node:test";
import { admin } from "../support/admin.mjs";
import { TypedGame, beginGames, discordPlace, limitMessages, matrixPlace, matrixPost, replies } from "../support/crowded.mjs";
import { openClub } from "../support/discord/club.mjs";
import { answerTo, privateAnswer } from "../support/discord/playing.mjs";
import { PERMISSION } from "../support/discord/world.mjs";
import { Device } from "../support/homeserver-device.mjs";
import { Reply } from "../support/homeserver.mjs";
import { club, runBeside } from "../support/matrix-club.mjs";
import { Postgres } from "../support/postgres.mjs";
import { run, scratch, until } from "../support/program.mjs";

const range = (count) => [...Array(count).keys()];
const sql = ({ data }, query) =>
  execFileSync("sqlite3", ["-cmd", ".timeout 10000", join(data, "chancellor.db"), query], { encoding: "utf8" }).trim();
const allSent = (daemon) => until("an empty outbox", () => sql(daemon, "SELECT count(*) FROM outbox") === "0");

async function onDiscord(t, rateLimits = { perRoute: 5, routeMs: 1000, perSecond: 1000 }, more = {}) {
  const settings = { "discord.requests_per_second": 900, ...more };
  const opened = await openClub(t, { messageContent: true, rateLimits, settings, identifiesLeft: 1e6, patienceMs: 20_000 });
  const sends = { around: (request, proceed) => proceed() };
  opened.discord.intercept(/^POST \/channels\/\d+\/messages$/, (...args) => sends.around(...args), Infinity);
  return { ...opened, sends, place: discordPlace(opened.discord, opened.channel) };
}

async function onMatrix(t, limit = { burst: 2, intervalMs: 300 }) {
  const opened = await club(t);
  const sends = { around: (request, proceed) => proceed() };
  limitMessages(opened.server, limit, (...args) => sends.around(...args));
  return { ...opened, sends, place: matrixPlace(opened.server, opened.room) };
}

/** Leaves every post unanswered, until the function that it returns is called. */
function holdSends(sends) {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  sends.around = (request, proceed) => opened.then(proceed);
  return open;
}

const hasMergedTurns = (place) => place.posts.some(({ text }) => text.match(/played/g)?.length > 1);

const playTurns = (games, count) =>
  Promise.all(games.map(async (game) => {
    for (let i = 0; i < count; i++) await game.play();
  }));

for (const [network, open] of Object.entries({ Discord: onDiscord, Matrix: onMatrix })) {
  describe(`on ${network}`, { concurrency: 2 }, () => {
    test("a turn goes ahead of a bystander's commands, whose repeats go once", async (t) => {
      const { place, daemon } = await open(t);
      const game = await TypedGame.begin(place, 0);
      const [bystander, other] = [place.person("by"), place.person("other")];
      const before = place.posts.length;
      for (const i of range(110)) place.say(bystander, i % 2 ? "!chess help" : `!chess board #${1000 + i}`);
      place.say(other, "!chess about");
      const { post } = await game.play();
      await allSent(daemon);
      const later = place.posts.slice(before);
      assert.ok(later.findIndex(({ raw }) => raw === post.raw) <= 6, "the turn waited");
      assert.ok(later.length <= 20, `${later.length} messages`);
      assert.equal(replies(place, /still sending you earlier answers/).length, 1);
      assert.ok(later.some(({ text }) => /Chancellor \S*\d/.test(text)), "the other person was not answered");
      game.assertWhole();
    });

    test("offers made and withdrawn do not hold up the opponent's board", async (t) => {
      const { place, daemon } = await open(t);
      const game = await TypedGame.begin(place, 0);
      await playTurns([game], 2);
      const before = place.posts.length;
      for (const i of range(60)) place.say(game.players[0], i % 2 ? "!chess cancel" : "!chess draw");
      const { post } = await game.play();
      assert.ok(place.posts.slice(before).findIndex(({ raw }) => raw === post.raw) <= 6, "the turn waited");
      await allSent(daemon);
      game.assertWhole();
    });

    test("merged messages lose and double nothing across kills", async (t) => {
      const { place, daemon, sends } = await open(t);
      const games = await beginGames(place, 8);
      const killed = new Set();
      // Each merged message meets one kill: by turns before the network has taken it, and before its receipt.
      sends.around = async (request, proceed) => {
        const parts = sql(daemon, "SELECT group_concat(number) FROM outbox WHERE merged_into > 0");
        if (!parts.includes(",") || killed.has(parts) || killed.size === 6) return proceed();
        killed.add(parts);
        const answer = killed.size % 2 ? new Reply(503, {}) : await proceed();
        await daemon.kill();
        daemon.start();
        return answer;
      };
      await playTurns(games, 8);
      await allSent(daemon);
      for (const game of games) game.assertWhole();
      assert.equal(killed.size, 6);
    });

    test("merged turns are confirmed, so a restore plays them again", async (t) => {
      const { place, daemon } = await open(t);
      const games = await beginGames(place, 8);
      await allSent(daemon);
      const backup = join(scratch(), "saved");
      const operator = (...args) => assert.equal(run(args, { env: daemon.variables }).status, 0);
      operator("backup", backup);
      await playTurns(games, 3);
      assert.ok(hasMergedTurns(place), "nothing was merged");
      await daemon.kill();
      renameSync(daemon.data, join(scratch(), "old"));
      operator("restore", backup);
      daemon.start();
      await place.until(() => replies(place, /restored from a backup/).length === games.length, "the posts about the restore");
      assert.equal(sql(daemon, "SELECT count(*) FROM record_part WHERE lines LIKE '%g1f3%'"), `${games.length}`);
    });

    test("a reply to a merged message means the sender's game in it", async (t) => {
      const opened = await open(t);
      const games = await beginGames(opened.place, 8, "standard 3d");
      const moveAll = (move, side) => games.forEach((game) => opened.place.say(game.players[side], `!chess move ${move}`));
      moveAll("e4", 0);
      await opened.place.until(() => games.every((game) => game.saying(/played/).length), "the turns");
      const game = games.find((each) => each.saying(/played/)[0].post.text.match(/played/g).length > 1);
      const { raw } = game.saying(/played/)[0].post;
      await allSent(opened.daemon);
      if (opened.channel) game.players[1].say(opened.channel, "e5", { replyTo: raw });
      else opened.room.say(game.players[1].id, "e5", { "m.relates_to": { "m.in_reply_to": { event_id: raw.event_id } } });
      await opened.place.until(() => game.saying(/played/)[1], "the answer");
    });

    test("a commitment that is still waiting cannot be accepted", async (t) => {
      const { place, daemon } = await open(t, ...(network === "Matrix" ? [{ burst: 1, intervalMs: 1000 }] : []));
      const pairs = range(60).map((i) => [place.person(`w${i}x`), place.person(`b${i}x`)]);
      for (const [white, black] of pairs) place.say(white, `!chess play dice 3d ${black.mention}`);
      await until("the challenges", () => sql(daemon, "SELECT count(*) FROM game") === "60");
      await sleep(5);
      place.say(pairs.at(-1)[1], "!chess accept");
      await place.until(() => replies(place, /sent before/)[0], "the refusal");
      assert.equal(sql(daemon, "SELECT count(*) FROM game WHERE stage = 2"), "0");
    });
  });
}

describe("Discord's own", { concurrency: 2 }, () => {
  test("a merged message and its controls are in the channel's language", async (t) => {
    const { place, guild, ada } = await onDiscord(t);
    const games = await beginGames(place, 12);
    guild.grant(ada, PERMISSION.manageGuild);
    place.say(ada, "!chess channel language de");
    await place.until(() => replies(place, /der König/)[0], "the change of language");
    for (const { players } of games) place.say(players[0], "e4");
    const isMerged = ({ text, raw }) => raw.files.length > 1 && text.includes("e4");
    const { text, raw } = await place.until(() => place.posts.find(isMerged), "merged turns");
    assert.doesNotMatch(text, /played|Game|move/);
    assert.equal(raw.actions.filter(({ label }) => /^#\d+ · Jetzt ziehen$/.test(label)).length, raw.files.length);
  });

  test("each game of a merged message has its board and a row of controls that work", async (t) => {
    const { place } = await onDiscord(t);
    const games = await beginGames(place, 12);
    const told = await Promise.all(games.map((game) => game.play()));
    const { raw } = told.find(({ post }) => post.raw.files.length > 1).post;
    const inIt = games.filter((_, i) => told[i].post.raw === raw);
    assert.deepEqual([raw.files.length, raw.components.length], [inIt.length, inIt.length]);
    for (const { number, players } of inIt) {
      assert.ok(raw.files.some(({ description }) => description.startsWith(`#${number} `)));
      const own = await privateAnswer(players[1].tap(raw, `#${number} · Take my turn`));
      assert.ok(own.actions.length > 1, own.content);
    }
    for (const game of games) game.assertWhole();
  });

  test("a commitment that is still waiting for a thread cannot be accepted", async (t) => {
    const { discord, daemon, channel, ada, bo, sends } = await onDiscord(t);
    const place = discordPlace(discord, channel.addThread("chat"));
    const open = holdSends(sends);
    for (const text of ["!chess about", `!chess play dice 3d ${bo.mention}`]) place.say(ada, text);
    await until("the challenge", () => sql(daemon, "SELECT count(*) FROM game") === "1");
    await sleep(5);
    place.say(bo, "!chess accept");
    await until("the wait", () => sql(daemon, "SELECT count(*) FROM conversation WHERE kind = 4") === "1");
    await sleep(5);
    open();
    assert.equal(sql(daemon, "SELECT stage FROM game"), "0");
    await place.until(() => replies(place, /sent before/)[0], "the refusal");
  });

  test("turns are merged on PostgreSQL too", async (t) => {
    const server = await Postgres.start();
    const { place } = await onDiscord(t, undefined, { "storage.postgres": server.fresh() });
    t.after(() => server.stop());
    const games = await beginGames(place, 8);
    await playTurns(games, 2);
    assert.ok(hasMergedTurns(place));
    for (const game of games) game.assertWhole();
  });

  test("a private thread's turns share no message with its channel's", async (t) => {
    const { discord, channel, place } = await onDiscord(t);
    const places = [place, discordPlace(discord, channel.addPrivateThread("secret", { hasBot: true }))];
    const games = await Promise.all(places.map((each) => beginGames(each, 8)));
    await playTurns(games.flat(), 2);
    for (const [i, each] of places.entries()) {
      assert.ok(hasMergedTurns(each));
      const numbers = each.posts.flatMap(({ text }) => [...text.matchAll(/#(\d+)/g)].map(([, number]) => Number(number)));
      assert.deepEqual(new Set(numbers), new Set(games[i].map(({ number }) => number)));
    }
  });

  test("merged turns that run over two pages, as text boards do, lose no word, board or notification", async (t) => {
    const { discord, place, daemon, sends } = await onDiscord(t);
    // Each underscore needs a backslash, which makes the text longer than the outbox reckoned.
    place.person = (name) => discord.addUser(name.padStart(32, "_"));
    const games = await beginGames(place, 12);
    await allSent(daemon);
    const before = place.posts.length;
    sends.around = (request, proceed) =>
      request.files.length ? { status: 403, body: { code: 50013, message: "Missing Permissions" } } : proceed();
    for (const game of games) place.say(game.players[0], "e4");
    const pinged = () => place.posts.slice(before).flatMap((post) => post.pinged);
    await place.until(() => pinged().length === games.length, "every turn");
    await allSent(daemon);
    const posts = place.posts.slice(before);
    const count = (pattern) => posts.map(({ text }) => text).join("\n").match(pattern).length;
    assert.ok(posts.some(({ raw }) => !raw.components.length), `nothing ran over: ${posts.map(({ text }) => text.length)}`);
    assert.deepEqual([count(/played/g), count(/a +b +c +d|h +g +f +e/g)], [games.length, games.length]);
    assert.deepEqual(pinged().sort(), games.map(({ players }) => players[1].id).sort());
  });

  test("a large field's joins edit one message, its round is called in lists, and its files go once", async (t) => {
    const { discord, daemon, guild, channel, place, ada } = await onDiscord(t);
    guild.grant(ada, PERMISSION.manageGuild);
    const terms = { name: "Cup", system: "swiss", clock: "10+5", game: "standard", rounds: 3 };
    const notice = await answerTo(ada.slash(channel, "tournament create", terms));
    const players = range(80).map((i) => discord.addUser(`p${i}`));
    for (const player of players.slice(0, 20)) await answerTo(player.tap(notice, "Join"), /joins/);
    for (const player of players.slice(20)) player.say(channel, "!chess tournament join");
    const tally = await place.until(() => replies(place, /It has 80 players/)[0], "the last join");
    assert.match(tally.text, /The latest to join: p79, p78/);
    assert.equal(channel.posts.length, 1 + 8 + 1);

    await answerTo(ada.tap(notice, "Start"));
    const notified = () => new Set(channel.posts.flatMap(({ pinged }) => pinged)).size;
    await place.until(() => notified() === players.length, "everyone's game");
    assert.ok(channel.posts.length <= 10 + 5, `${channel.posts.length} messages`);

    for (let i = 0; i < 30; i++) ada.say(channel, "!chess tournament export");
    await place.until(() => channel.posts.some(({ files }) => /zip$/.test(files[0]?.filename)), "the export");
    await allSent(daemon);
    const names = channel.posts.flatMap(({ files }) => files.map(({ filename }) => filename));
    assert.deepEqual(names, [...new Set(names)]);
    assert.equal(channel.threads.length, 40);
  });

  test("a channel that is full of live games refuses another, with the cure", async (t) => {
    const { discord, daemon, guild, channel, place, ada, bo } = await onDiscord(t, { perRoute: 1, routeMs: 6000, perSecond: 1000 });
    const begin = async (clock, where = channel) => {
      const [white, black] = [discord.addUser("white"), discord.addUser("black")];
      const challenge = await answerTo(white.slash(where, "chess play", { game: "standard", opponent: black, clock }));
      return answerTo(black.tap(challenge, "Accept"), /begins/);
    };
    place.say(ada, "!chess about");
    await until("the rate", () => sql(daemon, "SELECT message_interval FROM network_rate") === "6000");
    for (let i = 0; i < 5; i++) await begin("60+60");
    await privateAnswer(ada.slash(channel, "chess play", { game: "standard", opponent: bo, clock: "5+3" }), /within 10 seconds.*thread/);
    await begin("3d");
    await begin("60+60", guild.addChannel());
    assert.match((await runBeside(daemon, "doctor")).output, /once in 6\.0 s in each channel or thread.* 5 live games/);
  });
});

describe("Matrix's own", { concurrency: 2 }, () => {
  test("answers that a worker makes are their asker's, wait once, and count in bytes", async (t) => {
    const { place, daemon, sends } = await onMatrix(t);
    const game = await TypedGame.begin(place, 0);
    const [asker] = game.players;
    await playTurns([game], 2);
    place.say(asker, "!chess resign");
    await place.until(() => replies(place, /resigns/)[0], "the end");
    await allSent(daemon);
    const open = holdSends(sends);
    const ask = async (command) => {
      const heard = sql(daemon, "SELECT count(*) FROM inbox");
      place.say(asker, `!chess ${command}`);
      await until(command, () => sql(daemon, `SELECT count(*) > ${heard} AND NOT EXISTS (SELECT 1 FROM job) FROM inbox`) === "1");
    };
    for (const command of ["history", "board move 1", "pgn", "pgn", "pgn all", "pgn all"]) await ask(command);
    assert.equal(sql(daemon, "SELECT count(*), count(file_name) FROM outbox WHERE owner LIKE '%w0x%'"), "4|2");

    sql(daemon, "UPDATE outbox SET file = zeroblob(4 << 20) WHERE file_name = 'games.pgn'");
    await ask("about");
    assert.match(sql(daemon, "SELECT words FROM outbox ORDER BY number DESC LIMIT 1"), /still sending you earlier answers/);
    open();
  });

  test("a hint, a tournament's games and advice on an army are their asker's", async (t) => {
    const { place, daemon, room, sends } = await onMatrix(t, { burst: 1000, intervalMs: 1 });
    const [asker, other] = [place.person("asker"), place.person("other")];
    await room.ask(room.creator, "!chess tournament create Cup swiss standard 1d", /open for entries/);
    for (const id of [room.creator, other.id]) await room.ask(id, "!chess tournament join", /joins/);
    await room.ask(room.creator, "!chess tournament start", /begins/);
    await room.ask(asker.id, "!chess play standard computer white", /challenges/);
    await room.ask(asker.id, "!chess ready #2", /begins/);
    await allSent(daemon);
    const open = holdSends(sends);
    const swarm = [
      "army save army Swarm",
      "piece S Swarmer: move all 7, L 1:1, L 2:1, L 2:2, L 3:1, L 3:2, L 3:3, L 4:1, L 4:2, L 4:3, L 4:4, L 5:1, L 5:2; leap all; cowardice all 1; ranged all 7, L 2:1, L 3:1, L 3:2, L 4:1, L 4:2, L 4:3",
      "piece K King: move all 1; leader",
      "front SSSSSSSS",
      "back SSSSKSSS",
    ].join("\n");
    for (const [command, words] of [["hint", "I would play"], ["tournament export Cup", "each game"], [swarm, "About "]]) {
      place.say(asker, `!chess ${command}`);
      const owner = await until(words, () => sql(daemon, `SELECT coalesce(owner, 'nobody') FROM outbox WHERE instr(words, '${words}')`), 180_000);
      assert.equal(owner, `matrix:${asker.id}`, words);
    }
    open();
  });

  for (const [how, isKnown] of [["is known", true], ["has just refused it", false]])
    test(`a commitment that waits alone cannot be accepted, when the limit ${how}`, async (t) => {
      const { server, daemon, room } = await club(t);
      const place = matrixPlace(server, room);
      const [white, black] = [place.person("white"), place.person("black")];
      await room.ask(white.id, "!chess help", /./);
      await allSent(daemon);
      limitMessages(server, { burst: 1, intervalMs: 3000 });
      for (let i = 0; i < (isKnown ? 3 : 1); i++) await room.ask(white.id, "!chess about", /Chancellor/);
      place.say(white, `!chess play dice 3d ${black.mention}`);
      await until("the wait", async () => /rate limit|refused for now/.test((await admin(daemon, "outbox")).outbox[0]?.why));
      place.say(black, "!chess accept");
      await place.until(() => replies(place, /sent before/)[0], "the refusal");
      assert.equal(sql(daemon, "SELECT stage FROM game"), "0");
    });

  test("a field that the network cannot carry gets no live clock, and no timed start", async (t) => {
    const { server, daemon, room } = await club(t);
    const place = matrixPlace(server, room);
    await room.ask(room.creator, "!chess tournament create Cup swiss standard 10+5 rounds 2 start 2h", /open for entries/);
    for (const i of range(8)) await room.ask(place.person(`p${i}`).id, "!chess tournament join", /joins/);
    await allSent(daemon);
    sql(daemon, "REPLACE INTO network_rate VALUES ('matrix', 1, 5000, 0, 6)");
    await room.ask(room.creator, "!chess arbiter set clock 5+3", /keeps its clock.*too slowly/);
    await daemon.stop();
    const soon = Date.now() + 4000;
    sql(daemon, `UPDATE tournament SET starts = ${soon}; UPDATE timer SET due = ${soon} WHERE kind = 'tournament'`);
    daemon.start();
    await room.ask(room.creator, "!chess about", /Chancellor/);
    await allSent(daemon);
    sql(daemon, "REPLACE INTO network_rate VALUES ('matrix', 1, 5000, 0, 6)");
    await room.next(/too slowly.*called off.*rate limit lifted/);
    assert.equal(sql(daemon, "SELECT count(*) FROM game"), "0");
  });

  test("a merged message has one picture of its boards", async (t) => {
    const { place } = await onMatrix(t);
    const games = await beginGames(place, 4);
    const told = await Promise.all(games.map((game) => game.play()));
    const { info } = told.find(({ post }) => post.text.match(/played/g).length > 1).post.raw.content;
    assert.ok(info.w > 900, `it is ${info.w} wide`);
    for (const game of games) game.assertWhole();
  });

  test("in an encrypted room a merged message and its picture are encrypted", async (t) => {
    const { server, room } = await club(t, { room: { encrypted: true } });
    limitMessages(server, { burst: 2, intervalMs: 300 });
    const [clear, read] = [matrixPlace(server, room), new Map()];
    const reader = new Device(server, room.creator);
    const place = {
      person(name) {
        const person = clear.person(name);
        return { ...person, device: new Device(server, person.id) };
      },
      say: ({ device }, text) => device.say(room, text),
      until: clear.until,
      get posts() {
        for (const event of room.sent)
          if (event.type === "m.room.encrypted" && !read.has(event)) read.set(event, matrixPost({ content: reader.read(event) }));
        return [...read.values()];
      },
    };
    const games = await beginGames(place, 4);
    await playTurns(games, 2);
    assert.ok(hasMergedTurns(place));
    for (const game of games) game.assertWhole();
    assert.deepEqual(clear.posts, []);
    for (const { raw } of replies(place, /played/).map(({ post }) => post)) assert.ok(raw.content.file.key && !raw.content.url);
  });

  test("the rate is learned from refusals, refuses a live tournament, and is forgotten once it is lifted", async (t) => {
    const { server, daemon, room } = await club(t);
    const place = matrixPlace(server, room);
    const organiser = { id: room.creator };
    await room.ask(organiser.id, "!chess tournament create Cup swiss standard 10+5 rounds 2", /open for entries/);
    for (const i of range(8)) await room.ask(place.person(`p${i}`).id, "!chess tournament join", /joins/);
    const lift = limitMessages(server, { burst: 1, intervalMs: 4000 });
    const learned = () => Number(sql(daemon, "SELECT message_interval FROM network_rate"));
    while (learned() < 3600) await room.ask(organiser.id, "!chess about", /Chancellor/);
    assert.ok(learned() < 4400, `${learned()} ms`);
    await room.ask(organiser.id, "!chess tournament start", /too slowly.*rate limit lifted/);
    assert.match((await runBeside(daemon, "doctor")).output, /in all rooms together.* 12 live games[^]*override the bot's rate limit/);

    lift();
    await daemon.stop();
    daemon.start();
    await room.ask(organiser.id, "!chess tournament start", /begins/);
  });
});
