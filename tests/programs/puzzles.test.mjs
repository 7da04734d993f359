// Lessons and puzzles at the console, on Discord and on Matrix, and an operator's own puzzles.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Console, textOf } from "../support/console.mjs";
import { openClub } from "../support/discord/club.mjs";
import { answerTo, posted, privateAnswer } from "../support/discord/playing.mjs";
import { ADA, BO } from "../support/homeserver-room.mjs";
import { assertQuiet, club } from "../support/matrix-club.mjs";
import { run, scratch } from "../support/program.mjs";

const sql = ({ data }, query) => execFileSync("sqlite3", ["-cmd", ".timeout 5000", join(data, "chancellor.db"), query], { encoding: "utf8" }).trim();
const lineOf = (host, name) => sql(host, `SELECT line FROM exercise WHERE person LIKE '%${name}%'`);
const solutionOf = (host, name) => lineOf(host, name).split("= ")[1];

const MANAGE_MESSAGES = 1n << 13n;
const LADDER = "1200 win2 7k/8/8/8/8/8/8/RR2K3 w - - = a1a7";
const BACK_RANK = "900 win1 6k1/5ppp/8/8/8/8/8/R3K3 w - - = a1a8";
/** Makes today's a puzzle that the test knows. */
const setDaily = (host, line) => sql(host, `UPDATE daily_puzzle SET variant = 'standard', line = '${line}'`);

function openConsole(t, options) {
  const host = new Console(options);
  t.after(() => host.stop());
  return host;
}

/** Plays the stored solution to the end, and gives the last reply. */
async function solve(host, place, name) {
  for (;;) {
    const reply = await host.ask(`${place} ${name}: ${solutionOf(host, name)}`);
    if (!/is right/.test(reply)) return reply;
  }
}

/** Taps the piece, if that has to be picked first, and then its move. Gives the last tap. */
async function tapStep(player, board, step) {
  const ending = (text) => board.actions.find(({ command }) => command.endsWith(` ${text}`));
  if (!ending(step)) board = await privateAnswer(player.tap(board, ending(step.slice(0, 2))), /Choose a move/);
  return player.tap(board, ending(step));
}

describe("puzzles", { concurrency: 3 }, () => {
  test("of every game are solved by typing, and raise the rating", async (t) => {
    const host = openConsole(t);
    for (const game of ["standard", "dice", "dice-classic", "extreme", "chaos", "sade", "evolved"]) {
      await host.say(`#a ada: !chess puzzle ${game}`);
      const [, after] = (await solve(host, "#a", "ada")).match(/solves it[^]*Puzzle rating: 1000 → (\d+)/);
      assert.ok(after > 1000);
    }
    assert.equal((await host.ask("#a ada: !chess puzzle rating")).match(/1 of 1 puzzle solved/g).length, 7);
    assert.match(await host.ask("#a ada: !chess puzzle"), /Chess Evolved/);
    assert.equal(host.log, "");
  });

  test("follow the rating, and do not repeat", async (t) => {
    const host = openConsole(t);
    const lines = [];
    for (let i = 0; i < 25; i++) {
      await host.say("#@ada ada: puzzle standard");
      lines.push(lineOf(host, "ada"));
      await solve(host, "#@ada", "ada");
    }
    assert.equal(new Set(lines).size, lines.length);
    assert.ok(parseInt(lines[0]) <= 1200 && parseInt(lines.at(-1)) >= 1500, lines.join("\n"));
  });

  test("count only the first try, go on after a kill, and are forgotten", async (t) => {
    const host = openConsole(t);
    await host.say("#a ada: !chess puzzle standard");
    sql(host, `UPDATE exercise SET line = '${LADDER}'`);
    assert.doesNotMatch(await host.ask("#a ada: Rc5"), /Puzzle rating/, "an illegal move is free");
    assert.match(await host.ask("#a ada: Rb8"), /does not win in time. Your opponent would answer[^]*1000 → 9\d\d/);
    assert.match(await host.ask("#a ada: Rb7"), /Rb7 is right. Your opponent plays Kg8[^]*Checkmate in 1 move/);
    await host.restart();
    const end = await host.ask("#a ada: Ra8");
    assert.match(end, /Ra8# solves it/);
    assert.doesNotMatch(end, /Puzzle rating/);

    await host.say("#a ada: !chess puzzle daily on");
    await host.say("#a ada: !chess puzzle daily");
    const data = readFileSync((await host.say("#@ada ada: mydata")).flatMap(({ files }) => files)[0], "utf8");
    for (const table of ["exercise", "puzzle_rating", "daily_score"]) assert.equal(JSON.parse(data)[table].length, 1, table);
    await host.say("#a ada: !chess forget");
    await host.say("#a ada: !chess forget confirm");
    assert.equal(sql(host, "SELECT person FROM exercise UNION SELECT person FROM puzzle_rating UNION SELECT person FROM daily_score"), "");
    assert.equal(sql(host, "SELECT name FROM slot"), "");
  });

  test("that an operator has mined are set, and bad lines are left out", async (t) => {
    const mined = run(["mine", "chaos", "--count", "3", "--seed", "1"]);
    assert.equal(mined.stdout.match(/^\d+ (win|save|chance)\d .* = .*$/gm).length, 3);
    assert.equal(run(["mine", "CHAOS", "--count", "3", "--seed", "1"]).stdout, mined.stdout);
    assert.match(run(["mine", "go"]).stderr, /no game 'go'; the games are standard/);
    assert.match(run(["mine", "dice", "--count", "0"]).stderr, /--count must be/);

    const data = scratch();
    const hardest = mined.stdout.split("\n")[0].replace(/^\d+/, "3500");
    const unproved = "3900 win1 6k1/5ppp/8/8/8/8/8/R3K3 w - - 2 = a1a2";
    mkdirSync(join(data, "puzzles"));
    writeFileSync(join(data, "puzzles/chaos.txt"), `\ufeff${hardest}\r\nnonsense\r\n\r\n${unproved}\r\n`);
    const host = openConsole(t, { data });
    await host.say("#a ada: !chess puzzle chaos");
    sql(host, "UPDATE puzzle_rating SET points = 3900");
    assert.match(await host.ask("#a ada: !chess puzzle"), /difficulty 3500/);
    assert.match(await solve(host, "#a", "ada"), /solves it/);
    assert.match(host.log, /chaos.txt: line 2 is not a puzzle of chaos[^]*cannot be proved: 3900/);
  });
});

describe("the daily puzzle", { concurrency: 3 }, () => {
  test("comes each day, keeps streaks, and says nothing in the channel", async (t) => {
    const host = openConsole(t);
    const inChannel = (replies) => textOf(replies.filter(({ channel }) => channel === "#a"));
    const play = async (name, ...moves) => {
      await host.say(`#a ${name}: !chess puzzle daily`);
      let replies;
      for (const move of moves) replies = await host.say(`#@${name} ${name}: ${move}`);
      assert.equal(inChannel(replies), "");
      return textOf(replies);
    };
    assert.match(await host.ask("#a ada: !chess puzzle daily"), /no daily puzzle here/);
    assert.match(await host.ask("#a ada: !chess puzzle daily on soon"), /Use: /);
    assert.match(await host.ask("#a ada: !chess puzzle daily on 6pm Europe/Berlin"), /each game in turn[^]*Daily puzzle 1 · Dice Chess/);
    assert.doesNotMatch(await host.ask("#a ada: !chess puzzle daily on 18:30"), /Daily puzzle \d/, "it cannot be hurried");
    setDaily(host, BACK_RANK);
    assert.match(await play("ada", "Ra8"), /for 3 points. Your streak is 1/);
    assert.match(await play("bo", "Ra7", "Ra8"), /for 2 points/);
    assert.match(await play("cy", "hint", "Ra6", "hint"), /this is your last/);
    assert.match(await host.ask("#a cy: !chess solve Ra8"), /I will not say whether it is right/);
    assert.match(await play("cy", "Ra5"), /no try left/);
    assert.match(await host.ask("#a cy: !chess puzzle daily"), /no try left/);
    assert.match(await host.ask("#a ada: !chess puzzle daily"), /You have solved today's/);
    await play("di", "Ra7");

    await host.restart();
    const nextDay = async () => {
      for (let news = ""; ; ) if ((news = await host.ask("@wait 12h"))) return news;
    };
    assert.match(await nextDay(), /2 people solved the last one. The solution is Ra8#[^]*Daily puzzle 2 · Dice Chess/);
    assert.match(await host.ask("#@di di: solve Ra8"), /That daily puzzle is over/);
    setDaily(host, LADDER);
    assert.match(await host.ask("#@ada ada: puzzle daily"), /Daily puzzle 2/);
    assert.match(await solve(host, "#@ada", "ada"), /Your streak is 2/);
    assert.match(await play("cy", "solution"), /The solution is Ra7. After Kg8 comes Rb8#[^]*no try left/);
    await nextDay();
    assert.match(await host.ask("#a bo: !chess puzzle table"), /1\. ada: 6 points · streak 2, best 2\n2\. bo: 2 points · streak 0, best 1\nA solution/);
    await host.say("#a ada: !chess puzzle daily off");
    assert.equal(await host.ask("@wait 3d"), "");
    assert.equal(host.log, "");
  });

  test("is solved by taps on Discord, where nobody else sees them", async (t) => {
    const { daemon, guild, channel, ada, bo, cy } = await openClub(t);
    guild.grant(cy, MANAGE_MESSAGES);
    await privateAnswer(bo.slash(channel, "puzzle daily-on"), /moderators/);
    await answerTo(cy.slash(channel, "puzzle daily-on", { game: "standard", time: "18:30" }), /now has a daily puzzle/);
    const post = await posted(channel, /Daily puzzle 1/);
    setDaily(daemon, BACK_RANK);
    const before = channel.posts.length;
    const board = await privateAnswer(ada.tap(post, "Solve it"), /3 tries left/);
    const end = await privateAnswer(await tapStep(ada, board, "a1a8"), /solves it/);
    await privateAnswer(ada.tap(end, "The table"), /ada: 3 points/);
    await privateAnswer(bo.tap(post, "Solve it"), /3 tries left/);
    await privateAnswer(bo.slash(channel, "solve", { steps: "Ra7" }), /2 tries left/);
    assert.equal(channel.posts.length, before);
  });

  test("is not answered into a live game, and whoever answers it in the channel is told once", async (t) => {
    const host = openConsole(t);
    await host.say("#a ada: !chess play standard @bo white 10+5");
    await host.say("#a bo: !chess accept");
    await host.say("@wait 1s");
    await host.say("#a cy: !chess puzzle daily on standard");
    setDaily(host, "900 win1 6k1/5ppp/8/8/8/8/P3P3/1R2K3 w - - = b1b8");
    assert.match(await host.ask("#a ada: e4"), /it does not count here[^]*game #1.*play it\?/);
    assert.match(await host.ask("#a ada: yes"), /ada played e4/);
    await host.say("#a bo: e5");
    assert.match(await host.ask("#a ada: a3"), /ada played a3/, "her own board is newer");
    assert.equal(await host.ask("#a di: Qh5"), "", "it does not fit the puzzle");
    const [right, wrong] = [await host.ask("#a di: Rb8"), await host.ask("#a ed: Rb7")];
    assert.match(right, /puzzle daily lets you try it in private/);
    assert.equal(right, wrong);
    assert.equal(await host.ask("#a di: Rb7"), "");
  });

  test("takes no reply to it for a move in a game", async (t) => {
    const { room } = await club(t);
    await room.ask(ADA, "!chess puzzle daily on standard", /now has a daily puzzle/);
    const post = await room.next(/🧩 Solve it/);
    await room.ask(ADA, "!chess play standard computer white now", /Your move|to move/i);
    await room.ask(ADA, "e4", /it does not count here/, { "m.relates_to": { "m.in_reply_to": { event_id: post.event_id } } });
    await assertQuiet(room);
  });

  test("goes to a direct chat on Matrix, from one reaction", async (t) => {
    const { server, daemon, room } = await club(t);
    await room.ask(ADA, "!chess puzzle daily on standard", /now has a daily puzzle/);
    const post = await room.next(/🧩 Solve it/);
    setDaily(daemon, BACK_RANK);
    room.react(BO, post, "🧩");
    await room.next(/in a direct chat/);
    const direct = await server.until(() => [...server.rooms.values()].find((other) => other !== room));
    direct.setMember(BO, "join");
    await direct.next(/3 tries left/);
    await direct.ask(BO, "Ra8", /solves it/);
    await assertQuiet(room);
  });
});

describe("lessons", { concurrency: 2 }, () => {
  test("are tapped through on Discord, out of sight, to a game", async (t) => {
    const { discord, channel, ada, bo } = await openClub(t);
    const before = channel.posts.length;
    let board = await privateAnswer(ada.tap(await privateAnswer(ada.slash(channel, "learn")), "Classic Dice Chess"), /lesson 1 of 6/);
    for (const step of ["e2e4", "c3d5", "g2d5", "a1e1", "e1e8", "a1a8"]) board = await privateAnswer(await tapStep(ada, board, step), /✓/);
    assert.equal(channel.posts.length, before);
    await answerTo(ada.tap(board, "Play level 1"), /Classic Dice Chess/);

    bo.say(channel, `<@${discord.bot.id}> learn dice`);
    const open = await posted(channel, /lesson 1 of 7/);
    await privateAnswer(ada.tap(open, "Pawn on e2"), /no lesson or puzzle open/);
    await privateAnswer(await tapStep(bo, open, "e2e4"), /lesson 2 of 7/);
    await privateAnswer(bo.tap(open, "Pawn on d2"), /an earlier position[^]*lesson 2 of 7/);
  });

  test("are one message in a Matrix room, edited as they go", async (t) => {
    const { room } = await club(t);
    const first = await room.ask(BO, "!chess learn dice", /lesson 1 of 7/);
    for (const [move, pattern] of [["e4", /lesson 2 of 7/], ["Nxd5", /Knights need/], ["Bxd5", /lesson 3 of 7/]]) {
      const { content } = await room.ask(BO, move, pattern);
      assert.deepEqual(content["m.relates_to"], { rel_type: "m.replace", event_id: first.event_id });
    }
  });
});
