import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { needsData, run, scratch, testData } from "../support/program.mjs";

const folder = scratch();
const guard = `army Café Guard
piece P Pawn: move forward 1; take only diagonal-forward 1; rookie
piece A Archer: move all 1; ranged forward 2
piece K King: move all 1; leader
front PPPPPPPP
back AAAAKAAA
`;

function price(contents) {
  const path = join(folder, "army.txt");
  writeFileSync(path, contents);
  return run(["army", path]);
}

test("the price is itemised, and the last line ends with the total", () => {
  const { status, stdout } = price(guard);
  assert.equal(status, 0);
  assert.match(stdout, /^P Pawn: 8 x 7 = 56\n +1 {2}move forward 1\n +1 {2}take only diagonal-forward 1\n +5 {2}rookie$/m);
  assert.match(stdout, /It costs 92 less than the standard army's 268\.\nTotal: 176\n$/);
});

test("a file reads the same however it was saved", () => {
  const expected = price(guard).stdout;
  const saved = [
    "\ufeff" + guard.replaceAll("\n", "\r\n"),
    guard.replaceAll("\n", ";\n\n").replaceAll(" ", "\u00a0"),
    "```text\n" + guard + "```",
    Buffer.from("\ufeff" + guard, "utf16le"),
    Buffer.from(guard, "latin1"),
  ];
  for (const contents of saved) assert.equal(price(contents).stdout, expected);
  assert.equal(run(["army", "-"], { input: guard }).stdout, expected);
});

test("a shipped army is priced by name", () => {
  for (const name of ["standard", "siege", "riders", "court", "Harvest Rising"])
    assert.match(run(["army", name], { cwd: folder }).stdout, /\n\nTotal: 268\n$/);
});

test("a forced quick win is pointed out", () => {
  const { stdout } = price(guard.replace("move all 1; ranged forward 2", "move all 4; leap all"));
  assert.match(stdout, /as White against the standard army, it wins by force on move 2/);
});

test("a bad army, a missing file and wrong usage each say so", () => {
  const bad = price(guard.replace("forward 2", "forward 9"));
  assert.deepEqual([bad.status, bad.stdout], [1, ""]);
  assert.match(bad.stderr, /army\.txt: Line 3: "9" is not a distance from 1 to 7\. Write it like/);
  assert.match(price(guard + " ".repeat(20000)).stderr, /Keep it to 16384 bytes/);
  const missing = run(["army", join(folder, "none.txt")]);
  assert.equal(missing.status, 1);
  assert.match(missing.stderr, /none\.txt.*No such file/);
  assert.equal(run(["army"]).status, 2);
});

const published = `Café Guard (176)

Pawn (7) x8

Move (Forward 1) (1)
Varied Take (Diagonal Forward Only) (1)
Rookie (5)

Archer (16) x7

Move (All Directions 1) (8)
Ranged Take (Forward up to 2) (8)

King (8) x1

Move (All Directions 1) (8)
Leader (0)`;

test("the published notation reads the same, however it was pasted", () => {
  const expected = price(guard).stdout;
  const pasted = [
    published,
    "\ufeff" + published.replaceAll("\n", " \r\n"),
    published.replaceAll("\n\n", "\n").replaceAll(" ", "\u00a0"),
    published.replaceAll(/\n+/g, " "),
    published.replaceAll(/ \(\d+\)/g, "").replaceAll(/ x(\d)/g, " × $1"),
    published.replaceAll(/^(.* x\d)$/gm, "**$1**").replaceAll(/^(Move|Varied|Rookie|Ranged|Leader)/gm, "- $1"),
    published.replaceAll(/^(Move|Varied|Rookie|Ranged|Leader).*/gm, (line) => "\t" + line.toUpperCase()),
    "```\n" + published + "\n```",
    Buffer.from("\ufeff" + published, "utf16le"),
  ];
  for (const contents of pasted) assert.equal(price(contents).stdout, expected, contents);
});

test("a wrong price or a stray word in the published notation is pointed out", () => {
  assert.match(price(published.replace("Rookie (5)", "Rookie (4)")).stdout, /Line 7 gives a price of 4, but the rules make it 5\.[^]*Total: 176\n$/);
  assert.match(price(published.replace("(1)\n", "(1) ok\n")).stderr, /Line 5: A bracket is left open, or something follows the last one/);
});

test("the standard army, as its rules print it, is the standard army", needsData, () => {
  assert.equal(run(["army", join(testData, "cases/army-as-published.txt")]).stdout, run(["army", "standard"], { cwd: folder }).stdout);
});
