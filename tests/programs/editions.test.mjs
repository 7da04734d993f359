// A game keeps the edition of the rulings that its record names, and a new game gets the newest.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { recordOf } from "../fixtures/play.mjs";
import { root, scratch } from "../support/program.mjs";
import { Referee, seeded } from "../support/referee.mjs";
import { Hall, verified } from "../support/tournament.mjs";

function releasedData(statements = "") {
  const data = scratch();
  for (const name of ["chancellor.db", "keys"]) copyFileSync(join(root, "tests/fixtures/0.1.0", name), join(data, name));
  execFileSync("sqlite3", [join(data, "chancellor.db"), statements]);
  return data;
}

function open(t, data) {
  const host = new Hall({ data });
  t.after(() => host.stop());
  return host;
}

/** Plays until the editions differ on a first step that is a whole turn, sends it, and says what became of it. */
async function tryKingStep(t, host, game, channel) {
  const [referee, below] = [new Referee(), seeded(game)];
  t.after(() => referee.close());
  for (let turns = 0; turns < 400; turns++) {
    const record = await recordOf(host, game, channel);
    const { variant, events } = record;
    const { player, steps: allowed } = await referee.ask(variant, events, 1);
    const send = async (steps) =>
      (await host.say(`${channel} ${record.players[player - 1].replace("console:", "")}: !chess move #${game} ${steps.join(" ")}`))[0];
    const extra = (await referee.ask(variant, events, 2)).steps.find((step) => !allowed.includes(step));
    if (extra && (await referee.ask(variant, [...events, extra], 2)).needs === "roll") {
      await send([extra]);
      return (await recordOf(host, game, channel)).turns.length > record.turns.length ? "played" : "refused";
    }
    // The first edition's turns are legal in both. A side that survives a 1-1 survives any roll.
    const isSafe = async ({ steps, endsGame }) => !endsGame && !(await referee.ask(variant, [...events, ...steps, "roll 1 1"], 1)).result;
    let turn;
    for (let tries = 0; tries < 20 && !(turn && (await isSafe(turn))); tries++) turn = await referee.turn({ variant, events, rules: 1 }, below);
    await send(turn.steps);
  }
  assert.fail("the editions never differed");
}

test("a game from 0.1.0 keeps edition 1 through a restart, and its rematch has edition 2", async (t) => {
  const data = releasedData();
  const first = open(t, data);
  assert.equal(await tryKingStep(t, first, 4, "#main"), "refused");
  await first.stop();

  const host = open(t, data);
  assert.equal(await tryKingStep(t, host, 4, "#main"), "refused");
  assert.doesNotMatch(await host.as("ada", "board #4"), /your king/);
  assert.match(readFileSync((await host.say("ada: !chess pgn #4"))[0].files[0], "utf8"), /\[Rules "1"\]/);
  await host.as("ada", "resign #4 confirm");
  verified((await recordOf(host, 4)).text);

  const [, rematch] = (await host.as("ada", "rematch #4")).match(/#(\d\d)/);
  await host.as("bo", `accept #${rematch}`);
  assert.equal((await recordOf(host, Number(rematch))).rules, 2);
});

test("a challenge from 0.1.0 is played under the edition that it promised", async (t) => {
  const host = open(t, releasedData(`
    UPDATE game SET variant = 'extreme' WHERE number = 11;
    UPDATE record_part SET lines = replace(lines, 'chaos', 'extreme') WHERE lines LIKE '%\ngame 11\n%'`));
  await host.say("#open flo: !chess accept");
  assert.equal(await tryKingStep(t, host, 11, "#open"), "refused");
});

test("a new game lets the king step, and its record verifies", async (t) => {
  const host = open(t, scratch());
  await host.as("ada", "play extreme @bo");
  await host.as("bo", "accept");
  assert.equal(await tryKingStep(t, host, 1, "#main"), "played");
  const { text, rules } = await recordOf(host, 1);
  assert.equal(rules, 2);
  verified(text);
});
