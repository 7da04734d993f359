// Checking records on the page, in Chromium. `chancellor verify` must give the same answer to each.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Console } from "../support/console.mjs";
import { header, hostKey, links, signed, withDice } from "../support/forger.mjs";
import { DESKTOP, PHONE, checkLooks, launch, press, square, visit } from "../support/page.mjs";
import { needsData, root, run, scratch, testData } from "../support/program.mjs";
import { Hall, handles, seeded } from "../support/tournament.mjs";

const browser = await launch();
const shared = await visit(browser, { ...DESKTOP, view: "#check" });
after(async () => {
  await shared.leave();
  await browser.close();
});

const folder = scratch();
const recordsIn = (path) =>
  readdirSync(path)
    .filter((name) => name.endsWith(".txt"))
    .map((name) => readFileSync(join(path, name), "utf8"));
const fixture = (name) => readFileSync(join(root, "tests/fixtures/0.1.0", name), "utf8");
const SEATS = ["seat a test:ada", "seat b test:bo"];

async function choose(page, contents) {
  writeFileSync(join(folder, "record.txt"), contents);
  await page.evaluate(() => document.querySelector(".verdict")?.remove());
  await page.setInputFiles("input[type=file]", join(folder, "record.txt"));
  return page.locator(".verdict").evaluate((card) => card.textContent);
}

/** Gives the page's verdict, which is the program's but for layout. */
async function agreed(contents, key) {
  const shown = await choose(shared.page, contents);
  const { status, stdout, stderr } = run(["verify", "record.txt", ...(key ? ["--key", key] : [])], { cwd: folder });
  const printed =
    status === 0
      ? stdout.replace("good: ", "good")
      : `The record is not good${stderr.replace(/^chancellor: (record.txt does not verify: )?/, "")}`;
  const bare = (text) => text.replace(/^ {2}- /gm, "").replace(/[\s`]/g, "");
  assert.equal(bare(shown), bare(printed));
  return shown;
}

/** One for each way to tamper: a play, a link or signature, a name, a line left out, and the end cut off. */
function forgeriesOf(text) {
  const lines = text.split("\n");
  const middle = lines.length >> 1;
  return [
    text
      .replace(/^(roll|lot) (\d)/m, (_, word, face) => `${word} ${(face % 6) + 1}`)
      .replace(/[1-8]\n(?=turn|result)/, "9\n"),
    text.replace(
      /(?<=\n.*)[0-9a-f]\n(?![^]*[0-9a-f]{64}\n[^]*[0-9a-f]{64}\n)/,
      (digit) => `${digit === "0\n" ? 1 : 0}\n`,
    ),
    text.replace(/^((?:seat b|entrant) .*)$/m, "$1x"),
    lines.toSpliced(middle, 1).join("\n"),
    `${lines.slice(0, -2).join("\n")}\n`,
  ].filter((forged) => forged !== text);
}

async function agreesOnAll(records) {
  assert.ok(records.length > 0);
  for (const text of records) {
    assert.match(await agreed(text), /^The record is good/);
    for (const forged of forgeriesOf(text)) assert.match(await agreed(forged), /^The record is not goodline \d+: /);
  }
}

test("a game's and a tournament's record, and forgeries of them", () =>
  agreesOnAll(["game-1.txt", "game-4.txt", "tournament.txt"].map(fixture)));
test("the outside records, and forgeries of them", needsData, () => agreesOnAll(recordsIn(join(testData, "records"))));

for (const system of [
  "swiss 10+5 rounds 4 break 0",
  "knockout 10+5 break 0",
  "roundrobin 10+5 break 0",
  "arena 10+5 for 1h",
]) {
  test(`a tournament is paired again as the host paired it: ${system}`, async (t) => {
    const random = seeded(5);
    const hall = await Hall.started(t, `Cup standard ${system}`, handles(11));
    for (let round = 0; round < 4; round++) {
      await hall.wait("3s");
      await hall.playAll(() => ["1-0", "0-1", "draw"][Math.floor(3 * random())]);
    }
    assert.match(await agreed((await hall.export()).record), /^The record is good[^]*\d\d pairings/);
  });
}

test("a team match's record", async (t) => {
  const chat = new Console();
  t.after(() => chat.stop());
  const entries = ["ada: team create Rooks", "kim: team create Bishops", "ada: team match Bishops standard 1d", "kim: team enter"];
  const play = ["kim: join", "ada: join", "ada: tournament start", "ada: ready", "kim: ready", "ada: resign"];
  for (const line of [...entries, ...play]) await chat.say(line.replace(": ", ": !chess "));
  const [{ files }] = await chat.say("ada: !chess tournament export");
  const record = readFileSync(files[0], "utf8");
  assert.match(record, /Rooks/);
  assert.match(await agreed(record), /^The record is good/);
  assert.match(await agreed(record.replace("Rooks", "Crooks")), /^The record is not goodline \d+: /);
});

test("a lie that the host has signed, and a key that anyone can sign for", async () => {
  const honest = withDice([...header("dice"), ...SEATS, "seed MESSAGE", "roll 5 4", "sign"]);
  assert.match(await agreed(signed(honest)), /^The record is good/);
  assert.match(
    await agreed(signed(honest.map((line) => line.replace("roll 5 4", "roll 5 5")))),
    /line 12: the faces are 5 5.*The host signed/,
  );
  const identity = "01".padEnd(64, "0");
  const weak = honest.map((line) =>
    line === "sign" ? `sign ${identity.padEnd(128, "0")}` : line.replace(hostKey, identity),
  );
  assert.match(await agreed(`${weak.join("\n")}\n`), /the header's signature does not match/);
});

test("files as editors save them", async () => {
  const text = signed([...header("standard"), ...SEATS, "note event Crêpe", "sign"]);
  const wide = Buffer.from(`\ufeff${text}`, "utf16le");
  const widest = Buffer.from(new Uint32Array([...`\ufeff${text}`].map((each) => each.codePointAt(0))).buffer);
  const saved = [
    text.replaceAll("\n", "\r\n"),
    text.replaceAll("\n", "\r"),
    `\ufeff${text}`,
    text.trimEnd(),
    `${text}\n\n`,
  ];
  for (const contents of [...saved, wide, Buffer.from(wide).swap16(), widest, Buffer.from(text, "latin1")])
    assert.match(await agreed(contents), /^The record is good/);
});

test("files that are no record, or too large", async () => {
  const limit = 16 * 1024 * 1024;
  for (const contents of ["", "1. e4 e5\n", Buffer.from([0x81, 0xe9, 10]), readFileSync(join(root, "docs/turn.png"))])
    assert.match(await agreed(contents), /^The record is not good/);
  assert.match(await agreed(Buffer.alloc(limit + 1, "x")), /record.txt is too large/);
});

test("the host's key can be given", async () => {
  const text = signed([...header("standard"), ...SEATS, "sign"]);
  const give = async (key) => {
    await shared.page.getByLabel("The host's key").fill(key);
    await shared.page.keyboard.press("Enter");
    await shared.page.locator(".verdict, .failure").waitFor();
    return key;
  };
  await agreed(text);
  assert.match(await agreed(text, await give(` ${hostKey.toUpperCase()}`)), /by the key that you gave/);
  assert.match(await agreed(text, await give(links[3])), /line 2: this is another host's key/);
  await give("12ab");
  assert.match(await shared.page.getByRole("alert").innerText(), /64 hex digits/);
  await give("");
});

test("names, notes and armies are shown as text, and takebacks and house abilities are followed", async () => {
  const markup = "<img/src=x.png><b>*{player}*";
  const army = [
    "army Wands",
    'piece W Wizard: move forward 1; house blink 3 "<s>"',
    "piece K King: move all 1; leader",
    "front WWWWWWWW",
    "back WWWWKWWW",
  ];
  const plays = ["house 1 keep xa7 W@e4", "turn test:1 a2a3", "takeback 1", "turn test:2 b2b3"];
  const seats = [`seat a test:${markup}`, "seat b test:bo", ...army.map((line) => `army a ${line}`)];
  const { page } = shared;
  assert.match(
    await agreed(signed([...header("evolved"), ...seats, `note event ${markup}`, ...plays, "sign"])),
    /^The record is good/,
  );
  await press(page, "To the latest position");
  for (const place of [".seat >> nth=1", ".story", ".aside", ".report"])
    assert.ok((await page.locator(place).innerText()).includes(markup), place);
  assert.equal(await page.locator("main :is(img, b, s)").count(), 0);
  const labels = await Promise.all(
    ["a7", "e4", "a3", "b3"].map((name) => square(page, name).getAttribute("aria-label")),
  );
  assert.deepEqual(labels, ["a7", "e4, white Wizard", "a3", "b3, white Wizard"]);
});

for (const [size, options] of Object.entries({ phone: PHONE, desktop: { ...DESKTOP, colorScheme: "dark" } })) {
  test(`a dropped record is stepped through, with each roll's arithmetic, on a ${size}`, async () => {
    const { page, leave } = await visit(browser, { ...options, view: "#check" });
    const lines = withDice([
      ...header("dice"),
      ...SEATS,
      "seed MESSAGE",
      "roll 5 4",
      "turn MESSAGE e2e4",
      "roll 4 4",
      "result 1 resignation",
      "sign",
    ]);
    const dataTransfer = await page.evaluateHandle((text) => {
      const carried = new DataTransfer();
      carried.items.add(new File([text], "game-7.txt"));
      return carried;
    }, signed(lines));
    await page.dispatchEvent("h1", "drop", { dataTransfer });
    await page.getByText(hostKey).waitFor();
    for (let event = 0; event < 3; event++) await press(page, "Forward");

    const message = lines.find((line) => line.startsWith("turn")).split(" ")[1];
    const digest = createHash("sha256").update(`chancellor roll 1\n${links[2]}\n${message}\n`).digest();
    assert.deepEqual(await page.locator(".arithmetic code").allInnerTexts(), [
      links[2],
      links[1],
      message,
      digest.toString("hex"),
    ]);
    const sums = [...digest]
      .filter((byte) => byte < 252)
      .slice(0, 2)
      .map((byte) => ` is ${byte}. Divided by 6 it leaves 3, and one more is 4.`);
    assert.deepEqual(
      (await page.locator(".sum").allInnerTexts()).map((sum) => sum.slice(2)),
      sums,
    );
    assert.match(await page.locator(".story").innerText(), /played e4[^]*resign/);
    await checkLooks(page, `record-${size}`);
    await choose(page, fixture("tournament.txt"));
    await checkLooks(page, `tournament-${size}`);
    await choose(page, fixture("game-1.txt").replace("game 1", "game 2"));
    await checkLooks(page, `forgery-${size}`);
    await leave();
  });
}
