// The page's WebAssembly, run in Node through the page's own bindings, beside the native referee.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { engine } from "../support/page-module.mjs";
import { needsData, run, testData } from "../support/program.mjs";
import { seeded } from "../support/referee.mjs";

const { cutTo, offerings, positionOf, statusOf } = engine;

/** In the referee's form. The steps are those that the board is given. */
function answerTo({ rules, ...request }) {
  const game = { events: [], ...request, edition: rules };
  let status;
  try {
    status = statusOf(game);
  } catch ({ message }) {
    const event = /^event (\d+) is refused/.exec(message)?.[1];
    return { event: event ? Number(event) : null };
  }
  const { board, needs, player, whitePlayer, result, prices } = status;
  const { steps, story } = positionOf(game, ["ada", "bo"]);
  assert.ok(story.length > 0 || needs === "roll", "nothing is said of the position");
  return {
    ...{ board, needs, steps: steps.map(({ text }) => text), ...(prices && { prices }) },
    player: result ? null : player,
    colour: result ? null : player === whitePlayer ? "w" : "b",
    result: result && { winner: result.winner || null, reason: result.reason },
  };
}

function assertAgreement(requests) {
  const { stdout } = run(["referee"], { input: requests.map((request) => `${JSON.stringify(request)}\n`).join("") });
  const answers = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.equal(answers.length, requests.length);
  for (const [index, answer] of answers.entries()) {
    delete answer.error;
    assert.deepEqual(answerTo(requests[index]), answer, `${requests[index].variant}: ${requests[index].events}`);
  }
}

const everyMoment = (game) => Array.from({ length: game.events.length + 1 }, (_, count) => cutTo(game, count));

test("it agrees at every moment of a random game of each kind, forwards and backwards, and refuses the same", () => {
  const below = seeded(23);
  for (const { name, dice, usesArmies } of offerings().variants) {
    const game = {
      variant: name,
      events: [],
      ...(usesArmies && {
        armies: offerings()
          .armies.slice(1, 3)
          .map(({ text }) => text),
      }),
    };
    for (let answer; game.events.length < 80 && (answer = answerTo(game)).needs !== "nothing";) {
      const roll = ["roll", ...Array.from({ length: dice }, () => 1 + below(6))].join(" ");
      game.events.push(answer.needs === "roll" ? roll : answer.steps[below(answer.steps.length)]);
    }
    const refused = ["a1a1", "roll 7", "roll 1 2 3"].map((event) => ({ ...game, events: game.events.with(3, event) }));
    assertAgreement([...everyMoment(game).reverse(), ...refused, { ...game, fen: "8/8" }, game]);
  }
});

test("it agrees at every moment of the outside cases", needsData, (context) => {
  const folder = join(testData, "referee");
  const cases = readdirSync(folder).flatMap((name) =>
    readFileSync(join(folder, name), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
  const requests = cases.flatMap(({ request, answers }) => (answers ? everyMoment(request) : [request]));
  assertAgreement(requests);
  context.diagnostic(`${requests.length} positions in ${cases.length} cases`);
});
