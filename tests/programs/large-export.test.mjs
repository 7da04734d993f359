// An export of more games than one job gathers, and than one part holds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Console } from "../support/console.mjs";

test("each of 600 games is exported once, in parts of 500", async () => {
  const host = new Console();
  await host.say("org: !chess tournament create All swiss standard 1d rounds 3");
  await Promise.all(Array.from({ length: 600 }, (_, i) => host.say(`e${i}: !chess tournament join`)));
  await host.say("org: !chess tournament start");
  await host.say("@wait 1450m"); // the first round is forfeited, and the second begins
  const zips = (await host.say("e1: !chess tournament export")).flatMap(({ files }) => files).filter((path) => path.endsWith(".zip"));
  const parts = zips.map((path) => [...new Set(readFileSync(path, "latin1").match(/game-\d+\.txt/g))]);
  await host.stop();
  assert.deepEqual(parts.map((names) => names.length), [500, 100]);
  assert.equal(new Set(parts.flat()).size, 600);
});
