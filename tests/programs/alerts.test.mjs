// The metrics that an operator watches, and the alert rules on them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ADA } from "../support/homeserver-room.mjs";
import { club, runBeside, startGame } from "../support/matrix-club.mjs";
import { root, scratch, until } from "../support/program.mjs";

const RULES = join(root, "docs/operators/prometheus-alerts.yml");
const rules = readFileSync(RULES, "utf8");

function promtool(args, input) {
  const { status, stdout, stderr, error } = spawnSync("promtool", args, { input, encoding: "utf8" });
  assert.equal(status, 0, error ?? stdout + stderr);
}

test("the outbox's age, the time to a board and the backup's age follow what happens", async (t) => {
  const { server, daemon, room } = await club(t, { settings: { "daemon.metrics_port": 0 } });
  const [url] = await daemon.logged(/http:\S+\/metrics/);
  const page = async () => (await fetch(url)).text();
  const value = async (name) => Number((await page()).match(new RegExp(`^chancellor_${name}\\S* (.*)`, "m"))?.[1]);
  const reaches = (name, holds) => until(name, async () => holds(await value(name)), 20_000);

  await startGame(room);
  await reaches("time_to_board_seconds_count", (count) => count === 1);
  let open;
  const gate = new Promise((resolve) => (open = resolve));
  server.intercept(/^PUT .*\/send\/m.room.message/, (_, proceed) => gate.then(proceed));
  room.say(ADA, "e4");
  await reaches("outbox_age_seconds", (age) => age >= 1);
  open();
  await reaches("time_to_board_seconds_count", (count) => count === 2);
  assert.ok((await value("time_to_board_seconds_sum")) >= 1);
  await reaches("outbox_age_seconds", (age) => age === 0);

  assert.ok(Number.isNaN(await value("backup_age_seconds")));
  assert.equal((await runBeside(daemon, "backup", scratch())).status, 0);
  assert.ok((await value("backup_age_seconds")) < 600);
  utimesSync(join(daemon.data, "last-backup"), new Date(), new Date(Date.now() - 3_600_000));
  assert.ok((await value("backup_age_seconds")) >= 3600);

  const text = await page();
  promtool(["check", "metrics"], text);
  for (const name of rules.match(/chancellor_\w+/g)) assert.match(text, new RegExp(`^${name}[ {]`, "m"));
});

test("each alert fires on its fault, and none on a healthy host", () => {
  const boards = (fast) => ({
    'chancellor_time_to_board_seconds_bucket{le="1"}': `0+${fast}x60`,
    'chancellor_time_to_board_seconds_bucket{le="30"}': "0+10x60",
    'chancellor_time_to_board_seconds_bucket{le="+Inf"}': "0+10x60",
  });
  const faults = {
    ChancellorDown: { 'up{job="chancellor"}': "0x60" },
    ChancellorDatabaseFailing: { chancellor_database_up: "0x60" },
    ChancellorNetworkDown: { chancellor_network_up: "0x60" },
    ChancellorWorkRefused: { chancellor_refusals_total: "0+1x60" },
    ChancellorOutboxOld: { chancellor_outbox_age_seconds: "600x60" },
    ChancellorBoardsSlow: boards(5),
    ChancellorClocksPaused: { chancellor_clocks_paused: "1x500" },
    ChancellorBackupOld: { chancellor_backup_age_seconds: "200000x60" },
    ChancellorBackupMissing: { chancellor_database_up: "1x3000", chancellor_backup_age_seconds: "_" },
  };
  const minutes = { ChancellorClocksPaused: 400, ChancellorBackupMissing: 2900 };
  const healthy = {
    ...boards(10),
    'up{job="chancellor"}': "1x500",
    chancellor_database_up: "1x60",
    chancellor_network_up: "1x60",
    chancellor_network_held: "1x60",
    chancellor_refusals_total: "0x60",
    chancellor_outbox_age_seconds: "2x60",
    chancellor_clocks_paused: "0x60",
    chancellor_backup_age_seconds: "80000x60",
  };
  assert.deepEqual(Object.keys(faults), [...rules.matchAll(/alert: (\w+)/g)].map(([, name]) => name));
  const tests = [...Object.entries(faults), [null, {}]].map(([alert, fault]) => ({
    interval: "1m",
    input_series: Object.entries({ ...healthy, ...fault }).map(([series, values]) => ({ series, values })),
    promql_expr_test: [
      {
        expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
        eval_time: `${minutes[alert] ?? 30}m`,
        exp_samples: alert ? [{ labels: `{alertname="${alert}"}`, value: 1 }] : [],
      },
    ],
  }));
  const path = join(scratch(), "tests.yml");
  writeFileSync(path, JSON.stringify({ rule_files: [RULES], tests }));
  promtool(["check", "rules", RULES]);
  promtool(["test", "rules", path]);
});
