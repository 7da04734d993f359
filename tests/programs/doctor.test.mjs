// `doctor`: each fault is named with its cure, and nothing is changed.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Daemon } from "../support/daemon.mjs";
import { prepareClub } from "../support/discord/club.mjs";
import { CHALLENGE, converse } from "../support/first-game.mjs";
import { Homeserver } from "../support/homeserver.mjs";
import { chancellor, environment, scratch } from "../support/program.mjs";

/** Not synchronous, since the servers that it calls run in this process. */
function doctor(args, env) {
  return new Promise((resolve) =>
    execFile(chancellor, ["doctor", ...args], { env: environment(env) }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, report: stdout + stderr }),
    ),
  );
}

async function findsFault(what, cure, args, env) {
  const { status, report } = await doctor(args, env);
  assert.equal(status, 1, report);
  assert.match(report, new RegExp(`FAULT .*${what.source}.*\n +to mend it: .*${cure.source}`));
  return report;
}

function usedFolder() {
  const data = scratch();
  converse(data, CHALLENGE);
  return data;
}

test("a new installation has only warnings, and is left as it was", async () => {
  const parent = scratch();
  const { status, report } = await doctor(["--data", join(parent, "data")]);
  assert.equal(status, 0, report);
  assert.match(report, /does not exist yet[^]*none is configured[^]*\n0 faults, 2 warnings\n$/);
  assert.deepEqual(readdirSync(parent), []);
});

test("a mistake in the configuration is named by its line, and a secret that all can read is a fault", async () => {
  const config = join(scratch(), "chancellor.conf");
  writeFileSync(config, "[discord]\ntokn = hunter2\n");
  await findsFault(/line 2.*discord\.token/, /correct/, ["--config", config]);
  writeFileSync(config, "[matrix]\npassword = hunter2\n");
  chmodSync(config, 0o644);
  const args = ["--config", config, "--data", scratch()];
  assert.doesNotMatch((await doctor(args)).report, /every user can read/);
  chmodSync(join(config, ".."), 0o755);
  const { report } = await doctor(args);
  assert.match(report, /FAULT .*every user can read it. Run: chmod o-rwx/);
  assert.doesNotMatch(report, /hunter2/);
});

test("keys that are open, missing or another host's are faults", async () => {
  const data = usedFolder();
  const keys = join(data, "keys");
  assert.match((await doctor(["--data", data])).report, /signed by key 1[^]*\n0 faults/);
  chmodSync(keys, 0o644);
  await findsFault(/open to other users/, /chmod 600/, ["--data", data]);
  rmSync(keys);
  await findsFault(/keys is missing/, /restore/, ["--data", data]);
  writeFileSync(keys, readFileSync(join(usedFolder(), "keys")), { mode: 0o600 });
  await findsFault(/does not hold the keys/, /restore/, ["--data", data]);
});

test("damage deep in the database is found, and left untouched", async () => {
  const data = usedFolder();
  const path = join(data, "chancellor.db");
  const whole = readFileSync(path);
  const damaged = whole.fill(0xff, whole.length - 4096);
  writeFileSync(path, damaged);
  await findsFault(/damaged/, /chancellor restore/, ["--data", data]);
  assert.ok(readFileSync(path).equals(damaged));
});

test("Discord is examined with the service's credential", async (t) => {
  const { discord } = await prepareClub(t);
  const folder = scratch();
  const [config, token] = [join(folder, "chancellor.conf"), join(folder, "credentials/discord.token")];
  writeFileSync(config, `[discord]\napi = ${discord.environment.CHANCELLOR_DISCORD_API}\n`);
  mkdirSync(join(folder, "credentials"));
  writeFileSync(token, `${discord.token}\n`);
  const args = ["--config", config, "--data", scratch()];
  assert.match((await doctor(args)).report, /Network: discord[^]*invite link[^]*\n0 faults/);
  writeFileSync(token, "wrong");
  await findsFault(/refuses the token/, /Reset Token/, args);
});

test("Matrix is examined beside the running daemon", async (t) => {
  const server = await Homeserver.start();
  const daemon = new Daemon(server.settings).start();
  t.after(() => daemon.stop().finally(() => server.stop()));
  const room = await server.roomWithBot();
  const { status, report } = await doctor([], daemon.variables);
  assert.equal(status, 0, report);
  assert.match(report, /every page is sound[^]*Network: matrix\n +ok/);
  await room.ask("@ada:localhost", "!chess help", /play/);
  const stranger = new Daemon({ ...server.settings, "matrix.password": "", "matrix.token": "hunter2" });
  assert.doesNotMatch(await findsFault(/token/, /\w/, [], stranger.variables), /hunter2/);
});
