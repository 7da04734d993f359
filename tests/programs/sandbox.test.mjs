// The service's filter lets through every system call that a busy daemon and a backup make.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { admin } from "../support/admin.mjs";
import { BusyRun } from "../support/busy/run.mjs";
import { chancellor, environment, isSanitized, root, scratch, until } from "../support/program.mjs";

function expand(name) {
  if (!name.startsWith("@")) return [name];
  const listing = execFileSync("systemd-analyze", ["syscall-filter", name], { encoding: "utf8" });
  return [...listing.matchAll(/^ +([@\w-]+)$/gm)].flatMap(([, member]) => expand(member));
}

function allowedBy(unit) {
  const allowed = new Set();
  for (const [, denies, names] of readFileSync(join(root, "systemd", unit), "utf8").matchAll(/^SystemCallFilter=(~?)(.*)$/gm))
    for (const call of names.split(" ").flatMap(expand)) allowed[denies ? "delete" : "add"](call);
  // SQLite makes this one only as root, which the service never is.
  return allowed.add("fchown");
}

function traced() {
  const [program, summary] = [join(scratch(), "traced"), join(scratch(), "calls")];
  writeFileSync(program, `#!/bin/sh\nexec strace -D -f -c -U name -o '${summary}' '${chancellor}' "$@"\n`, { mode: 0o755 });
  const whole = () => existsSync(summary) && /^-+\n([^]*)\n-+\ntotal/m.exec(readFileSync(summary, "utf8"));
  return { program, calls: async () => (await until("strace's summary", whole))[1].split("\n") };
}

test("no system call is outside the units' filter", { skip: isSanitized && "the sanitizers cannot be traced" }, async (t) => {
  const [daemon, backup] = [traced(), traced()];
  const busy = await BusyRun.start(t, 1, { program: daemon.program });
  await busy.replies(100);
  busy.daemon.child.kill("SIGHUP");
  execFileSync(backup.program, ["backup", scratch(), "--keep", "1"], { env: environment(busy.daemon.variables) });
  await admin(busy.daemon, "pause");
  await busy.replies(50);
  await busy.daemon.stop();
  for (const [unit, { calls }] of [["chancellor.service", daemon], ["chancellor-backup.service", backup]]) {
    const [made, allowed] = [await calls(), allowedBy(unit)];
    assert.ok(made.includes("pwrite64"), `${made}`);
    assert.deepEqual(made.filter((call) => !allowed.has(call)), [], unit);
  }
});

/** The board of a new game between two people, drawn with these environment variables. */
function boardOf(white, variables = {}, program = chancellor) {
  const folder = scratch();
  const input = `${white}: !chess play standard @bo white\nbo: !chess accept\n`;
  const { status, stderr } = spawnSync(program, ["console", "--data", folder, "--boards", "picture"], { input, env: environment(variables), encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return { png: readFileSync(join(folder, "files", readdirSync(join(folder, "files"))[0])), stderr };
}

test("fonts are loaded within the filter, with no home folder", { skip: isSanitized && "the sanitizers cannot be traced" }, async () => {
  const { program, calls } = traced();
  const { png, stderr } = boardOf("محمد王", { HOME: "/nonexistent" }, program);
  assert.equal(stderr, "");
  assert.notDeepEqual(png, boardOf("White").png);
  const allowed = allowedBy("chancellor.service");
  assert.deepEqual((await calls()).filter((call) => !allowed.has(call)), []);
});

test("without fonts, or with a broken font library, a name gives way to its colour", () => {
  const [folder, plain] = [scratch(), boardOf("White").png];
  writeFileSync(join(folder, "fonts.conf"), "<fontconfig></fontconfig>");
  assert.deepEqual(boardOf("王小明", { FONTCONFIG_FILE: join(folder, "fonts.conf") }).png, plain);
  writeFileSync(join(folder, "libharfbuzz.so.0"), "");
  const { png, stderr } = boardOf("王小明", { LD_LIBRARY_PATH: folder });
  assert.deepEqual(png, plain);
  assert.match(stderr, /cannot show names in every script: .*libharfbuzz/);
});
