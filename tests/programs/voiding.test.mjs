// A `void` of more games than one piece of work may take. The transcripts have its rules.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Console } from "../support/console.mjs";

test("one `void` takes all of a cheat's games, and tells the rest in one more message", async (t) => {
  const host = new Console();
  t.after(() => host.kill());
  const game = (name) => [`cy: !chess play standard @${name} white rated`, `${name}: !chess accept`, "cy: e4", `${name}: e5`, `${name}: !chess resign`];
  const lines = Array.from({ length: 205 }, (_, i) => game(i < 3 ? "ada" : `p${i % 7}`)).flat();
  await Promise.all(lines.map((line) => host.say(line)));
  assert.match(await host.ask("ada: !chess rating"), /3 lost/);
  const replies = (await host.say("mod: !chess void confirm @cy")).map(({ text }) => text);
  assert.equal(replies.length, 2, replies.join("\n"));
  assert.match(replies[0], /voids 40 rated games[^]*165 older games follow/);
  assert.match(replies[1], /voids 165 rated games[^]*ada \+\d+/);
  for (const name of ["ada", "cy"]) assert.match(await host.ask(`${name}: !chess rating`), /no rating here yet/);
  assert.equal((await host.ask("mod: !chess modlog")).match(/void/g).length, 1);
  await host.stop();
});
