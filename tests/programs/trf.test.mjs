// The lines of a TRF file that change a pairing or the standings.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "../support/program.mjs";
import { output, summary, trf } from "../support/trf.mjs";

const HEAD = ["142 5", "152 W"];
const fresh = (count, ...lines) => trf([...HEAD, ...lines], Array(count).fill(["", ""]));
const pairs = (file) => output(["pair"], file).trim().split("\n").slice(1).join(", ");
const rated = (file, ratings) =>
  file.replace(/^(001 +(\d+) .{39}).{4}/gm, (_, start, rank) => start + String(ratings[rank - 1] ?? "").padStart(4));

function refusal(command, file) {
  const { status, stdout, stderr } = run([command, "-"], { input: file });
  assert.deepEqual([status, stdout], [1, ""], file);
  return stderr;
}

// ada has a win and a loss, bo two draws: level at 1-½-0, but not at 3-1-0.
const four = (...lines) =>
  trf(
    [...HEAD, ...lines],
    [
      ["ada", "", "3 w 1", "4 b 0"],
      ["bo", "", "4 b =", "3 w ="],
      ["cy", "", "1 b 0", "2 b ="],
      ["di", "", "2 w =", "1 w 1"],
    ],
  );

test("those who are absent are not paired, however it is written", () => {
  for (const lines of [["XXZ 1 4"], ["XXZ 1", "xxz 4"], ["XXZ 1,4"], ["240 H 001    1    4"], ["240   001 0001 0004 0000"]])
    assert.equal(pairs(fresh(6, ...lines)), "2 5, 6 3", lines);
  assert.equal(pairs(fresh(6, "240 Z 002    1    4")), "1 4, 5 2, 3 6");
});

test("a bye on line 240 scores once its round is past", () => {
  const file = trf(["240 H 001    3", "240 F 002    1"], [["ada", "", "2 w 1"], ["bo", "", "1 b 0"], ["cy", "0.5"]]);
  assert.deepEqual(summary(file, "name", "points"), ["ada 1.0", "cy 0.5", "bo 0.0"]);
});

test("forbidden pairs are kept apart, in the rounds that are named", () => {
  assert.equal(pairs(fresh(4, "XXP 1 3")), "1 4, 3 2");
  assert.equal(pairs(fresh(4, "260 001 002    2    4")), "1 4, 3 2");
  assert.equal(pairs(fresh(4, "260 002 003    1    3")), "1 3, 4 2");
  assert.match(refusal("pair", fresh(4, "XXP 1 3 4")), /no legal pairing/);
});

test("acceleration pairs the upper half among itself, and is in nobody's points", () => {
  const forms = [
    ["250       1.0 001 002    1    4"],
    [1, 2, 3, 4].map((rank) => `XXA    ${rank}  1.0       0.5`),
    ["192 FIDE_DUTCH_2025_BAKU"],
  ];
  for (const lines of forms) {
    assert.equal(pairs(fresh(8, ...lines)), "1 3, 4 2, 5 7, 8 6", lines);
    assert.deepEqual(summary(fresh(8, ...lines), "points"), Array(8).fill("0.0"));
  }
  assert.equal(pairs(fresh(8, "250       1.0 002 003    1    4")), pairs(fresh(8)));
  assert.equal(pairs(fresh(6, "192 FIDE_DUTCH_BAKU")), "1 3, 4 2, 5 6");
});

test("other points are followed, however they are written", () => {
  for (const lines of [["162  W 3.0    D 1.0    L 0.0"], ["XXS W=3 D=1"], ["XXS WW=3.0 BW=3.0", "XXS WD=1 BD=1"], ["BBW  3.0", "BBD  1.0"]])
    assert.deepEqual(summary(four(...lines), "name", "points", "wins"), ["di 4.0 1", "ada 3.0 1", "bo 2.0 0", "cy 1.0 0"]);
});

test("a pairing bye worth a half is still given only once", () => {
  const file = trf(
    [...HEAD, "162  P 0.5", "XXP 1 3"],
    [["ada", "0.5", "2 w ="], ["bo", "0.5", "1 b ="], ["cy", "0.5", "0000 - U"]],
  );
  assert.equal(pairs(file), "2 3, 1 0");
  assert.match(refusal("pair", `${file}XXP 2 3\n`), /no legal pairing/);
});

test("a bye that shows only in the points is placed with a warning, unless it could be in two rounds", () => {
  const players = (points, ...entries) => [["ada", "2.0", "2 w 1", "2 b 1"], ["bo", "0.0", "1 b 0", "1 w 0"], ["cy", points, ...entries]];
  const { stdout, stderr } = run(["standings", "-"], { input: trf([], players("0.5", "0000 - Z", "0000 -  ")) });
  assert.match(stdout, /cy +0\.5/);
  assert.match(stderr, /line 3: round 2 is blank, and is taken for a half-point bye/);
  assert.match(refusal("standings", trf([], players("0.5", "0000 -  ", "0000 -  "))), /line 3: the points are 0.5/);
});

test("the list of tie-breaks decides the order", () => {
  const order = (...lines) => summary(four(...lines), "place", "name").join(", ");
  assert.equal(order("212 PTS,WIN"), "1 di, 2 ada, 3 bo, 4 cy");
  assert.equal(order("202 SB, WIN"), "1 di, 2 bo, 3 ada, 4 cy");
  assert.equal(order("212 PTS"), "1 di, 2 ada, 2 bo, 4 cy");
  assert.equal(order("212 pts,de,tpn"), "1 di, 2 ada, 3 bo, 4 cy");
});

test("each tie-break has its value", () => {
  const expected = {
    "BH-C2": "0.0", "BH-M1": "0.0", "SB-C1": "0.00", AOB: "2.00", PS: "2.0", "PS-C1": "1.0", KS: "0.0", WON: "1",
    BPG: "1", BWG: "0", REP: "2", ARO: "1751", "ARO-C1": "1801", TPR: "1751", APRO: "1950", RTNG: "2000",
  };
  for (const [code, value] of Object.entries(expected)) {
    const file = rated(four(`202 ${code.replace("-", "/")}`), [2000, 1900, 1801, 1700]);
    assert.ok(summary(file, "name", code).includes(`ada ${value}`), `${code}: ${summary(file, "name", code)}`);
  }
  assert.deepEqual(summary(rated(four("202 ARO"), [2000, 1900, 1800]), "ARO"), Array(4).fill("0"));
});

test("a line that cannot be followed refuses only the command that it bears on", () => {
  const faults = [
    ["192 FIDE_DUBOV", /FIDE_DUBOV cannot be paired/, "pair"],
    ["192 FIDE_DUTCH_2017", /cannot be paired/, "pair"],
    ["092 Individual: Swiss (Burstein)", /cannot be paired/, "pair"],
    ["092 Swiss, accelerated", /no line 250 or XXA says how/, "pair"],
    ["212 PTS,PTP", /the tie-break PTP is not supported/, "standings"],
    ["202 BH/F", /the tie-break BH\/F is not supported/, "standings"],
    ["212 BH,PTS", /should begin with PTS/, "standings"],
    ["310   1 Rooks", /team events/],
    ["013 Rooks                              1    2", /team events/],
    ["192 FIDE_TEAM_MP", /team events/],
    ["299 W        2.0", /outside the point system/],
    ["XXS WW=1 BW=1.5", /depend on the colour/],
    ["162  D 0.4", /whole or half/],
    ["162  Q 1.0", /Q is not the code/],
    ["XXP 1 9", /no player "9"/],
    ["XXZ two", /no player "two"/],
    ["240 H 001    1", /player 1, on line 4, has something else in round 1/],
    ["240 Q 003    1", /F, H or Z/],
    ["250 1.0 1 2 1 4", /columns 5 to 8/],
    ["260 003 002    1    2", /runs backwards/],
    ["XXQ 1 2", /XXQ lines are not supported/],
  ];
  for (const [line, message, only] of faults)
    for (const command of ["pair", "standings"]) {
      if (only && only !== command) assert.equal(output([command], four(line)), output([command], four()));
      else assert.match(refusal(command, four(line)), new RegExp(`line 3: .*${message.source}`));
    }
  const reversed = four("XXC rank").split("\n").reverse().join("\n");
  assert.match(refusal("pair", reversed), /order of the lines/);
});

test("lines that change nothing get no warning", () => {
  for (const lines of [["192 FIDE_DUTCH_2026"], ["XXC rank"], ["092 Individual: Swiss", "013 Rooks    1    2"]]) {
    const { status, stdout, stderr } = run(["pair", "-"], { input: four(...lines) });
    assert.deepEqual([status, stdout, stderr], [0, output(["pair"], four()), ""]);
  }
});
