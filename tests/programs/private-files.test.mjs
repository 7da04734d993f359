// Secrets are not left open to other users, and what `forget` removed is in no file.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Console } from "../support/console.mjs";
import { CHALLENGE, converse } from "../support/first-game.mjs";
import { Postgres } from "../support/postgres.mjs";
import { endOf, run, scratch } from "../support/program.mjs";

test("the keys and the database are closed to other users at the start", async () => {
  const host = new Console();
  await host.say(CHALLENGE[0]);
  await host.kill();
  const paths = ["keys", "chancellor.db", "chancellor.db-wal", "chancellor.db-shm"].map((name) => join(host.data, name));
  for (const path of paths) chmodSync(path, 0o664);
  await host.start().say(CHALLENGE[1]);
  for (const path of paths) assert.equal(statSync(path).mode & 0o777, 0o600, path);
  await host.stop();
  assert.match(host.log, /keys holds secrets and was open to other users/);
});

test("a secret that every user can read is refused, with a chmod that cures it", () => {
  const folder = scratch();
  const [config, credential] = [join(folder, "chancellor.conf"), join(folder, "credentials/matrix.password")];
  const start = (...command) => run([...command, "--config", config, "--data", scratch()]);
  const isRefusedUntilMended = (path) => {
    chmodSync(path, 0o644);
    for (const command of [["serve"], ["console"], ["backup", scratch()]]) {
      const { status, stderr } = start(...command);
      assert.equal(status, 1);
      assert.ok(stderr.endsWith(`every user can read it. Run: chmod o-rwx ${path}\n`), stderr);
    }
    chmodSync(path, 0o640);
    assert.equal(start("console").stderr, "");
  };
  chmodSync(folder, 0o755);
  writeFileSync(config, "[matrix]\npassword =\n");
  chmodSync(config, 0o644);
  assert.equal(start("console").stderr, "");
  writeFileSync(config, "[matrix]\npassword = hunter2\n");
  isRefusedUntilMended(config);
  mkdirSync(join(folder, "credentials"));
  chmodSync(join(folder, "credentials"), 0o755);
  writeFileSync(credential, "hunter2");
  isRefusedUntilMended(credential);
});

// At the console a person's id, which signed records keep, is their name in lower case.
const playsAs = (name, opponent = "Bo") => [
  `#${name.toLowerCase()} ${name}: !chess play standard @${opponent} white rated`,
  ...[`${opponent}: !chess accept`, `${name}: e4`, `${opponent}: e5`, `${name}: !chess resign`].map((line) => `#${name.toLowerCase()} ${line}`),
];
const forgets = (name) => [`${name}: !chess forget`, `${name}: !chess forget confirm`];
const filesWith = (folder, text) =>
  readdirSync(folder).filter((name) => statSync(join(folder, name)).isFile() && readFileSync(join(folder, name)).includes(text));

async function sayAll(host, lines) {
  for (const line of lines) await host.say(line);
}

test("a forgotten name is in no file of a running host, nor in its next backup", async () => {
  const host = new Console();
  await sayAll(host, [...playsAs("Zebediah"), "Zebediah: !chess play dice @Bo", "Bo: !chess accept", "Zebediah: !chess tournament create swiss"]);
  assert.notDeepEqual(filesWith(host.data, "Zebediah"), []);
  await sayAll(host, [...forgets("Zebediah"), "Bo: !chess help"]);
  assert.deepEqual(filesWith(host.data, "Zebediah"), []);
  const backups = scratch();
  assert.equal(run(["backup", backups, "--data", host.data]).stderr, "");
  assert.deepEqual(filesWith(backups, "Zebediah"), []);
  await host.stop();
});

test("of many people, whose rows have moved between pages, exactly the forgotten leave the files", async () => {
  const names = Array.from({ length: 400 }, (_, index) => `Zeb${(index * 7919) % 1000}X`);
  const gone = names.filter((_, index) => index % 2);
  const host = new Console();
  await Promise.all([...names.flatMap((name, index) => playsAs(name, `Bo${index}`)), ...gone.flatMap(forgets)].map((line) => host.say(line)));
  await sayAll(host, ["@wait 1d", "Bo: !chess help"]);
  assert.deepEqual(names.filter((name) => filesWith(host.data, name).length === 0), gone);
  await host.stop();
});

for (const [name, isKilled] of [["once it has finished", false], ["at the next start", true]])
  test(`a reader delays neither \`forget\` nor play, and the log is emptied ${name}`, async () => {
    const host = new Console();
    await sayAll(host, playsAs("Zebediah"));
    const reader = spawn("sqlite3", ["-readonly", join(host.data, "chancellor.db")]);
    const exited = endOf(reader);
    reader.stdin.write("BEGIN; SELECT count(*) FROM seat;\n");
    await once(reader.stdout, "data");
    await sayAll(host, [...forgets("Zebediah"), "Bo: !chess help"]);
    assert.notDeepEqual(filesWith(host.data, "Zebediah"), []);
    if (isKilled) await host.kill();
    reader.stdin.end();
    await exited;
    if (isKilled) host.start();
    await host.say("Bo: !chess help");
    assert.deepEqual(filesWith(host.data, "Zebediah"), []);
    await host.stop();
  });

test("on PostgreSQL, `forget` empties the file that `migrate` left", async (t) => {
  const server = await Postgres.start();
  t.after(() => server.stop());
  const [data, options] = [scratch(), { env: { CHANCELLOR_STORAGE_POSTGRES: server.fresh() } }];
  converse(data, playsAs("Zebediah"));
  assert.equal(run(["migrate", "--data", data], options).stderr, "");
  converse(data, ["Bo: !chess help"], options);
  assert.deepEqual(filesWith(data, "Zebediah"), ["chancellor.db.moved"]);
  converse(data, forgets("Zebediah"), options);
  assert.deepEqual(filesWith(data, "Zebediah"), []);
});
