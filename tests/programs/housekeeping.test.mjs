// What a retried transaction leaves in memory, what old games leave in the database, and what a crash leaves on disk.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Console, textOf } from "../support/console.mjs";
import { faults } from "../support/faults.mjs";
import { ADA, BO } from "../support/homeserver-room.mjs";
import { assertQuiet, club, replyTo, startGame } from "../support/matrix-club.mjs";
import { chancellor, endOf, environment, scratch, until } from "../support/program.mjs";

const DAY = 86_400_000;
const sql = ({ data }, statement) =>
  execFileSync("sqlite3", ["-cmd", ".timeout 20000", join(data, "chancellor.db"), statement], { encoding: "utf8" }).trim();

test("a transaction that is retried counts each command once, and still gives the warning", async () => {
  const host = new Console({ settings: { "limits.commands_per_minute": 3 } });
  await host.say("cy: !chess about");
  sql(host, "CREATE TRIGGER refuse BEFORE INSERT ON preference BEGIN SELECT RAISE(ABORT, 'no'); END");
  // Written at once, they share a transaction, which the last makes fail.
  host.child.stdin.cork();
  const answers = [...Array(5).fill("ada: !chess games"), "bo: !chess set reminders dm"].map((line) => host.say(line));
  host.child.stdin.uncork();
  const [first, second, third, fourth, fifth, refused] = (await Promise.all(answers)).map(textOf);
  assert.match(refused, /Something went wrong/);
  assert.doesNotMatch(first, /^$|more than 3/);
  assert.deepEqual([second, third], [first, first]);
  assert.match(fourth, /more than 3 commands/);
  assert.equal(fifth, "");
  await host.say("@wait 1m");
  assert.equal(await host.ask("ada: !chess games"), first);
  await host.stop();
});

test("our messages are forgotten a month after their game ends, but not threads or open games", async (t) => {
  const { daemon, room } = await club(t, { settings: { "limits.no_shows": 10 } });
  await startGame(room);
  await room.ask(ADA, "!chess abort");
  for (const threads of ["on", "off"]) {
    await room.ask(ADA, `!chess channel threads ${threads}`);
    await startGame(room);
    await room.ask(ADA, "!chess abort");
  }
  const board = await startGame(room);
  await assertQuiet(room);
  await daemon.stop();
  sql(daemon, `UPDATE posted SET review_at = review_at - ${31 * DAY}; UPDATE seat SET closed = closed - ${31 * DAY} WHERE game < 3;
               INSERT INTO slot (channel, name, message) VALUES ('matrix:${room.id}', 'draft 1 2', 'x'), ('matrix:${room.id}', 'draft 10 2', 'y')`);
  const counts = () => sql(daemon, "SELECT count(message) FROM game LEFT JOIN posted ON game = number GROUP BY number").split("\n").map(Number);
  const before = counts();
  daemon.start();
  await until("the pruning", () => sql(daemon, `SELECT count(*) FROM posted WHERE review_at < ${Date.now()}`) === "0");
  assert.ok(before.every((count) => count > 1));
  assert.deepEqual(counts(), [0, 1, before[2], before[3]]);
  assert.equal(sql(daemon, "SELECT name FROM slot ORDER BY name"), "draft 10 2\nthread 2");
  await room.ask(BO, "!chess board", /#4/, replyTo(board));
});

/** Crashes a program that is allowed to dump core, once it is ready, and gives whether the kernel dumped it. */
async function dumpsCore(program, args, isReady, env = {}) {
  const cwd = scratch();
  execFileSync("chmod", ["777", cwd]);
  const report = "ulimit -c unlimited; exec 3<&0; \"$@\" <&3 & echo $!; wait $!";
  const shell = spawn("bash", ["-c", report, "bash", program, ...args], { cwd, env: environment({ LC_ALL: "C", ...env }) });
  let output = "";
  for (const stream of [shell.stdout, shell.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
  const ended = endOf(shell);
  const pid = Number(await until("its pid", () => /^\d+$/m.exec(output)));
  await until(() => `${args[0]} to be ready:\n${output}`, () => isReady(output, pid));
  process.kill(pid, "SIGABRT");
  await ended;
  assert.match(output, /Aborted/);
  return /core dumped/.test(output);
}

test("no subcommand that holds secrets dumps core, wherever dumps go", async (t) => {
  const isSleeping = (_, pid) => readFileSync(`/proc/${pid}/comm`, "utf8") === "sleep\n";
  if (!(await dumpsCore("sleep", ["60"], isSleeping))) return t.skip("this machine dumps no cores at all");
  const host = new Console();
  await host.say("ada: !chess about");
  await host.stop();
  const env = { ...faults("stall", { SQL: "*host_key*" }), CHANCELLOR_MATRIX_USER: "@bot:localhost", CHANCELLOR_MATRIX_PASSWORD: "secret", CHANCELLOR_MATRIX_HOMESERVER: "http://127.0.0.1:1" };
  for (const command of [["console"], ["serve"], ["doctor"], ["rotate-key"], ["backup", join(scratch(), "saved")]])
    assert.equal(await dumpsCore(chancellor, [...command, "--data", host.data], (output) => /stalling/.test(output), env), false, command[0]);
});
