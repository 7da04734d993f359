// The storage tests and every transcript again, on PostgreSQL; and what only PostgreSQL has.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, describe, it } from "node:test";
import { Console, textOf } from "../support/console.mjs";
import { Postgres } from "../support/postgres.mjs";
import { build, chancellor, environment, run, scratch } from "../support/program.mjs";
import { playTranscript, transcripts } from "../support/transcript.mjs";

const server = await Postgres.start();

const runOn = (connection, args, data = scratch()) => run([...args, "--data", data], { env: { CHANCELLOR_STORAGE_POSTGRES: connection } });

// A snapshot, which alone has the table carried_file, is always a SQLite file.
const ONLY_ON_SQLITE = /sqlite_|pragma_|carried_file/;

describe("PostgreSQL", { concurrency: 3 }, () => {
  after(() => server.stop());

  it("passes the storage tests", () => {
    const env = environment({ TEST_POSTGRES: server.fresh() });
    const { status, stdout, stderr } = spawnSync(join(build, "tests/storage_test"), { env, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, /a_copy_goes_there_and_back/);
  });

  it("accepts every statement in the program, whether or not a transcript reaches it", () => {
    const connection = server.fresh();
    assert.equal(runOn(connection, ["console"]).status, 0);
    const constants = readFileSync(chancellor, "latin1").split("\0");
    const statements = constants.filter((text) => /^(SELECT|INSERT|UPDATE|DELETE|WITH) .*\$1/.test(text) && !ONLY_ON_SQLITE.test(text));
    assert.ok(statements.length > 60, `only ${statements.length} were found`);
    server.sql(connection, statements.map((statement, index) => `PREPARE s${index} AS ${statement};`).join("\n"));
  });

  for (const path of transcripts()) it(`plays ${basename(path)}`, () => playTranscript(path, { "storage.postgres": server.fresh() }));

  it("takes over a SQLite installation, with its games, clocks and numbers", async () => {
    const host = new Console();
    for (const line of ["ada: !chess play standard @bo white 10+0", "bo: !chess accept", "ada: e4", "bo: e5", "@wait 9m"]) await host.say(line);
    const connection = server.fresh();
    assert.match(runOn(connection, ["migrate"], host.data).stderr, /already in use by another/);
    await host.stop();
    assert.match(runOn(connection, ["doctor"], host.data).stdout, /Run `chancellor migrate`/);
    const early = runOn(connection, ["console"], host.data);
    assert.equal(early.status, 1);
    assert.match(early.stderr, /has not been copied.*chancellor migrate/);
    assert.match(runOn(connection, ["migrate"], host.data).stdout, /Copied \d+ rows .* checked/);
    assert.match(runOn(connection, ["migrate"], host.data).stderr, /moved to PostgreSQL already/);

    host.settings = { "storage.postgres": connection };
    host.start();
    assert.equal((await host.say("cy: !chess play"))[0].game, 2);
    assert.match(textOf(await host.say("@wait 61s")), /time/);
    const [{ files }] = await host.say("ada: !chess proof #1");
    await host.stop();
    assert.equal(run(["verify", files[0]]).status, 0);
    assert.equal(server.sql(connection, "SELECT count(*) FROM game"), "2");
  });

  it("refuses a host with other keys, or none", () => {
    const [connection, stranger] = [server.fresh(), scratch()];
    assert.equal(runOn(connection, ["console"]).status, 0);
    assert.match(runOn(connection, ["console"]).stderr, /keys is missing/);
    runOn("", ["console"], stranger);
    const { status, stderr } = runOn(connection, ["console"], stranger);
    assert.equal(status, 1);
    assert.match(stderr, /does not hold the keys/);
  });

  it("explains a wrong connection string without its password", () => {
    const socket = encodeURIComponent(server.folder);
    const cases = [
      [server.connectionTo("public").replace(server.password, "hunter2"), /password authentication failed/],
      [`host=${server.folder} password=open hunter2`, /not a connection string/],
      [`postgresql://ada:hunter2%zz@${socket}/games`, /not a connection string/],
      [`postgresql://${socket}:hunter2/games`, /invalid integer/],
      [`host=${scratch()} password=hunter2`, /No such file/],
      ["hunter2", /not a connection string/],
    ];
    for (const [connection, pattern] of cases) {
      const { status, stderr } = runOn(connection, ["console"]);
      assert.equal(status, 1);
      assert.match(stderr, pattern);
      assert.doesNotMatch(stderr, /hunter2/);
    }
  });
});
