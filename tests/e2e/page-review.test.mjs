// Reviews on the page: of a record, and of a game that was played there.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { header, hostKey, signed } from "../support/forger.mjs";
import { engine, foreground } from "../support/page-module.mjs";
import {
  DESKTOP,
  PHONE,
  checkLooks,
  launch,
  matchOf,
  press,
  savedMatch,
  tap,
  untilState,
  visit,
} from "../support/page.mjs";
import { root, run, scratch } from "../support/program.mjs";

const browser = await launch();
after(() => browser.close());

const unfinished = (number) => readFileSync(join(root, `tests/fixtures/0.1.0/game-${number}.txt`), "utf8");
function resigned(number) {
  const lines = unfinished(number)
    .replace(/^host .*/m, `host ${hostKey}`)
    .replace(/^sign .*/gm, "sign")
    .trimEnd()
    .split("\n");
  return signed([...lines.slice(0, -1), "result 1 resignation", "sign"]);
}

/** With a takeback and a house ability, which a review passes over. */
const IRREGULAR = signed([
  ...header("evolved"),
  ...["seat a test:ada", "seat b test:bo"],
  ...["army Odd", 'piece P Pawn: move forward 1; house Swap 0 "Swaps."', "piece K King: move all 1; leader"].map(
    (line) => `army a ${line}`,
  ),
  ...["army a front PPPPPPPP", "army a back PPPPKPPP", "turn test:1 a2a3", "takeback 1", "house 1 spend h2h5"],
  ...["turn test:2 e7e5", "turn test:3 b2b3", "result 2 resignation", "sign"],
]);

const said = (page, text) => page.locator(".feedback", { hasText: text }).waitFor();
const reviewButtons = (page) => page.getByRole("button", { name: "Review the game" }).count();

test("the module reviews a record as `chancellor review` does", () => {
  const path = join(scratch(), "game.txt");
  for (const record of [resigned(4), IRREGULAR]) {
    writeFileSync(path, record);
    const { stdout, stderr } = run(["review", path, "--json"]);
    assert.equal(stderr, "");
    const { turns } = JSON.parse(stdout);
    const review = engine.reviewGame(foreground, engine.readRecord(record).game, ["a", "b"], () => {});
    assert.ok(turns.length > 0);
    assert.deepEqual(
      review.turns.map(({ move, bestSteps }) => [move, bestSteps]),
      turns.map(({ move, best }) => [move, best]),
    );
    for (const [index, turn] of turns.entries())
      for (const figure of ["luck", "chance"])
        assert.ok(Math.abs(review.turns[index][figure] - 100 * turn[figure]) < 0.6, figure);
  }
});

test("on a phone, a game that was just lost is reviewed, and other turns are tried", async () => {
  const stored = matchOf({ variant: "standard", events: ["f2f3", "e7e5"] }, { level: 3 });
  const { page, leave } = await visit(browser, { ...PHONE, stored });
  assert.equal(await reviewButtons(page), 0);
  await tap(page, "g2", "g4");
  await untilState(page, "over");
  const match = await savedMatch(page);
  await press(page, "Review the game");
  await page.locator(".lead progress").waitFor();
  await page.locator(".summary", { hasText: "Guest played g4, a blunder" }).waitFor();
  if (!(await page.locator(".feedback").innerText()).includes("g4")) await press(page, "Next mistake");
  await said(page, "Move 2: Guest played g4, a blunder that leaves a 0% chance.");
  await checkLooks(page, "review-phone");

  await press(page, "Try another turn");
  await tap(page, "e2", "e4");
  await said(page, /e4 leaves a [1-9]\d% chance\. The game's g4 left 0%\./);
  await press(page, "Try again");
  await press(page, "Show the best");
  assert.equal(await page.locator(".marks .advice").count(), 1);
  await press(page, "Back to the game");
  await page.keyboard.press("ArrowRight");
  await said(page, "played Qh4#");
  await press(page, "Close");
  await untilState(page, "over");
  assert.deepEqual(await savedMatch(page), match);
  await leave();
});

test("a record is reviewed only if it verifies and its game is over", async () => {
  const { page, leave } = await visit(browser, { ...DESKTOP, colorScheme: "dark", view: "#check" });
  const choose = async (text, verdict) => {
    await page.setInputFiles("input[type=file]", {
      name: "game.txt",
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    });
    await page.locator(`.verdict.${verdict}`).waitFor();
  };
  const record = resigned(4);
  await choose(unfinished(4), "good");
  assert.equal(await reviewButtons(page), 0);
  await choose(record.replace(/^seat b .*/m, "$&x"), "bad");
  assert.equal(await reviewButtons(page), 0);

  await choose(record, "good");
  await press(page, "Review the game");
  await page.locator(".chart svg").click({ position: { x: 100, y: 20 } });
  await said(page, /The roll was .*Move 1/);
  await checkLooks(page, "review-desktop");
  await leave();
});
