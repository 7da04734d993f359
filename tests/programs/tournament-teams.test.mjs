// Tournaments of teams in the console: whole ones with kills, checked against a count of this test's own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hostKey, signed } from "../support/forger.mjs";
import { run } from "../support/program.mjs";
import { Hall, seeded, verified } from "../support/tournament.mjs";

/** `sizes` maps each team's name to its number of players, who are a1, a2 and so on, by its first letter. */
async function hallOf(t, terms, sizes) {
  const hall = await Hall.open(t, terms, []);
  const lines = Object.entries(sizes).flatMap(([team, size]) => {
    const [captain, ...others] = Array.from({ length: size }, (_, i) => `${team[0].toLowerCase()}${i + 1}`);
    return [
      [captain, `team create ${team}`], [captain, "team open"], [captain, "join"],
      ...others.flatMap((player) => [[player, `team join ${team}`], [player, "join"]]),
    ];
  });
  await Promise.all(lines.map((line) => hall.as(...line)));
  assert.match(await hall.as("org", "tournament start"), /begins/);
  return hall;
}

const isOver = (hall) => /has the games and the signed records/.test(hall.transcript);

async function playOut(hall, decide, { kills = false } = {}) {
  for (let round = 0; !isOver(hall); round++) {
    assert.ok(round < 30, hall.transcript.slice(-1500));
    await hall.playAll(decide);
    if (kills) await hall.restart();
    await hall.wait("2m");
  }
}

function forged(record, change) {
  const lines = change(record).trimEnd().replace(/^host .*/m, `host ${hostKey}`).replace(/^sign .*/gm, "sign");
  return run(["verify", "-"], { input: signed(lines.split("\n")) });
}

/** The rows of the table that `standings` shows, as their cells. */
async function tableOf(hall) {
  const lines = (await hall.as("org", "standings")).split("\n");
  return lines.filter((line) => /^\s*\d+ /.test(line)).map((line) => line.trim().split(/ +/));
}

test("a round robin of five uneven teams, killed after every round", async (t) => {
  const random = seeded(5);
  const sizes = { Ants: 4, Bees: 3, Cats: 3, Dogs: 2, "Émus_1": 3 };
  const hall = await hallOf(t, "Cup team-roundrobin dice 1d boards 3", sizes);
  const scores = new Map();
  const add = (team, other, points) => scores.set(team + other, (scores.get(team + other) ?? 0) + points);
  await playOut(hall, ({ white, black }) => {
    const points = [1, 0, 0.5][Math.floor(random() * 3)];
    add(white[0], black[0], points);
    add(black[0], white[0], 1 - points);
    return { 1: "1-0", 0: "0-1", 0.5: "draw" }[points];
  }, { kills: true });

  const { record, trf, pgn, games } = await hall.export();
  assert.equal(games.size, 6 * 3 + 4 * 2);
  const report = verified(record), shown = await tableOf(hall);
  const letters = [..."abcdé"];
  for (const team of letters) if (team !== "d") add(team, "d", 1);
  for (const name of Object.keys(sizes)) {
    const team = name[0].toLowerCase(), others = letters.filter((other) => other !== team);
    const gamePoints = others.reduce((sum, other) => sum + scores.get(team + other), 0);
    const matchPoints = others.reduce((sum, other) => sum + 1 + Math.sign(scores.get(team + other) - scores.get(other + team)), 0);
    assert.ok(report.includes(` ${name} (${matchPoints}, ${gamePoints})\n`), report);
    const row = shown.find((cells) => cells[1] === name);
    assert.deepEqual(row.slice(2, 4), [`${matchPoints}`, `${gamePoints}`.replace(/^0\.5|\.5/, "½")]);
  }
  assert.match(trf, /^092 Team: Round-Robin\r$/m);
  assert.match(trf, /^013 Ants {28}( +\d+){4}\r$/m);
  assert.equal(trf.match(/0000 - F/g).length, 4);
  const tags = [...pgn.matchAll(/^\[White "(.)[^]*?^\[WhiteTeam "(.)/gmu)];
  assert.equal(tags.filter(([, player, team]) => player === team.toLowerCase()).length, games.size);

  assert.equal(forged(record, (text) => text).status, 0);
  for (const [change, fault] of [
    [(text) => text.replace(/^(pair 1) (\S+) (\S+)/m, "$1 $3 $2"), /the system gives/],
    [(text) => text.replace(/^(entrant console:a1 \d+) Ants/m, "$1 Dogs"), /the system gives|expected/],
    [(text) => text.replace(/^(entrant console:a1 \d+) Ants/m, "$1 Foxes"), /has not been entered/],
    [(text) => text.replace(/^(entrant console:a1 \d+) Ants/m, "$1"), /team/],
    [(text) => text.replace("option boards 3", "option boards 2"), /the system gives|expected a "pair" line, not "bye"/],
    [(text) => text.replace(/^seed /m, "withdraw-team Ants\nseed "), /this team has players/],
    [(text) => text.replace(/^seed /m, "enter-team Ants by console:a1\nseed "), /entered already/],
    [(text) => text.replace(/^round 2/m, "enter-team Foxes by console:f1\nround 2"), /cannot stand here/],
    [(text) => text.replace("Ants by console:a1", "Ants by console:x").replace(/^round 2/m, "uphold 1 by console:x\nround 2"), /entered a team/],
    [(text) => text.replace("rounds 5", "rounds 15"), /number of rounds/],
    [(text) => text.replace("system team-roundrobin", "system team-match"), /too many teams/],
    [(text) => text.replace("system team-roundrobin", "system roundrobin"), /no such option/],
  ]) {
    const { status, stderr } = forged(record, change);
    assert.notEqual(status, 0, String(change));
    assert.match(stderr, fault);
  }
});

test("teams that are level on match and game points go by their own match", async (t) => {
  const hall = await hallOf(t, "Cup team-roundrobin standard 1d boards 1", { Ants: 1, Bees: 1, Cats: 1, Dogs: 1 });
  const wins = ["ba", "ac", "ad", "bc", "db", "cd"];
  await playOut(hall, ({ white, black }) => (wins.includes(white[0] + black[0]) ? "1-0" : "0-1"));
  assert.match(hall.transcript, /🏆 Bees wins Cup, with 4 match points\. A tie-break decides it\./);
  assert.deepEqual((await tableOf(hall)).map((row) => row.join(" ")), ["1 Bees 4 2 2", "2 Ants 4 2 0", "3 Cats 2 1 2", "4 Dogs 2 1 0"]);

  const [, game] = /^pair \d+ console:[ab]1 console:[ab]1 (\d+)/m.exec((await hall.export()).record);
  assert.match(await hall.as("a1", `tournament correct #${game} draw`), /You play in Cup/);
  assert.match(await hall.as("org", `tournament correct #${game} draw`), /🏆 Ants wins Cup, with 5 match points\./);
});

test("teams that drew with each other go by Sonneborn-Berger", async (t) => {
  const hall = await hallOf(t, "Cup team-roundrobin standard 1d boards 1", { Ants: 1, Bees: 1, Cats: 1, Dogs: 1 });
  const wins = ["ac", "bd", "cd"];
  await playOut(hall, ({ white: [w], black: [b] }) => (wins.includes(w + b) ? "1-0" : wins.includes(b + w) ? "0-1" : "draw"));
  assert.deepEqual((await tableOf(hall)).map((row) => row.join(" ")), ["1 Ants 4 2 5½", "2 Bees 4 2 4½", "3 Cats 3 1½ 3", "4 Dogs 1 ½ 2"]);
});

test("a double match reverses the colours, and a team that walks out forfeits the rest", async (t) => {
  const level = await hallOf(t, "Cup double team match standard 1d together", { Ants: 2, Bees: 2 });
  const games = level.newGames();
  assert.deepEqual(games.slice(2).map(({ white, black }) => [black, white]), games.slice(0, 2).map(({ white, black }) => [white, black]));
  for (const game of games) await level.play(game, "1-0");
  assert.match(level.transcript, /\w+ and \w+ draw Cup, 2–2\./);

  const hall = await hallOf(t, "Cup double team match standard 1d", { Ants: 2, Bees: 2 });
  let count = 0;
  await hall.playAll(({ white }) => (count++ ? "draw" : white[0] === "a" ? "1-0" : "0-1"));
  for (const player of ["a1", "a2"]) await hall.as(player, "tournament leave");
  assert.match(await hall.wait("2m"), /🏆 Bees beats Ants 2½–1½ in Cup\./);
  await hall.export();
});

test("a team league has agreed times, and a series gives players their team's season points", async (t) => {
  const league = await hallOf(t, "Cup team league standard 10+5 boards 1", { Ants: 1, Bees: 1 });
  await league.as("a1", "league offer in 2d");
  await league.as("b1", "league accept");
  await league.wait("2d");
  await playOut(league, ({ white }) => (white === "b1" ? "1-0" : "0-1"));
  assert.match(league.transcript, /🏆 Bees wins Cup/);
  await league.export();

  const hall = await hallOf(t, "Cup team-match standard 10+5 every friday 19:30", { Ants: 2, Bees: 2 });
  await hall.playAll(({ white, black }) => (white === "a1" ? "1-0" : black === "a1" ? "0-1" : "draw"));
  const season = await hall.as("org", "series table");
  for (const row of [/a1 +10/, /a2 +10/, /b1 +8/, /b2 +8/]) assert.match(season, row);
});

test("a large field's players are shown a team to a page", async (t) => {
  const hall = await hallOf(t, "Cup team-match standard 1d boards 1", { Ants: 30, Bees: 3 });
  assert.match(hall.transcript, /In reserve: .*, 19 more\./);
  const pages = await Promise.all([1, 2, 3].map((page) => hall.as("org", `standings page ${page}`)));
  assert.match(pages[0], /Page 1 of 3/);
  assert.deepEqual(pages.map((page) => page.match(/ 0\/0/g)?.length ?? 0).sort((a, b) => a - b), [0, 3, 30]);
});
