// A host never starts with no games by accident: not after losing its database, and not after `migrate`.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { Console } from "../support/console.mjs";
import { CHALLENGE, FOOLS_MATE, converse, verifiedRecord } from "../support/first-game.mjs";
import { Postgres } from "../support/postgres.mjs";
import { chancellor, environment, run, scratch } from "../support/program.mjs";

const server = await Postgres.start();
const onPostgres = () => ({ env: { CHANCELLOR_STORAGE_POSTGRES: server.fresh() } });
const LOST = /but this host has run before.*chancellor restore.*start afresh/;

function usedFolder(options) {
  const data = scratch();
  converse(data, CHALLENGE, options);
  return data;
}

function everythingRefuses(pattern, data, options) {
  for (const command of [["console"], ["doctor"], ["rotate-key"], ["backup", scratch()]]) {
    const { status, stdout, stderr } = run([...command, "--data", data], options);
    assert.equal(status, 1, `${command}: ${stdout}`);
    assert.match(stdout + stderr, pattern, command[0]);
  }
}

describe("a lost database", () => {
  after(() => server.stop());

  const losses = {
    deleted: (path) => rmSync(path),
    "cut to nothing": (path) => writeFileSync(path, ""),
    emptied: (path) => execFileSync("sqlite3", [path, "DELETE FROM game; DELETE FROM host_key"]),
  };
  for (const [name, lose] of Object.entries(losses))
    it(`is refused when SQLite's file is ${name}, and moving the folder aside starts afresh`, () => {
      const data = usedFolder();
      lose(join(data, "chancellor.db"));
      everythingRefuses(LOST, data);
      assert.equal(existsSync(join(data, "chancellor.db")), name !== "deleted");
      renameSync(data, join(scratch(), "aside"));
      assert.equal(converse(data, CHALLENGE)[0].game, 1);
    });

  it("keeps the write-ahead log of a file that was cut to nothing", async () => {
    const host = new Console();
    await host.say(CHALLENGE[0]);
    await host.kill();
    const log = readFileSync(join(host.data, "chancellor.db-wal"));
    writeFileSync(join(host.data, "chancellor.db"), "");
    everythingRefuses(LOST, host.data);
    assert.ok(readFileSync(join(host.data, "chancellor.db-wal")).equals(log));
  });

  it("stops a running host, which would otherwise accept moves that it cannot keep", async () => {
    const host = new Console();
    await host.say(CHALLENGE[0]);
    rmSync(join(host.data, "chancellor.db"));
    await assert.rejects(host.say(CHALLENGE[1]), /deleted, moved or replaced.*restore a backup/);
  });

  it("is refused on PostgreSQL, which is left empty for a restore", () => {
    const options = onPostgres();
    const data = usedFolder(options);
    server.sql(options.env.CHANCELLOR_STORAGE_POSTGRES, "TRUNCATE game, host_key");
    everythingRefuses(LOST, data, options);
    const empty = onPostgres();
    everythingRefuses(LOST, data, empty);
    assert.equal(server.sql(empty.env.CHANCELLOR_STORAGE_POSTGRES, "SELECT to_regclass('schema_version') IS NULL"), "t");
    everythingRefuses(LOST, data);
  });

  for (const [name, optionsFor] of Object.entries({ SQLite: () => ({}), PostgreSQL: onPostgres })) {
    it(`is refused on ${name} with no keys, or another host's`, () => {
      const options = optionsFor();
      const data = usedFolder(options);
      rmSync(join(data, "keys"));
      everythingRefuses(/keys is missing/, data, options);
      copyFileSync(join(usedFolder(), "keys"), join(data, "keys"));
      everythingRefuses(/does not hold the keys/, data, options);
    });

    it(`is not mistaken on ${name} for a first start that was killed, at any sync, rename or removal`, () => {
      let killedWithKeys = 0;
      for (const call of ["fsync", "fdatasync", "/^rename", "/^unlink"])
        for (let nth = 1; ; nth++) {
          const [data, options] = [scratch(), optionsFor()];
          const tracing = ["-o", "/dev/null", "-e", `trace=${call}`, "-e", `inject=${call}:signal=KILL:when=${nth}`];
          const env = environment({ ...options.env, ASAN_OPTIONS: "detect_leaks=0" });
          const { signal, status } = spawnSync("strace", [...tracing, chancellor, "console", "--data", data], { env, input: "" });
          if (status === 0) break;
          assert.equal(signal, "SIGKILL");
          if (existsSync(join(data, "keys")) && existsSync(join(data, "first-start"))) killedWithKeys++;
          assert.equal(converse(data, CHALLENGE, options)[0].game, 1, `${call} ${nth}`);
          assert.ok(!existsSync(join(data, "first-start")));
        }
      assert.ok(killedWithKeys > 0);
    });
  }

  it("is refused after `migrate`, and every subcommand finds the service's credential", () => {
    const [data, etc, connection] = [usedFolder(), scratch(), server.fresh()];
    mkdirSync(join(etc, "credentials"));
    writeFileSync(join(etc, "credentials/storage.postgres"), connection);
    writeFileSync(join(etc, "chancellor.conf"), `[storage]\ndata = ${data}\n`);
    const configured = { env: { CHANCELLOR_CONFIG: join(etc, "chancellor.conf") } };
    assert.equal(run(["migrate"], configured).stderr, "");
    everythingRefuses(/has been moved to PostgreSQL/, data);

    converse(data, FOOLS_MATE.slice(0, 2), configured);
    assert.equal(run(["start"], { ...configured, input: `${FOOLS_MATE.slice(2).join("\n")}\n` }).status, 0);
    assert.equal(server.sql(connection, "SELECT reason FROM game"), "checkmate");
    assert.match(run(["doctor"], configured).stdout, /PostgreSQL answers/);

    const moved = join(data, "chancellor.db.moved");
    assert.ok(statSync(moved).size > 0);
    assert.equal(run(["backup", scratch()], configured).stderr, "");
    assert.equal(statSync(moved).size, 0);
    assert.deepEqual(readdirSync(data).filter((name) => name.startsWith("chancellor.db")), ["chancellor.db.moved"]);
    everythingRefuses(/has been moved to PostgreSQL/, data);
  });

  it("is refused also where `migrate` left the file under its old name, and that file is kept whole", () => {
    const [data, options] = [usedFolder(), onPostgres()];
    assert.equal(run(["migrate", "--data", data], options).stderr, "");
    renameSync(join(data, "chancellor.db.moved"), join(data, "chancellor.db"));
    assert.match(run(["migrate", "--data", data], options).stderr, /in use already/);
    const { size } = statSync(join(data, "chancellor.db"));
    verifiedRecord(data, 1, options);
    everythingRefuses(/has been moved to PostgreSQL/, data);
    assert.equal(run(["backup", scratch(), "--data", data], options).status, 0);
    const kept = readdirSync(data).find((name) => /^chancellor\.db\.unused-\d+$/.test(name));
    assert.equal(statSync(join(data, kept)).size, size);
  });
});
