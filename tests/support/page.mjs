// The built page in Debian's Chromium, used as a visitor would use it.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { build, scratch } from "./program.mjs";

/** Fine pixels cost four times as much to draw, so they are only for pictures that someone will look at. */
const deviceScaleFactor = process.env.CHANCELLOR_SCREENSHOTS ? 2 : 1;
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const pageAddress = pathToFileURL(join(build, "page.html")).href;

export const launch = () =>
  chromium.launch({
    executablePath: "/usr/bin/chromium-headless-shell",
    args: ["--disable-gpu", "--disable-software-rasterizer"],
  });

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

const blank = join(scratch(), "blank.html");
writeFileSync(blank, "<!doctype html>");

/** Sets what the browser remembers for every page on disk. Not by an init script: if a file's page touches its storage
 * that early, Chromium sometimes gives it an empty one. */
export async function store(page, values) {
  if (Object.keys(values).length === 0) return;
  await page.goto(pathToFileURL(blank).href);
  await page.evaluate((entries) => {
    for (const [name, value] of entries) localStorage[`chancellor.${name}`] = JSON.stringify(value);
  }, Object.entries(values));
}

/** Opens the page for a new visitor, with no animation unless the options ask for it. `stored` is what the browser
 * remembers at first. `faults` gathers every error, and every request but for the page itself. */
export async function visit(browser, { address = pageAddress, view = "", stored = {}, ...options } = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  await store(page, stored);
  const faults = [];
  page.setDefaultTimeout(40000);
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || request.url() === address || faults.push(request.url()),
  );
  await page.goto(address + view);
  await page.locator("main > *").first().waitFor();
  const leave = async () => {
    await context.close();
    assert.deepEqual(faults, []);
  };
  return { page, faults, leave };
}

/** A game against the computer, for `stored`. */
export const matchOf = (game, more = {}) => ({
  match: { game: { events: [], ...game }, visitor: 1, level: 1, seed: 1, draft: [], ...more },
});
export const savedMatch = (page) => page.evaluate(() => JSON.parse(localStorage["chancellor.match"]));

export const square = (page, name) => page.locator(`[data-square=${name}]`);
export const untilState = (page, state) => page.locator(`.table[data-state=${state}]`).waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function centreOf(page, name) {
  const { x, y, width, height } = await square(page, name).boundingBox();
  return [x + width / 2, y + height / 2];
}

/** With a finger, or with the mouse if the page has no touch screen. */
export async function tap(page, ...names) {
  const hasTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  for (const name of names) await square(page, name)[hasTouch ? "tap" : "click"]();
}

export async function drag(page, from, to) {
  await page.mouse.move(...(await centreOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await centreOf(page, to)), { steps: 3 });
  await page.mouse.up();
}

/** axe finds nothing serious, and nothing is wider than the screen. With CHANCELLOR_SCREENSHOTS set to a folder, it also
 * leaves a picture there. */
export async function checkLooks(page, name) {
  const folder = process.env.CHANCELLOR_SCREENSHOTS;
  if (folder) mkdirSync(folder, { recursive: true });
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axeSource);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}: ${id}: ${html}`)),
    [],
  );
  assert.ok(
    await page.evaluate((width) => document.documentElement.scrollWidth <= width, page.viewportSize().width),
    `${name} is too wide`,
  );
}
