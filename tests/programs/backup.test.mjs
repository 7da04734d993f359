// `backup`, `restore` and `rotate-key`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { nextPost, openClub } from "../support/discord/club.mjs";
import { CHALLENGE, FOOLS_MATE, converse, verifiedRecord } from "../support/first-game.mjs";
import { Postgres } from "../support/postgres.mjs";
import { root, run, scratch } from "../support/program.mjs";

function succeeds(...args) {
  const { status, stdout, stderr } = run(args);
  assert.equal(status, 0, stderr);
  return stdout;
}

function fails(pattern, ...args) {
  const { status, stderr } = run(args);
  assert.equal(status, 1, stderr);
  assert.match(stderr, pattern);
}

/** A data folder with game 1 half played and game 2 waiting on a roll, and a backup of it. */
function backedUp() {
  const [data, backup] = [scratch(), join(scratch(), "saved")];
  converse(data, [...CHALLENGE, ...FOOLS_MATE.slice(0, 2), "#two ada: !chess play dice @cy", "#two cy: !chess accept"]);
  succeeds("backup", backup, "--data", data);
  return { data, backup };
}

const hostKey = (record) => /^host (\w+)$/m.exec(record)[1];
const sql = (data, query) => execFileSync("sqlite3", [join(data, "chancellor.db"), query], { encoding: "utf8" }).trim();

test("a restored host has the same records, and its games go on", () => {
  const { data, backup } = backedUp();
  const fresh = join(scratch(), "new/folder");
  assert.match(succeeds("restore", backup, "--data", fresh), /Restored the backup of 2\d{3}-/);
  for (const path of [backup, join(fresh, "keys"), join(fresh, "chancellor.db")])
    assert.equal(statSync(path).mode & 0o777, 0o600, path);
  assert.equal(sql(fresh, "SELECT network FROM network_state WHERE key = 'restored' ORDER BY 1"), "discord\nmatrix");
  const plays = (record) => record.replace(/(commit \w+\n)?sign \w+\n$/, "");
  assert.equal(plays(verifiedRecord(fresh, 2)), plays(verifiedRecord(data, 2)));
  converse(fresh, FOOLS_MATE.slice(2));
  assert.match(verifiedRecord(fresh, 1), /^result 2 checkmate$/m);
});

test("an operator's puzzles and languages come back, and replace nothing", () => {
  const { data, backup } = backedUp();
  const files = {
    "puzzles/standard.txt": Buffer.from("900 win1 6k1/5ppp/8/8/8/8/8/R5K1 w - - = a1a8\r\n"),
    "puzzles/dice.txt": Buffer.alloc(0),
    "languages/eo.mo": Buffer.from([0xde, 0x12, 0, 0xff, 0]),
  };
  for (const folder of ["puzzles", "languages"]) mkdirSync(join(data, folder));
  for (const [path, bytes] of Object.entries(files)) writeFileSync(join(data, path), bytes);
  symlinkSync("dice.txt", join(data, "puzzles/chaos.txt"));
  const saved = run(["backup", backup, "--data", data]);
  assert.equal(saved.status, 0, saved.stderr);
  assert.match(saved.stderr, /chaos.txt is not an ordinary file/);

  const fresh = scratch();
  succeeds("restore", backup, "--data", fresh);
  for (const [path, bytes] of Object.entries(files)) assert.deepEqual(readFileSync(join(fresh, path)), bytes, path);
  assert.deepEqual(readdirSync(join(fresh, "puzzles")).sort(), ["dice.txt", "standard.txt"]);
  assert.equal(sql(fresh, ".tables"), sql(data, ".tables"));

  const other = scratch();
  mkdirSync(join(other, "puzzles"));
  writeFileSync(join(other, "puzzles/standard.txt"), "newer");
  succeeds("restore", backup, "--data", other);
  assert.equal(readFileSync(join(other, "puzzles/standard.txt"), "utf8"), "newer");
  assert.ok(existsSync(join(other, "languages/eo.mo")));
});

test("a backup made while the daemon runs holds every move that it had answered", async (t) => {
  const { daemon, channel, ada, bo } = await openClub(t, { messageContent: true });
  const say = (who, text) => nextPost(channel, () => who.say(channel, text));
  await say(ada, `!chess play standard ${bo.mention} white`);
  await say(bo, "!chess accept");
  await say(ada, "!chess move e4");
  const [backup, fresh] = [join(scratch(), "saved"), scratch()];
  succeeds("backup", backup, "--data", daemon.data);
  fails(/in use/, "restore", backup, "--data", daemon.data);
  await say(bo, "!chess move e5");
  await daemon.stop();

  succeeds("restore", backup, "--data", fresh);
  const record = sql(fresh, "SELECT lines FROM record_part");
  assert.match(record, /e2e4/);
  assert.doesNotMatch(record, /e7e5/);
});

test("a host on PostgreSQL is backed up in the same way, and restored through migrate", async (t) => {
  const server = await Postgres.start();
  t.after(() => server.stop());
  const [before, after] = [server.fresh(), server.fresh()].map((name) => ({ env: { CHANCELLOR_STORAGE_POSTGRES: name } }));
  const [data, fresh, backup] = [scratch(), scratch(), join(scratch(), "saved")];
  converse(data, [...CHALLENGE, ...FOOLS_MATE.slice(0, 2)], before);
  assert.match(run(["doctor", "--data", data], before).stdout, /PostgreSQL answers[^]*\n0 faults/);
  assert.equal(run(["backup", backup, "--data", data], before).stderr, "");
  assert.deepEqual(readdirSync(join(backup, "..")), ["saved"]);
  assert.match(run(["restore", backup, "--data", fresh], after).stdout, /chancellor migrate/);
  assert.equal(run(["migrate", "--data", fresh], after).stderr, "");
  converse(fresh, FOOLS_MATE.slice(2), after);
  assert.match(verifiedRecord(fresh, 1, after), /^result 2 checkmate$/m);
});

test("a backup that is damaged anywhere, cut short, or no backup at all restores nothing", () => {
  const whole = readFileSync(backedUp().backup);
  const flipped = (at) => whole.map((byte, index) => (index === at ? byte ^ 1 : byte));
  const newer = Buffer.from(whole.toString("latin1").replace("chancellor backup 1", "chancellor backup 2"), "latin1");
  const cases = [
    [flipped(5000), /checksum/],
    [flipped(whole.length - 200), /checksum/],
    [flipped(whole.length - 85), /checksum/],
    [whole.subarray(0, -1), /cut short/],
    [whole.subarray(-119), /damaged/],
    ["", /not a backup/],
    [newer, /newer/],
  ];
  for (const [bytes, pattern] of cases) {
    const [path, fresh] = [join(scratch(), "bad"), scratch()];
    writeFileSync(path, bytes);
    fails(pattern, "restore", path, "--data", fresh);
    assert.deepEqual(readdirSync(fresh), ["lock"]);
  }
});

test("neither command writes over anything that matters", () => {
  const { data, backup } = backedUp();
  const before = verifiedRecord(data, 1);
  fails(/in the way/, "restore", backup, "--data", data);
  for (const name of ["chancellor.db", "keys"]) fails(/not a backup/, "backup", join(data, name), "--data", data);
  assert.equal(verifiedRecord(data, 1), before);
  for (const name of ["chancellor.db-wal", "keys"]) {
    const other = scratch();
    writeFileSync(join(other, name), "something");
    fails(/in the way/, "restore", backup, "--data", other);
    assert.ok(!existsSync(join(other, "chancellor.db")));
  }
});

test("a good backup is never replaced by one of a damaged installation", () => {
  const { data, backup } = backedUp();
  const good = readFileSync(backup);
  const database = readFileSync(join(data, "chancellor.db"));
  writeFileSync(join(data, "chancellor.db"), Buffer.from(database).fill(0xff, 4096));
  fails(/malformed|damaged/, "backup", backup, "--data", data);
  writeFileSync(join(data, "chancellor.db"), database);
  rmSync(join(data, "keys"));
  fails(/keys is missing/, "backup", backup, "--data", data);
  fails(/cannot find the database/, "backup", backup, "--data", scratch());
  assert.ok(readFileSync(backup).equals(good));
  assert.deepEqual(readdirSync(join(backup, "..")), ["saved"]);
});

test("in a folder, backups are dated and only the newest are kept", () => {
  const { data } = backedUp();
  const folder = scratch();
  const [old, future] = ["20200101", "29990101"].map((date) => `chancellor-${date}-000000.backup`);
  for (const name of [old, future, "notes.txt"]) writeFileSync(join(folder, name), "");
  const made = /chancellor-\d{8}-\d{6}\.backup/.exec(succeeds("backup", folder, "--keep", "2", "--data", data))[0];
  assert.deepEqual(readdirSync(folder).sort(), [made, future, "notes.txt"]);
  assert.equal(run(["backup", folder, "--keep", "0", "--data", data]).status, 2);
});

test("--keep spares backups with games that the new one lacks: later ones, and another host's", () => {
  const [{ data, backup }, other] = [backedUp(), backedUp()];
  const [folder, rewound] = [scratch(), scratch()];
  const [same, later, foreign] = ["1", "2", "3"].map((day) => `chancellor-2020010${day}-000000.backup`);
  succeeds("backup", join(folder, same), "--data", data);
  converse(data, ["#three ada: !chess play dice @di"]);
  succeeds("backup", join(folder, later), "--data", data);
  succeeds("backup", join(folder, foreign), "--data", other.data);
  succeeds("restore", backup, "--data", rewound);
  assert.equal(succeeds("backup", folder, "--keep", "1", "--data", rewound).match(/^Kept /gm).length, 2);
  assert.deepEqual(readdirSync(folder).sort().slice(0, -1), [later, foreign]);
});

test("an empty database, or one with another host's keys, is not saved and prunes nothing", () => {
  const [{ data }, other] = [backedUp(), backedUp()];
  const [folder, old] = [scratch(), "chancellor-20200101-000000.backup"];
  succeeds("backup", join(folder, old), "--data", data);
  const refused = (pattern) => fails(pattern, "backup", folder, "--keep", "1", "--data", data);
  writeFileSync(join(data, "keys"), readFileSync(join(other.data, "keys")));
  refused(/does not hold the keys/);
  sql(data, "DELETE FROM host_key");
  refused(/missing or empty/);
  writeFileSync(join(data, "chancellor.db"), "");
  refused(/missing or empty/);
  assert.deepEqual(readdirSync(folder), [old]);
});

test("a database that the daemon has not yet upgraded is saved as it is", () => {
  const [data, fresh, backup] = [scratch(), scratch(), join(scratch(), "odd name?#%41")];
  for (const name of ["chancellor.db", "keys"]) copyFileSync(join(root, "tests/fixtures/0.1.0", name), join(data, name));
  succeeds("backup", backup, "--data", data);
  assert.equal(sql(data, "PRAGMA user_version"), "4");
  succeeds("restore", backup, "--data", fresh);
  assert.equal(sql(fresh, "SELECT count(*) FROM game"), sql(data, "SELECT count(*) FROM game"));
});

test("after a rotation new games have the new key, old games keep theirs, and `about` lists both", () => {
  const { data } = backedUp();
  const oldKey = hostKey(verifiedRecord(data, 2));
  const newKey = /Key 2 is (\w{64})/.exec(succeeds("rotate-key", "--data", data))[1];
  const [about] = converse(data, ["ada: !chess about", "#three ada: !chess play dice @di", ...FOOLS_MATE.slice(2)]);
  assert.notEqual(newKey, oldKey);
  assert.ok(about.text.includes(oldKey) && about.text.includes(newKey), about.text);
  assert.deepEqual([1, 2, 3].map((game) => hostKey(verifiedRecord(data, game))), [oldKey, oldKey, newKey]);
});

test("another host's keys are not rotated", () => {
  const [{ data }, other] = [backedUp(), backedUp()];
  writeFileSync(join(data, "keys"), readFileSync(join(other.data, "keys")));
  fails(/does not hold the keys/, "rotate-key", "--data", data);
});

test("what root restores or rotates belongs to the folder's owner", { skip: process.getuid() !== 0 && "not root" }, () => {
  const NOBODY = 65534;
  const { backup } = backedUp();
  const fresh = scratch();
  chownSync(fresh, NOBODY, NOBODY);
  chmodSync(fresh, 0o700);
  succeeds("restore", backup, "--data", fresh);
  succeeds("rotate-key", "--data", fresh);
  succeeds("backup", backup, "--data", fresh);
  for (const name of readdirSync(fresh)) assert.equal(statSync(join(fresh, name)).uid, NOBODY, name);
});
