// `chancellor pair` and `chancellor standings`.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { needsData, run, testData } from "../support/program.mjs";
import { before, boardsOf, output, readTrf, rowsOf, summary, trf } from "../support/trf.mjs";

const vectors = (ending) =>
  readdirSync(join(testData, "swiss"))
    .filter((name) => name.endsWith(ending))
    .map((name) => join(testData, "swiss", name));

const club = trf(
  ["012 Club night", "062 5", "142 4", "152 W"],
  [
    ["Zoë Müller", "1.0", "3 w 1"],
    ["bo", "0.5", "4 b ="],
    ["cy", "0.0", "1 b 0"],
    ["di", "0.5", "2 w =", "0000 - H"],
    ["ed", "1.0", "0000 - U"],
  ],
);
const clubPairs = "2\n5 1\n2 3\n";

test("every round of the outside tournaments is paired as it was", needsData, () => {
  assert.ok(vectors(".trf").length > 0);
  for (const path of vectors(".trf")) {
    const tournament = readTrf(readFileSync(path, "utf8"));
    for (let round = 1; round <= tournament.rounds; round++) {
      const file = before(tournament, round, { countByes: round % 2 === 0 });
      const [count, ...boards] = output(["pair"], file).trim().split("\n");
      assert.deepEqual(boards.sort(), boardsOf(tournament, round), `${path}, round ${round}`);
      assert.equal(Number(count), boards.length);
    }
  }
});

test("the tie-breaks of the outside tournaments match", needsData, () => {
  assert.ok(vectors(".tsv").length > 0);
  for (const path of vectors(".tsv")) {
    const rows = rowsOf(output(["standings", "--tsv"], readFileSync(path.replace("tiebreaks.tsv", "trf"))));
    for (const expected of rowsOf(readFileSync(path, "utf8"))) {
      const row = rows.find(({ start_rank }) => start_rank === expected.start_rank);
      assert.deepEqual(row, { ...row, ...expected }, path);
    }
  }
});

test("round 1 pairs the upper half with the lower, and the last has the bye", () => {
  const seven = trf(["XXR 5", "XXC black1"], Array(7).fill(["", "0.0"]));
  assert.equal(output(["pair"], seven), "4\n4 1\n2 5\n6 3\n7 0\n");
});

test("a file gives the same result however it was saved", () => {
  const standings = output(["standings"], club);
  const forms = {
    clean: club,
    CRLF: club.replaceAll("\n", "\r\n"),
    CR: club.replaceAll("\n", "\r"),
    "byte-order mark": `\uFEFF${club}`,
    "Windows-1252": Buffer.from(club, "latin1"),
    "UTF-16": Buffer.from(`\uFEFF${club}`, "utf16le"),
    "padded by bytes": club.replace("Müller  ", "Müller"),
    "no final line end": club.trimEnd(),
    "trailing spaces and blank lines": club.replaceAll("\n", "   \n\n"),
    "unknown lines": `### by hand\n022 Somewhere\n${club}\x1a`,
    "lines in any order": club.split("\n").reverse().join("\n"),
    "older headers": club.replace("142 4", "XXR 4").replace("152 W", "XXC white1"),
    "no initial colour after round 1": club.replace("152 W\n", ""),
    "unrated games, other letter case": club.replace("3 w 1", "3 W w").replace("1 b 0", "1 B l"),
    "decimal commas": club.replaceAll(".", ","),
    "the coming bye in the points": club.replace("0.5          2 w", "1.0          2 w"),
  };
  assert.equal(new Set(Object.values(forms)).size, Object.keys(forms).length);
  for (const [form, file] of Object.entries(forms)) {
    assert.equal(output(["pair"], file), clubPairs, form);
    assert.equal(output(["standings"], file), standings, form);
  }
});

test("a bad file is refused, with its line and the cause", () => {
  const faults = [
    ["3 w 1", "3 w x", /line 5: round 1: the result of a game is .* not x/],
    ["3 w 1", "3 g 1", /line 5: round 1: the colour is w, b or -, not g/],
    ["3 w 1", "3 - 1", /line 5: round 1: a game that was played needs a colour/],
    ["3 w 1", "9 w 1", /line 5: round 1: there is no player 9/],
    ["3 w 1", "1 w 1", /line 5: round 1: a player cannot be their own opponent/],
    ["3 w 1", "2 w 1", /line 5: round 1: player 2, on line 6, does not name this player/],
    ["3 w 1", "3 b 1", /line 5: round 1: player 3, on line 7, has the same colour/],
    ["3 w 1", "3 w +", /line 5: round 1: player 3, on line 7, has a result that contradicts/],
    ["3 w 1", " 3 w 1", /line 5: round 1: columns 92 to 99/],
    ["1 b 0", "1 b 1", /line 7: the points are 0.0, but the results add up to 1.0/],
    ["0.0", "0.3", /line 7: columns 81 to 84 should hold points/],
    ["0000 - U", "0000 - 1", /line 9: round 1: with no opponent/],
    ["001    5", "001    4", /line 9: start rank 4 is already on line 8/],
    ["001    5", "001    6", /line 9: there is a start rank 6, but no 5/],
    ["001    5", "001    x", /line 9: columns 5 to 8/],
    ["001    5", "001\t5", /line 9: a tab/],
    ["0000 - U", "0000 - U".concat("  0000 - Z".repeat(200)), /line 9: more than 200 rounds/],
    ["062 5", "062 6", /line 2: 6 players are announced, but the file has 5/],
    ["142 4", "142 many", /line 3: the number of rounds/],
    ["152 W", "152 X", /line 4: the initial colour/],
    ["142 4", "", /the number of rounds is missing/],
    ["142 4", "142 1", /all 1 rounds have been paired/],
    [/([wb]) =/g, "$1  ", /line 6: the points are 0.5/],
    [/0\.5( +\d [wb]) =/g, "0.0$1  ", /line 6: round 1: the game between 2 and 4 has no result yet/],
    [/[^]*/, "", /no player line/],
  ];
  for (const [good, bad, message] of faults) {
    const { status, stdout, stderr } = run(["pair", "-"], { input: club.replace(good, bad) });
    assert.match(stderr, message);
    assert.deepEqual([status, stdout], [1, ""]);
  }
  assert.equal(run(["pair"]).status, 2);
  assert.match(run(["standings", "absent.trf"]).stderr, /absent.trf/);
});

test("a round with no legal pairing says so", () => {
  const two = trf(["142 2"], [["ada", "1.0", "2 w 1"], ["bo", "0.0", "1 b 0"]]);
  const { status, stderr } = run(["pair", "-"], { input: two });
  assert.equal(status, 1);
  assert.match(stderr, /round 2 has no legal pairing/);
});

test("unplayed rounds count as FIDE says", () => {
  const file = trf(
    [],
    [
      ["ada", "3.0", "3 w 1", "2 b +", "0000 - U"],
      ["bo", "2.0", "4 b 1", "1 w -", "3 w 1"],
      ["cy", "0.5", "1 b 0", "4 w =", "2 b 0"],
      ["di", "0.5", "2 w 0", "3 b =", "0000 - Z"],
    ],
  );
  // ada: 0.5, a forfeit worth bo's 2, a bye worth half the rounds. di's last round counts 0.5 for the others.
  assert.deepEqual(summary(file, "name", "BH-C1", "BH", "SB", "wins"), [
    "ada 3.5 4.0 4.00 3",
    "bo 1.5 3.5 1.50 2",
    "cy 5.0 6.0 0.50 0",
    "di 2.5 3.0 0.25 0",
  ]);
});

test("in a round robin a forfeit is a game, and direct encounter follows Sonneborn-Berger", () => {
  const file = trf(
    ["092 Individual: Round-Robin"],
    [
      ["ada", "1.5", "4 w 1", "2 w -", "3 b ="],
      ["bo", "1.5", "3 w 0", "1 b +", "4 w ="],
      ["cy", "2.0", "2 b 1", "4 w =", "1 w ="],
      ["di", "1.0", "1 b 0", "3 b =", "2 b ="],
    ],
  );
  assert.deepEqual(summary(file, "place", "name", "SB", "DE"), [
    "1 cy 2.75 0",
    "2 bo 2.00 1",
    "3 ada 2.00 2",
    "4 di 1.75 0",
  ]);
});

test("players whom nothing separates share a place", () => {
  const file = trf([], [["ada", "0.5", "2 w ="], ["=bo", "0.5", "1 b ="], ["cy", "0.0"]]);
  assert.deepEqual(summary(file, "place", "name"), ["1 ada", "1 '=bo", "3 cy"]);
});
