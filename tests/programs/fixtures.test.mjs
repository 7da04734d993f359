// What each earlier version left behind still opens, verifies and plays on. tests/fixtures/make.mjs says what is there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { recordOf, takeTurn } from "../fixtures/play.mjs";
import { root, run, scratch } from "../support/program.mjs";
import { Referee, seeded } from "../support/referee.mjs";
import { Hall, verified } from "../support/tournament.mjs";

const fixtures = join(root, "tests/fixtures");

for (const version of readdirSync(fixtures).filter((name) => /^\d/.test(name))) {
  const pathOf = (name) => join(fixtures, version, name);
  const saved = (name) => readFileSync(pathOf(name), "utf8");

  const open = (t) => {
    const data = scratch();
    for (const name of ["chancellor.db", "keys"]) copyFileSync(pathOf(name), join(data, name));
    const host = new Hall({ data });
    t.after(() => host.stop());
    return host;
  };

  test(`${version}: its records verify`, () => {
    const names = readdirSync(pathOf("")).filter((name) => name.endsWith(".txt"));
    assert.equal(names.length, 10);
    for (const name of names) verified(saved(name));
  });

  test(`${version}: every kind of game has the same record, plays on, and keeps its clock`, async (t) => {
    const [host, referee] = [open(t), new Referee()];
    t.after(() => referee.close());
    for (let game = 2; game <= 8; game++) {
      const before = await recordOf(host, game);
      assert.equal(before.text, saved(`game-${game}.txt`));
      await takeTurn(host, game, referee, seeded(game));
      assert.equal((await recordOf(host, game)).turns.length, before.turns.length + 1, `game ${game}`);
    }
    await host.wait("4d");
    for (let game = 2; game <= 8; game++) {
      const { text, isOver } = await recordOf(host, game);
      assert.ok(isOver, text);
      verified(text);
    }
  });

  test(`${version}: ratings, armies, settings, plans and challenges are kept`, async (t) => {
    const host = open(t);
    assert.match(await host.as("bo", "rating"), /1662/);
    assert.match(await host.as("ada", "army list"), /Old Guard/);
    assert.match(await host.as("ada", "set"), /boards\W+letters/);
    assert.match(await host.ask("#side flo: !chess play"), /Sade/);
    await host.say("#side di: !chess move #9 e5");
    assert.match((await recordOf(host, 9)).turns.at(-1), / g1f3$/);
    await host.say("#open flo: !chess accept");
    assert.match((await recordOf(host, 11, "#open")).text, /^roll /m);
    assert.deepEqual((await recordOf(host, 10, "#solo")).players, ["console:cy", "computer:1"]);
  });

  test(`${version}: a tournament runs to its end`, async (t) => {
    const host = open(t);
    await host.wait("30d");
    const record = readFileSync((await host.say("org: !chess tournament export Winter"))[0].files[0], "utf8");
    assert.ok(record.startsWith(saved("tournament.txt").replace(/sign \w+\n$/, "")));
    assert.match(record, /^round 2$[^]*^end /m);
    verified(record);
  });

  test(`${version}: its backup is restored`, async (t) => {
    const data = scratch();
    assert.equal(run(["restore", pathOf("chancellor.backup"), "--data", data]).stderr, "");
    const host = new Hall({ data });
    t.after(() => host.stop());
    assert.equal((await recordOf(host, 1)).text, saved("game-1.txt"));
  });
}

test("0.1.0: what chat kept in each game's row is in a table of its own", async () => {
  const data = scratch();
  for (const name of ["chancellor.db", "keys"]) copyFileSync(join(fixtures, "0.1.0", name), join(data, name));
  const sql = (statement) => execFileSync("sqlite3", [join(data, "chancellor.db"), statement], { encoding: "utf8" });
  sql("UPDATE game SET untold = x'0102', shown = 'console:7' WHERE number = 1");
  const before = sql("SELECT number, hex(scene), hex(untold), shown, shown IS NOT NULL OR (stage IN (1, 2) AND is_running) FROM game");
  assert.match(before, /^1\|\w+\|0102\|console:7\|1$/m);
  const host = new Hall({ data });
  await host.as("ada", "help");
  await host.stop();
  assert.equal(sql("SELECT game, hex(scene), hex(deferred), prompt, is_prompt_shown FROM game_view JOIN game ON number = game"), before);
});

test("0.1.0: a clock that had never started gets its whole time from the upgrade", async (t) => {
  const data = scratch();
  for (const name of ["chancellor.db", "keys"]) copyFileSync(join(fixtures, "0.1.0", name), join(data, name));
  const neverShown = `UPDATE game SET is_running = 0, shown = NULL, began = -80 * 86400000, alarm = 9e9 WHERE number = 8;
    UPDATE timer SET due = 9e9 WHERE subject = 8; REPLACE INTO clock VALUES ('console', 1000)`;
  execFileSync("sqlite3", [join(data, "chancellor.db"), neverShown]);
  const host = new Hall({ data });
  t.after(() => host.stop());
  assert.doesNotMatch(await host.ask("@wait 3d"), /ran out in game #8/);
  assert.match(await host.ask("@wait 11s"), /ran out in game #8/);
  assert.match(await host.as("ada", "games"), /#8.*waits for a moderator/);
});

// A database stores how many have run, so a repeated or skipped number would hide a change of order.
test("migrations are numbered from 1, with no gap or repeat", () => {
  const numbers = readdirSync(join(root, "storage/migrations")).sort().map((name) => parseInt(name, 10));
  assert.deepEqual(numbers, numbers.map((_, index) => index + 1));
});
