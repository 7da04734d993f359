// Seeded runs in which people do anything at any time. Whatever they do, the tournament ends, and its record verifies.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "../support/program.mjs";
import { Hall, handles, seeded } from "../support/tournament.mjs";

const RUNS = Number(process.env.TOURNAMENT_RUNS ?? 16);
const SYSTEMS = ["swiss 10+5 rounds 5", "knockout 10+5", "roundrobin 10+5 break 0", "roundrobin together 1h", "arena 10+5 for 1h", "knockout 10+5 best-of 3 third-place", "swiss 1h rounds 4 round 20m grace 10m overdue slower pair-on", "knockout 10+5 round 10m", "league 10+5 round 20m", "swiss league 10+5 round 20m", "double team round robin 10+5 boards 2", "team-roundrobin 1h round 20m pair-on"];

function anyLines(random, games) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const [who, game] = [pick(handles(9)), pick(games.slice(-6))];
  if (!game) return null;
  const script = Hall.script(game, pick(["1-0", "0-1", "draw", "draw"]));
  const chance = random();
  if (chance < 0.45) return script;
  if (chance < 0.55) return script.slice(0, pick([1, 2]));
  if (chance < 0.7) return [[who, `tournament ${pick(["join", "join", "leave", "standings", "pairings"])}`]];
  if (chance < 0.76) return [["org", `tournament ${pick(["remove", "readmit"])} @${who}`]];
  if (chance < 0.84) return [["org", `tournament correct #${game.number} ${pick(["1-0", "0-1", "draw", "-/-", "+/-", "void"])}`]];
  if (chance < 0.88) return [["org", `adjudicate #${game.number} ${pick(["1-0", "draw", "void"])}`]];
  return null;
}

for (let seed = 0; seed < RUNS; seed++)
  test(`${SYSTEMS[seed % SYSTEMS.length]}, seed ${seed}`, async (t) => {
    const random = seeded(seed * 7919 + 1);
    const hasTeams = SYSTEMS[seed % SYSTEMS.length].includes("team");
    const hall = await Hall.open(t, `Cup ${SYSTEMS[seed % SYSTEMS.length]}`, []);
    for (const [i, who] of handles((hasTeams ? 7 : 5) + (seed % 3)).entries()) {
      if (hasTeams) for (const line of i < 3 ? [`team create T${i}`, "team open"] : [`team join T${i % 3}`]) await hall.as(who, line);
      await hall.as(who, "tournament join");
    }
    assert.match(await hall.as("org", "tournament start"), /begins/);
    const games = [];
    for (let step = 0; step < 90; step++) {
      games.push(...hall.newGames());
      if (SYSTEMS[seed % SYSTEMS.length].includes("league"))
        for (const who of handles(7)) await hall.as(who, ["league offer in 3m", "league accept", "league times"][Math.floor(random() * 3)]);
      const lines = anyLines(random, games);
      await (lines ? Promise.all(lines.map((line) => hall.as(...line))) : hall.wait("2m"));
    }
    await hall.wait("3d");
    const { record, trf } = await hall.export();
    assert.equal(record.match(/^end /gm)?.length, 1, record);
    if (!hasTeams && !record.includes("\nsystem arena\n")) assert.equal(run(["standings", "-"], { input: trf }).status, 0, trf);
    assert.doesNotMatch(hall.transcript, /went wrong/);
    assert.equal(hall.log, "");
  });
