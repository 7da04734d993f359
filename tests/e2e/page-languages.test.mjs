// The page's words all come from the catalogue, in the browser's language.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { DESKTOP, launch, matchOf, savedMatch, visit } from "../support/page.mjs";
import { build, root, scratch } from "../support/program.mjs";
import { readTemplateFile } from "../support/pseudo-language.mjs";

const browser = await launch();
after(() => browser.close());

/** A page in the pseudo-language, and in a Russian that lacks one sentence. */
function pageForTests() {
  const [path, pseudo, russian] = ["page.html", "eo.po", "ru.po"].map((name) => join(scratch(), name));
  copyFileSync(join(build, "languages/pseudo.po"), pseudo);
  const whole = readFileSync(join(root, "daemon/text/languages/ru.po"), "utf8");
  writeFileSync(russian, whole.replaceAll('msgid "Resign"', 'msgid "Not on the page"'));
  execFileSync(process.execPath, ["mk/bundle-page.mjs", build, path, russian, pseudo], { cwd: root });
  return pathToFileURL(path).href;
}
const address = pageForTests();

test("xgettext finds every sentence of the scripts, and each has its slots filled", () => {
  const known = new Set(readTemplateFile(join(build, "chancellor.pot")).map(({ msgid }) => msgid));
  const folder = join(root, "daemon/web/page");
  const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".ts"));
  const calls = paths.flatMap((path) => [
    ...readFileSync(join(folder, path), "utf8").matchAll(/(?<![\w.#])(words|wordsIn|plural)\((?=([^]{0,600}))/g),
  ]);
  assert.ok(calls.length > 50);
  for (const [, name, rest] of calls) {
    const literals = /^\s*((?:"(?:[^"\\]|\\.)*",?\s*)*)/.exec(rest)[1];
    const template = JSON.parse(`[${literals.replace(/,\s*$/, "")}]`)[name === "wordsIn" ? 1 : 0];
    assert.ok(known.has(template), `the template file lacks ${name}(${rest.slice(0, 60)}`);
    for (const [, slot] of template.matchAll(/\{(\w+)\}/g))
      if (slot !== "count" || name !== "plural")
        assert.match(rest.slice(literals.length), new RegExp(`[{,]\\s*${slot}\\s*[:,}]`, "i"), template);
  }
});

test("with all of its languages, the page is under 400 KB gzipped", (t) => {
  const html = readFileSync(join(build, "page.html"));
  const { languages } = JSON.parse(/id="assets">(.*?)<\/script>/.exec(html)[1]);
  const shipped = readdirSync(join(root, "daemon/text/languages")).flatMap((name) => /^(.*)\.po$/.exec(name)?.[1] ?? []);
  assert.deepEqual(Object.keys(languages).sort(), shipped.sort());
  const bytes = gzipSync(html).length;
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 400_000, `it has ${bytes} bytes`);
});

test("a browser that asks for a language that the page has sees no English", async () => {
  const { page, leave } = await visit(browser, {
    ...DESKTOP,
    address,
    locale: "eo-001",
    stored: matchOf({ variant: "extreme", events: ["roll 2 5"] }),
  });
  const english = () =>
    page.evaluate(() => {
      const labels = [...document.querySelectorAll("[aria-label]")].map(({ ariaLabel }) => ariaLabel);
      return [document.title, document.body.innerText, ...labels]
        .join(" ")
        .replace(/⟦.*?⟧|Chancellor/g, "")
        .match(/[a-z]{3,}/gi);
    });
  assert.equal(await page.locator("html").getAttribute("lang"), "eo");
  assert.equal(await english(), null);
  await page.locator(".actions button").last().click();
  assert.equal(await english(), null);
  await page.locator("nav [href='#check']").click();
  await page.locator(".drop").waitFor();
  assert.equal(await english(), null);
  await page.locator("nav [href='#learn']").click();
  await page.locator(".courses").waitFor();
  assert.equal(await english(), null);
  await page.locator("[href='#learn=standard/puzzle/1']").click();
  await page.locator(".exercise .actions button").first().click();
  assert.equal(await english(), null);
  await leave();

  const other = await visit(browser, { ...DESKTOP, address, locale: "fi" });
  assert.equal(await other.page.locator("h1").innerText(), "Play the computer");
  await other.leave();
});

test("a language that lacks a sentence shows it in English, and has its own plural forms", async () => {
  const stored = matchOf({ variant: "extreme", events: ["roll 2 5"] });
  const { page, leave } = await visit(browser, { ...DESKTOP, address, locale: "ru", stored });
  await page.getByRole("button", { name: "Resign", exact: true }).waitFor();
  assert.match((await page.locator(".meter").allInnerTexts()).join(), /2 фигуры.*5 (клеток|полей)/);
  await leave();
});

test("in Spanish, a typed R moves the king", async () => {
  const stored = matchOf({ variant: "standard", fen: "4k3/8/8/8/8/8/8/4K2R w - - 0 1" });
  const { page, leave } = await visit(browser, { ...DESKTOP, locale: "es-ES", stored });
  await page.getByRole("textbox").fill("Rf1");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => JSON.parse(localStorage["chancellor.match"]).game.events.length > 0);
  assert.match((await savedMatch(page)).game.events[0], /e1f1/);
  await page.getByText("Rf1").first().waitFor();
  await leave();
});
