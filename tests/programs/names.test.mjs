// Names ignore case in every script, in what was stored before they did too.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, scratch } from "../support/program.mjs";
import { Hall } from "../support/tournament.mjs";

function open(t, options) {
  const host = new Hall(options);
  t.after(() => host.stop());
  return host;
}

const army = (name, reach) =>
  `army ${name}\npiece W Wizard: move forward ${reach}\npiece K King: move all 1; leader\nfront WWWWWWWW\nback WWWWKWWW\n`;

test("people and tournaments are found in any case, and never by a lookalike letter", async (t) => {
  const host = open(t);
  await host.as("ada", "play standard @Жора");
  assert.match(await host.as("Жopa", "accept #1"), /is for/);
  assert.match(await host.as("жОРА", "accept"), /begins/);
  await host.as("org", "tournament create Große Rochade swiss standard 5+3");
  await host.as("org", "tournament create Άνοιξη swiss standard 5+3");
  assert.match(await host.as("ada", "tournament join GROSSE  rochade"), /Große Rochade/);
  assert.match(await host.as("ada", "tournament join α\u0301νοιξη"), /Άνοιξη/);
  assert.match(await host.as("org", "tournament create ΆΝΟΙΞΗ swiss standard 5+3"), /already/);
});

test("an upgrade loses no army whose name now folds to another's, and no console player's games", async (t) => {
  const data = scratch();
  for (const name of ["chancellor.db", "keys"]) copyFileSync(join(root, "tests/fixtures/0.1.0", name), join(data, name));
  const names = ["Straße", "Strasse", "Strasse 2", "E\u0301lan", "ΛΟΧΟΣ"];
  const keys = ["straße", "strasse", "strasse 2", "e\u0301lan", "λοχοσ"];
  const rows = names.map((name, i) => `('console:Éva', '${keys[i]}', '${name}', 1, '${army(name, i + 1)}')`);
  execFileSync("sqlite3", [
    join(data, "chancellor.db"),
    `INSERT INTO army VALUES ${rows.join(", ")}; UPDATE seat SET person = 'console:Éva' WHERE person = 'console:di'`,
  ]);

  const host = open(t, { data });
  for (const [i, typed] of ["straße 3", "STRASSE", "Straße 2", "élan", "λοχος"].entries())
    assert.match(await host.as("éva", `army text ${typed}`), new RegExp(`move forward ${i + 1}`), typed);
  assert.match(await host.as("éva", "army text strasse 3"), /army Straße 3/);
  assert.match(await host.ask("#side Éva: !chess move #9 e5"), /Nf3/);
});
