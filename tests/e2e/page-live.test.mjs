// Playing and watching on the page in Chromium, with the console as the chat.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Console } from "../support/console.mjs";
import { linkIn, livePageSettings, openLink, sees, tapSteps } from "../support/live-page.mjs";
import { DESKTOP, PHONE, checkLooks, launch, press, square, tap, untilState, visit } from "../support/page.mjs";
import { until } from "../support/program.mjs";
import { Referee, readRecord, seeded } from "../support/referee.mjs";
import { WebClient, portOf, tokenIn } from "../support/web.mjs";

const browser = await launch();
after(() => browser.close());

const DARK_PHONE = { ...PHONE, colorScheme: "dark" };

/** `lines` are said first, and "ada: " stands for "ada: !chess ". Clocks tick only in real time, which "@wait" is not. */
async function openHost(t, lines = [], { isSimulated = false } = {}) {
  const chat = new Console({ settings: await livePageSettings(), args: isSimulated ? ["--simulated-time"] : [] });
  t.after(() => chat.stop());
  await portOf(chat);
  const say = async (...more) => {
    let answer;
    for (const line of more) answer = await chat.ask(line.replace(": ", ": !chess "));
    return answer;
  };
  const told = (pattern) => until(pattern, () => chat.messages.find(({ text }) => pattern.test(text)), 30000);
  const open = async (line, options = DESKTOP, more = "") => openLink(browser, linkIn(await say(line)) + more, options);
  await say(...lines);
  return { chat, say, told, open };
}

const texts = (page, selector) => page.locator(selector).allInnerTexts();
const hasPlayed = (page, move) => sees(page, move, ".moves");
const follow = (page, name) => page.getByRole("link", { name }).click();
const setHidden = (page, value) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);

test("the list has the most urgent first and follows chat, and a revoked link says so", async (t) => {
  const { say, open } = await openHost(t);
  const { page, leave } = await open("ada: link", DARK_PHONE);
  await sees(page, "Start a game in chat");
  await say("ada: play standard @bo black 1d", "bo: accept", "ada: play standard @cy white 12h", "cy: accept");
  await say("ada: play standard @di white 5+0 rated", "di: accept", "eve: play chaos @ada 3d");
  await sees(page, "3 games wait for you");
  assert.deepEqual(await texts(page, ".game-link strong"), ["di", "cy", "eve", "bo"]);
  await checkLooks(page, "live-list-phone");

  await follow(page, /eve/);
  await sees(page, "Waiting for ada to accept.");
  await sees(page, /Time left: (7d|6d 23h)/);
  await checkLooks(page, "live-challenge-phone");
  await press(page, "Decline");
  await sees(page, "called off");
  await follow(page, "Your games");
  await sees(page, "2 games wait for you");
  await say("ada: link revoke");
  await sees(page, "has been revoked");
  await page.reload();
  await sees(page, "has been revoked");
  await leave();
});

test("a live game: clocks, premoves, offers, sound, resigning, the verdict and a rematch", async (t) => {
  const { say, told, open } = await openHost(t, ["ada: play standard @bo white 5+3", "bo: accept"]);
  const { page, leave } = await open("ada: link", PHONE, "&game=1");
  await untilState(page, "yours");
  await page.evaluate(() => {
    window.tones = 0;
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => window.tones++;
  });
  await sees(page, /^4:5\d$/, ".seat.acting");
  await tapSteps(page, "e2e4");
  await told(/played e4/);
  await page.waitForFunction(() => window.tones > 0);
  await press(page, "Sound");
  await page.evaluate(() => (window.tones = 0));

  // A capture can be chosen before there is anything to take.
  await tapSteps(page, "e4d5");
  await sees(page, "Premove: e4 to d5");
  await checkLooks(page, "live-premove-phone");
  await say("bo: move d5");
  await told(/played exd5/);
  await tapSteps(page, "d5d6");
  await say("bo: move Qxd5");
  await untilState(page, "yours");
  await tapSteps(page, "b1c3", "g1f3");
  await press(page, "Cancel premove");
  assert.equal(await page.locator(".marks .advice").count(), 0);
  await told(/played Nc3/);
  await press(page, "Take back");
  await sees(page, "ada asks to take a move back.");
  await say("bo: accept");
  await untilState(page, "yours");
  assert.deepEqual(await texts(page, ".moves .turn"), ["e4", "d5", "exd5", "Qxd5"]);

  await say("bo: draw");
  await sees(page, "bo offers a draw.");
  await checkLooks(page, "live-offer-phone");
  await press(page, "Decline");
  await press(page, "Offer a draw");
  await press(page, "Withdraw");
  await sees(page, "Your offer no longer stands.");
  await press(page, "Resign");
  await press(page, "Yes, resign");
  await untilState(page, "over");
  assert.equal(await page.evaluate(() => window.tones), 0);

  await follow(page, "Check the record");
  await sees(page, "The record is good");
  await checkLooks(page, "live-proof-phone");
  await page.goBack();
  await say("bo: rematch");
  await follow(page, "bo asks for a rematch");
  await press(page, "Accept");
  await untilState(page, "waiting");
  await say("bo: draw");
  await press(page, "Agree");
  await press(page, "Rematch");
  await sees(page, "Waiting for bo to accept.");
  await leave();
});

test("conditional moves, by keyboard; and a hidden tab is pinged", async (t) => {
  const { say, told, open } = await openHost(t, ["ada: play standard @bo black 3d", "bo: accept"]);
  const { page, leave } = await open("ada: link", { ...DESKTOP, reducedMotion: "no-preference" }, "&game=1");
  await page.getByRole("button", { name: "Plan an answer" }).press("Enter");
  for (const move of ["e4", "c5", "Nf3", "d6"]) {
    await page.getByLabel("Type a move").fill(move);
    await page.keyboard.press("Enter");
  }
  await checkLooks(page, "live-plan-desktop");
  await page.getByRole("button", { name: "Save this line" }).press("Enter");
  await sees(page, "If e4, then c5. If Nf3, then d6.", ".plans");
  assert.ok(await page.evaluate(() => document.activeElement.matches(".controls button")));
  await say("bo: move e4");
  await hasPlayed(page, "c5");
  await press(page, "Drop them all");
  await page.locator(".plans").waitFor({ state: "detached" });
  await press(page, "Plan an answer");
  await tapSteps(page, "a2a3", "g7g6");
  await page.getByLabel("whatever my opponent plays").check();
  await press(page, "Save this line");
  await sees(page, "After any move, g7g6.", ".plans");
  await say("bo: move d4");
  await hasPlayed(page, "g6");

  await Promise.all([page.waitForEvent("requestfailed", (it) => it.url().endsWith("/board")), setHidden(page, true)]);
  await say("bo: games", "bo: move d5");
  assert.deepEqual((await told(/played d5/)).mentions, ["ada"]);
  await setHidden(page, false);
  await untilState(page, "yours");
  assert.match(await page.title(), /^Your turn/);
  await leave();
});

test("a lost answer, a refusal and a second tab never play twice, and never change the id", async (t) => {
  const { say, told, open } = await openHost(t, ["ada: play standard @bo white", "bo: accept"]);
  const { page, leave } = await open("ada: link", DESKTOP, "&game=1");
  const ids = [];
  let release;
  const handlings = [
    (route) => route.fulfill({ status: 409, json: { error: "refused", message: "Not just now." } }),
    (route) => route.fetch().then(() => route.abort()),
    (route) => route.continue(),
    (route) => (release = () => route.continue()),
  ];
  await page.route("**/turn", (route) => handlings[ids.push(route.request().postDataJSON().id) - 1](route));
  await tapSteps(page, "g1f3");
  await sees(page, "Not just now.");
  await page.reload();
  await tapSteps(page, "g1f3");
  await sees(page, "Connected again");
  assert.deepEqual(ids, Array(3).fill(ids[0]));

  await say("bo: move e5");
  await untilState(page, "yours");
  const second = await page.context().newPage();
  await second.goto(page.url());
  await tapSteps(page, "d2d4");
  await tapSteps(second, "b1c3");
  await told(/played Nc3/);
  await say("bo: move d6");
  await until("the late turn", () => release);
  await release();
  await sees(page, "The game has moved on");
  await hasPlayed(page, "d6");
  assert.deepEqual(await texts(page, ".moves .turn"), ["Nf3", "e5", "Nc3", "d6"]);
  await leave();
});

test("a dropped connection mends itself, a flag falls, and an opponent misses a pairing", async (t) => {
  const start = ["ada: play standard @bo white 5+0", "bo: accept", "ada: set confirm on"];
  const { say, open } = await openHost(t, start, { isSimulated: true });
  const { page, leave } = await open("ada: link", DESKTOP, "&game=1");
  await untilState(page, "yours");
  await page.context().setOffline(true);
  await sees(page, "The connection to the host is lost");
  await say("ada: move d4");
  await page.context().setOffline(false);
  await sees(page, "Connected again");
  await tapSteps(page, "e2e4");
  await hasPlayed(page, "e4");
  await until("the turn", async () => /bo to move/.test(await say("cy: board #1")));
  await say("bo: move e5", "@wait 6m");
  await untilState(page, "over");
  await sees(page, "0:00");

  await say("org: tournament create Cup knockout dice 5+0", "ada: join", "bo: join", "org: tournament start");
  await page.locator(".elsewhere a").click();
  await press(page, "I am ready");
  await page.getByRole("button", { name: "I am ready" }).waitFor({ state: "detached" });
  await say("@wait 1h");
  await sees(page, /ada wins/);
  await checkLooks(page, "live-forfeit-desktop");
  await leave();
});

test("a turn that was begun in chat is finished on the page", async (t) => {
  const { chat, say, open } = await openHost(t);
  const [referee, anyone] = [new Referee(), new WebClient(await portOf(chat))];
  t.after(() => referee.close());
  let [number, turn] = [0, { steps: [] }];
  while (turn.steps.length < 2 || turn.player !== 1) {
    await say(`ada: play extreme @bo${++number} white`, `bo${number}: accept`);
    const { json } = await anyone.get(`/api/watch/${tokenIn(await say(`ada: watch #${number}`))}`);
    turn = await referee.turn(readRecord(json.record), seeded(number));
  }
  await say(`ada: move #${number} ${turn.steps[0]}`);
  const { page, leave } = await open("ada: link", PHONE, `&game=${number}`);
  await tapSteps(page, ...turn.steps.slice(1));
  await until("the turn", () => chat.messages.some(({ text }) => /ada played/.test(text)));
  const { json } = await anyone.get(`/api/watch/${tokenIn(await say(`ada: watch #${number}`))}`);
  assert.match(readRecord(json.record).turns[0], new RegExp(`^turn web:\\w{32} ${turn.steps.join(" ")}$`));
  await leave();
});

test("a move that allows a claim is made with it, if a draw has been offered", async (t) => {
  const { told, open } = await openHost(t, [
    "ada: play standard @bo white fen 7k/8/8/8/8/8/8/KR6 w - - 99 80",
    "bo: accept",
  ]);
  const { page, leave } = await open("ada: link", DESKTOP, "&game=1");
  await press(page, "Offer a draw");
  await sees(page, "ada offers a draw.");
  await tapSteps(page, "b1b2");
  await untilState(page, "over");
  await told(/claim/i);
  await leave();
});

test("a host that records another id is found out", async (t) => {
  const { open } = await openHost(t, ["ada: play dice computer 1 white"]);
  const { page, leave } = await open("ada: link", DESKTOP, "&game=1");
  const forge = (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), id: crypto.randomUUID().replaceAll("-", "") } });
  await page.route(/(ready|turn)$/, forge);
  await press(page, "I am ready");
  await sees(page, "the host may have chosen a roll");
  await page.locator(".grid .movable").first().click();
  await page.locator(".grid .target").first().click();
  await page.locator(".warning p").nth(1).waitFor();
  await leave();
});

test("an army is saved from the builder and brought to a game, where a house ability is agreed", async (t) => {
  const witches =
    'army Witches\npiece P Pawn: move forward 1\npiece W Witch: move all 1; house Hex 30 "Summon"\npiece K King: move all 1; leader\nfront PPPPPPPP\nback PPPWKPPP';
  const { say, open } = await openHost(t, [`bo: army save ${witches}`, "bo: play evolved @ada white army witches"]);
  const { page, leave } = await open("ada: link", { ...DESKTOP, colorScheme: "dark" });
  await page.locator("nav [href='#army']").click();
  await press(page, "Save this army");
  await sees(page, /My army, \d+ points/, ".saved-armies");
  await checkLooks(page, "live-army-desktop");
  assert.match(await say("ada: army list"), /My army/);

  await follow(page, "Your games");
  await follow(page, /Challenges you/);
  await sees(page, "bo brings Witches");
  await page.getByLabel("Your army").selectOption("My army");
  await press(page, "Accept");
  await sees(page, "Waiting for bo to be ready.");
  await say("bo: ready", "bo: house keep xe7");
  await sees(page, "takes no turn: xe7");
  await press(page, "Agree");
  await press(page, "House ability");
  await page.getByLabel("What the house ability changes").fill("p@e5");
  await checkLooks(page, "live-house-desktop");
  await press(page, "Propose");
  await sees(page, "takes no turn: p@e5");
  await say("bo: accept");
  await square(page, "e5").and(page.locator(".occupied")).waitFor();

  await page.locator("nav [href='#army']").click();
  await press(page, "Delete My army");
  await press(page, "Yes, delete");
  await sees(page, "My army is deleted.");
  await leave();
});

test("a spectator follows an arena from its entries to its end, through a restart", async (t) => {
  const players = ["ada", "bo", "cy", "di", "eve", "fay"];
  const { chat, say, open } = await openHost(t, ["org: tournament create Sprint arena for 10m standard 10+5"], {
    isSimulated: true,
  });
  const { page, leave } = await open("kim: watch");
  await sees(page, "Nobody has joined yet.");
  await say(...players.map((name) => `${name}: join`));
  await sees(page, "fay", ".standings");
  await say("org: tournament start", "@wait 5s", ...players.map((name) => `${name}: ready`));
  await page.locator(".small-board:nth-child(3) .clock").first().waitFor();
  const [black, white] = await texts(page, ".small-board:first-child bdi");
  await say(`${white}: move f3`, `${black}: move e5`, `${white}: move g4`);
  await sees(page, "g4", ".small-board:first-child");
  await checkLooks(page, "live-arena-desktop");

  await chat.kill();
  await sees(page, "The connection to the host is lost");
  chat.start();
  await sees(page, "Connected again");
  await page.locator(".small-board").first().click();
  await hasPlayed(page, "g4");
  await tap(page, "d8");
  assert.equal(await page.locator(".grid .target").count(), 0);
  await say(`${black}: move Qh4`);
  await untilState(page, "over");
  await follow(page, "Back to the tournament");
  await page.locator("tbody tr:first-child", { hasText: new RegExp(`^1${black}2`) }).waitFor();
  await page.setViewportSize(PHONE.viewport);
  await checkLooks(page, "live-arena-phone");
  await say("@wait 1h", "@wait 1h");
  await sees(page, "This tournament is over.");
  await follow(page, "Check the record");
  await sees(page, "The record is good");
  await leave();
});

test("a spectator sees a bracket, teams, tie-breaks, a feed and a crowd's votes", async (t) => {
  const { say, open } = await openHost(t, ["org: tournament create Cup knockout standard 1d"], { isSimulated: true });
  const { page, leave } = await open("kim: watch", DARK_PHONE);
  const go = async (line) => page.goto(linkIn(await say(line)));
  const entries = (channel) => ["ada", "bo", "cy", "di", "eve"].map((name) => `${channel} ${name}: join`.trim());
  await say(...entries(""), "org: tournament start");
  await sees(page, "Final", ".bracket");
  await sees(page, "has a bye");
  await checkLooks(page, "live-knockout-phone");

  await say("#b org: tournament create Open swiss standard 1d", ...entries("#b"), "#b org: tournament start");
  await go("#b kim: watch Open");
  await page.locator("abbr[title*=Buchholz]").first().waitFor();
  await checkLooks(page, "live-swiss-phone");

  const teams = [
    "ada: team create Rooks",
    "kim: team create Bishops",
    "ada: team match Bishops standard 1d",
    "kim: team enter",
  ];
  await say(...[...teams, "kim: join", "ada: join", "ada: tournament start"].map((line) => `#c ${line}`));
  await go("#c kim: tournament watch");
  await sees(page, "Match points");

  await say("#d org: tournament create Weekly swiss 5+3 every friday 19:30 Asia/Tokyo");
  await go("#d kim: watch Weekly");
  const feed = await page.getByRole("link", { name: "The calendar's feed" }).getAttribute("href");
  assert.match(await (await fetch(feed)).text(), /^BEGIN:VCALENDAR/);

  await say("#e zoe: play standard channel black window 1m", "#e zoe: ready");
  await go("#e zoe: watch");
  await say("#e lu: move e4", "#e mo: move e4", "#e ned: move d4", "@wait 2m");
  await sees(page, "e2e4: 2 votes");
  await checkLooks(page, "live-crowd-phone");

  await page.goto(page.url().slice(0, -4));
  await sees(page, "This link leads nowhere.");
  await leave();
});

test("the page from a file makes no request, whatever link it is given", async () => {
  const code = "0".repeat(32);
  const { page, leave } = await visit(browser, { view: `#play=${code}&game=1` });
  for (const view of [`#watch=g1-${code}`, `#proof=t1-${code}`, "#army"]) {
    await sees(page, "only on the page of the host");
    await page.evaluate((hash) => (location.hash = hash), view);
  }
  await page.locator(".builder").waitFor();
  assert.equal(await page.locator(".saved-armies").count(), 0);
  await leave();
});
