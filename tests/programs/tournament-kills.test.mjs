// Whole tournaments in the console, killed between rounds and within them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { run } from "../support/program.mjs";
import { Hall, handles, seeded, verified } from "../support/tournament.mjs";
import { before, boardsOf, readTrf } from "../support/trf.mjs";

const RECORDED = { "1-0": "1-0", "0-1": "0-1", draw: "1/2-1/2" };

/** Types the lines, kills the host while they may be in any state, and types them again as their senders would. */
async function throughKill(hall, random, lines) {
  for (const line of lines) hall.say(line).catch(() => {});
  await sleep(random() * 12);
  await hall.restart();
  await Promise.all(lines.map((line) => hall.say(line)));
}

/** Returns each game's result, by its number. */
async function playThroughKills(hall, random, decide, start = "org: !chess tournament start") {
  const results = new Map();
  await throughKill(hall, random, [start]);
  for (let turn = 0; !/🏆 @/.test(hall.transcript); turn++) {
    assert.ok(turn < 60, `the tournament is stuck:\n${hall.transcript.slice(-2000)}`);
    const games = hall.newGames();
    if (games.length === 0) await throughKill(hall, random, ["@wait 2m"]);
    for (const game of games) results.set(game.number, decide(game));
    const scripts = games.map((game) =>
      Hall.script(game, results.get(game.number)).map(([who, command]) => `${who}: !chess ${command}`),
    );
    // The second kill falls about the result that ends the round.
    for (const part of [scripts.slice(0, -1), scripts.slice(-1)])
      if (part.length > 0) await throughKill(hall, random, part.flat());
  }
  return results;
}

function assertNothingLostOrDoubled({ record, games, pgn }, results) {
  const pairs = [...record.matchAll(/^pair (\d+) \S+ \S+ (\d+)$/gm)];
  assert.deepEqual(pairs.map(([, , game]) => Number(game)), [...results.keys()].sort((a, b) => a - b));
  for (const [, pairing, game] of pairs)
    assert.ok(record.includes(`\nresult ${pairing} ${RECORDED[results.get(Number(game))]}\n`), `game ${game}`);
  assert.equal(games.size, results.size);
  assert.equal(pgn.match(/^\[Event "Cup"\]$/gm).length, results.size);
  verified([...games.values()].at(-1));
  assert.match(record, /^end complete$/m);
}

const byChance = (random) => () => ["1-0", "0-1", "1-0", "0-1", "draw"][Math.floor(random() * 5)];

test("a 20-player Swiss", async (t) => {
  const random = seeded(1);
  const hall = await Hall.open(t, "Cup swiss standard 10+5 rounds 5", handles(20));
  const results = await playThroughKills(hall, random, byChance(random));
  const files = await hall.export();
  assert.equal(results.size, 50);
  assertNothingLostOrDoubled(files, results);

  const table = readTrf(files.trf);
  for (let round = 1; round <= 5; round++) {
    const [, ...boards] = run(["pair", "-"], { input: before(table, round) }).stdout.trim().split("\n");
    assert.deepEqual(boards.sort(), boardsOf(table, round));
  }
  const [, leader] = run(["standings", "--tsv", "-"], { input: files.trf }).stdout.split("\n");
  assert.ok(hall.transcript.match(/🏆 @.*/)[0].includes(leader.split("\t").at(-1)));
});

test("a round robin of 5", async (t) => {
  const random = seeded(2);
  const hall = await Hall.open(t, "Cup roundrobin dice 1d", handles(5));
  const results = await playThroughKills(hall, random, byChance(random));
  const files = await hall.export();
  assertNothingLostOrDoubled(files, results);
  const meetings = [...files.record.matchAll(/^pair \d+ (\S+) (\S+)/gm)].map(([, a, b]) => [a, b].sort().join());
  assert.deepEqual([meetings.length, new Set(meetings).size], [10, 10]);
});

test("a knockout of 11", async (t) => {
  const random = seeded(3);
  const hall = await Hall.open(t, "Cup knockout extreme 5+3", handles(11));
  const results = await playThroughKills(hall, random, byChance(random));
  const files = await hall.export();
  assertNothingLostOrDoubled(files, results);
  assert.equal(files.record.match(/^bye /gm).length, 5);
  const decided = [...results.values()].filter((result) => result !== "draw").length;
  assert.equal(decided + (files.record.match(/^tie /gm)?.length ?? 0), 10);
});

test("a timed knockout of best of two, with ties and a match for third place", async (t) => {
  const random = seeded(4);
  const hall = await Hall.open(t, "Cup knockout standard 1d best-of 2 third-place in 1h", handles(6));
  const results = await playThroughKills(hall, random, () => (random() < 0.75 ? "draw" : "1-0"), "@wait 1h");
  const files = await hall.export();
  assertNothingLostOrDoubled(files, results);
  const messages = [...files.record.matchAll(/^(?:seed|tie \d+) (\S+)/gm)].map(([, message]) => message);
  assert.ok(messages.length > 1, "no match was tied");
  assert.deepEqual(messages, messages.map((_, i) => `console:notice-1-${i + 1}`), "each lot has one notice");
  assert.match(hall.transcript, /Second: .* Third: /);
});
