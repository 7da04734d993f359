// Playing the computer on the page, in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  DESKTOP,
  PHONE,
  centreOf,
  checkLooks,
  drag,
  launch,
  matchOf,
  press,
  savedMatch,
  square,
  tap,
  untilState,
  visit,
} from "../support/page.mjs";
import { run } from "../support/program.mjs";

const browser = await launch();
after(() => browser.close());

const SIZES = { phone: PHONE, desktop: DESKTOP };
const opening = (game, more, options = DESKTOP) => visit(browser, { ...options, stored: matchOf(game, more) });
const eventsOf = async (page) => (await savedMatch(page)).game.events;
const marked = (page, mark) =>
  page.$$eval(`.grid .${mark}`, (cells) => cells.map((cell) => cell.dataset.square).sort());
const story = (page) => page.locator(".story").innerText();

/** In the browser: the same dice every time. */
function loadDice() {
  let state = 1;
  crypto.getRandomValues = (values) => values.fill((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8);
}

/** In the browser: clicks on what the board offers, at random, until the game is over. */
async function playToTheEnd() {
  const table = document.querySelector(".table");
  const offered = (selector) => [...table.querySelectorAll(selector)];
  for (let state = 7; table.dataset.state !== "over";) {
    if (table.dataset.state !== "yours") {
      await new Promise((resolve) => setTimeout(resolve, 2));
      continue;
    }
    const choices = [".question .choice", ".grid .shot", ".grid .target", ".grid .movable"]
      .map(offered)
      .find(({ length }) => length);
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    choices[(state >>> 8) % choices.length].click();
  }
}

for (const [size, options] of Object.entries(SIZES)) {
  test(`each of the seven games is played to its end on a ${size}, and the referee gives the same result`, async () => {
    const { page, leave } = await visit(browser, { ...options, colorScheme: size === "phone" ? "dark" : "light" });
    await page.evaluate(loadDice);
    await checkLooks(page, `setup-${size}`);
    const variants = await page.$$eval("[name=variant]", (inputs) => inputs.map(({ value }) => value));
    assert.equal(variants.length, 7);
    for (const variant of variants) {
      await page.check(`[name=variant][value=${variant}]`);
      await page.getByRole("radio", { name: size === "phone" ? "White" : "Black", exact: true }).check();
      if (variant === "evolved") await page.getByLabel("Your army").selectOption("Iron Siege");
      await press(page, "Start the game");
      assert.match(await page.locator(".rules").innerText(), /^The rules of .*\n[^]{80,}/);
      await page.evaluate(playToTheEnd);

      const { game, visitor } = await savedMatch(page);
      const { result } = JSON.parse(run(["referee"], { input: JSON.stringify(game) }).stdout);
      assert.ok(result, `${variant} is not over`);
      const winners = await page.locator(".seat.winning bdi").allInnerTexts();
      assert.deepEqual(winners, result.winner ? [result.winner === visitor ? "Guest" : "Computer 3"] : [], variant);
      if (["chaos", "evolved"].includes(variant)) await checkLooks(page, `${variant}-over-${size}`);
      await press(page, "New game");
    }
    await leave();
  });

  test(`a turn of several steps shows what is left, can be undone, and outlasts a reload, on a ${size}`, async () => {
    const events = ["roll 2 5", "e2e4", "d1g4", "roll 3 4", "g8f6", "b8c6", "d7d6", "roll 3 6"];
    const colorScheme = size === "phone" ? "light" : "dark";
    const { page, leave } = await opening({ variant: "extreme", events }, { level: 3 }, { ...options, colorScheme });
    const left = () => page.locator(".meter").allInnerTexts();
    assert.deepEqual(await left(), ["3 pieces left", "6 squares left"]);
    assert.deepEqual(await marked(page, "played"), ["b8", "c6", "d6", "d7", "f6", "g8"]);
    await tap(page, "d2");
    assert.deepEqual(await marked(page, "target"), ["d3", "d4"]);
    await checkLooks(page, `extreme-${size}`);
    await tap(page, "d4", "a2", "a3");
    await press(page, "Undo step");
    await page.reload();
    await untilState(page, "yours");
    assert.deepEqual(await left(), ["2 pieces left", "4 squares left"]);
    assert.match(await story(page), /^So far: Guest played d4\./);
    assert.deepEqual(await eventsOf(page), events);
    await leave();
  });

  test(`a promotion is chosen, and can be called off, on a ${size}`, async () => {
    const { page, leave } = await opening({ variant: "standard", fen: "7k/4P2p/8/8/8/8/P7/K7 w - - 0 1" }, {}, options);
    await tap(page, "e7", "e8");
    await checkLooks(page, `promotion-${size}`);
    await press(page, "Cancel");
    await tap(page, "e7", "e8");
    await press(page, "white knight");
    assert.equal((await eventsOf(page))[0], "e7e8n");
    await leave();
  });
}

test("a drag moves a piece, and one that is not legal is explained", async () => {
  const { page, leave } = await opening({ variant: "dice", events: ["roll 4 5"] });
  await drag(page, "e2", "e5");
  assert.match(await page.getByRole("alert").innerText(), /pawn.*e2.*e5/);
  await tap(page, "d1");
  assert.match(await page.getByRole("alert").innerText(), /queen/);
  await drag(page, "g1", "f3");
  assert.equal((await eventsOf(page))[1], "g1f3");
  await leave();
});

test("a finger drags a piece, and one that scrolls from a square makes no step", async () => {
  const { page, leave } = await opening({ variant: "standard" }, {}, PHONE);
  const session = await page.context().newCDPSession(page);
  async function slide(...names) {
    for (const [index, [x, y]] of (await Promise.all(names.map((name) => centreOf(page, name)))).entries())
      await session.send("Input.dispatchTouchEvent", {
        type: index ? "touchMove" : "touchStart",
        touchPoints: [{ x, y }],
      });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  await slide("d2", "d3", "d4");
  await untilState(page, "yours");
  await tap(page, "h2");
  await slide("h3", "h5", "h7");
  const events = await eventsOf(page);
  assert.deepEqual([events[0], events.length], ["d2d4", 2]);
  await leave();
});

test("the king castles by way of its rook, and a turn with no dice can be taken back", async () => {
  const { page, leave } = await opening({ variant: "standard", fen: "4k3/pppp4/8/8/8/8/8/4K2R w K - 0 1" });
  await drag(page, "e1", "h1");
  await untilState(page, "yours");
  assert.equal((await eventsOf(page))[0], "e1g1");
  await press(page, "Take back");
  assert.deepEqual(await eventsOf(page), []);
  await leave();
});

test("a piece that can shoot is asked what to shoot", async () => {
  const army =
    "army Bows\npiece A Archer: move forward 2; ranged forward exactly 3\npiece K King: move all 1; leader\nfront AAAAAAAA\nback AAAAKAAA\n";
  const { page, leave } = await opening({ variant: "evolved", armies: [army, ""] }, {}, PHONE);
  await tap(page, "c2", "c4");
  assert.deepEqual(await marked(page, "shot"), ["c7"]);
  await page.getByText("White's army: Bows").click();
  assert.match(await page.locator(".kind").first().innerText(), /Archer[^]*Ranged/i);
  await checkLooks(page, "shot-phone");
  await press(page, "Do not shoot");
  await untilState(page, "yours");
  await press(page, "Take back");
  await tap(page, "c2", "c4", "c7");
  assert.equal((await eventsOf(page))[0], "c2c4xc7");
  await leave();
});

test("a spell is named as it acts, the pieces move one event at a time, and a king is placed with one tap", async () => {
  const { page, leave } = await opening(
    { variant: "chaos", events: ["roll 6"] },
    {},
    { ...DESKTOP, reducedMotion: "no-preference" },
  );
  await page.evaluate(() => {
    crypto.getRandomValues = (values) => values.fill(0);
    const animate = Element.prototype.animate;
    window.animated = [];
    Element.prototype.animate = function (...args) {
      window.animated.push(this.getAttribute("class"));
      return animate.apply(this, args);
    };
  });
  assert.equal(await page.locator(".seat.acting .spell").innerText(), "Will of the Gods");
  await tap(page, "e3", "a2", "a3");
  await page.locator(".banner", { hasText: "March of Fate" }).waitFor();
  await untilState(page, "yours");
  assert.deepEqual((await eventsOf(page)).slice(1, 4), ["K@e3", "a2a3", "roll 1"]);
  const animated = await page.evaluate(() => window.animated);
  assert.deepEqual(animated.slice(0, 2), ["piece", "piece"]);
  // If the computer gives check, no roll follows its move.
  const rolls = (await eventsOf(page)).slice(1).filter((event) => event.startsWith("roll"));
  assert.equal(animated.filter((kind) => kind === "die").length, rolls.length);
  assert.ok(animated.filter((kind) => kind === "piece").length > 20, "the marches were not animated");
  await checkLooks(page, "chaos-desktop");
  await leave();
});

test("a game is played from the keyboard, and a screen reader is told each turn", async () => {
  const { page, leave } = await opening({ variant: "standard" });
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
  while (!/^e2/.test(await focused())) await page.keyboard.press("Tab");
  assert.equal(await focused(), "e2, white pawn: can move");
  for (const key of ["Enter", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  assert.equal(await focused(), "e4: can be chosen");
  await page.keyboard.press("Space");
  await untilState(page, "yours");
  assert.equal(await focused(), "e4, white pawn: can move");
  assert.match(
    await page.locator(".stage > [role=status]").textContent(),
    /^Guest played e4\. Computer 1 played \S+\. Guest to move/,
  );

  const box = page.getByLabel("Type a move");
  await box.fill("Ke3");
  await box.press("Enter");
  assert.match(await page.getByRole("alert").innerText(), /king/);
  await box.fill(" nf3 ");
  await box.press("Enter");
  await untilState(page, "yours");
  assert.equal((await eventsOf(page))[2], "g1f3");

  await page.locator(".turn", { hasText: "e4" }).first().click();
  await untilState(page, "waiting");
  assert.equal(await square(page, "g1").getAttribute("aria-label"), "g1, white knight");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await square(page, "e4").getAttribute("aria-label"), "e4");
  await leave();
});

test("the page answers while the computer thinks, and the visitor can resign meanwhile", async () => {
  const { page, leave } = await opening({ variant: "standard" }, { visitor: 2, level: 5 });
  // In one task, so that the computer's answer cannot come between.
  const wasThinking = await page.evaluate(() => {
    const isThinking = document.querySelector(".seat progress") !== null;
    for (const name of ["Resign", "Yes, resign"])
      [...document.querySelectorAll("button")].find((each) => each.textContent === name).click();
    return isThinking;
  });
  assert.ok(wasThinking);
  await page.reload();
  await untilState(page, "over");
  assert.match(await story(page), /Guest resign/);
  assert.deepEqual(await eventsOf(page), []);
  await leave();
});

test("a hint is drawn, and the computer takes a draw only when it stands worse", async () => {
  const { page, leave } = await opening({ variant: "standard", fen: "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1" });
  await press(page, "Hint");
  await page.getByText("The computer would play Ra8#.").waitFor();
  assert.equal(await page.locator(".arrow.advice").count(), 1);
  await press(page, "Draw");
  await untilState(page, "over");
  await press(page, "New game");
  await press(page, "Start the game");
  await press(page, "Draw");
  await page.getByText("The computer plays on.").waitFor();
  await leave();
});

test("a reload keeps the roll, and a second tab's turn stops the first tab's board", async () => {
  const { page, leave } = await opening({ variant: "extreme" });
  const rolled = await eventsOf(page);
  assert.match(rolled[0], /^roll [1-6] [1-6]$/);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await untilState(second, "yours");
  assert.deepEqual((await eventsOf(second)).slice(0, rolled.length), rolled);
  await press(second, "Resign");
  await press(second, "Yes, resign");
  await page.getByRole("heading", { name: "Play the computer" }).waitFor();
  await leave();
});

test("a long saved game opens with its latest turn in sight", async () => {
  const events = [..."abcdefgh"].flatMap((file) => [`${file}2${file}3`, `${file}7${file}6`]);
  const { page, leave } = await opening({ variant: "standard", events }, {}, PHONE);
  await page.waitForFunction(() => document.querySelector(".moves").scrollTop > 0);
  await leave();
});

test("a damaged saved game gives way to a new one, and a browser that stores nothing says so", async () => {
  const { page, leave } = await opening({ variant: "dice", events: ["e2e5"] });
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await press(page, "Start the game");
  await page.getByText("This browser does not let the page save your game").waitFor();
  await leave();
});
