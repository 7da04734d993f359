// A table of ratings that takes more games than a transcript should hold.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Console } from "../support/console.mjs";

function win(host, winner, loser) {
  const said = [[winner, `play standard @${loser} white rated`], [loser, "accept"], [winner, "move e4"], [loser, "move e5"], [loser, "resign"]];
  return Promise.all(said.map(([who, words]) => host.say(`${who}: !chess ${words}`)));
}

const rows = (table) => [...table.matchAll(/^ *\d+ +(\w+) +\d+(\??) +\d+$/gm)].map(([, name, mark]) => name + mark);

test("settled ratings come before provisional ones, until idleness unsettles them", async () => {
  const host = new Console();
  for (let game = 0; game < 20; game++) await (game % 2 ? win(host, "ada", "bo") : win(host, "bo", "ada"));
  for (let guest = 0; guest < 10; guest++) await win(host, "cy", `guest${guest}`);

  const table = await host.ask("guest0: !chess top");
  assert.deepEqual(rows(table).slice(0, 3), ["ada", "bo", "cy?"], table);
  assert.equal(rows(table).length, 10);
  assert.match(table, /of 13 rated players\. guest0 is in place 13, with 1338\?\./);

  for (const [index, name] of rows(table).entries())
    assert.match(await host.ask(`${name.replace("?", "")}: !chess rating`), new RegExp(`place ${index + 1} of 13\\b`));
  for (const words of ["forget", "forget confirm"]) await host.say(`guest5: !chess ${words}`);
  assert.match(await host.ask("guest0: !chess top"), /of 12 rated players\. guest0 is in place 12,/);

  await host.say("@wait 400d");
  assert.deepEqual(rows(await host.ask("cy: !chess top")).slice(0, 3), ["cy?", "ada?", "bo?"]);
  await host.stop();
});
