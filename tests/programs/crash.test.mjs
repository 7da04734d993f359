// `kill -9` at random moments of a busy run. `make crash` is the long form.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BusyRun } from "../support/busy/run.mjs";

const KILLS = Number(process.env.KILLS ?? 20);
const SEED = Number(process.env.SEED ?? 1);

test(`${KILLS} kills lose no move, roll, reply or admin command (seed ${SEED})`, async (t) => {
  const busy = await BusyRun.start(t, SEED);
  const operating = busy.operate();
  for (let kill = 0; kill < KILLS; kill++) await busy.killAtRandom();
  busy.isEnding = true;
  const notices = await operating;
  await busy.finish();
  const figures = { ...busy.check(), notices: busy.checkNotices(notices) };
  t.diagnostic(JSON.stringify(figures));
  assert.ok(figures.moves >= KILLS && figures.tournaments >= 2 && figures.notices > 0, "the run was not busy");
});
