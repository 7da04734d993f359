// Restore drills on the Discord stand-in: the database is lost, and the operator follows docs/operators/backups.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createPublicKey, verify } from "node:crypto";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { openClub } from "../support/discord/club.mjs";
import { answerTo, posted, saying } from "../support/discord/playing.mjs";
import { PERMISSION } from "../support/discord/world.mjs";
import { Postgres } from "../support/postgres.mjs";
import { root, run, scratch, until } from "../support/program.mjs";
import { Referee } from "../support/referee.mjs";
import { unzip, verified } from "../support/tournament.mjs";

const RESTORED = /restored from a backup/;
const CREATE = /^POST \/channels\/\d+\/messages$/;
const referee = new Referee();
after(() => referee.close());

const unsigned = (record) => record.replace(/sign \w+\n$/, "");
const freshLinks = (record) => [...record.matchAll(/^commit (\w+)$/gm)].slice(1).map(([, link]) => link);
const withoutFreshLinks = (record) => unsigned(record).replace(/(commit \w+\n)+$/, "");

class Drill {
  static async open(t, options) {
    return Object.assign(new Drill(), await openClub(t, { messageContent: true, ...options }));
  }

  operator(...args) {
    const { status, stderr } = run(args, { env: this.daemon.variables });
    assert.equal(status, 0, stderr);
  }

  sql(query) {
    return execFileSync("sqlite3", ["-cmd", ".timeout 10000", join(this.daemon.data, "chancellor.db"), query], { encoding: "utf8" }).trim();
  }

  backUp() {
    const path = join(scratch(), "saved");
    this.operator("backup", path);
    return path;
  }

  async crash() {
    await this.daemon.kill();
    await this.discord.until(() => this.discord.gateway.live.length === 0, "the connection to drop");
  }

  restore(backup) {
    renameSync(this.daemon.data, join(scratch(), "old"));
    this.operator("restore", backup);
  }

  /** Starts the daemon, and resolves to the next post about the restore in each place. */
  async start(...places) {
    const counts = places.map((place) => saying(place, RESTORED).length);
    this.daemon.start();
    const next = (place, i) => this.discord.until(() => saying(place, RESTORED)[counts[i]], "the post about the restore");
    const posts = await Promise.all(places.map(next));
    // A later reply goes out only once the post's receipt has been stored.
    for (const place of places) await this.type(this.cy, place, "!chess about");
    return posts;
  }

  /** Types a message, and resolves to it and the bot's reply. */
  async type(who, where, text) {
    const message = who.say(where, text);
    const reply = await this.discord.until(() => where.posts.find(({ replyTo }) => replyTo === message), `a reply to ${text}`);
    return { message, reply };
  }

  async diceGame(where = this.channel, clock = "") {
    await this.type(this.ada, where, `!chess play dice ${this.bo.mention} ${clock}`);
    const { reply } = await this.type(this.bo, where, "!chess accept");
    return { where, number: Number(/#(\d+)/.exec(reply.content)[1]) };
  }

  /** The record of the one game in that place, which must verify. */
  async record({ where }) {
    const { files } = await answerTo(this.cy.slash(where, "chess proof"), /signed record/);
    verified(files[0].bytes);
    return `${files[0].bytes}`;
  }

  /** Who is to act, and a legal move that does not end the game. */
  async next(game) {
    const record = await this.record(game);
    const events = [...record.matchAll(/^(?:(roll \d \d) \w+|turn \S+ (\S+))$/gm)].map(([, roll, step]) => roll ?? step);
    const { player, steps } = await referee.ask("dice", events);
    const aIsFirst = !/^(lot [246]|first b)/m.test(record);
    const id = new RegExp(`^seat ${(player === 1) === aIsFirst ? "a" : "b"} \\w+:(\\d+)`, "m").exec(record)[1];
    const answers = await Promise.all(steps.map((step) => referee.ask("dice", [...events, step])));
    return { who: this.discord.users.get(id), step: steps.find((_, i) => !answers[i].result) };
  }

  async typeTurns(game, count) {
    const turns = [];
    while (turns.length < count) {
      const { who, step } = await this.next(game);
      turns.push(await this.type(who, game.where, step));
      assert.match(turns.at(-1).reply.content, /played/);
    }
    return turns;
  }

  /** The game stands as in `expected`, with a fresh commitment that the post gives and signs, and plays on. */
  async assertGoesOn(game, post, expected) {
    const record = await this.record(game);
    assert.equal(withoutFreshLinks(record), unsigned(expected));
    const [link] = freshLinks(record);
    assert.ok(post.content.includes(link), post.content);
    const x = Buffer.from(/^host (\w+)$/m.exec(record)[1], "hex").toString("base64url");
    const key = createPublicKey({ key: { kty: "OKP", crv: "Ed25519", x }, format: "jwk" });
    const statement = Buffer.from(`chancellor commit 1\ngame ${game.number}\ncommit ${link}\n`);
    assert.ok(verify(null, statement, key, Buffer.from(/\b[0-9a-f]{128}\b/.exec(post.content)[0], "hex")));
    await this.typeTurns(game, 2);
    assert.match(await this.record(game), /^commit \w+\nturn .*\nroll /m);
    return link;
  }
}

describe("after a restore", { concurrency: 3 }, () => {
  test("a tournament that lost its database in mid-round plays on, and every record verifies", async (t) => {
    const drill = await Drill.open(t);
    const { discord, guild, channel, ada, bo, cy } = drill;
    const players = [ada, bo, cy, discord.addUser("di")];
    guild.grant(ada, PERMISSION.manageGuild);
    const terms = { name: "Cup", system: "swiss", clock: "10+5", game: "dice", rounds: 2, rated: true, break: "1s" };
    const notice = await answerTo(ada.slash(channel, "tournament create", terms));
    for (const player of players) await answerTo(player.tap(notice, "Join"));
    await answerTo(ada.tap(notice, "Start"));
    const begin = async (index) => {
      const call = await discord.until(() => saying(channel, /has White against/)[index], "a pairing");
      const where = await discord.until(() => channel.threads.find(({ id }) => id === call.id), "its thread");
      for (const player of players.filter(({ mention }) => call.content.includes(mention)))
        await answerTo(player.slash(where, "chess ready"));
      await posted(where, /begins/);
      return { where, number: Number(/#(\d+)/.exec(call.content)[1]) };
    };
    const resign = async (game) => drill.type((await drill.next(game)).who, game.where, "!chess resign");
    const [typed, mixed] = [await begin(0), await begin(1)];
    for (const game of [typed, mixed]) await drill.typeTurns(game, 1);

    const backup = drill.backUp();
    await drill.typeTurns(typed, 4);
    await drill.typeTurns(mixed, 1);
    const expected = [await drill.record(typed), await drill.record(mixed)];
    for (let i = 0; i < 2; i++) {
      const { who, step } = await drill.next(mixed);
      await answerTo(who.slash(mixed.where, "move", { steps: step }), /played/);
    }
    await drill.typeTurns(mixed, 2);
    await resign(mixed);
    const lost = await drill.diceGame(guild.addChannel());
    const unanswered = await drill.next(typed);
    await drill.crash();
    unanswered.who.say(typed.where, unanswered.step);

    drill.restore(backup);
    const posts = await drill.start(typed.where, mixed.where);
    for (const [i, game] of [typed, mixed].entries()) {
      await drill.assertGoesOn(game, posts[i], expected[i]);
      await resign(game);
    }
    for (const index of [2, 3]) {
      const game = await begin(index);
      assert.ok(game.number > lost.number, "a lost game's number was given out again");
      await drill.typeTurns(game, 1);
      await resign(game);
    }

    const final = await posted(channel, /🏆.* (wins|share)/);
    const earlier = channel.posts.length;
    bo.tap(final, "Export");
    const files = () => channel.posts.slice(earlier).flatMap((post) => post.files);
    await discord.until(() => files().length === 4, "four files");
    assert.match(verified(files()[0].bytes), /4 pairings/);
    const verdicts = [...unzip(files()[3].bytes).values()].map(verified);
    assert.deepEqual(verdicts.map((verdict) => /fresh commitment/.test(verdict)).sort(), [false, false, true, true]);
  });

  for (const [name, spoil] of Object.entries({
    "that was edited": ({ message }) => (message.editedAt = new Date()),
    "that was deleted": ({ message }) => message.delete(),
    "whose reply was deleted": ({ reply }) => reply.delete(),
    "that someone else's message confirms": ({ reply, message }) => (reply.author = message.author),
  }))
    test(`the replay stops at a turn ${name}`, async (t) => {
      const drill = await Drill.open(t);
      const game = await drill.diceGame();
      const backup = drill.backUp();
      await drill.typeTurns(game, 1);
      const expected = await drill.record(game);
      const [turn] = await drill.typeTurns(game, 3);
      await drill.crash();
      spoil(turn);
      drill.restore(backup);
      await drill.assertGoesOn(game, (await drill.start(game.where))[0], expected);
    });

  test("a turn and its reply are found on either side of a page, and a resignation is replayed", async (t) => {
    const drill = await Drill.open(t);
    const [game, resigned] = [await drill.diceGame(), await drill.diceGame(drill.guild.addChannel())];
    const backup = drill.backUp();
    for (let i = 0; i < 88; i++) drill.cy.say(game.where, "what a game");
    await drill.typeTurns(game, 7);
    await drill.type(drill.bo, resigned.where, "!chess resign");
    const expected = [await drill.record(game), await drill.record(resigned)];
    await drill.crash();
    drill.restore(backup);
    await drill.assertGoesOn(game, (await drill.start(game.where))[0], expected[0]);
    assert.equal(await drill.record(resigned), expected[1]);
  });

  for (const isEdited of [false, true])
    test(`a turn of two messages is ${isEdited ? "not replayed if the first was edited" : "replayed"}`, async (t) => {
      const drill = await Drill.open(t);
      const { channel, ada, bo } = drill;
      await drill.type(ada, channel, `!chess play standard ${bo.mention} white`);
      await drill.type(bo, channel, "!chess accept");
      await drill.type(ada, channel, "!chess set confirm on");
      const backup = drill.backUp();
      const { message } = await drill.type(ada, channel, "e4");
      await drill.type(ada, channel, "!chess confirm");
      await drill.crash();
      if (isEdited) Object.assign(message, { content: "d4", edits: 1 });
      drill.restore(backup);
      const [post] = await drill.start(channel);
      assert.doesNotMatch(post.content, /commitment/);
      assert.deepEqual(post.pinged, [isEdited ? ada.id : bo.id]);
      assert.deepEqual((await drill.record({ where: channel })).match(/\w+$(?<=^turn .*)/gm), isEdited ? null : ["e2e4"]);
    });

  test("the same backup gives another chain each time, and no turn moves from one chain to another", async (t) => {
    const drill = await Drill.open(t);
    const game = await drill.diceGame();
    const [backup, expected, links] = [drill.backUp(), await drill.record(game), new Set()];
    for (let i = 0; i < 2; i++) {
      await drill.crash();
      drill.restore(backup);
      links.add(await drill.assertGoesOn(game, (await drill.start(game.where))[0], expected));
    }
    assert.equal(links.size, 2);
  });

  test("a challenge gets a fresh commitment, and an accept from before it seeds nothing", async (t) => {
    const drill = await Drill.open(t);
    const { channel, ada, bo } = drill;
    await drill.type(ada, channel, `!chess play dice ${bo.mention}`);
    const backup = drill.backUp();
    await answerTo(bo.slash(channel, "chess accept"), /begins/);
    await drill.crash();
    bo.say(channel, "!chess accept");
    drill.restore(backup);
    const [post] = await drill.start(channel);
    const { id } = await bo.tap(post, "Accept").answered();
    const record = await drill.record({ where: channel, number: 1 });
    assert.ok(post.content.includes(freshLinks(record)[0]));
    assert.match(record, new RegExp(`^seed discord:${id}$`, "m"));
  });

  test("against the computer, the fresh commitment waits for the person's turn", async (t) => {
    const drill = await Drill.open(t);
    const game = { where: drill.channel, number: 1 };
    const myTurn = async () => {
      for (let next; ; ) if ((next = await drill.next(game)).who) return next;
    };
    await drill.type(drill.ada, game.where, "!chess play dice computer 1 white");
    await drill.type(drill.ada, game.where, "!chess ready");
    const { step } = await myTurn();
    const backup = drill.backUp();
    const { message } = await drill.type(drill.ada, game.where, step);
    await drill.crash();
    drill.restore(backup);
    await drill.start(game.where);
    await drill.type(drill.ada, game.where, (await myTurn()).step);
    assert.match(await drill.record(game), new RegExp(`^turn discord:${message.id} [^]*^commit \\w+\nturn discord:`, "m"));
  });

  test("until the post is out, across a kill too, no turn is taken and no clock runs", async (t) => {
    const drill = await Drill.open(t);
    const { discord } = drill;
    const game = await drill.diceGame(drill.channel, "10+0");
    await drill.typeTurns(game, 2);
    const [backup, expected, { who, step }] = [drill.backUp(), await drill.record(game), await drill.next(game)];
    await drill.crash();
    drill.restore(backup);

    let isHolding = true;
    const held = ({ body }) => RESTORED.test(body?.content);
    discord.intercept(CREATE, (request, serve) => (isHolding && held(request) ? "reset" : serve()), Infinity);
    drill.daemon.start();
    await discord.until(() => discord.requestsTo(CREATE).some(held), "the post to be tried");
    await answerTo(who.slash(game.where, "move", { steps: step }), /Please .* again/);
    await drill.crash();
    assert.equal(drill.sql("SELECT is_prompt_shown FROM game"), "0");
    who.say(game.where, step);
    isHolding = false;
    const [post] = await drill.start(game.where);
    await discord.until(() => saying(game.where, /Please .* again/).some(({ replyTo }) => replyTo), "the typed turn's refusal");
    assert.equal(freshLinks(await drill.record(game)).length, 1);
    assert.equal(drill.sql("SELECT is_prompt_shown FROM game"), "1");
    await drill.assertGoesOn(game, post, expected);
  });

  test("no copy of the turn ends the wait for the post, but a public board with the commitment does", async (t) => {
    const drill = await Drill.open(t);
    const { discord, channel } = drill;
    const game = await drill.diceGame();
    await drill.typeTurns(game, 2);
    const { who, step } = await drill.next(game);
    await drill.type(who, channel, "!chess set turns dm");
    const [backup, expected] = [drill.backUp(), await drill.record(game)];
    await drill.crash();
    drill.restore(backup);

    const held = ({ path }) => path.includes(channel.id);
    let isHolding = true;
    discord.intercept(CREATE, (request, serve) => (isHolding && held(request) ? "reset" : serve()), Infinity);
    drill.daemon.start();
    await discord.until(() => saying(who.direct, RESTORED)[0], "the copy in the direct chat");
    await drill.type(who, who.direct, "board");
    assert.match((await drill.type(who, who.direct, step)).reply.content, /Please .* again/);
    const board = await answerTo(who.slash(channel, "chess board"), /commitment/);
    await until("the board's receipt", () => drill.sql("SELECT is_prompt_shown FROM game") === "1");
    isHolding = false;
    await drill.assertGoesOn(game, board, expected);
  });

  test("PostgreSQL that its own tools put back is marked by the manual's statement", async (t) => {
    const server = await Postgres.start();
    const connection = server.fresh();
    const drill = await Drill.open(t, { settings: { "storage.postgres": connection } });
    t.after(() => server.stop());
    const game = await drill.diceGame();
    const dump = execFileSync("pg_dump", ["--clean", connection]);
    await drill.typeTurns(game, 2);
    const expected = await drill.record(game);
    await drill.crash();
    execFileSync("psql", ["-Xq", "-v", "ON_ERROR_STOP=1", connection], { input: dump });
    server.sql(connection, /INSERT INTO network_state .*/.exec(readFileSync(join(root, "docs/operators/backups.md"), "utf8"))[0]);
    await drill.assertGoesOn(game, (await drill.start(game.where))[0], expected);

    await drill.crash();
    drill.daemon.start();
    await drill.discord.connected();
    await drill.typeTurns(game, 1);
    assert.equal(freshLinks(await drill.record(game)).length, 1);
  });
});
