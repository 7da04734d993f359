// The page's size, and how soon it can be used in Chromium with the CPU slowed four times.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PHONE, launch, matchOf, pageAddress, store } from "../support/page.mjs";
import { build } from "../support/program.mjs";

const [MOST_BYTES, MOST_MS, SLOWDOWN, ROUNDS] = [400000, 1000, 4, 7];
const SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"];
/** Knights go out and back, with pawn moves between so that it is not drawn. */
const LONG_GAME = [..."abcdefgh"].flatMap((file) => [...SHUFFLE, ...SHUFFLE, `${file}2${file}4`, `${file}7${file}5`]);
const OPENINGS = [
  ["the choice of games", ".setup", {}],
  [
    `a saved game of ${LONG_GAME.length} turns, in Russian`,
    ".table[data-state=yours]",
    matchOf({ variant: "standard", events: LONG_GAME }),
    "ru",
  ],
];

/** From the start of navigation to the first frame after `selector` is there, in a new profile; and the CPU time of
 * the main thread. Chromium slows it by spinning, so that time is steady on a loaded machine only with no slowdown. */
async function usableAfter(browser, selector, stored, locale, slowdown) {
  const context = await browser.newContext({ ...PHONE, deviceScaleFactor: 2, locale });
  const page = await context.newPage();
  await store(page, stored);
  const session = await context.newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.addInitScript((wanted) => {
    window.usable = new Promise((resolve) => {
      const look = () =>
        document.querySelector(wanted) && requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      new MutationObserver(look).observe(document, { childList: true, subtree: true });
    });
  }, selector);
  await page.goto(pageAddress);
  const elapsed = await page.evaluate(() => window.usable);
  const { metrics } = await session.send("Performance.getMetrics");
  await context.close();
  return { elapsed, busy: 1000 * metrics.find(({ name }) => name === "TaskDuration").value };
}

function report(what, figure, goal, isMet) {
  console.log(`${what}: ${figure} (goal: under ${goal}${isMet ? "" : "; MISSED"})`);
  if (!isMet) process.exitCode = 1;
}

const bytes = gzipSync(readFileSync(join(build, "page.html"))).length;
report("gzipped", `${Math.round(bytes / 1000)} KB`, `${MOST_BYTES / 1000} KB`, bytes < MOST_BYTES);

const browser = await launch();
for (const [what, selector, stored, locale = "en"] of OPENINGS) {
  const median = async (name, slowdown) => {
    const figures = [];
    while (figures.length < ROUNDS) figures.push((await usableAfter(browser, selector, stored, locale, slowdown))[name]);
    return Math.round(figures.sort((a, b) => a - b)[ROUNDS >> 1]);
  };
  const [elapsed, busy] = [await median("elapsed", SLOWDOWN), await median("busy", 1)];
  const figure = `${elapsed} ms; at full speed, ${busy} ms of CPU (medians of ${ROUNDS})`;
  report(what, figure, `${MOST_MS} ms`, elapsed < MOST_MS);
}
await browser.close();
