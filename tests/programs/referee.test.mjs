import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import test from "node:test";
import { chancellor, environment, needsData, run, testData } from "../support/program.mjs";

function answersTo(input) {
  const { status, stdout, stderr } = run(["referee"], { input });
  assert.equal(status, 0, stderr);
  return stdout.trimEnd().split("\n").map((line) => JSON.parse(line));
}

const ask = (requests) => answersTo(requests.map((request) => JSON.stringify(request) + "\n").join(""));

function readCases(name) {
  const text = readFileSync(join(testData, "referee", name), "utf8");
  return text.trim().split("\n").map((line) => JSON.parse(line));
}

test("an answer holds the board, who acts, and the steps in byte order", () => {
  assert.deepEqual(ask([{ variant: "extreme", events: ["roll 2 5", "e2e4"] }]), [
    {
      board: "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR",
      player: 1,
      colour: "w",
      needs: "step",
      steps: ["d1c3", "d1c4", "d1d3", "d1d4", "d1e3", "d1f3", "d1f4", "d1g3", "d1g4", "e1e2", "f1c4", "f1g4"],
      result: null,
    },
  ]);
});

test("the king may step on any roll, but not under the first edition of the rulings", () => {
  const request = { variant: "extreme", fen: "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", events: ["roll 1 5", "e1e2"] };
  const [usual, first, second, ...bad] = ask([undefined, 1, 2, 0, 3, 1.5, "2", 2 ** 32 + 1].map((rules) => ({ ...request, rules })));
  assert.deepEqual([usual.player, usual.needs], [2, "roll"]);
  assert.deepEqual(second, usual);
  assert.deepEqual(first, { error: "e1e2 is not a legal step here", event: 1 });
  for (const answer of bad) assert.deepEqual(answer, { error: '"rules" must be a number from 1 to 2', event: null });
  assert.equal(ask([{ variant: "standard", rules: 2 }])[0].needs, "step");
});

test("a finished game has a result and nobody to act", () => {
  const [{ player, colour, needs, steps, result }] = ask([{ variant: "standard", events: ["f2f3", "e7e5", "g2g4", "d8h4"] }]);
  assert.deepEqual([player, colour, needs, steps], [null, null, "nothing", []]);
  assert.deepEqual(result, { winner: 2, reason: "checkmate" });
});

test("a bad request gets its cause and the event at fault, and the next is still answered", () => {
  const fen = (text, variant = "standard") => ({ variant, fen: text });
  const cases = [
    [[], null, /JSON object/],
    [null, null, /JSON request/],
    [{}, null, /"variant" must be one of standard, dice/],
    [{ variant: "fischer" }, null, /"variant"/],
    [{ variant: "dice", fen: 7 }, null, /"fen" must be a text/],
    [{ variant: "dice", events: "roll 1 2" }, null, /"events" must be a list/],
    [{ variant: "dice", armies: ["", ""] }, null, /no armies/],
    [fen("8/8/8/8/8/8/8/8 w - - 0 1"), null, /one king/],
    [fen("kk6/8/8/8/8/8/8/K7 w - - 0 1"), null, /one king/],
    [fen("k6P/8/8/8/8/8/8/K7 w - - 0 1"), null, /pawn/],
    [fen("k7/8/8/8/8/8/8/4K3 w K - 0 1"), null, /castling/],
    [fen("k7/8/8/8/8/8/8/4K2R w KK - 0 1"), null, /castling/],
    [fen("k7/8/8/8/8/8/8/K7 w - e6 0 1"), null, /en passant/],
    [fen("k7/8/8/8/4P3/8/8/K7 w - e3 0 1"), null, /en passant/],
    [fen("k7/4p3/8/4p3/8/8/8/K7 w - e6 0 1"), null, /en passant/],
    [fen("k7/8/8/8/8/8/8/R3K3 w - - 0 1"), null, /not to move is in check/],
    [fen("k7/8/8/8/8/8/p7/R3K2r w - - 0 1", "sade"), null, /neither side/],
    [fen("k7/8/8/8/8/8/K7 w - - 0 1"), null, /eight ranks/],
    [fen("k8/8/8/8/8/8/8/K7 w - - 0 1"), null, /eight ranks/],
    [fen("k7/8/8/8/8/8/8/K7 x - - 0 1"), null, /w or b/],
    [fen("k7/8/8/8/8/8/8/K7 w - - -1 1"), null, /whole numbers/],
    [fen(""), null, /a FEN is/],
    [{ variant: "standard", events: ["e2e4", 5] }, 1, /must be a text/],
    [{ variant: "standard", events: ["e4"] }, 0, /needs a step/],
    [{ variant: "standard", events: ["roll 1"] }, 0, /needs a step/],
    [{ variant: "standard", events: ["e2e4", "e2e4"] }, 1, /not a legal step/],
    [{ variant: "standard", events: ["e2e4q"] }, 0, /not a legal step/],
    [{ variant: "standard", events: ["e2e4xd7"] }, 0, /not a legal step/],
    [{ variant: "dice", events: ["e2e4"] }, 0, /roll A B/],
    [{ variant: "dice", events: ["roll 5"] }, 0, /roll A B/],
    [{ variant: "dice", events: ["roll 5 7"] }, 0, /from 1 to 6/],
    [{ variant: "dice", events: ["roll 5 5", "roll 5 5"] }, 1, /needs a step/],
    [{ variant: "chaos", events: ["roll 1 2"] }, 0, /"roll A"/],
    [{ variant: "standard", events: ["f2f3", "e7e5", "g2g4", "d8h4", "a2a3"] }, 4, /already over/],
  ];
  const answers = ask([...cases.map(([request]) => request), { variant: "standard" }]);
  cases.forEach(([request, event, cause], i) => {
    assert.deepEqual(Object.keys(answers[i]), ["error", "event"], JSON.stringify(request));
    assert.match(answers[i].error, cause, JSON.stringify(request));
    assert.equal(answers[i].event, event, JSON.stringify(request));
  });
  assert.equal(answers.at(-1).steps.length, 20);
});

test("a byte-order mark, CRLF, blank lines and a missing last line end change nothing", () => {
  const line = JSON.stringify({ variant: "dice", events: ["roll 4 4"] });
  assert.deepEqual(answersTo(`\ufeff${line}\r\n\r\n  \n${line}`), answersTo(`${line}\n${line}\n`));
});

test("broken JSON and an overlong line cost one answer each", () => {
  const answers = answersTo(`{"variant":\n${" ".repeat(3 << 20)}{}\n{"variant":"standard"}\n`);
  assert.match(answers[0].error, /not a JSON request/);
  assert.match(answers[1].error, /at most 1048576 bytes/);
  assert.equal(answers[2].needs, "step");
});

test("each answer is sent before the next request arrives", async () => {
  const child = spawn(chancellor, ["referee"], { env: environment() });
  child.stdin.write('{"variant":"sade"}\n');
  const [line] = await once(createInterface({ input: child.stdout }), "line");
  child.stdin.end();
  assert.equal(JSON.parse(line).needs, "roll");
  assert.deepEqual(await once(child, "close"), [0, null]);
});

test("every directed case gets its answer", needsData, () => {
  const cases = readCases("directed.jsonl");
  const answers = ask(cases.map(({ request }) => request));
  cases.forEach(({ about, answer }, i) => assert.deepEqual({ about, ...answers[i] }, { about, ...answer }));
});

test("every position of every random game gets its answer", needsData, () => {
  const files = readdirSync(join(testData, "referee")).filter((name) => name.endsWith(".jsonl") && name !== "directed.jsonl");
  assert.equal(files.length, 7);
  for (const file of files) {
    const cases = readCases(file).flatMap(({ request, answers }, game) =>
      answers.map((answer, n) => ({ at: `${file} game ${game} event ${n}`, answer, request: { ...request, events: request.events.slice(0, n) } })),
    );
    const answers = ask(cases.map(({ request }) => request));
    cases.forEach(({ at, answer }, i) => assert.deepEqual({ at, ...answers[i] }, { at, ...answer }));
  }
});
