// What a tournament's table counts and shows, and how past tournaments are found.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Hall, handles, verified } from "../support/tournament.mjs";
import { before, boardsOf, output, readTrf, summary } from "../support/trf.mjs";

const FOUR = ["ada", "bo", "cy", "di"];
const has = (game, player) => game.white === player || game.black === player;
const winFor = (game, player) => (game.white === player ? "1-0" : "0-1");

async function playOut(hall, rounds, decide) {
  for (let round = 0; round < rounds; round++) {
    await hall.playAll(decide);
    await hall.wait("121s");
  }
}

test("in a double round robin nobody has one colour three times running", async (t) => {
  for (const count of [3, 4, 6]) {
    const hall = await Hall.started(t, "Club double roundrobin standard 10+5", handles(count));
    await playOut(hall, 2 * (count - 1 + (count % 2)));
    for (const { rank, entries } of readTrf((await hall.export()).trf).players) {
      const games = entries.filter((entry) => entry[5] !== "-");
      assert.doesNotMatch(games.map((entry) => entry[5]).join(""), /www|bbb/, `${rank} of ${count}`);
      assert.equal(new Set(games.map((entry) => entry.slice(0, 6))).size, 2 * (count - 1));
    }
  }
});

/** di beats ada, and leaves after those opponents. Without di's results ada wins, and with them bo. */
async function leagueThatDiLeaves(t, ...opponents) {
  const hall = await Hall.started(t, "League roundrobin standard 3d together", FOUR);
  const games = hall.newGames();
  const between = (a, b) => games.find((game) => has(game, a) && has(game, b));
  const beat = (winner, loser) => hall.play(between(winner, loser), winFor(between(winner, loser), winner));
  for (const opponent of opponents) await (opponent === "ada" ? beat("di", "ada") : beat(opponent, "di"));
  await hall.as("di", "tournament leave");
  await beat("ada", "bo");
  await beat("bo", "cy");
  await hall.play(between("ada", "cy"), "draw");
  return hall;
}

test("results against one who leaves a round robin count only if half their games were played", async (t) => {
  const early = await leagueThatDiLeaves(t, "ada");
  assert.match(early.transcript, /ada wins League, with 1½ points/);
  assert.match(await early.as("org", "tournament standings"), /- +×di +1 [^]*under half their games played do not count/);
  assert.match(verified((await early.export()).record), /1\. \S*ada \(1\.5\)/);

  const late = await leagueThatDiLeaves(t, "ada", "bo");
  assert.match(late.transcript, /bo wins League, with 2 points/);
  assert.doesNotMatch(await late.as("org", "tournament standings"), /do not count/);
});

test("in a Swiss, nobody who never played has a place", async (t) => {
  const hall = await Hall.started(t, "Club swiss standard 10+5 rounds 1", ["ada", "bo", "cy"]);
  const [game] = hall.newGames();
  await hall.play(game, "draw");
  const idle = ["ada", "bo", "cy"].find((player) => !has(game, player));
  assert.match(hall.transcript, /share first place in Club, with ½ point/);
  assert.doesNotMatch(hall.transcript, /Third/);
  assert.match(await hall.as("org", "tournament standings"), new RegExp(`- +${idle} +1 [^]*has not played has no place`));
});

test("in a knockout, a finalist who never turned up is not second", async (t) => {
  const hall = await Hall.started(t, "Cup knockout standard 10+5", ["ada", "bo"]);
  await hall.as("ada", "ready");
  assert.match(await hall.wait("6m"), /ada wins Cup/);
  assert.doesNotMatch(hall.transcript, /Second/);
  assert.match(await hall.as("org", "tournament standings"), /1 +ada +winner[^]*- +×?bo/);
});

test("a Swiss with more rounds than half its players warns that it may end early", async (t) => {
  for (const [terms, count, warns] of [["swiss rounds 7", 8, true], ["swiss rounds 5", 8, true], ["swiss rounds 4", 8, false], ["swiss", 4, false], ["roundrobin", 8, false]]) {
    const hall = await Hall.started(t, `Club ${terms} 10+5`, handles(count));
    assert.equal(/may end early/.test(hall.transcript), warns, terms);
  }
});

test("a table that is cut short says so", async (t) => {
  for (const [count, expected] of [[8, null], [10, "And 2 more"]]) {
    const hall = await Hall.started(t, "Club swiss standard 10+5", handles(count));
    const said = await hall.playAll();
    assert.match(said, /that ends round 1/);
    assert.equal(said.match(/And \d+ more(?=: .*tournament standings Club)/)?.[0] ?? null, expected);
  }
});

test("an export states its scoring, and each round pairs again as it was played", async (t) => {
  const hall = await Hall.started(t, "Club swiss standard 10+5 rounds 3", handles(7));
  await playOut(hall, 3, ({ number }) => ["1-0", "draw", "0-1", "1-0"][number % 4]);
  const { trf } = await hall.export();
  assert.match(trf, /^162 +W 1\.0 +D 0\.5 +L 0\.0 +P 1\.0\r\n212 PTS,BH\/C1,BH,SB,DE,WIN\r$/m);
  const tournament = readTrf(trf);
  for (const round of [1, 2, 3])
    assert.deepEqual(output(["pair"], before(tournament, round)).trim().split("\n").slice(1).sort(), boardsOf(tournament, round));
});

test("an export carries an arbiter's choices, and gives the next round and the table", async (t) => {
  const hall = await Hall.started(t, "Club swiss standard 10+5 rounds 4 points 3-1-0 tiebreaks wins,PS,BH/M1", handles(9));
  const games = hall.newGames();
  await hall.as("org", `arbiter apart @${games[0].white} @${games[1].white}`);
  await hall.as(games[2].white, "tournament bye round 2");
  await hall.as(games[3].black, "tournament bye round 3");
  for (const [i, game] of games.entries()) await hall.play(game, i < 2 ? "1-0" : "draw");
  const { trf } = await hall.export();
  for (const line of [/^162 +W 3\.0 +D 1\.0/m, /^212 PTS,WIN,PS,BH\/M1/m, /^240 H 003/m, /^260 002 004/m, /0000 - H/])
    assert.match(trf, line);

  const table = [...(await hall.as("org", "tournament standings")).matchAll(/(\d) +(p\d\d) +(\d) /g)];
  assert.deepEqual(summary(trf, "place", "name", "points"), table.map(([, place, name, points]) => `${place} ${name} ${points}.0`));
  const names = readTrf(trf).players.map(({ start }) => start.slice(14, 47).trim());
  const expected = output(["pair"], trf).trim().split("\n").slice(1).map((pair) => pair.split(" ").map((rank) => names[rank - 1]));
  await hall.wait("121s");
  assert.deepEqual(hall.newGames().map(({ white, black }) => [white, black]), expected);
});

test("past tournaments are listed, named and exported, whatever has taken their name", async (t) => {
  const hall = await Hall.started(t, "Пятница knockout standard 10+5", ["ada", "bo"]);
  await hall.playAll();
  for (let week = 2; week <= 12; week++) {
    await hall.wait("7d");
    await hall.as("org", "tournament create Пятница knockout standard 10+5");
    await hall.as("org", "tournament cancel");
  }
  await hall.as("org", "tournament create Пятница knockout standard 10+5");
  assert.match(await hall.as("ada", "tournament join пятница"), /ada joins Пятница/);
  assert.match(await hall.as("ada", "tournament list"), /open for entries[^]*=12\b[^]*=10\b[^]*list past.? has 9 earlier/);
  assert.match(await hall.as("ada", "tournament list past"), /=12\b[^]*=3\b[^]*Page 1 of 2/);
  assert.match(await hall.as("ada", "tournament list past page 2"), /finished; 2 players, you included\. \w+ \d+ \w+.* UTC: .*standings =1\b/);
  assert.match(await hall.as("ada", "tournament list past page 3"), /from 1 to 2/);
  assert.match(await hall.as("ada", "tournament standings Пятница"), /For the last Пятница, say .*tournament standings =12/);
  assert.match(await hall.as("ada", "tournament standings =1"), /finished[^]*winner/);
  assert.match((await hall.export("=1")).pgn, /\[Result "1-0"\]/);
  assert.match(await hall.ask("#other ada: !chess tournament list past"), /no past tournament/);
});
