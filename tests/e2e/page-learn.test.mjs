// Lessons and puzzles on the page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { engine, foreground } from "../support/page-module.mjs";
import { DESKTOP, PHONE, checkLooks, launch, press, tap, untilState, visit } from "../support/page.mjs";

const { extended, judgeLesson, judgePuzzle, lessonsOf, offerings, positionOf, puzzlesOf, readPuzzle, statusOf } =
  engine;
const PUZZLE_STRIDE = Number(process.env.CHANCELLOR_PUZZLE_STRIDE ?? 10);

const browser = await launch();
after(() => browser.close());

const said = (page, text) => page.locator(".feedback", { hasText: text }).waitFor();
const textOf = (spans) => spans.map(({ text }) => text).join("");

async function type(page, steps) {
  await untilState(page, "yours");
  await page.getByLabel("Type a move").fill(steps.join(" "));
  await page.keyboard.press("Enter");
}

test("every lesson, and a sample of each game's puzzles, is solved by its solution on the page's board", async () => {
  for (const { name } of offerings().variants) {
    const lessons = lessonsOf(name);
    assert.equal(new Set(lessons.map(({ id }) => id)).size, lessons.length);
    for (const [index, { game, solution }] of lessons.entries()) {
      assert.ok(positionOf(game, ["a", "b"]).steps.some(({ text }) => text === solution[0]));
      assert.ok((await judgeLesson(foreground, name, index, solution)).isRight, `${name} ${index}`);
    }
    for (const id of puzzlesOf(name).filter((_, index) => index % PUZZLE_STRIDE === 0)) {
      for (let part = await readPuzzle(foreground, name, id); part;) {
        const { isRight, reply, rest } = await judgePuzzle(foreground, part, part.solution);
        assert.ok(isRight, id);
        const { events } = extended(part.game, [...part.solution, ...reply]);
        assert.equal(statusOf({ ...part.game, events }).isMidTurn, false, id);
        if (rest) assert.deepEqual(rest.game.events.slice(0, events.length), events, id);
        part = rest;
      }
    }
  }
});

test("on a phone, a lesson is failed, shown, passed and remembered", async () => {
  const { page, leave } = await visit(browser, { ...PHONE, view: "#learn" });
  const course = page.getByRole("region", { name: "Extreme Chess" });
  await course.getByRole("link", { name: /^Lessons/ }).click();
  await tap(page, "d1", "d2");
  await page.locator(".notice p").waitFor();
  await tap(page, "e1", "e2");
  await said(page, "The black rook is still there");
  await checkLooks(page, "lesson-phone");
  await press(page, "Show me");
  await said(page, "The solution is Rxd5.");
  assert.equal(await page.locator(".marks .advice").count(), 1);
  await tap(page, "d1", "d5");
  await said(page, "is right");
  await press(page, "Next lesson");
  await page.getByRole("heading", { name: lessonsOf("extreme")[1].title }).waitFor();

  await page.locator("nav [href='#learn']").click();
  await page.reload();
  assert.match(await course.getByRole("link", { name: /^Lessons/ }).innerText(), /1 of \d/);
  await course.getByText("Choose a lesson").click();
  await checkLooks(page, "learn-phone");
  await leave();
});

test("a puzzle of two turns, with armies: a wrong try, a hint, the defence, and the next puzzle", async () => {
  const ids = puzzlesOf("evolved");
  const index = ids.findIndex((id) => id.includes(" win2 "));
  const puzzle = await readPuzzle(foreground, "evolved", ids[index]);
  const { rest } = await judgePuzzle(foreground, puzzle, puzzle.solution);
  const wrong = positionOf(puzzle.game, ["a", "b"]).steps.find(
    ({ text }) => !judgePuzzle(foreground, puzzle, [text]).isRight,
  );

  const { page, leave } = await visit(browser, {
    ...DESKTOP,
    colorScheme: "dark",
    view: `#learn=evolved/puzzle/${index + 1}`,
  });
  await type(page, [wrong.text]);
  await said(page, "✗");
  await page.keyboard.press("Enter");
  await press(page, "Hint");
  await said(page, textOf(puzzle.hint));
  await type(page, puzzle.solution);
  await said(page, "Your opponent plays");
  await checkLooks(page, "puzzle-desktop");
  await type(page, rest.solution);
  await said(page, "solves it");
  await press(page, "Next puzzle");
  await page
    .getByRole("heading", { name: `Puzzle ${index === 0 ? 2 : Math.max(1, index - 3)}`, exact: true })
    .waitFor();

  await page.evaluate(() => (location.hash = "learn=evolved/puzzle/9999"));
  assert.match(
    await page
      .getByRole("link", { name: /^Puzzles/ })
      .last()
      .innerText(),
    new RegExp(`1 of ${ids.length}`),
  );
  await checkLooks(page, "learn-desktop");
  await leave();
});
