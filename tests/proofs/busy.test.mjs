// The busy run with a reload and no kills, for `make threads` and `make valgrind`. Either tool reports through the
// daemon's exit status.
import { test } from "node:test";
import { BusyRun } from "../support/busy/run.mjs";

test("a busy daemon is reloaded, and stops cleanly", async (t) => {
  const busy = await BusyRun.start(t, Number(process.env.SEED ?? 1));
  await busy.replies(500);
  busy.daemon.child.kill("SIGHUP");
  await busy.replies(500);
  await busy.finish();
  t.diagnostic(JSON.stringify(busy.check()));
});
