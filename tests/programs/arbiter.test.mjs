// What an arbiter's acts leave in a tournament's files. The transcripts arbiter-*.txt have what chat says.
import assert from "node:assert/strict";
import { it } from "node:test";
import { run } from "../support/program.mjs";
import { Hall, handles, verified } from "../support/tournament.mjs";

it("every record verifies after rulings, and the TRF file gives the same points", async (t) => {
  const hall = await Hall.open(t, "Cup swiss dice 10+5 rated rounds 2 points 3-1-0 tiebreaks DE wins break 1h", handles(9));
  await hall.as("p09", "tournament bye");
  await hall.as("org", "tournament start");
  const [elsewhere, ruled, reopened, rerated] = hall.newGames();
  await hall.as("org", `arbiter result #${elsewhere.number} 1-0`);
  for (const player of [ruled.white, ruled.black]) await hall.as(player, "ready");
  await hall.as("org", `arbiter time #${ruled.number} 1m`);
  await hall.as("org", `arbiter rule #${ruled.number} -/+ 100% sure\nend cancelled`);
  await hall.play(rerated, "1-0");
  assert.match(await hall.as("org", `arbiter rule #${rerated.number} 0-1 ${"x".repeat(201)}`), /200 characters/);
  await hall.as("org", `arbiter rule #${rerated.number} 0-1 rerate an engine`);
  // Nobody moved, so the new loser pays and the new winner gains nothing.
  assert.match(await hall.as(rerated.white, "rating"), /: 1338\?/);
  assert.match(await hall.as(rerated.black, "rating"), /: 1500\?.* 1 won/);
  await hall.wait("5m");
  await hall.as("org", `arbiter reopen #${reopened.number} late`);
  await hall.playAll();

  const { record, trf, games } = await hall.export();
  assert.match(record, /^rule 2 -\/\+ by console:org 100%25 sure end cancelled$/m);
  assert.ok(games.size >= 4);
  for (const game of games.values()) verified(game);
  assert.match(trf, /p09 .* 1\.0 .* 0000 - H/);
  const { stdout } = run(["standings", "-"], { input: trf });
  assert.match(stdout, new RegExp(`${elsewhere.white}\\s.*\\b3\\b`));
});

it("an arena takes disputes and rulings, and refuses what needs rounds", async (t) => {
  const hall = await Hall.started(t, "Fun arena standard 3+2 for 30m ready 3m", handles(2));
  await hall.wait("10s");
  assert.match(await hall.as("org", "arbiter pause"), /for tournaments in rounds/);
  assert.match(await hall.as("p01", "dispute #1 lag"), /Calling @org/);
  await hall.as("org", "arbiter result #1 1-0");
  await hall.as("org", "arbiter rule #1 draw both lagged");
  const standings = await hall.as("org", "tournament standings");
  for (const player of handles(2)) assert.match(standings, new RegExp(`${player} +1 `));
  await hall.export();
});

it("a league's game can be disputed and decided before its time is agreed", async (t) => {
  const hall = await Hall.started(t, "Club league standard 45+45", handles(4));
  assert.match(await hall.as("p01", "dispute #99 no answer"), /no game of a tournament/);
  const [, mine] = (await hall.as("p01", "tournament pairings")).match(/#(\d+) (p01 – p0\d|p0\d – p01)/);
  assert.match(await hall.as("p01", `dispute #${mine} no answer`), /Calling @org/);
  assert.match(await hall.as("org", `arbiter result #${mine} draw at the club`), /played elsewhere/);
  await hall.as("org", `arbiter rule #${3 - mine} +/- refused every time`);
  assert.match(await hall.as("org", `arbiter reopen #${3 - mine} was ill`), /no longer counts/);
  assert.match(await hall.wait("8d"), /round 2 of 3/);
  const { record, games } = await hall.export();
  assert.match(record, new RegExp(`^result ${mine} 1/2-1/2$`, "m"));
  for (const game of games.values()) verified(game);
});
