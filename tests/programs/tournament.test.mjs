// Tournaments as organisers and players meet them, in the console.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Hall, handles, verified } from "../support/tournament.mjs";

const FOUR = ["ada", "bo", "cy", "di"];
const pointsOf = (trf, name) => Number(trf.split("\n").find((line) => line.includes(` ${name} `)).slice(80, 84));
const gameOf = (games, player) => games.find(({ white, black }) => player === white || player === black);
const opponentIn = (game, player) => (game.white === player ? game.black : game.white);

async function emptyHall(t, options) {
  const hall = new Hall(options);
  t.after(() => hall.stop());
  return hall;
}

test("names and options are read as people type them", async (t) => {
  const hall = await emptyHall(t);
  const forms = [
    ["Spring swiss 10+5", /Spring is open[^]*Swiss · .* · 10 minutes/],
    ["Spring Swiss SWISS 3 days rated 5 rounds", /Spring Swiss is open[^]*3 days a turn · rated · 5 rounds/],
    ["Friday Chaos Night 3+2 sade knock-out limit 8", /Friday Chaos Night is open[^]*Knockout · .*Sade.*up to 8 players/],
    ["“Friday Chaos” round robin chess 1d vacations off", /Friday Chaos is open[^]*Round robin.*no vacations/],
    ["Late extreme swiss 1d", /Late is open[^]*Extreme/],
    ["Dice rated system double-roundrobin 1d together", /Dice rated is open[^]*Double round robin.*all games at once/],
    ["Cup 2030 double round robin in 2h 3d", /Cup 2030 is open[^]*Double round robin.*3 days a turn[^]*in 2 hours/],
    ["Ada's *Cup* swiss 5+0 break 0 at 7:30pm", /Ada's \*Cup\* is open[^]*19:30 UTC/],
    ["East swiss 5+0 tomorrow 19:30 UTC+5:30", /14:00 UTC/],
    ["West swiss 5+0 start 06:00 -0300", /09:00 UTC/],
  ];
  for (const [terms, expected] of forms) assert.match(await hall.as("org", `tournament create ${terms}`), expected);
  assert.match(await hall.as("ada", "tournament join spring   SWISS"), /ada joins Spring Swiss\./);
  assert.match(await hall.as("ada", "tournament join Spring"), /ada joins Spring\./);
  assert.match(await hall.as("ada", 'tournament join "friday chaos"'), /ada joins Friday Chaos\./);
  assert.match(await hall.as("ada", "tournament join"), /Which tournament\?/);
  assert.match(await hall.as("ada", "tournament join Autumn"), /No tournament here is called `?Autumn/);
  assert.match(await hall.ask("#other ada: !chess tournament join =1"), /No tournament is open/);
  assert.match(await hall.ask("#@ada ada: !chess tournament list"), /Friday Chaos: [^]*Spring Swiss: [^]*Spring: /);
});

test("what cannot be a tournament is refused, with the cause", async (t) => {
  const hall = await Hall.open(t, "Spring swiss 10+5", []);
  const faults = [
    ["", /needs a name, a system and a clock/],
    ["swiss 10+5", /needs a name/],
    ["Cup swiss", /needs a clock/],
    ["Cup swiss noclock", /needs a clock/],
    ["Cup 10+5", /Choose a system/],
    ["Cup swiss 99d", /1 hour to 14 days/],
    ["Cup swiss 10+5 rated 3d", /two clocks/],
    ["Cup swiss 10+5 rounds 31", /from 1 to 30/],
    ["Cup swiss 10+5 rounds 9 limit 6", /9 rounds are too many for 6 players, who can play at most 5/],
    ["Cup knockout 10+5 rounds 3", /is for a Swiss/],
    ["Cup swiss 1d double", /is for a round robin/],
    ["Cup roundrobin 10+5 together", /live clock/],
    ["Cup roundrobin 1d limit 41", /up to 40 players/],
    ["Cup swiss standard 1d price 300", /game of armies/],
    ["Cup swiss 1d game draughts", /The game can be/],
    ["Cup swiss 1d break soon", /A break is from 0 to 14 days/],
    ["Cup swiss 1d at 25:00", /Give the start as/],
    ["Cup swiss 1d at 2031-02-30 10:00", /Give the start as/],
    ["Cup swiss 1d at 2001-01-01 10:00", /must be in the future/],
    ["Cup swiss 1d in 400d", /up to a year/],
    ["Cup swiss 1d at 19:30 CET", /CET/],
    [`${"x".repeat(41)} swiss 1d`, /up to 40 characters/],
    [`${"swiss ".repeat(2000)}1d`, /far longer/],
    ["=1 swiss 1d", /should begin with a letter/],
    ["SPRING knockout 1d", /called Spring already/],
  ];
  for (const [terms, expected] of faults) assert.match(await hall.as("org", `tournament create ${terms}`), expected);
  assert.match(await hall.ask("#@org org: !chess tournament create Cup swiss 1d"), /needs a channel/);
  assert.doesNotMatch(await hall.as("org", "tournament list"), /Cup/);
});

test("a start needs enough players, and no more rounds than they can play", async (t) => {
  const hall = await Hall.open(t, "Cup swiss 10+5 rounds 3 limit 4", ["ada"]);
  assert.match(await hall.as("org", "tournament start"), /needs at least 2 players, and has 1/);
  for (const player of ["bo", "cy", "di"]) await hall.as(player, "tournament join");
  assert.match(await hall.as("ed", "tournament join"), /full, with 4 players/);
  assert.match(await hall.as("di", "tournament join"), /already/);
  await hall.as("ada", "tournament leave");
  await hall.as("org", "tournament remove @cy");
  assert.match(await hall.as("cy", "tournament join"), /You were removed/);
  assert.match(await hall.as("org", "tournament start"), /3 rounds are too many for 2 players, who can play at most 1/);
  await hall.as("org", "tournament readmit @cy");
  await hall.as("cy", "tournament join");
  assert.match(await hall.as("org", "tournament start"), /3 players, 3 rounds/);
  assert.match(await hall.as("org", "tournament start"), /has started already/);
  const { record } = await hall.export();
  assert.deepEqual(record.match(/(?<=^entrant console:)\w+/gm), ["bo", "di", "cy"]);
  assert.ok(hall.transcript.includes(record.match(/^commit (\w+)/m)[1]), "the commitment was posted");
  assert.ok(hall.transcript.includes(record.match(/^sign (\w+)/m)[1]), "and its signature");
});

test("a timed start fits the rounds to the field, or calls it off", async (t) => {
  const hall = await Hall.open(t, "Cup swiss 1d rounds 9 in 2h", FOUR);
  await hall.as("org", "tournament create Empty knockout 1d in 1h");
  assert.match(await hall.wait("119m"), /^Empty is called off: it needs at least 2 players, and has 0\.\nCup starts in 15 minutes.*\n@ada @bo @cy @di$/);
  await hall.restart();
  assert.match(await hall.wait("1m"), /9 rounds are too many for 4 players, so there will be 3[^]*round 1 of 3/);
  assert.match((await hall.export("Cup")).record, /^seed console:/m);
  assert.match((await hall.export("Empty")).record, /^end too-few$/m);
});

test("seeding follows ratings, and a lot where they are equal", async (t) => {
  const hall = await emptyHall(t);
  await hall.as("ada", "play standard @bo white rated");
  for (const [who, command] of [["bo", "accept"], ["ada", "move e4"], ["bo", "move e5"], ["ada", "resign"]]) await hall.as(who, command);
  await hall.as("org", "tournament create Cup swiss standard 1d");
  await Promise.all(["ada", ...handles(14), "bo"].map((player) => hall.as(player, "tournament join")));
  await hall.as("org", "tournament start");
  const seeds = (await hall.export()).trf.match(/(?<=^001.{11})\w+/gm);
  assert.deepEqual([seeds[0], seeds.at(-1)], ["bo", "ada"]);
  assert.notDeepEqual(seeds.slice(1, -1), handles(14));
});

test("no-shows forfeit, two withdraw a player, and missed rounds earn nothing", async (t) => {
  const hall = await Hall.started(t, "Cup swiss standard 10+5 rounds 5", ["ada", ...handles(11)]);
  for (const round of [1, 2]) {
    const games = hall.newGames();
    const missed = gameOf(games, "ada");
    await hall.as(opponentIn(missed, "ada"), "ready");
    await Promise.all(games.filter((game) => game !== missed).map((game) => hall.play(game, "draw")));
    assert.match(await hall.wait("150s"), /^@ada Game #\d+ waits for your !chess ready/);
    assert.equal(await hall.wait("149s"), "");
    const told = await hall.wait("1s");
    assert.match(told, /Forfeit[^]*Next: round \d of 5, in 2 minutes/);
    assert.equal(/ada has missed 2 games, and is withdrawn/.test(told), round === 2);
    if (round === 2) assert.match(await hall.as("zed", "tournament join"), /from round 3 of 5\. Missed rounds score nothing/);
    assert.equal(await hall.wait("119s"), "");
    await hall.wait("1s");
  }
  const third = hall.newGames();
  assert.ok(gameOf(third, "zed") && !gameOf(third, "ada"));
  assert.match(await hall.as("ada", "tournament standings"), /×ada/);
  assert.match(await hall.as("ada", "tournament join"), /ada returns to Cup, from round 4/);
  const { trf } = await hall.export();
  assert.deepEqual([pointsOf(trf, "ada"), pointsOf(trf, "zed")], [0, 0]);
});

test("nobody slips out of a game that has been set up", async (t) => {
  const hall = await Hall.started(t, "Cup roundrobin standard 10+5", FOUR);
  const [game] = hall.newGames();
  for (const command of ["cancel", "decline", "abort", "rematch"]) await hall.as(game.white, `${command} #${game.number}`);
  assert.doesNotMatch((await hall.export()).record, /^result/m);
  await hall.as(game.white, "ready");
  await hall.as(game.black, "ready");
  await hall.as(game.white, "abort");
  assert.doesNotMatch((await hall.export()).record, /^result/m);
  await hall.wait("10m");
  assert.match((await hall.export()).record, /^result 1 0-1$/m);
});

test("leaving forfeits what has not begun, and removal all", async (t) => {
  const hall = await Hall.started(t, "Cup roundrobin standard 1d rated", handles(6));
  const [waiting, going, stopped] = hall.newGames();
  for (const { white, black } of [going, stopped]) for (const who of [white, black]) await hall.as(who, "ready");
  assert.match(await hall.as(waiting.white, "tournament leave"), /Forfeit/);
  assert.match(await hall.as(going.white, "tournament leave"), /goes on, and counts/);
  assert.match(await hall.as("org", `tournament remove @${stopped.black}`), /Forfeit/);
  assert.match(await hall.as("late", "tournament join"), /takes no late entries/);
  await hall.as(going.black, "resign");
  for (let round = 2; round <= 5; round++) {
    await hall.wait("2m");
    await hall.playAll();
  }
  const { record, trf } = await hall.export();
  assert.match(record, /^result 1 -\/\+$[^]*^result 3 1-0$[^]*^result 2 1-0$[^]*^end complete$/m);
  assert.deepEqual([waiting.white, going.white, stopped.black].map((name) => pointsOf(trf, name)), [0, 1, 0]);
});

test("a round with no legal pairing ends the event, with the reason and the table", async (t) => {
  const hall = await Hall.started(t, "Cup swiss standard 10+5 rounds 3", FOUR);
  const [first, second] = hall.newGames();
  await hall.play(first, "1-0");
  await hall.play(second, "draw");
  for (const who of [second.white, second.black]) await hall.as(who, "tournament leave");
  assert.match(await hall.wait("2m"), new RegExp(`round 2 has no legal pairing[^]*@${first.white} wins Cup[^]*Final standings`));
  assert.match((await hall.export()).record, /^end no-pairing$/m);
});

test("so does a field that has run out", async (t) => {
  const hall = await Hall.started(t, "Cup swiss standard 10+5 rounds 3", FOUR);
  assert.match(await hall.wait("1h"), /ends after round 2 of 3: too few players[^]*no winner/);
  assert.match((await hall.export()).record, /^end too-few$/m);
});

test("a round robin by correspondence plays every game at once", async (t) => {
  const hall = await Hall.started(t, "Cup roundrobin double together standard 3d", FOUR);
  const games = hall.newGames();
  assert.equal(new Set(games.map(({ white, black }) => white + black)).size, 12);
  assert.equal(hall.messages.filter(({ text }) => /White is named first/.test(text)).length, 1);
  const absent = (name) => name === "cy" || name === "di";
  for (const game of games) {
    if (!absent(game.white) && !absent(game.black)) await hall.play(game, game.white === "ada" ? "1-0" : "draw");
    else for (const who of [game.white, game.black]) if (!absent(who)) await hall.as(who, `ready #${game.number}`);
  }
  assert.match(await hall.wait("3d"), /@ada wins Cup, with 5½ points/);
  const { trf } = await hall.export();
  assert.deepEqual(FOUR.map((name) => pointsOf(trf, name)), [5.5, 4.5, 0, 0]);
});

test("a knockout replays a draw or a void game twice, and then draws a lot", async (t) => {
  const hall = await Hall.started(t, "Cup knockout standard 10+5", ["ada", "bo"], { args: ["--simulated-time", "--boards", "picture"] });
  const [first] = hall.newGames();
  await hall.play(first, "draw");
  const [second] = hall.newGames();
  assert.deepEqual([second.white, second.black], [first.black, first.white]);
  await hall.as("mod", `adjudicate #${second.number} void`);
  const told = await hall.playAll(() => "draw");
  const picture = readFileSync(hall.messages.at(-1).files[0]);
  assert.equal(picture.toString("latin1", 1, 4), "PNG");
  const { record } = await hall.export();
  assert.match(record, /^result 2 void$/m);
  const face = Number(record.match(/^tie 3 \S+ (\d)/m)[1]);
  assert.match(told, new RegExp(`a lot decides[^]*@${face % 2 ? first.white : first.black} wins Cup`));
});

test("a knockout that everyone stays away from still ends", async (t) => {
  const hall = await Hall.started(t, "Cup knockout standard 10+5", handles(8));
  assert.match(await hall.wait("1h"), /Cup ends with no winner/);
  assert.match((await hall.export()).record, /^end complete$/m);
});

test("vacations hold a round up for a week at most, replays included", async (t) => {
  const hall = await Hall.started(t, "Cup knockout standard 1d", ["ada", "bo"]);
  const [first] = hall.newGames();
  await hall.as("ada", "vacation 30d");
  await hall.as("bo", "ready");
  assert.doesNotMatch(await hall.wait("5d"), /Forfeit/);
  await hall.as("ada", "ready");
  for (const who of ["ada", "bo"]) await hall.as(who, `draw #${first.number}`);
  await hall.as("bo", "ready");
  assert.doesNotMatch(await hall.wait("71h"), /Forfeit/);
  assert.match(await hall.wait("1h"), /Forfeit[^]*@bo wins Cup/);

  await hall.as("org", "tournament create Strict knockout standard 1d vacations off");
  for (const who of ["ada", "bo"]) await hall.as(who, "tournament join");
  await hall.as("org", "tournament start");
  await hall.as("bo", "ready");
  assert.match(await hall.wait("1d"), /@bo wins Strict/);
});

test("a correction changes the tournament's record, and not the game's", async (t) => {
  const hall = await Hall.started(t, "Cup swiss standard 10+5", ["ada", "bo"]);
  const [game] = hall.newGames();
  assert.match(await hall.as("mod", "tournament correct #1 0-1"), /not over/);
  assert.match(await hall.play(game, "1-0"), new RegExp(`@${game.white} wins Cup`));
  const earlier = await hall.export();
  assert.match(await hall.as("mod", "tournament correct #1 1-0"), /its result already/);
  assert.match(await hall.as(game.black, "tournament correct #1 draw"), /You play in Cup/);
  assert.match(await hall.as("mod", "tournament correct #1 2-0"), /Give the result/);
  assert.match(await hall.ask("#other mod: !chess tournament correct #1 0-1"), /no game of a tournament in this channel/);
  assert.match(await hall.as("mod", "tournament correct #1 0–1"), new RegExp(`@${game.black} wins Cup`));
  assert.match(await hall.as("mod", `tournament correct @${game.white} @${game.black} ½-½`), /share first place/);
  const { record, games, pgn } = await hall.export();
  assert.match(record, /^end complete\nrule 1 0-1 by console:mod\ncorrect 1 0-1 console:mod\nrule 1 1\/2-1\/2 by console:mod\ncorrect 1 1\/2-1\/2 console:mod$/m);
  assert.deepEqual([games, pgn], [earlier.games, earlier.pgn]);
  verified(games.get("game-1.txt"));
});

test("a knockout's correction calls off the replay, and cannot follow the next draw", async (t) => {
  const hall = await Hall.started(t, "Cup knockout standard 10+5", FOUR);
  const [drawn, won] = hall.newGames();
  await hall.play(won, "1-0");
  await hall.play(drawn, "draw");
  assert.equal(hall.newGames().length, 1);
  assert.match(await hall.as("mod", `tournament correct #${won.number} draw`), /has to name a winner/);
  assert.match(await hall.as("mod", `tournament correct #${drawn.number} 0-1`), /aborted[^]*Next: the final/);
  assert.match(await hall.as(drawn.white, "tournament join"), /You are out of Cup/);
  assert.equal((await hall.as("mod", "tournament standings")).match(/still in$/gm).length, 2);
  await hall.wait("2m");
  const [final] = hall.newGames();
  assert.deepEqual([final.white, final.black].sort(), [won.white, drawn.black].sort());
  assert.match(await hall.as("mod", `tournament correct #${won.number} 0-1`), /has to stand/);
  await hall.export();
});

test("cancelling stops the rounds, and loses no game in progress", async (t) => {
  const hall = await Hall.started(t, "Cup swiss standard 1d", FOUR);
  const [going] = hall.newGames();
  for (const who of [going.white, going.black]) await hall.as(who, "ready");
  assert.match(await hall.as("org", "tournament cancel"), /aborted[^]*1 game in progress may be played out/);
  assert.match(await hall.as(going.white, "move e4"), /e4/);
  await hall.wait("9d");
  assert.deepEqual(hall.newGames(), []);
  assert.match(await hall.as("ed", "tournament join Cup"), /has been cancelled/);
  assert.match((await hall.export()).record, /^pair 2 .*\nend cancelled\nsign/m);
  assert.match(await hall.as("org", "tournament create Cup swiss 1d"), /open for entries/);
});

test("armies are registered on joining, within the price", async (t) => {
  const hall = await Hall.open(t, "Cup knockout evolved 1d price 267", []);
  const army = (name, more = "") =>
    `army save army ${name}\npiece K King: leader; move cardinal 1${more}\npiece P Pawn: move forward 1\nfront PPPPPPPP\nback PPPPKPPP`;
  assert.match(await hall.as("ada", "tournament join"), /costs 268 points, and Cup allows 267/);
  assert.match(await hall.as("ada", army("Odd", '; house Wish 0 "anything"')), /Odd/);
  assert.match(await hall.as("ada", "tournament join army Odd"), /house ability/);
  for (const who of ["ada", "bo"]) {
    await hall.as(who, army(`Few ${who}`));
    assert.match(await hall.as(who, `tournament join Cup army few ${who}`), new RegExp(`with the army Few ${who}`));
  }
  await hall.as("ada", "army delete Few ada");
  assert.match(await hall.as("org", "tournament start"), /ada's army is Few ada/);
  await hall.as("bo", army("Other"));
  assert.match(await hall.as("bo", "tournament join army Other"), /you keep the army/);
  await hall.playAll();
  assert.match((await hall.export()).games.get("game-1.txt"), /^army [ab] army Few ada$/m);
});

test("a large field fits its messages and a phone", async (t) => {
  const players = handles(90).map((handle) => `${handle}-of-a-very-long-name`);
  const hall = await Hall.started(t, "Cup swiss standard 10+5 rounds 1", players);
  const pairings = hall.messages.filter(({ text }) => /White is named first/.test(text));
  assert.equal(pairings.length, 1);
  assert.equal(readFileSync(pairings[0].files[0], "utf8").trim().split("\n").length, 45);
  await hall.playAll(({ number }) => (number % 3 ? "1-0" : "draw"));
  const rows = [];
  for (const page of [1, 2, 3]) rows.push(...(await hall.as("ada", `tournament standings page ${page}`)).match(/^ ?\d+ p.*/gm));
  assert.equal(rows.length, 90);
  assert.deepEqual(rows.filter((row) => row.length > 34), []);
  assert.deepEqual(hall.messages.filter(({ text }) => text.length > 1900), []);
});

test("a person who is forgotten keeps their place, and not their name", async (t) => {
  const hall = await Hall.started(t, "Cup knockout standard 1d", ["ada", "bo"]);
  await hall.playAll();
  await hall.as("ada", "forget");
  await hall.as("ada", "forget confirm");
  assert.doesNotMatch(await hall.as("bo", "tournament standings"), /ada/);
  assert.match((await hall.export()).record, /console:ada/);
});
