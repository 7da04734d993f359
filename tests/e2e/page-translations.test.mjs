// Each view of the page in the shipped languages, chosen by the browser alone: it fits, and no English is left.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Console } from "../support/console.mjs";
import { linkIn, livePageSettings, openLink } from "../support/live-page.mjs";
import { DESKTOP, PHONE, checkLooks, launch, matchOf, tap, untilState, visit } from "../support/page.mjs";
import { root } from "../support/program.mjs";
import { portOf } from "../support/web.mjs";

const browser = await launch();
after(() => browser.close());

/** Names, what is quoted from a record (its system, game and notes, and `chancellor roll 1`), and `army list`. */
const NAMES = /^(chancellor|ada|console|test|key|cup|winter|swiss|standard|list|roll|main|name)$/i;

/** The Latin words that the language's translations have, including those that they quote. */
function vocabularyOf(code) {
  const entries = readFileSync(join(root, `daemon/text/languages/${code}.po`), "utf8").split("\n\n");
  const translations = entries.map((entry) => entry.slice(entry.indexOf("\nmsgstr")).replace(/\{\w+|<[^>]*>|\\n/g, " "));
  return new Set(translations.join(" ").toLowerCase().match(/\p{L}+/gu));
}

for (const [locale, screen, size] of [
  ["ru-RU", PHONE, "phone"],
  ["de-AT", DESKTOP, "desktop"],
  ["es-419", PHONE, "phone"],
]) {
  const code = locale.slice(0, 2);
  const vocabulary = vocabularyOf(code);
  const options = { ...screen, locale };
  const look = async (page, name) => {
    assert.equal(await page.locator("html").getAttribute("lang"), code);
    await checkLooks(page, `${code}-${size}-${name}`);
    const shown = (await page.locator("body").innerText()).match(/(?<![\p{L}\d])[a-z]{3,}(?![\p{L}\d])/giu) ?? [];
    assert.deepEqual(shown.filter((word) => !vocabulary.has(word.toLowerCase()) && !NAMES.test(word)), [], name);
  };

  test(`${locale} on a ${size}: playing, learning, building and checking`, async () => {
    const { page, leave } = await visit(browser, options);
    const open = async (view, selector) => {
      await page.evaluate((hash) => (location.hash = hash), view);
      await page.locator(selector).first().waitFor();
    };
    await page.locator("label:has([value=evolved])").click();
    await look(page, "games");
    await page.locator("form button").last().click();
    await untilState(page, "yours");
    await page.evaluate(() => document.querySelectorAll("details").forEach((each) => (each.open = true)));
    await look(page, "board");
    await open("#learn", ".courses");
    await look(page, "lessons");
    await open("#learn=standard/puzzle/1", ".exercise");
    await look(page, "puzzle");
    await open("#army", "main input");
    await look(page, "army");
    await open("#check", ".drop");
    for (const name of ["game-4", "tournament"]) {
      await page.evaluate(() => document.querySelector(".verdict")?.remove());
      const buffer = readFileSync(join(root, `tests/fixtures/0.1.0/${name}.txt`));
      await page.setInputFiles("input[type=file]", { name: "1", mimeType: "text/plain", buffer });
      await page.locator(".verdict.good dl").waitFor();
      await look(page, name);
    }
    await leave();
  });

  test(`${locale} on a ${size}: a review`, async () => {
    const stored = matchOf({ variant: "standard", events: ["f2f3", "e7e5"] }, { level: 3 });
    const { page, leave } = await visit(browser, { ...options, stored });
    await tap(page, "g2", "g4");
    await untilState(page, "over");
    await page.getByRole("button", { name: /auswert|разоб|разбор|analiz/i }).click();
    await page.locator(".summary", { hasText: "g4" }).waitFor();
    await look(page, "review");
    await leave();
  });

  test(`${locale} on a ${size}: the live views of an English channel`, async (t) => {
    const chat = new Console({ settings: await livePageSettings() });
    t.after(() => chat.stop());
    await portOf(chat);
    const say = (line) => chat.ask(line.replace(": ", ": !chess "));
    for (const line of ["ada: play standard @bo white 1d", "bo: accept", "cy: play evolved @ada 3d army siege"]) await say(line);
    for (const line of ["cy: tournament create Cup swiss standard 1d", "cy: tournament join", "di: tournament join", "cy: tournament start"])
      await say(line);
    const own = linkIn(await say("ada: link"));
    for (const [name, link, selector] of [
      ["list", own, ".game-link"],
      ["live", `${own}&game=1`, ".table[data-state=yours]"],
      ["challenge", `${own}&game=2`, "select option[value='Iron Siege']"],
      ["standings", linkIn(await say("cy: tournament watch")), "table"],
    ]) {
      const { page, leave } = await openLink(browser, link, options);
      await page.locator(selector).first().waitFor({ state: "attached" });
      await look(page, name);
      await leave();
    }
  });
}
