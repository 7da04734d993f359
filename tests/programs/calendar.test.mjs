// Series, round deadlines and leagues in simulated time, with kills. `@jump` moves the date as downtime does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { run } from "../support/program.mjs";
import { Hall, handles, seeded, verified } from "../support/tournament.mjs";

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

const sql = (hall, query) =>
  execFileSync("sqlite3", [join(hall.data, "chancellor.db"), ".timeout 60000", query], { encoding: "utf8" }).trim();
const numbers = (hall, query) => sql(hall, query).split("\n").map(Number);
const now = (hall) => Number(sql(hall, "SELECT reading FROM clock WHERE name = 'simulated date'"));
const count = (text, pattern) => text.match(new RegExp(pattern, "gm"))?.length ?? 0;
const waitUntil = (hall, date) => hall.wait(`${Math.max(0, Math.ceil((date - now(hall)) / 1000))}s`);

/** Kills the host at some moment on its way to that date, and goes on from wherever it had got to. */
async function killOnWayTo(hall, random, date) {
  waitUntil(hall, date).catch(() => {});
  await sleep(random() * 15);
  await hall.restart();
  await hall.wait("0s");
  await waitUntil(hall, date);
}

test("a weekly event keeps its hour for a year, through kills and both changes of the clocks", async (t) => {
  const random = seeded(1);
  const hall = await Hall.open(t, "Weekly swiss standard 5+3 every friday 19:30 Europe/Berlin", []);
  for (let week = 1; week <= 53; week++) {
    await Promise.all(["ada", "bo"].map((player) => hall.as(player, "tournament join")));
    const starts = Number(sql(hall, `SELECT starts FROM tournament WHERE number = ${week}`));
    await (week % 2 ? killOnWayTo(hall, random, starts) : waitUntil(hall, starts));
    const [game, ...others] = hall.newGames();
    assert.deepEqual(others, []);
    // Ada wins two weeks in three. The kill falls about the result, which opens the next edition.
    const [first, second, last] = Hall.script(game, (game.white === "ada") === (week % 3 > 0) ? "1-0" : "0-1");
    await Promise.all([first, second].map((line) => hall.as(...line)));
    if (week % 2 === 0) {
      hall.as(...last).catch(() => {});
      await sleep(random() * 15);
      await hall.restart();
    }
    await hall.as(...last);
    await hall.export(`=${week}`);
  }
  const starts = numbers(hall, "SELECT starts FROM tournament ORDER BY number");
  const berlin = new Intl.DateTimeFormat("en-GB", { timeZone: "Europe/Berlin", weekday: "short", hour: "2-digit", minute: "2-digit" });
  assert.equal(starts.length, 54);
  for (const date of starts) assert.match(berlin.format(date), /^Fri,? 19:30$/);
  const gaps = starts.slice(1).map((date, i) => (date - starts[i] - 7 * DAY) / HOUR);
  assert.deepEqual([...new Set(gaps)].sort(), [-1, 0, 1]);
  assert.match(await hall.as("cy", "series table"), /1 +ada +496 +36 +53\n *2 +bo +458 +17 +53/);
  assert.match(await hall.as("org", "series close"), /season goes to @ada/);
  assert.match(await hall.as("cy", "series table"), /Nobody has scored in season 2/);
  assert.match(await hall.as("cy", "series table season 1"), /ada +496/);
});

test("a start that downtime made it miss is put back or called off, and the series goes on", async (t) => {
  const hall = await Hall.open(t, "Daily swiss standard 5+3 every day 12:00 from tomorrow 00:00", ["ada", "bo"]);
  const startOf = (number) => Number(sql(hall, `SELECT starts FROM tournament WHERE number = ${number}`));
  const planned = startOf(1);
  assert.match(await waitUntil(hall, planned - 10 * MINUTE), /starts in 15 minutes[^]*@ada @bo/);
  assert.match(await hall.ask("@jump 1h"), /offline[^]*put back[^]*in 15 minutes[^]*@ada @bo/);
  assert.match(await hall.wait("15m"), /begins/);
  await hall.playAll();
  assert.equal(startOf(2), planned + DAY);

  await hall.as("ada", "tournament join");
  const back = await hall.ask("@jump 4d");
  assert.match(back, /too late now, so it is called off\.\n@ada[^]*next due[^]*So are the 2 after it[^]*open for entries/);
  assert.equal(startOf(3), planned + 5 * DAY);
  await hall.export("=2");

  assert.match(await hall.as("org", "tournament cancel"), /open for entries/);
  assert.equal(startOf(4), planned + 6 * DAY);
  assert.match(await hall.wait("30d"), /will not be repeated/);
  assert.equal(sql(hall, "SELECT COUNT(*) FROM timer"), "0");
});

test("an edition opens though the last is still being played, and a stopped series opens none", async (t) => {
  const hall = await Hall.open(t, "Slow swiss standard 14d every other monday 12:00", ["ada", "bo"]);
  await waitUntil(hall, Number(sql(hall, "SELECT starts FROM tournament")));
  assert.match(await hall.wait("13d 13h"), /Slow \d{4}-\d\d-\d\d is open for entries/);
  assert.match(await hall.as("org", "series stop Slow"), /has stopped the series/);
  assert.doesNotMatch(await hall.wait("60d"), /open for entries/);
});

test("an arena repeats, and has a season table", async (t) => {
  const hall = await Hall.open(t, "Hour arena standard 3+0 for 1h 30m every last sunday 15:00", ["ada", "bo"]);
  await waitUntil(hall, Number(sql(hall, "SELECT starts FROM tournament")) + 10_000);
  await hall.playAll();
  assert.match(await hall.wait("2h"), /season 1[^]* 10 +1 +1\n[^]*open for entries[^]*90 minutes/);
  await hall.export("=1");
});

test("a check-in drops the absent, unless the host was down for most of it", async (t) => {
  const hall = await Hall.open(t, "Cup swiss standard 5+3 in 2h check-in 20m", ["ada", "bo", "cy"]);
  assert.match(await hall.as("ada", "check in"), /opens on/);
  assert.match(await hall.wait("100m"), /checkin Cup[^]*@ada @bo @cy/);
  assert.match(await hall.as("ada", "check-in"), /ada has checked in/);
  await hall.ask("@jump 18m");
  assert.match(await hall.wait("2m"), /put back[^]*checkin Cup.*\n@bo @cy/);
  await hall.as("bo", "tournament checkin");
  await hall.as("di", "tournament join");
  await hall.as("fay", "tournament join");
  await hall.as("fay", "tournament leave");
  await hall.as("fay", "forget");
  await hall.as("fay", "forget confirm");
  assert.equal(sql(hall, "SELECT COUNT(*) FROM check_in WHERE person = 'console:fay'"), "0");
  await hall.restart();
  assert.match(await hall.wait("20m"), /in 10 minutes.*\n@cy\n[^]*did not check in.*\n@cy\n[^]*3 players/);
  assert.equal(sql(hall, "SELECT COUNT(*) FROM check_in"), "0");
});

/** Knights out and back, and a pawn now and then, so that no position comes up five times. */
function slowMove(ply) {
  const [turn, isWhite] = [Math.floor(ply / 2), ply % 2 === 0];
  if (turn % 3 === 2) return "abcdeh"[Math.floor(turn / 3)] + (isWhite ? 3 : 6);
  return (isWhite ? ["Nf3", "Ng1"] : ["Nf6", "Ng8"])[turn % 3];
}

/** p01 takes 2 days 12 hours over each turn, and everyone else plays at once. Gives the days that it took. */
async function playWithStaller(hall, random) {
  const began = now(hall);
  let stalled = [];
  for (let step = 1; !/🏆 @/.test(hall.transcript); step++) {
    assert.ok(step < 140, "it has stalled");
    for (const game of hall.newGames()) {
      if (game.white !== "p01" && game.black !== "p01") await hall.play(game, "1-0");
      else {
        await Promise.all([game.white, game.black].map((player) => hall.as(player, `ready #${game.number}`)));
        stalled.push({ ...game, ply: 0, since: step });
      }
    }
    stalled = stalled.filter(({ number }) => sql(hall, `SELECT stage FROM game WHERE number = ${number}`) === "2");
    for (const game of stalled) {
      const mover = () => (game.ply % 2 ? game.black : game.white);
      while (mover() !== "p01" || step - game.since >= 5) {
        assert.match(await hall.as(mover(), `move #${game.number} ${slowMove(game.ply)}`), /played/);
        game.ply++;
        game.since = step;
      }
    }
    const next = began + step * 12 * HOUR;
    await (step % 4 === 0 ? killOnWayTo(hall, random, next) : waitUntil(hall, next));
  }
  return (now(hall) - began) / DAY;
}

test("a correspondence Swiss with a stalling player ends on its date", async (t) => {
  const hall = await Hall.started(t, "Post swiss standard 3d rounds 3 round 14d grace 2d overdue slower pair-on", handles(6));
  assert.ok(Math.abs((await playWithStaller(hall, seeded(2))) - (3 * 14 + 2)) <= 0.5);
  // The console prints a message again if the kill came before its receipt.
  const told = [...new Set(hall.messages.map(({ text }) => text))].join("\n");
  assert.equal(count(told, "ends in 7 days"), 3);
  assert.equal(count(told, "ends in 2 days"), 3);
  assert.equal(count(told, "^@org: the time for round"), 3);
  assert.equal(count(told, "counted as a draw for now"), 2);
  const { record, games, trf } = await hall.export();
  assert.match(record, /^adjourn 1\nround 2\n[^]*^adjourn 2\nround 3\n[^]*^end complete$/m);
  assert.match(trf, /p01 +1500 +0\.0/);
  assert.equal(games.size, 9);
  for (const game of games.values()) verified(game);
});

test("without pair-on a round waits out its grace, and downtime puts the deadline back", async (t) => {
  const hall = await Hall.started(t, "Post swiss standard 14d rounds 2 round 7d", handles(4));
  const [begun, unbegun] = hall.newGames();
  for (const player of [begun.white, begun.black, unbegun.black]) await hall.as(player, "ready");
  await hall.wait("6d 12h");
  assert.match(await hall.ask("@jump 3d"), /put back/);
  assert.doesNotMatch(await hall.wait("11h"), /is up/);
  assert.match(await hall.wait("1h"), /@org: the time for round 1/);
  assert.doesNotMatch(await hall.wait("23h"), /round 2/);
  assert.match(await hall.wait("2h"), /½–½[^]*−\/\+[^]*round 2/);
  for (const game of (await hall.export()).games.values()) verified(game);
});

test("a knockout whose games are never finished still ends", async (t) => {
  const hall = await Hall.started(t, "Cup knockout standard 14d round 7d", ["ada", "bo"]);
  for (const span of ["8d 1m", "1d 1m", "1d 1m"]) {
    assert.equal(hall.newGames().length, 1);
    for (const player of ["ada", "bo"]) await hall.as(player, "ready");
    await hall.wait(span);
  }
  assert.match((await hall.export()).record, /^tie [^]*^end complete$/m);
});

/** What two league players do in their week, and the result that it must have. */
const WEEKS = [
  { offers: ["white"], accepts: "black", come: ["white", "black"], result: "1-0" },
  { offers: ["black"], accepts: "white", come: ["white", "black"], result: "1-0" },
  { offers: ["white"], accepts: "black", come: ["black"], result: "-/+" },
  { offers: ["white"], result: "+/-" },
  { offers: ["black"], result: "-/+" },
  { offers: ["white", "black"], result: "1/2-1/2" },
  { offers: ["black"], accepts: "white", come: [], result: "-/-" },
  { offers: [], result: "-/-" },
];

test("a ten-week league with no-shows", async (t) => {
  const random = seeded(3);
  const hall = await Hall.started(t, "Winter swiss league standard 45+45 rounds 10", handles(20));
  const began = now(hall);
  const expected = new Map();
  for (let week = 0; week < 10; week++) {
    const pairs = sql(
      hall,
      `SELECT f.number, game, w.name, b.name FROM fixture f JOIN entrant w ON w.number = white JOIN entrant b ON b.number = black WHERE round = ${week + 1}`,
    );
    const games = pairs.split("\n").map((line, board) => {
      const [pairing, number, white, black] = line.split("|");
      return { pairing, number, white, black, ...WEEKS[board < 3 ? (3 * week + board) % WEEKS.length : board % 2] };
    });
    const time = began + (7 * week + 3) * DAY;
    for (const game of games) {
      expected.set(game.pairing, game.result);
      for (const [i, side] of game.offers.entries())
        assert.match(await hall.as(game[side], `league offer <t:${Math.floor(time / 1000) + i * 3600}>`), /offers these times/);
      if (game.accepts) assert.match(await hall.as(game[game.accepts], "league accept"), /will play/);
    }
    await killOnWayTo(hall, random, time);
    assert.equal(hall.newGames().length, games.filter(({ accepts }) => accepts).length);
    for (const game of games.filter(({ accepts }) => accepts))
      await (game.come.length === 2 ? hall.play(game, "1-0") : Promise.all(game.come.map((side) => hall.as(game[side], "ready"))));
    await killOnWayTo(hall, random, began + 7 * (week + 1) * DAY + 5 * MINUTE);
    // Two forfeits withdraw a player, and these come back.
    for (const player of sql(hall, "SELECT name FROM entrant WHERE presence <> 0").split("\n").filter(Boolean))
      await hall.as(player, "tournament join");
  }
  const { record, games } = await hall.export();
  assert.match(record, /^end complete$/m);
  assert.equal(count(record, "^round "), 10);
  assert.equal(count(record, "^result "), expected.size);
  for (const [pairing, result] of expected) assert.ok(record.includes(`\nresult ${pairing} ${result}\n`), `pairing ${pairing}: ${result}`);
  assert.equal(games.size, expected.size);
  for (const game of games.values()) verified(game);
  assert.notEqual(run(["verify", "-"], { input: record.replace(/^(result \d+) -\/\+$/m, "$1 +/-") }).status, 0);
  assert.equal(sql(hall, "SELECT COUNT(*) FROM appointment"), "0");
});

test("an agreed time that the host misses forfeits nobody", async (t) => {
  const hall = await Hall.started(t, "Duel league standard 45+45", ["ada", "bo"]);
  await hall.as("ada", "league offer in 2d");
  await hall.as("bo", "league accept");
  assert.match(await hall.ask("@jump 3d"), /nobody forfeits/);
  await hall.as("bo", "league offer in 5d");
  await hall.as("ada", "league accept");
  assert.match(await hall.wait("5d"), /put back[^]*has White against/);
  assert.match(await hall.playAll(), /🏆 @/);
});

test("an arbiter can review a league's round, pause it, reopen a forfeit and rule on an unplayed game", async (t) => {
  const hall = await Hall.started(t, "Club swiss league standard 45+45 review 1h", handles(4));
  assert.match(await hall.as("p01", "league offer in 1d"), /No game of yours/);
  assert.match(await hall.wait("1h"), /round 1 of 3 ends on/);
  const ends = now(hall) + 7 * DAY;
  await hall.as("org", "arbiter pause");
  await hall.wait("1d");
  assert.match(await hall.as("org", "arbiter resume"), /put back/);
  assert.equal(Number(sql(hall, "SELECT ends FROM round_deadline")), ends + DAY);
  assert.deepEqual(hall.newGames(), []);

  const [white, black] = sql(hall, "SELECT e.name FROM fixture f JOIN entrant e ON e.number IN (white, black) WHERE game = 1").split("\n");
  await hall.as(white, "league offer in 1d");
  await hall.as(black, "league accept");
  assert.match(await hall.wait("25h"), /Forfeit|forfeit/);
  await hall.as("org", "arbiter reopen #1 both lost power");
  await hall.as(white, "league offer in 1d");
  await hall.as(black, "league accept");
  hall.newGames();
  await hall.wait("1d");
  await hall.playAll();
  await hall.as("org", "arbiter rule #2 draw agreed by post");
  await hall.wait("6d");
  assert.match((await hall.export()).record, /^result 1 1-0\n[^]*^result 2 1\/2-1\/2\n[^]*^round 2$/m);
});

test("a start that is moved takes its reminder with it", async (t) => {
  const hall = await Hall.open(t, "Cup swiss standard 5+3 in 10h", ["ada"]);
  await hall.as("org", "arbiter set start in 1h");
  assert.match(await hall.wait("45m"), /starts in 15 minutes/);
});
