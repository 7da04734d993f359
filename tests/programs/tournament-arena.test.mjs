// Arenas in the console, in simulated time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { hostKey, signed } from "../support/forger.mjs";
import { run } from "../support/program.mjs";
import { Hall, handles, seeded, verified } from "../support/tournament.mjs";

const TEN_MOVES = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 a4 a5 h3 h6 b3 b6 g3 g6 Kf1 Kf8".split(" ");

const resultFor = (game, winner) => (game.white === winner ? "1-0" : "0-1");

async function nextGame(hall) {
  await hall.wait("3s");
  const games = hall.newGames();
  assert.equal(games.length, 1, hall.transcript.slice(-1500));
  return games[0];
}

async function drawAfter(hall, game, turns) {
  const players = [game.white, game.black];
  for (const player of players) await hall.as(player, "ready");
  for (const [turn, move] of TEN_MOVES.slice(0, turns).entries()) await hall.as(players[turn % 2], move);
  for (const player of players) await hall.as(player, "draw");
}

async function pointsOf(hall, player) {
  const table = await hall.as("org", "tournament standings");
  return Number(new RegExp(`${player} +(\\d+)`).exec(table)[1]);
}

test("streaks double, and early draws and chains of draws earn nothing", async (t) => {
  const hall = await Hall.started(t, "Cup arena standard 3+2 for 45m", ["ada", "bo"]);
  const [points, whites] = [[], []];
  for (const step of ["win", "win", "win", 20, 20, "win", 19]) {
    const game = await nextGame(hall);
    await (step === "win" ? hall.play(game, resultFor(game, "ada")) : drawAfter(hall, game, step));
    points.push(await pointsOf(hall, "ada"));
    whites.push(game.white);
  }
  assert.deepEqual(points, [2, 4, 8, 10, 10, 12, 12]);
  assert.ok(whites.every((white, i) => white !== whites[i - 1]));
  assert.equal(hall.transcript.match(/counts double for ada/g).length, 2);

  // Without the first win the streak comes a game later, in the standings that are kept up to date too.
  await hall.as("org", "tournament correct #1 void");
  assert.match(await hall.wait("10s"), /runs until[^]*ada +8 /);
  const { record, trf } = await hall.export();
  assert.match(record, /^option duration 2700000$[^]*^result 5 1\/2-1\/2$[^]*^result 7 1\/2-1\/2 early$/m);
  assert.match(verified(record), /1\. console:ada \(8\)/);
  assert.equal(trf, "");
});

test("people drop in, pause, and are paused if they do not start", async (t) => {
  const hall = await Hall.open(t, "Cup arena standard 3+2 for 30m in 5m", []);
  assert.match(await hall.wait("5m"), /begins: 0 players, for 30 minutes/);
  for (const player of ["ada", "bo"]) assert.match(await hall.as(player, "tournament join"), /as soon as an opponent is free/);
  await nextGame(hall);
  await hall.as("ada", "ready");
  assert.match(await hall.wait("61s"), /@bo did not start their game, and is paused/);
  await hall.wait("1m");
  assert.deepEqual(hall.newGames(), []);
  assert.match(await hall.as("bo", "tournament pause"), /paused already/);

  assert.match(await hall.as("bo", "tournament join"), /is back/);
  const game = await nextGame(hall);
  for (const player of ["ada", "bo"]) await hall.as(player, "ready");
  assert.match(await hall.as("ada", "tournament pause"), /keeps their points.*#2 goes on, and counts/);
  await hall.as("bo", `resign #${game.number}`);
  await hall.as("cy", "tournament join");
  const { white, black } = await nextGame(hall);
  assert.deepEqual([white, black].sort(), ["bo", "cy"]);
  const end = await hall.wait("30m");
  assert.match(end, /🏆 @ada wins Cup, with 4 points/);
  assert.doesNotMatch(end, /Third|round/);
  await hall.export();
});

test("games still running at the end do not count, and those not begun are aborted", async (t) => {
  const hall = await Hall.open(t, "Cup arena dice 10+5 for 5m", ["ada", "bo"]);
  await hall.as("org", "tournament start");
  const running = await nextGame(hall);
  for (const player of ["ada", "bo"]) await hall.as(player, "ready");
  await hall.wait("270s");
  await Promise.all(handles(40).map((player) => hall.as(player, "tournament join")));
  const end = await hall.wait("30s");
  assert.match(end, /Time is up in Cup\. 1 game in progress may be played out/);
  assert.equal(end.match(/Time is up in Cup/g).length, 21);
  assert.doesNotMatch(await hall.as("bo", `resign #${running.number}`), /Cup/);
  assert.match(await hall.as("cy", "tournament join Cup"), /over|finished/);
  const { record, games } = await hall.export();
  assert.doesNotMatch(record, /^result/m);
  assert.match(verified(games.get(`game-${running.number}.txt`)), /good/);
  assert.equal(hall.log, "");
});

test("an arena that nobody plays in ends with no games", async (t) => {
  const hall = await Hall.started(t, "Cup arena 3+2", []);
  assert.doesNotMatch(await hall.as("org", "arbiter list"), /rounds/);
  assert.match(await hall.wait("1h"), /Cup ends with no games/);
  assert.match((await hall.export()).record, /^end too-few$/m);
});

test("each entrant's army plays in all their games", async (t) => {
  const hall = await Hall.started(t, "Cup arena evolved 3+2 for 10m", ["ada"]);
  await hall.as("bo", "army save army Few\npiece K King: leader; move cardinal 1\npiece P Pawn: move forward 1\nfront PPPPPPPP\nback PPPPKPPP");
  await hall.as("bo", "tournament join army Few");
  for (let i = 0; i < 2; i++) await hall.play(await nextGame(hall), "1-0");
  assert.equal(hall.transcript.match(/Few meets|meets Few/g).length, 2);
  await hall.export();
});

test("terms that do not fit are refused", async (t) => {
  const hall = await Hall.open(t, "Spring swiss 10+5", ["ada"]);
  for (const [terms, why] of [
    ["arena 1d", /needs a live clock/],
    ["arena 3+2 45m", /two clocks/],
    ["arena 3+2 for 2m", /from 5 minutes to 24 hours/],
    ["arena 3+2 for ever", /from 5 minutes to 24 hours/],
    ["arena 3+2 break 5m", /no rounds/],
    ["arena 3+2 rounds 5", /rounds is for a Swiss/],
    ["arena 3+2 review 5m", /review does not suit/],
    ["swiss 3+2 for 45m", /length of an arena/],
  ])
    assert.match(await hall.as("org", `tournament create Cup ${terms}`), why);
  assert.match(await hall.as("ada", "tournament pause"), /played in rounds/);
  assert.match(await hall.as("org", "tournament create Friday Arena ARENA for 1h 30m 3+2"), /Friday Arena is open[^]*for 90 minutes/);
});

/** What the verifier says of the record once a dishonest host has changed and signed it. */
function forged(record, change) {
  const lines = change(record).trimEnd().replace(/^host .*/m, `host ${hostKey}`).replace(/^sign .*/gm, "sign");
  return run(["verify", "-"], { input: signed(lines.split("\n")) });
}

test("200 players, with kills", async (t) => {
  const random = seeded(1);
  const players = handles(200);
  const hall = await Hall.started(t, "Cup arena standard 10+5 for 6m", players.slice(0, 180));
  const [results, playing] = [new Map(), []];
  const say = (lines) => Promise.all(lines.map((line) => hall.say(line)));
  const typed = ([who, command]) => `${who}: !chess ${command}`;
  for (let step = 0; !/Time is up/.test(hall.transcript); step++) {
    assert.ok(step < 30, "it never ends");
    const games = hall.newGames();
    const lines = games.flatMap((game) => Hall.script(game, "1-0").slice(0, 2)).map(typed);
    for (const game of playing.splice(0)) {
      if (random() > 0.2) {
        playing.push(game);
        continue;
      }
      results.set(game.number, ["1-0", "0-1", "draw"][Math.floor(random() * 3)]);
      lines.push(...Hall.script(game, results.get(game.number)).slice(2).map(typed));
    }
    playing.push(...games);
    if (step < 20) lines.push(typed([players[180 + step], "tournament join"]));
    if (step % 3 === 1) {
      for (const line of [...lines, "@wait 3s"]) hall.say(line).catch(() => {});
      await sleep(random() * 300);
      await hall.restart();
    }
    await say([...lines, "@wait 20s"]);
  }

  const { record } = await hall.export();
  const pairs = [...record.matchAll(/^pair (\d+) \S+ \S+ (\d+)$/gm)];
  const recorded = { "1-0": "1-0", "0-1": "0-1", draw: "1/2-1/2 early" };
  assert.ok(results.size > 150, `${results.size} results`);
  for (const [, pairing, game] of pairs)
    if (results.has(Number(game))) assert.ok(record.includes(`\nresult ${pairing} ${recorded[results.get(Number(game))]}\n`), `game ${game}`);
  assert.equal(record.match(/^result /gm).length, results.size);
  assert.deepEqual(pairs.map(([, , game]) => Number(game)), pairs.map((_, i) => i + 1));
  assert.equal(hall.log, "");

  assert.equal(forged(record, (text) => text).status, 0);
  for (const change of [
    (text) => text.replace(/^(pair 120) (\S+) (\S+)/m, "$1 $3 $2"),
    (text) => text.replace(/^(pair 1) (\S+)(.*\npair 2) (\S+)/m, "$1 $4$3 $2"),
    (text) => text.replace(/^result .*\n/m, ""),
    (text) => text.replaceAll(" early\n", "\n"),
    (text) => text.replace(/^(result \d+ 1-0)$/m, "$1 early"),
    (text) => text.replace(/^end complete$/m, `end complete\nresult ${pairs.length} 1-0`),
    (text) => text.replace(/^end complete$/m, "end too-few"),
  ]) {
    const { status, stderr } = forged(record, change);
    assert.equal(status, 1, `${change}`);
    assert.doesNotMatch(stderr, /signature/);
  }
});
