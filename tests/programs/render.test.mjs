import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readPng, sidesShown } from "../support/png.mjs";
import { run, scratch } from "../support/program.mjs";

function render(...args) {
  const output = join(scratch(), "board.png");
  const { status, stderr } = run(["render", ...args, "--output", output]);
  return { status, stderr, file: existsSync(output) ? readFileSync(output) : null };
}

const FEN = "4k3/p7/8/8/8/8/8/4K2R b K - 0 1";

test("the first position is drawn by default, in a small picture that is not square", () => {
  const { status, file } = render();
  assert.equal(status, 0);
  assert.ok(file.length <= 30000);
  const picture = readPng(file);
  assert.notEqual(picture.width, picture.height);
  assert.equal(sidesShown(picture), "bbbbbbbb/bbbbbbbb/......../......../......../......../wwwwwwww/wwwwwwww");
});

test("a FEN is drawn from White's side, or from Black's with --flip", () => {
  const fromWhite = "....b.../b......./......../......../......../......../......../....w..w";
  assert.equal(sidesShown(readPng(render("--fen", FEN).file)), fromWhite);
  assert.equal(sidesShown(readPng(render("--fen", FEN, "--flip").file)), [...fromWhite].reverse().join(""));
});

test("stray spaces and line ends around a FEN change nothing", () => {
  assert.deepEqual(render("--fen", ` ${FEN.replaceAll(" ", "  ")}\r\n`).file, render("--fen", FEN).file);
});

test("a theme is found in any case, and a wrong one is answered with the list", () => {
  assert.deepEqual(render("--theme", "Slate").file, render("--theme", "slate").file);
  assert.notDeepEqual(render("--theme", "slate").file, render().file);
  const { status, stderr } = render("--theme", "pink");
  assert.equal(status, 2);
  assert.match(stderr, /"pink".*wood, slate or contrast/);
});

test("a bad FEN is refused with its fault, and no file is made", () => {
  for (const [fen, fault] of [
    ["", /FEN/],
    ["8/8/8 w - - 0 1", /rank/],
    ["4k3/8/8/8/8/8/8/8 w - - 0 1", /king/],
  ]) {
    const { status, stderr, file } = render("--fen", fen);
    assert.equal(status, 1);
    assert.match(stderr, fault);
    assert.equal(file, null);
  }
});

test("an output that cannot be written is named, with the cause", () => {
  const folder = scratch();
  for (const [output, cause] of [
    [join(folder, "missing", "board.png"), /No such file/],
    [folder, /directory/],
    ["/dev/full", /No space/],
  ]) {
    const { status, stderr } = run(["render", "--output", output]);
    assert.equal(status, 1);
    assert.ok(stderr.includes(output));
    assert.match(stderr, cause);
  }
  assert.equal(run(["render"]).status, 2);
});
