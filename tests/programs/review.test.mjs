// `chancellor review`, and a review's way through the networks. tests/transcripts/review.txt has the chat's rules.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Console } from "../support/console.mjs";
import { nextPost, openClub, startGame } from "../support/discord/club.mjs";
import { move, privateAnswer } from "../support/discord/playing.mjs";
import { ADA, BO } from "../support/homeserver-room.mjs";
import * as matrix from "../support/matrix-club.mjs";
import { chancellor, root, run, scratch } from "../support/program.mjs";

const fixture = (name) => join(root, "tests/fixtures/0.1.0", name);
/** A worker gets only what the other tests leave of the machine. */
const WORKER_MS = 600_000;

function saved(text) {
  const path = join(scratch(), "record.txt");
  writeFileSync(path, text);
  return path;
}

test("the JSON has each turn, and totals that add them up", async () => {
  const chat = new Console();
  await chat.say("ada: !chess play dice @bo white");
  await chat.say("bo: !chess accept");
  for (let played = 0, tries = 0; played < 2 && tries < 200; tries++) {
    const step = ["e4", "Nf3", "e5", "Nf6", "d4", "Nc3", "d5", "Nc6"][tries % 8];
    if (/played/.test(await chat.ask(`${tries % 4 < 2 ? "ada" : "bo"}: !chess move ${step}`))) played++;
  }
  await chat.say("ada: !chess resign");
  await chat.say("ada: !chess resign confirm");
  const [path] = (await chat.say("ada: !chess proof")).flatMap(({ files }) => files);
  await chat.stop();

  const { status, stdout, stderr } = run(["review", path, "--json"]);
  assert.deepEqual([status, stderr], [0, ""]);
  const { turns, totals } = JSON.parse(stdout);
  const lines = readFileSync(path, "utf8").split("\n").map((line) => line.split(" "));
  const rolls = lines.filter(([keyword]) => keyword === "roll").map((words) => words.slice(1, 3).map(Number));
  assert.deepEqual(turns.map(({ dice }) => dice), rolls);
  assert.deepEqual(turns.flatMap(({ played }) => played), lines.filter(([keyword]) => keyword === "turn").map((words) => words[2]));
  assert.deepEqual(turns.map(({ seat }) => seat), rolls.map((_, i) => "ab"[i % 2]));
  assert.ok(turns.some(({ luck }) => luck !== 0));
  assert.ok(turns.every(({ best, played, error }) => best.length === played.length && error >= 0));
  for (const seat of ["a", "b"]) {
    for (const figure of ["luck", "error"]) {
      const sum = turns.filter((turn) => turn.seat === seat).reduce((total, turn) => total + turn[figure], 0);
      assert.ok(Math.abs(totals[seat][figure] - sum) < 0.002, `${seat}'s ${figure}`);
    }
  }
});

test("at a terminal it shows its progress, and then every turn", () => {
  const crlf = saved(readFileSync(fixture("game-1.txt"), "utf8").replaceAll("\n", "\r\n"));
  const { status, stdout } = spawnSync("script", ["-qec", `'${chancellor}' review '${crlf}'`, "/dev/null"], { encoding: "utf8" });
  assert.equal(status, 0, stdout);
  assert.match(stdout, /Reviewing turn 1 of 4\r[^]*Reviewing turn 4 of 4/);
  assert.match(stdout, / 0% {2}g4 \(better: /);
  assert.match(stdout, /played g4, a blunder/);
});

test("a game without a turn gets no verdict", async () => {
  const chat = new Console();
  for (const line of ["ada: !chess play standard @bo white", "bo: !chess accept", "ada: !chess resign"]) await chat.say(line);
  const [path] = (await chat.say("ada: !chess proof")).flatMap(({ files }) => files);
  await chat.stop();
  assert.match(run(["review", path]).stdout, /^The game ended before its first turn did[^\n]*\n$/);
  assert.deepEqual(JSON.parse(run(["review", path, "--json"]).stdout).turns, []);
});

test("only the true record of a finished game is reviewed", () => {
  const altered = saved(readFileSync(fixture("game-1.txt"), "utf8").replace("f2f3", "f2f4"));
  for (const [path, cause] of [
    [altered, /does not verify, so it is not reviewed: line \d+/],
    [saved("1. e4 e5\n"), /does not verify/],
    [fixture("game-2.txt"), /the game is not over/],
    [fixture("tournament.txt"), /a tournament's record/],
    [join(scratch(), "missing.txt"), /missing\.txt/],
  ]) {
    const { status, stdout, stderr } = run(["review", path, "--json"]);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, cause);
  }
});

test("on Discord, the button under a finished game gives the channel one picture, with alt text", async (t) => {
  const club = await openClub(t);
  const { ada, bo, channel } = club;
  await startGame(club);
  for (const [i, step] of ["f3", "e5", "g4"].entries()) await move(i % 2 ? bo : ada, channel, step);
  const end = await move(bo, channel, "Qh4");
  const review = await nextPost(channel, () => privateAnswer(ada.tap(end, "Review"), /I am reviewing/), /Review of/);
  assert.ok(!review.viewer);
  assert.deepEqual(review.files.map(({ bytes }) => bytes.toString("latin1", 1, 4)), ["PNG"]);
  assert.match(review.files[0].description, /winning chances of \S+ against \S+: .*0% at move 2\. It marks \d mistake/);
});

test("a review is taken up again after kill -9, and comes once", async (t) => {
  const { daemon, room } = await matrix.club(t, { room: { members: [BO] } });
  await matrix.startGame(room);
  for (const [i, step] of ["e4", "f6", "d4", "g5", "Qh5"].entries()) await room.ask(i % 2 ? BO : ADA, step, /played/);
  await room.ask(BO, "!chess review", /I am reviewing/);
  await daemon.kill();
  daemon.start();
  await room.next(/played g5, a blunder/, WORKER_MS);
  await room.ask(ADA, "!chess about", /Chancellor/);
  assert.equal(room.sent.filter(({ content }) => /a blunder/.test(content.body)).length, 1);
});
