import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { faces, header, hostKey, links, signed, withDice } from "../support/forger.mjs";
import { needsData, root, run, scratch, testData } from "../support/program.mjs";

const file = join(scratch(), "record.txt");
function verify(contents, ...flags) {
  writeFileSync(file, contents);
  return run(["verify", file, ...flags]);
}

const seats = ["seat a test:ada", "seat b test:bo"];
const turns = (steps) => steps.split(" ").map((step) => `turn MESSAGE ${step}`);
const record = (head, ...body) => withDice([...head, ...body.flat(), "sign"]);
const standard = (...body) => record(header("standard"), seats, ...body);
const fromFen = (fen, ...body) => record(header("standard", { fen }), seats, ...body);
const seeded = (variant, ...body) => record(header(variant), seats, "seed MESSAGE", ...body);
const evolved = (...body) => record(header("evolved"), seats, ...body);

const foolsMate = turns("f2f3 e7e5 g2g4 d8h4");
const shuffle = turns("g1f3 g8f6 f3g1 f6g8");
const dice = record(header("dice", { first: "lot" }), seats, [
  "note event Crêpe Cup, 100%25 dice",
  "seed MESSAGE",
  "lot 2",
  "roll 5 1",
  "turn MESSAGE e2e4",
  "roll 1 2",
  "roll 4 6",
  "turn MESSAGE g1f3",
  "roll 5 5",
  "result 1 resignation",
]);
const againstComputer = record(header("chaos"), "seat a test:ada", "seat b computer:3", [
  ...["seed MESSAGE", "roll 2", "turn MESSAGE e2e4", "roll 5", "turn - g8f6", "roll 5"],
]);
const army = [
  "army Wizards",
  'piece W Wizard: move forward 1; house blink 3 "Swap; or not"',
  "piece K King: move all 1; leader",
  "front WWWWWWWW",
  "back WWWWKWWW",
].map((line) => `army a ${line}`);

function accepts(name, lines, ...patterns) {
  test(`verify accepts ${name}`, () => {
    const { status, stdout, stderr } = verify(signed(lines));
    assert.equal(status, 0, stderr);
    for (const pattern of patterns) assert.match(stdout, pattern);
  });
}

accepts(
  "a game with a lot and a pass, and says what it could not check",
  dice,
  /Player 1: +test:bo\n +Player 2: +test:ada\n +Result: +test:bo wins \(resignation\)/,
  /Checked:.*4 rolls.*2 turns.*Could not check:.*Whose key.*message ids \(3\).*result \(resignation\)/s,
);
accepts("a mate", standard(foolsMate, "result 2 checkmate"), /test:bo wins/, /the rules give it/);
accepts("a game in progress", standard(turns("e2e4")), /none yet/);
accepts("a challenge", record(header("dice", { first: "lot" }), seats[0]), /not begun/);
accepts("a forfeit", record(header("sade", { first: "lot" }), seats, "result 1 forfeit"), /test:ada wins/);
accepts("seat b as player 1", record(header("standard", { first: "b" }), seats), /Player 1: +test:bo/);
accepts("rolls that skip the computer's turn", againstComputer, /3 rolls/, /message ids \(2\)/);
accepts("a third repetition", standard(shuffle, shuffle, "result - claim"), /allow that claim/);
accepts("100 quiet turns", fromFen("4k3/8/8/8/8/8/8/R3K3 w - - 99 1", turns("a1a2"), "result - claim"));
const locked = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1";
accepts("a dead position", fromFen(locked, turns("e1e2"), "result - dead-position"), /allow that claim/);
accepts("an older loss on time in a dead position", fromFen(locked, turns("e1e2"), "result 1 time"));
accepts("a position that is over at once", fromFen("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "result - stalemate"));
accepts("takebacks", standard(turns("e2e4 e7e5"), "takeback 1", turns("c7c5"), "takeback 2", turns("e2e3")));
accepts(
  "repetitions that a taken-back pawn move had wiped",
  standard(shuffle, turns("e2e4 e7e5"), "takeback 2", shuffle, "result - claim"),
);
accepts(
  "an army and its house ability",
  evolved(army, "house 1 keep xa7 W@e4", "house 1 spend e4e5", turns("b7b6"), "takeback 2", turns("e4e5")),
  /test:ada, with Wizards/,
  /followed its text/,
);
accepts(
  "a name that would add a line to the report",
  record(header("standard"), "seat a test:a%0AResult:%20x\u009b"),
  /test:a%0AResult:%20x[^\u009b]/,
);

/** `culprit` finds the first bad line: the last line that it matches, or its number. */
function rejects(name, lines, culprit, cause) {
  test(`verify catches ${name}`, () => {
    const { status, stdout, stderr } = verify(signed(lines));
    const line = typeof culprit === "number" ? culprit : lines.findLastIndex((text) => culprit.test(text)) + 1;
    assert.equal(status, 1, stdout);
    assert.equal(stdout, "");
    assert.match(stderr, new RegExp(`: line ${line}: `));
    assert.match(stderr, cause);
  });
}

const at = (lines, pattern) => lines.findIndex((line) => pattern.test(line));
const changed = (lines, pattern, text) =>
  lines.map((line, index) => (index === at(lines, pattern) ? line.replace(pattern, text) : line));
const without = (lines, pattern) => lines.filter((_, index) => index !== at(lines, pattern));
const after = (lines, pattern, added) =>
  lines.flatMap((line, index) => (index === at(lines, pattern) ? [line, added] : [line]));
const seed = dice[at(dice, /^seed/)].slice("seed ".length);
const stranger = "ab".repeat(32);

rejects("a chosen face", changed(dice, /^roll 5 1/, "roll 5 2"), /^roll 5 2/, /give 5 1.*host signed/);
rejects("faces in another order", changed(dice, /^roll 5 1/, "roll 1 5"), /^roll 1 5/, /give 5 1/);
rejects("a chosen lot", changed(dice, /^lot 2/, "lot 4"), /^lot/, /give 2/);
for (const [name, link] of [
  ["a link from another chain", stranger],
  ["a link used twice", links[1]],
  ["a skipped link", links[3]],
]) {
  const lines = changed(dice, /^roll 5 1.*/, `roll ${faces(link, seed, 2)} ${link}`);
  rejects(name, lines, at(dice, /^roll/) + 1, /does not hash/);
}
rejects("another commitment", changed(dice, /^commit.*/, `commit ${stranger}`), /^lot/, /does not hash/);
rejects("another message", changed(dice, /^turn \S+/, "turn test:other"), /^roll 1 2/, /last message/);
rejects("a second roll", seeded("dice", "roll 5 1", "roll 4 4"), /^roll/, /ask for a turn/);
rejects("a turn with no roll", seeded("dice", turns("e2e4")), /^turn/, /ask for a roll/);
rejects("a roll held back", seeded("dice", "roll 5 1", turns("e2e4"), "result 1 time"), /^result/, /a roll/);
rejects(
  "a roll in check, in Chaosweaver",
  record(header("chaos", { fen: "4k3/8/8/8/8/8/8/r3K3 w - - 0 1" }), seats, "seed MESSAGE", "roll 2"),
  /^roll/,
  /ask for a turn/,
);
const restored = seeded("dice", "roll 5 1", "commit", "commit", turns("e2e4"), "roll 5 5", "commit");
const lotGame = (...body) => record(header("dice", { first: "lot" }), ...body);
const notAwaited = /only where a person's turn or the seed is awaited/;
accepts("fresh commitments, and names each", restored, /Could not check:.*line 13 .*line 14 .*line 17 /s);
accepts(
  "a fresh commitment for a challenge",
  lotGame(seats[0], "commit", seats[1], "commit", "seed MESSAGE", "lot 3", "roll 5 1"),
  /line 10 .*line 12 /s,
);
accepts("a fresh commitment that nothing follows", lotGame(seats[0], "commit", "result - aborted"), /line 10 /);
rejects(
  "a link of the old chain after a fresh commitment",
  after(dice, /^roll 5 1/, `commit ${stranger}`),
  /^roll 1 2/,
  /does not hash/,
);
rejects("a lot from the old chain", after(dice, /^seat b/, `commit ${stranger}`), /^lot/, /does not hash/);
rejects("a commitment after the seed", seeded("dice", "commit", "roll 5 1"), /^commit/, notAwaited);
rejects("a commitment that ends the record after the seed", seeded("dice", "commit"), /^commit/, notAwaited);
rejects("a commitment before the lot", lotGame(seats, "seed MESSAGE", "commit", "lot 3"), /^commit/, /lot is missing/);
rejects("a commitment before a roll", after(dice, /^turn/, `commit ${stranger}`), /^commit/, notAwaited);
rejects("a commitment after a pass", after(dice, /^roll 1 2/, `commit ${stranger}`), /^commit/, notAwaited);
rejects(
  "a commitment in the computer's turn",
  after(againstComputer, /^roll 5/, `commit ${stranger}`),
  /^commit/,
  notAwaited,
);
rejects("a commitment after the result", after(dice, /^result/, `commit ${stranger}`), /^commit/, /after the result/);
rejects("a commitment before seat a", lotGame("commit", seats), /^commit/, /seat a is missing/);
rejects("a commitment in a game with no chain", standard("commit"), /^commit/, /no fresh one/);
rejects("a roll in a game without dice", standard("roll 3"), /^roll/, /no dice/);
rejects("one die for two", seeded("dice", "roll 5"), /^roll/, /2 faces/);
rejects("a seventh face", changed(dice, /^roll 5 1/, "roll 7 1"), /^roll 7/, /from 1 to 6/);

rejects("an illegal step", standard(turns("e2e5")), /^turn/, /e2e5 is not legal/);
rejects("a step against the dice", seeded("dice", "roll 5 1", turns("g1f3")), /^turn/, /not legal/);
rejects("two turns as one", standard("turn MESSAGE e2e4 e7e5"), /^turn/, /over before the step e7e5/);
rejects("half a turn", seeded("extreme", "roll 2 2", turns("e2e3")), /^turn/, /not finished/);
rejects("a turn with no step", standard("turn MESSAGE"), /^turn/, /step is missing/);
rejects("a step in SAN", standard(turns("Nf3")), /^turn/, /not written like/);
rejects("a person's turn with no message", standard("turn - e2e4"), /^turn/, /needs a message/);
rejects("a message for the computer", changed(againstComputer, /^turn -/, "turn test:1"), /g8f6/, /computer/);
rejects("play after mate", standard(foolsMate, "takeback 1"), /^takeback/, /has ended \(checkmate\)/);
rejects("a takeback with dice", after(dice, /^roll 5 5/, "takeback 1"), /^takeback/, /no takeback/);
rejects("too long a takeback", standard(turns("e2e4"), "takeback 1", "takeback 1"), /^takeback/, /more turns/);
rejects("an illegal step that was taken back", standard(turns("e2e5"), "takeback 1"), /^turn/, /not legal/);
rejects("a house ability that no army has", evolved("house 1 keep xa7"), /^house/, /do not allow/);
rejects("a house ability on a Leader", evolved(army, "house 1 keep xe8"), /^house/, /do not allow/);
rejects("a house ability in chess", standard("house 1 keep xa7"), /^house/, /do not allow/);

rejects("the wrong winner", standard(foolsMate, "result 1 checkmate"), /^result/, /result 2 checkmate/);
rejects("another of the rules' reasons", standard(foolsMate, "result 2 mercy"), /^result/, /result 2 checkmate/);
const stalemate = header("standard", { fen: "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1" });
accepts("a finished position that nobody has begun", record(stalemate, seats));
accepts("a finished position that is called off", record(stalemate, seats, "result - aborted"));
accepts("a finished position that is forfeited", record(stalemate, seats, "result 1 forfeit"));
rejects("a finished position with one player", record(stalemate, seats[0], "result - stalemate"), /^result/, /./);
rejects("a turn in place of a roll", seeded("dice", "turn - e2e4"), /^turn/, /ask for a roll/);
rejects("a chosen lot before an unreadable line", [...changed(dice, /^lot 2/, "lot 4").slice(0, at(dice, /^lot/) + 1), "nonsense"], /^lot/, /the face is 4, .* give 2\n$/);
accepts("a takeback across a house ability", evolved(army, turns("a2a3"), "house 1 keep xa7", turns("e7e5"), "takeback 2", turns("a2a3")));
const loneKingStep = (rules) =>
  record(header("extreme", { fen: "4k3/8/8/8/8/8/8/R3K3 w - - 0 1" }).map((line) => line.replace("rules 1", rules)), seats, "seed MESSAGE", "roll 1 5", turns("e1e2"), "roll 1 1");
accepts("a king's step on a 1-5 under rules 2", loneKingStep("rules 2"));
rejects("a king's step on a 1-5 under rules 1", loneKingStep("rules 1"), /^turn/, /e1e2 is not legal/);
rejects("the wrong reason", standard(foolsMate, "result 2 resignation"), /^result/, /result 2 checkmate/);
rejects("a mate with no result", standard(foolsMate), /^sign/, /result 2 checkmate/);
rejects("a mate that never came", standard(turns("e2e4"), "result 1 checkmate"), /^result/, /not ended/);
rejects("a mate before play", record(header("dice"), seats[0], "result 1 checkmate"), /^result/, /not ended/);
rejects("an early repetition", standard(shuffle, shuffle, "result - repetition"), /^result/, /not ended/);
rejects("an early claim", standard(shuffle, "result - claim"), /^result/, /no third repetition/);
rejects("a claim on turns taken back", standard(shuffle, shuffle, "takeback 4", "result - claim"), /^result/, /third/);
rejects("a claim with a winner", standard(shuffle, shuffle, "result 1 claim"), /^result/, /no winner/);
rejects("a live position called dead", standard(turns("e2e4"), "result - dead-position"), /^result/, /neither side can win/);
rejects("a dead position with a winner", fromFen(locked, turns("e1e2"), "result 1 dead-position"), /^result/, /no winner/);
rejects("an agreed win", standard("result 1 agreement"), /^result/, /no winner/);
rejects("an aborted win", standard("result 2 aborted"), /^result/, /no winner/);
rejects("a drawn resignation", standard("result - resignation"), /^result/, /needs a winner/);
rejects("a draw in a game with none", seeded("sade", "roll 1", "result - agreement"), /^result/, /no draws/);
rejects("an unknown reason", standard("result 1 boredom"), /^result/, /reason/);
rejects("two results", standard("result 1 time", "result 2 time"), /^result/, /twice/);
rejects("play after the result", standard("result 1 time", turns("e2e4")), /^turn/, /after the result/);
rejects("a note after the result", standard("result 1 time", "note a b"), /^note/, /after the result/);

rejects("two seeds", after(dice, /^seed/, "seed test:1"), /^seed/, /twice/);
rejects("no seed", without(dice, /^seed/), /^lot/, /seed is missing/);
rejects("a seed with no commitment", standard("seed test:1"), /^seed/, /no commitment/);
rejects("no lot", without(dice, /^lot/), /^roll 5 1/, /lot is missing/);
rejects("two lots", after(dice, /^lot/, `lot 1 ${links[2]}`), /^lot/, /twice/);
rejects("a lot that was not asked for", seeded("dice", "lot 1"), /^lot/, /no lot/);
rejects("no commitment", without(dice, /^commit/), 7, /"commit"/);
rejects("a needless commitment", after(standard(), /^first/, `commit ${links[0]}`), /^commit/, /"sign"/);
rejects("no seat a", without(standard(), /^seat a/), /^seat b/, /seat a is missing/);
rejects("no seat b", without(standard(turns("e2e4")), /^seat b/), /^turn/, /seat b is missing/);
rejects("a change of player", standard(turns("e2e4"), "seat b test:cy"), /^seat/, /cannot come after/);
rejects("a person with no network", record(header("standard"), "seat a ada"), /^seat/, /NETWORK:ID/);
rejects("an army in chess", standard(army), at(standard(army), /^army/) + 1, /no armies/);
rejects("a late army", evolved(turns("e2e4"), army[0]), /^army/, /cannot come after/);
rejects("a bad army", changed(evolved(army), /move all 1/, "fly"), /fly/, /army is refused\. Line 3: "fly" is not an ability/);
rejects("a loosely spelled army", changed(evolved(army), /move all/, "MOVE  all"), /MOVE/, /spelled/);
rejects("an impossible FEN", fromFen("8/8/8/8/8/8/8/8 w - - 0 1"), /^fen/, /refused/);
rejects("an unknown line", standard("bonus 1"), /^bonus/, /"bonus"/);
rejects("an unknown variant", changed(standard(), /standard/, "shogi"), 4, /variant/);
rejects("later rules", changed(standard(), /^rules 1/, "rules 3"), 5, /newer/);
rejects("a later format", changed(standard(), /record 1/, "record 2"), 1, /newer/);
rejects("a line after the closing signature", [...standard(), "note a b"], /^note/, /closing signature/);
rejects("the first of two faults", standard(turns("e2e5"), "bonus 1"), /^turn/, /not legal/);
for (const [line, cause] of [
  ["turn test:%41 e2e4", /bad escape/],
  ["turn test:%0a e2e4", /bad escape/],
  ["turn test:100% e2e4", /bad escape/],
  ["note key two%20words", /bad escape/],
  ["note key a\tb", /%09/],
  ["turn  test:1 e2e4", /stray space/],
  ["result 1 time ", /stray space/],
  ["result 1 time now", /more fields/],
  ["takeback 01", /plain number/],
  ["", /empty/],
])
  rejects(`the spelling ${JSON.stringify(line)}`, standard(line), standard().length, cause);
rejects("capital hex", changed(dice, /^lot 2 .*/, `lot 2 ${links[1].toUpperCase()}`), /^lot/, /lower-case/);

const good = signed(dice);

test("verify catches changes made after signing", () => {
  for (const [text, cause] of [
    [good.replace("game 7", "game 8"), /line 8: the header's signature/],
    [good.replace("Crêpe", "Crepe"), /line 21: the closing signature does not match/],
    [good.replace("roll 5 5", "roll 6 6"), /line 19: .*changed after it was signed/],
    [good.replace(/sign \S+\n$/, ""), /line 21: the closing signature is missing/],
    [signed(header("standard")), /line 8: the closing signature is missing/],
    [signed([...changed(header("standard"), /^sign/, `sign ${stranger}${stranger}`), ...seats, "sign"]), /line 7/],
    ["", /line 1: this is not a record/],
    ["[Event]\n", /line 1: this is not a record/],
  ]) {
    const { status, stderr } = verify(text);
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
});

test("verify undoes what editors do", () => {
  const expected = verify(good).stdout;
  const windows = `\uFEFF${good.replaceAll("\n", "\r\n")}`;
  for (const saved of [windows, Buffer.from(windows, "utf16le"), good.trimEnd(), `${good}\n\n`, `${windows}\r\n`])
    assert.equal(verify(saved).stdout, expected);
});

test("--key accepts one host only", () => {
  assert.match(verify(good, "--key", hostKey.toUpperCase()).stdout, /by the key that you gave/);
  const other = verify(good, "--key", stranger);
  assert.equal(other.status, 1);
  assert.match(other.stderr, /line 2: this is another host's key/);
  assert.equal(verify(good, "--key", "abc").status, 2);
  assert.equal(run(["verify"]).status, 2);
  assert.equal(run(["verify", `${file}.missing`]).status, 1);
});

test("verify refuses a file past its limits", () => {
  assert.match(verify(good + "x".repeat(16 << 20)).stderr, /too large/);
  assert.match(verify(signed([...header("standard"), "note a b\n".repeat(200000)])).stderr, /too many lines/);
});

test("the manual's record verifies, with the report that the manual shows", () => {
  const page = (name) => readFileSync(join(root, "docs", name), "utf8");
  const { stdout, stderr } = verify(/^chancellor record 1\n[^`]*/m.exec(page("contributors/record.md"))[0]);
  assert.equal(stderr, "");
  assert.ok(page("players/dice.md").includes(stdout), stdout);
});

test("another implementation's records verify", needsData, () => {
  const names = readdirSync(join(testData, "records"));
  assert.ok(names.length >= 7);
  for (const name of names) {
    const { status, stderr } = run(["verify", join(testData, "records", name)]);
    assert.equal(status, 0, stderr);
  }
});
