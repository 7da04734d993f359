// Whatever goes wrong during a backup, it is either good or refused, and a refusal costs no older one.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { CHALLENGE, FOOLS_MATE, converse } from "../support/first-game.mjs";
import { Postgres } from "../support/postgres.mjs";
import { chancellor, endOf, environment, isSanitized, run, scratch, until } from "../support/program.mjs";

const server = await Postgres.start();
const OLD = "chancellor-20200101-000000.backup";
const FAULTS = {
  "a full disk": { calls: ["pwrite64", "write", "/^mkdir"], effect: "error=ENOSPC" },
  "a failing disk": { calls: ["fsync", "fdatasync", "/^rename"], effect: "error=EIO" },
  // The call is skipped, and claims to have written one byte or one page.
  "a write that is silently lost": { calls: ["pwrite64"], effect: "retval=2048" },
  "a short write that is silently lost": { calls: ["write"], effect: "retval=1" },
  "a kill": { calls: ["fsync", "fdatasync", "/^rename"], effect: "signal=KILL" },
};

/** There are hundreds of page writes, all alike. The plain build spoils each, and the slower sanitized one a sample. */
const strideOf = (call) => (isSanitized && call === "pwrite64" ? 11 : 1);

const dumpOf = (backup) => execFileSync("sqlite3", ["-readonly", backup, ".dump"], { encoding: "utf8" });

/** A host with games, and one good backup of it. */
function backedUp(env) {
  const [data, good] = [scratch(), join(scratch(), OLD)];
  converse(data, [...CHALLENGE, ...FOOLS_MATE, "#two ada: !chess play dice @cy", "#two cy: !chess accept"], { env });
  assert.equal(run(["backup", good, "--data", data], { env }).stderr, "");
  const newFolder = () => {
    const folder = scratch();
    copyFileSync(good, join(folder, OLD));
    return folder;
  };
  return { data, env, good, newFolder, dump: dumpOf(good), argsFor: (folder) => ["backup", folder, "--keep", "1", "--data", data] };
}

function assertGood(host, backup) {
  assert.equal(dumpOf(backup), host.dump);
  const fresh = scratch();
  assert.equal(run(["restore", backup, "--data", fresh]).stderr, "");
  assert.ok(readFileSync(join(fresh, "keys")).equals(readFileSync(join(host.data, "keys"))));
}

/** Backs up with the nth such call going wrong. Gives "saved" or "refused", or null if there are fewer calls. */
function backUpWithFault(host, call, effect, nth) {
  const [folder, trace] = [host.newFolder(), join(scratch(), "trace")];
  const tracing = ["-o", trace, "-e", `trace=${call}`, "-e", `inject=${call}:${effect}:when=${nth}`];
  const env = environment({ ...host.env, ASAN_OPTIONS: "detect_leaks=0" });
  const { status, signal, stderr } = spawnSync("strace", [...tracing, chancellor, ...host.argsFor(folder)], { env, encoding: "utf8" });
  if (!signal && !readFileSync(trace, "utf8").includes("(INJECTED)")) {
    assert.equal(status, 0, stderr);
    return null;
  }
  const where = `${call} ${nth}: ${stderr}`;
  const names = readdirSync(folder);
  const made = names.filter((name) => name !== OLD && !name.startsWith("."));
  for (const name of made) assertGood(host, join(folder, name));
  if (status === 0) assert.deepEqual([names.length, made.length], [1, 1], where);
  else assert.ok(readFileSync(join(folder, OLD)).equals(readFileSync(host.good)), where);
  if (signal) assert.equal(run(host.argsFor(folder), { env: host.env }).stderr, "");
  else if (status !== 0) assert.deepEqual([status, /^chancellor: ./.test(stderr)], [1, true], where);
  assert.deepEqual(readdirSync(folder).filter((name) => name.startsWith(".")), [], where);
  rmSync(folder, { recursive: true });
  return status === 0 ? "saved" : "refused";
}

describe("a backup", () => {
  after(() => server.stop());

  for (const [database, env] of Object.entries({ SQLite: {}, PostgreSQL: { CHANCELLOR_STORAGE_POSTGRES: server.fresh() } })) {
    const host = backedUp(env);
    for (const [fault, { calls, effect }] of Object.entries(FAULTS))
      it(`of ${database} is good or refused after ${fault}, at each call in turn`, (t) => {
        const outcomes = { saved: 0, refused: 0 };
        for (const call of calls)
          for (let nth = 1, outcome; (outcome = backUpWithFault(host, call, effect, nth)); nth += strideOf(call)) outcomes[outcome]++;
        t.diagnostic(JSON.stringify(outcomes));
        assert.ok(outcomes.refused > 0);
      });
  }

  it("gives up at its time limit or when stopped, leaves nothing, and is not swept up by another meanwhile", async (t) => {
    const host = backedUp({});
    const [folder, sockets] = [host.newFolder(), scratch()];
    // A database server that never answers.
    const silent = createServer().listen(join(sockets, ".s.PGSQL.5432"));
    t.after(() => silent.close());
    const env = environment({ CHANCELLOR_STORAGE_POSTGRES: `host=${sockets} port=5432 connect_timeout=0` });
    const begin = (...more) => spawn(chancellor, [...host.argsFor(folder), ...more], { env, stdio: ["ignore", "ignore", "pipe"] });

    const limited = begin("--time-limit", "1");
    let log = "";
    limited.stderr.on("data", (text) => (log += text));
    assert.equal(await endOf(limited), 1);
    assert.match(log, /run out of time/);
    assert.deepEqual(readdirSync(folder), [OLD]);

    let isWaiting = false;
    silent.on("connection", () => (isWaiting = true));
    const stuck = begin();
    const exited = endOf(stuck);
    await until("the backup's connection", () => isWaiting);
    writeFileSync(join(folder, `${OLD}.sha256`), "");
    assert.equal(run(["backup", join(folder, "other"), "--data", host.data]).stderr, "");
    assert.equal(readdirSync(folder).length, 4);
    stuck.kill("SIGTERM");
    assert.equal(await exited, 1);
    assert.deepEqual(readdirSync(folder).sort(), [OLD, `${OLD}.sha256`, "other"]);
  });
});
