// `pgn` and `replay`, from the console to the files.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Console } from "../support/console.mjs";
import { exportedGames } from "../support/exported-games.mjs";
import { atTable, seededPicker } from "../support/table.mjs";

function pgnExtract(pgn, ...options) {
  const env = { PATH: `${process.env.PATH}:/usr/games` };
  const { error, stdout, stderr } = spawnSync("pgn-extract", ["--quiet", "-w9999", ...options], { input: pgn, env, encoding: "utf8" });
  assert.ifError(error);
  assert.equal(stderr, "");
  return stdout;
}

function countFrames(gif) {
  assert.equal(gif.toString("latin1", 0, 6), "GIF89a");
  let [at, frames] = [13 + 3 * 256, 0];
  while (gif[at] !== 0x3b) {
    assert.ok(gif[at] === 0x21 || gif[at] === 0x2c);
    if (gif[at] === 0x2c) frames++;
    for (at += gif[at] === 0x2c ? 11 : 2; gif[at] > 0; ) at += gif[at] + 1;
    at++;
  }
  return frames;
}

test("pgn-extract loads standard games, and reaches the referee's position", async () => {
  for (const { pgn, board, plies } of await exportedGames()) {
    const read = pgnExtract(pgn, "-F", "--plycount");
    assert.ok(read.includes(`"${board} `), read);
    assert.ok(read.includes(`[PlyCount "${plies}"]`), read);
    assert.ok(pgn.split("\n").every((line) => line.length < 80));
  }
});

test("a variant has its tag, and every roll and step in order", () =>
  atTable(async (table) => {
    const pick = seededPicker(3);
    for (const [variant, title] of [["dice", "Dice Chess"], ["extreme", "Extreme Chess"], ["chaos", "Chaosweaver Chess"], ["sade", "The Marquis de Sade Chess"]]) {
      await table.begin(variant);
      for (let turn = 0; turn < 12 && !table.state.result; turn++) await table.playTurn(({ steps }) => pick(steps));
      const [tags, moves] = readFileSync(await table.file("pgn"), "utf8").split("\n\n");
      assert.ok(tags.includes(`[Variant "${title}"]`), tags);
      const words = moves.replaceAll("\n", " ").match(/\{.*?\}|\S+/g).slice(0, -1);
      const events = words.filter((word) => !/^\d+\.|^--$/.test(word)).flatMap((word) => word.match(/roll( \d)+/)?.[0] ?? word.split(","));
      const kindOf = (event) => (event.startsWith("roll") ? event : "step");
      assert.deepEqual(events.map(kindOf), table.request.events.map(kindOf));
      await table.abandon();
    }
  }));

test("a replay has a frame for each turn, and 100 turns take under a megabyte", () =>
  atTable(async (table) => {
    const pick = seededPicker(5);
    await table.begin("standard");
    for (let turn = 0; turn < 100; turn++) await table.playTurn(({ steps }) => pick(steps));
    const gif = readFileSync(await table.file("replay"));
    assert.equal(countFrames(gif), 101);
    assert.ok(gif.length < 1e6);
  }));

/** The rooks go round at different speeds, and a pawn moves just often enough, so that no draw comes first. */
function longestGame() {
  const files = "abcdefgh";
  const tour = (count, length, rank) => `${files[count % length]}${rank}${files[(count + 1) % length]}${rank}`;
  const turns = [];
  for (let move = 0, pushes = 0; move < 1000; move++) {
    const pawn = `${files[pushes % 8]}${pushes < 8 ? 3 : 4}`;
    const pushing = move % 64 === 63;
    turns.push(`ada: ${pushing ? pawn : tour(move - pushes, 7, 1)}`, `bo: ${tour(move, 6, 8)}`);
    if (pushing) pushes++;
  }
  return turns;
}

test("the longest game ends at the limit, and can still be exported", async () => {
  const host = new Console();
  await host.say("ada: !chess play standard @bo white fen r6k/pppppppp/8/8/8/8/PPPPPPPP/R6K w - - 0 1");
  await host.say("bo: !chess accept");
  await Promise.all(longestGame().map((line) => host.say(line)));
  assert.match(host.messages.at(-1).text, /The turn limit\. @ada and @bo draw\./);

  const [pgn] = await host.say("ada: !chess pgn");
  assert.match(pgnExtract(readFileSync(pgn.files[0]), "--plycount"), /PlyCount "2000"/);
  const [replay] = await host.say("ada: !chess replay");
  assert.match(replay.text, /so it opens at move 701\./);
  assert.equal(countFrames(readFileSync(replay.files[0])), 600);
  await host.stop();
});

test("an army too large for a message comes as a file, and the hundred-and-first is refused", async () => {
  const host = new Console();
  const small = "piece P Pawn: move forward 1 piece K King: move all 1; leader front PPPPPPPP back PPPPKPPP";
  const abilities = [1, 2, 3, 4, 5].map((number) => `house Spell${number} 1 "${"abracadabra ".repeat(40)}${number}"`);
  const [saved] = await host.say(`ada: !chess army save army Wordy ${small.replace("leader", `leader; ${abilities.join("; ")}`)}`);
  assert.ok(saved.text.length < 1900);
  assert.match(readFileSync(saved.files[0], "utf8"), /abracadabra 5" \(1\)[^]*K King: Leader/);
  assert.match(readFileSync((await host.say("ada: !chess army text wordy"))[0].files[0], "utf8"), /^army Wordy\n[^]*PPPPKPPP\n$/);

  const name = (number) => `${"é".repeat(55)} ${number}`;
  for (let number = 2; number <= 100; number++) assert.match(await host.ask(`ada: !chess army save army ${name(number)} ${small}`), /Saved/);
  assert.match(await host.ask(`ada: !chess army save army Extra ${small}`), /You have 100 armies, which is the limit/);
  assert.match(await host.ask(`ada: !chess army save army Wordy ${small}`), /Saved in place/);
  const list = await host.ask("ada: !chess army list");
  assert.ok(list.length < 1900 && list.includes("and 88 more") && list.includes("Harvest Rising"), list);
  assert.equal((await host.ask("ada: !chess army list 99")).match(/23 points/g).length, 4);
  await host.stop();
});
