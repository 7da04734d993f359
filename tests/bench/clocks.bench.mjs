// What floods, a silenced bot, an outage and takebacks do to clocks, on the Discord stand-in with its limits on.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Console } from "../support/console.mjs";
import { answerTo, move, posted, saying } from "../support/discord/playing.mjs";
import { blackShortOfTime } from "../support/discord/short-of-time.mjs";
import { PERMISSION } from "../support/discord/stand-in.mjs";
import { run, scratch } from "../support/program.mjs";
import { FastConsole, range, report } from "./support/load.mjs";

const LIMITS = { rateLimits: { perRoute: 5, routeMs: 5000, perSecond: 50 } };
const THOUGHT_MS = 20_000;
const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

async function inGame(blackMs, options, measure) {
  let close;
  const club = await blackShortOfTime({ after: (it) => (close = it) }, blackMs, { ...LIMITS, ...options });
  // The channel's budget is whole again.
  await sleep(5000);
  return measure(club).finally(close);
}

/** Bo reads Ada's move in the channel, thinks, and moves. Gives what that cost him. */
const think = (before, answer) =>
  inGame(60_000, {}, async (club) => {
    before(club);
    club.ada.say(club.channel, "Nf3");
    await sleep(THOUGHT_MS);
    await answer(club);
    return club.charged();
  });

function flood({ discord, channel, bo }) {
  const crowd = [bo, ...range(10).map((i) => discord.addUser(`friend${i}`))];
  for (const i of range(110)) crowd[i % crowd.length].say(channel, `!chess help nonsense${i}`);
}

const typed = ({ type, bo, channel }) => type(bo, channel, "Nc6", /played \*\*Nc6/);

async function tapped({ bo, channel }) {
  const draft = await answerTo(bo.tap(saying(channel, /played \*\*Nf3/)[0], /b8/));
  await answerTo(bo.tap(draft, /c6/), /played/);
}

async function measureFlood() {
  const gain = THOUGHT_MS - (await think(flood, ({ bo, channel }) => move(bo, channel, "Nc6")));
  report("110 commands just before one's turn", `gained ${seconds(gain)}`, "10 s", Math.round(gain / 100) <= 100);
}

async function measureTapping() {
  const [byTap, byType] = await Promise.all([tapped, typed].map((answer) => think(() => {}, answer)));
  report("20 s of thought, tapped and typed", `${seconds(byTap)} and ${seconds(byType)}`, "1 s apart", Math.abs(byTap - byType) <= 1000);
}

const measureSilence = () =>
  inGame(5000, { isGuest: true }, async ({ discord, channel, away, ada, bo }) => {
    away.overwrite(discord.bot, { deny: PERMISSION.sendMessages });
    bo.refusesDirect = true;
    const began = performance.now();
    ada.say(channel, "Nf3");
    await posted(channel, /Out of time/);
    const waited = performance.now() - began;
    report("a guest with 5 s left, whose server denies Send Messages", `flagged after ${seconds(waited)}`, "17 s", waited <= 17_000);
  });

const measureOutage = () =>
  inGame(5000, {}, async ({ discord, channel, ada, bo, type, sql, charged }) => {
    let isDown = true;
    await type(ada, channel, "Nf3", /played/);
    discord.intercept(/./, (request, serve) => (isDown ? { status: 503, body: "" } : serve()), Infinity);
    await sleep(THOUGHT_MS);
    isDown = false;
    await answerTo(bo.slash(channel, "move", { steps: "Nc6" }));
    report("20 s of 503 while the Gateway beats, with 5 s left", `charged ${seconds(charged())}`, "no flag", !sql("SELECT reason FROM game"));
  });

async function measureTournament() {
  const host = new Console();
  for (const line of ["org: !chess tournament create Cup knockout standard 1d", "a: !chess tournament join", "b: !chess tournament join",
    "org: !chess tournament start", "a: !chess ready", "b: !chess ready", "a: !chess move e4", "b: !chess move e5", "a: !chess move d4"])
    await host.say(line);
  const answers = (await host.ask("a: !chess takeback")) + (await host.ask("b: !chess takeback"));
  const refused = answers.match(/tournament game has no takebacks/g)?.length ?? 0;
  report("two entrants ask for a takeback", `${refused} refused`, "2", refused === 2);
  await host.stop();
}

/** CPU seconds. The game's limit on takebacks is lifted in the database, to see the cost beyond it. */
async function costsOfTakebacks(count) {
  const data = scratch();
  const opening = new FastConsole(data);
  await opening.feed(["ada: !chess play standard @bo white 3+2", "bo: !chess accept"]);
  await opening.stop();
  execFileSync("sqlite3", [join(data, "chancellor.db"), `UPDATE game SET edits = -${count}`]);
  const host = new FastConsole(data);
  const lines = range(count).flatMap(() => ["ada: !chess move e4", "ada: !chess takeback", "bo: !chess accept"]);
  const costs = { takebacks: (await host.feed(lines, "take back the last move", count)).cpu };
  for (const command of ["history", "pgn"]) costs[`10 of ${command}`] = (await host.feed(range(10).map(() => `ada: !chess ${command}`))).cpu;
  await host.stop();

  const reader = new Console({ data });
  const [{ files }] = await reader.say("ada: !chess proof");
  const began = performance.now();
  assert.equal(run(["verify", files[0]]).status, 0);
  costs["verify (wall time)"] = (performance.now() - began) / 1000;
  await reader.stop();
  return costs;
}

async function measureTakebacks() {
  const [few, many] = [await costsOfTakebacks(300), await costsOfTakebacks(3000)];
  for (const what of Object.keys(few))
    report(`300 takebacks, then 3,000: ${what}`, `${few[what].toFixed(3)} s, then ${many[what].toFixed(3)} s`, "15 times", many[what] <= 15 * few[what]);
}

await Promise.all([measureFlood(), measureTapping(), measureSilence(), measureOutage()]);
await measureTournament();
await measureTakebacks();
