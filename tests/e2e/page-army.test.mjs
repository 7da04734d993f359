// The army builder, in Chromium. What it gives must be taken by `army save`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Console } from "../support/console.mjs";
import {
  DESKTOP,
  PHONE,
  checkLooks,
  launch,
  press,
  savedMatch,
  square,
  tap,
  untilState,
  visit,
} from "../support/page.mjs";

const browser = await launch();
const chat = new Console();
after(() => Promise.all([browser.close(), chat.stop()]));

const total = (page) => page.locator(".total").innerText();
const problem = (page) => page.locator(".whole .problem").innerText();
const shownText = (page) => page.locator(".outlets pre").textContent();
const ability = (page, name) => page.getByRole("group", { name, exact: true });
const chooseKind = (page, name) => page.locator(".kinds button", { hasText: name }).click();
const place = (page, name) => page.locator(`.ranks [data-key=${name}]`).click();

async function paste(page, text) {
  if (!(await page.locator("textarea").isVisible())) await page.getByText("Start from another army").click();
  await page.locator("textarea").fill(text);
  await press(page, "Use this text");
}

test("on a phone, an army with every ability is built, kept, saved in chat and played", async () => {
  const { page, leave } = await visit(browser, {
    ...PHONE,
    view: "#army",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  assert.equal(await total(page), "268 points");
  await page.getByLabel("The army's name").fill("<b>Dragon</b> Guard");
  await press(page, "Add a kind of piece");
  assert.match(await problem(page), /^Recruit is not placed/);
  assert.ok(await page.getByRole("button", { name: "Copy" }).isDisabled());
  await place(page, "b1");
  await page.getByLabel("The piece's name").fill("Dragon: <i>");
  await page.getByLabel("Letter").selectOption("D");
  assert.equal(await page.locator(".diagram .move-or-take").count(), 8);

  const move = ability(page, "Move");
  await move.getByLabel("Direction").selectOption("Like a bishop");
  await move.getByLabel("Distance").selectOption("up to 2");
  await move.getByRole("button", { name: "Add an L" }).click();
  await move.getByLabel("One leg").selectOption("3");
  assert.equal(await page.locator(".diagram .move-or-take").count(), 16);
  assert.equal(await move.locator(".price").innerText(), "24 points");
  await press(page, "Cowardice");
  await ability(page, "Cowardice").getByRole("button", { name: "Add a path" }).click();
  await press(page, "Add a step: South");
  assert.match(await problem(page), /^A path visits a square twice/);
  await press(page, "Take off the last step");
  await press(page, "Add a step: North-east");
  await press(page, "Ranged Take");
  await page.getByLabel("It captures in no other way").check();
  await press(page, "Leap");
  await page.getByLabel("What it leaps").selectOption("Over any piece");
  await press(page, "House Ability");
  await page.getByLabel("Its name, in one word").fill("Fire; breath");
  await page.getByLabel("Price").fill("6");
  await page.getByLabel("What it does").fill('Says "boo"; once.');
  await checkLooks(page, "army-phone");
  await chooseKind(page, "Rook");
  await press(page, "Defensive");

  await page.reload();
  await press(page, "Copy");
  await page.getByText("The army is copied.").waitFor();
  const text = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(text, /^piece R Rook: move cardinal 7; defensive$/m);
  assert.equal(
    text.split("\n").slice(-4).join("\n"),
    "piece D Dragon <i>: move diagonal 2, L 3:1; cowardice backward 1, path n ne; ranged only forward exactly 2; leap all; " +
      'house Firebreath 6 "Says ”boo”; once."\nfront PPPPPPPP\nback RDBQKBNR\n',
  );
  assert.equal(await page.locator("main :is(b, i)").count(), 0);
  const answer = await chat.ask(`ada: !chess army save\n${text.trim()}`);
  assert.match(answer, /Saved\./);
  assert.ok(answer.includes(await total(page)), answer);

  await press(page, "Try it against the computer");
  await press(page, "Start the game");
  await untilState(page, "yours");
  assert.equal((await savedMatch(page)).game.armies[0], text);
  await tap(page, "b1", "c4");
  await page.locator(".moves .turn").nth(1).waitFor();
  await page.reload();
  assert.match(await square(page, "c4").getAttribute("aria-label"), /Dragon <i>/);
  await leave();
});

test("it starts from a ready-made or pasted army, says what is wrong, and undoes, by keyboard too", async () => {
  const { page, leave } = await visit(browser, {
    ...DESKTOP,
    colorScheme: "dark",
    view: "#army",
    stored: { army: { kinds: 7 } },
  });
  await paste(page, "army A\npiece K King: mvoe all 1");
  assert.match(await page.locator(".starts .problem").innerText(), /^Line 2: "mvoe" is not an ability/);
  await paste(
    page,
    "```\r\nSolo (23)\r\nKing x1\r\nMove (All Directions 1)\r\nLeader\r\nPawn x15\r\nMove (Forward 1)\r\n```",
  );
  assert.equal(await total(page), "23 points");

  // Every direction and distance that is offered is one that the rules take.
  for (const label of ["Direction", "Distance"]) {
    const refused = await page.evaluate((name) => {
      const select = () => document.querySelector(`select[aria-label=${name}]`);
      return [...select().options].filter(({ value }) => {
        select().value = value;
        select().dispatchEvent(new Event("change"));
        return !document.querySelector(".outlets pre").textContent.includes(` ${value}`);
      }).length;
    }, label);
    assert.equal(refused, 0);
  }

  await page.getByText("Start from another army").click();
  await press(page, "Iron Siege");
  const siege = await shownText(page);
  await page.locator(".kinds button", { hasText: "Archer" }).press("Enter");
  await page.getByRole("button", { name: "Leader", exact: true }).press("Enter");
  assert.match(await problem(page), /there are 2 Leaders/);
  await page.keyboard.press("Enter");
  assert.equal(await shownText(page), siege);
  assert.equal(await page.locator(":focus").innerText(), "Leader");
  await page.getByRole("button", { name: "Remove this route" }).first().click();
  assert.equal(await page.locator(".diagram .shot").count(), 1);
  await press(page, "Remove this kind of piece");
  assert.match(await shownText(page), /^back TPWMKWPT$/m);
  for (let step = 0; step < 2; step++) await press(page, "Undo");
  assert.equal(await shownText(page), siege);
  await checkLooks(page, "army-desktop");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  assert.equal(readFileSync(await download.path(), "utf8"), siege);

  for (const name of ["Siege #1", "..."]) {
    await page.getByLabel("The army's name").fill(name);
    const refusal = await chat.ask(`ada: !chess army save\n${siege.replace("Iron Siege", name).trim()}`);
    assert.equal(await problem(page), refusal.replaceAll("`", ""));
    assert.ok(await page.getByRole("button", { name: "Copy" }).isDisabled());
  }
  await leave();
});
