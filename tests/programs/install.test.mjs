// What `make install` and `make deb` deliver.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CHALLENGE, FOOLS_MATE, converse, verifiedRecord } from "../support/first-game.mjs";
import { chancellor, environment, isSanitized, root, run, scratch } from "../support/program.mjs";

const plainBuild = { skip: isSanitized && "a sanitized build is never installed" };
const needsRoot = { skip: plainBuild.skip || (process.getuid() !== 0 && "only root can make a user") };

function shell(command, args, cwd) {
  const env = { ...environment(), MAKEFLAGS: "" };
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

/** Runs make in a copy of the tree that has the program built already, and then deletes the copy. */
function makeInCopy(args, use = () => {}) {
  const copy = join(scratch(), "clone");
  for (const name of "Makefile mk systemd config docs CHANGELOG.md SECURITY.md LICENSE".split(" "))
    cpSync(join(root, name), join(copy, name), { recursive: true });
  cpSync(chancellor, join(copy, "build/chancellor"));
  // Only `make e2e` builds the real page.
  writeFileSync(join(copy, "build/page.html"), "<!doctype html>\n");
  // Otherwise the test would install the page's compiler on this machine.
  writeFileSync(join(copy, "mk/install-packages"), "#!/bin/sh\n");
  const result = use(shell("make", ["-s", "SUBMAKE=true", ...args], copy).trim(), copy);
  rmSync(copy, { recursive: true });
  return result;
}

const filesIn = (folder) => shell("find", [".", "!", "-type", "d", "-printf", "%P\n"], folder).split("\n").filter(Boolean);

function playsAGame(program) {
  const data = scratch();
  const replies = converse(data, [...CHALLENGE, ...FOOLS_MATE], { program, options: ["--boards", "picture"] });
  assert.equal(readFileSync(replies.at(-1).files[0]).toString("latin1", 1, 4), "PNG");
  assert.match(verifiedRecord(data, 1, { program }), /^result 2 checkmate$/m);
}

let installed;
function prefix() {
  if (!installed) makeInCopy(["install", `PREFIX=${(installed = scratch())}`]);
  return installed;
}

const units = () => readdirSync(join(prefix(), "lib/systemd/system")).map((name) => join(prefix(), "lib/systemd/system", name));

test("the installed program plays a game after the clone is gone", plainBuild, () => {
  playsAGame(join(prefix(), "bin/chancellor"));
});

test("DESTDIR stages it all under the prefix, and uninstall leaves nothing", plainBuild, () => {
  const stage = scratch();
  const where = ["PREFIX=/opt/chess", `DESTDIR=${stage}`];
  makeInCopy(["install", ...where]);
  assert.deepEqual(filesIn(stage).filter((path) => !path.startsWith("opt/chess/")), []);
  assert.ok(filesIn(stage).includes("opt/chess/share/chancellor/page.html"));
  assert.ok(filesIn(stage).includes("opt/chess/share/doc/chancellor/chancellor.conf.example"));
  const unit = readFileSync(join(stage, "opt/chess/lib/systemd/system/chancellor.service"), "utf8");
  assert.match(unit, /^ExecStart=\/opt\/chess\/bin\/chancellor serve$/m);
  makeInCopy(["uninstall", ...where]);
  assert.deepEqual(filesIn(stage), []);
});

test("systemd accepts the units, and rates each service's exposure at 2.0 or less", plainBuild, () => {
  const complaints = shell("sh", ["-c", 'systemd-analyze verify --man=no "$@" 2>&1', "sh", ...units()]);
  assert.doesNotMatch(complaints, /chancellor/);
  const services = units().filter((path) => path.endsWith(".service"));
  assert.equal(services.length, 2);
  for (const service of services) {
    const report = shell("systemd-analyze", ["security", "--offline=true", service]);
    assert.ok(Number(/Overall exposure level .*: (\d+\.\d)/.exec(report)[1]) <= 2.0, report);
  }
});

test("the man pages are sound, and name every subcommand, option and key", plainBuild, () => {
  const pages = ["man1/chancellor.1", "man5/chancellor.conf.5"].map((name) => join(prefix(), "share/man", name));
  shell("mandoc", ["-Tlint", "-Wwarning", ...pages]);
  const [commands, keys] = pages.map((page) => shell("mandoc", ["-Tutf8", "-Owidth=300", page]).replace(/.[\b]/gu, ""));
  const names = [...run(["--help"]).stdout.matchAll(/^ {2}(\S+)/gm)].map(([, name]) => name);
  assert.ok(names.includes("rotate-key"));
  for (const name of names) {
    assert.match(commands, new RegExp(`^ +${name}\\b`, "m"));
    for (const option of run([name, "--help"]).stdout.match(/--[a-z-]+/g) ?? []) assert.ok(commands.includes(option), option);
  }
  const helps = names.map((name) => run([name, "--help"]).stdout).join("") + run(["--help"]).stdout;
  for (const option of commands.match(/--[a-z-]+/g)) assert.ok(helps.includes(option), option);
  const example = readFileSync(join(root, "config/chancellor.conf.example"), "utf8");
  for (const [, key] of example.matchAll(/^[#;]? ?([a-z_]+) =/gm)) assert.ok(keys.includes(`${key} =`), key);
  assert.match(keys, /\[discord\]/);
});

test("the program is built hardened", plainBuild, () => {
  const elf = shell("readelf", ["--wide", "--program-headers", "--dynamic", "--dyn-syms", chancellor]);
  assert.match(elf, /FLAGS_1.* NOW PIE/);
  assert.match(elf, /GNU_RELRO/);
  assert.match(elf, /GNU_STACK.* RW +0x/);
  assert.match(elf, /__stack_chk_fail/);
  assert.match(elf, /__v?snprintf_chk/);
  assert.doesNotMatch(elf, /RPATH|RUNPATH|TEXTREL/);
});

test("the Debian package sets up a user and folders, plays a game, and spares the games when purged", needsRoot, () => {
  const system = scratch();
  for (const folder of ["etc", "var/lib/dpkg"]) mkdirSync(join(system, folder), { recursive: true });
  const dpkg = (...args) =>
    shell("dpkg", [`--root=${system}`, "--log=/dev/null", "--force-script-chrootless", "--force-depends", ...args]);
  makeInCopy(["deb"], (path, copy) => {
    assert.match(shell("dpkg-deb", ["--field", join(copy, path), "Depends"]), /libsqlite3-0.*ca-certificates/);
    dpkg("--install", join(copy, path));
  });
  const user = Number(/^chancellor:x:(\d+)/m.exec(readFileSync(join(system, "etc/passwd"), "utf8"))[1]);
  const { uid, mode } = statSync(join(system, "var/lib/chancellor"));
  assert.deepEqual([uid, mode & 0o777], [user, 0o700]);
  const config = join(system, "etc/chancellor/chancellor.conf");
  assert.equal(statSync(config).mode & 0o777, 0o640);
  assert.match(run(["doctor", "--config", config, "--data", scratch()]).stdout, /is understood/);
  playsAGame(join(system, "usr/bin/chancellor"));
  dpkg("--purge", "chancellor");
  assert.deepEqual([config, join(system, "var/lib/chancellor")].map(existsSync), [false, true]);
});
