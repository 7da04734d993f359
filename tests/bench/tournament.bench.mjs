// How long other people wait for an answer while a 1,000-player Swiss runs on the Discord stand-in.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { openClub } from "../support/discord/club.mjs";
import { PERMISSION } from "../support/discord/world.mjs";
import { until } from "../support/program.mjs";
import { handles } from "../support/tournament.mjs";

const PLAYERS = 1000;
const ROUNDS = 2;

const cleanUps = [];
const { discord, daemon, guild, channel, ada, bo } = await openClub(
  { after: (step) => cleanUps.push(step) },
  { settings: { "limits.commands_per_minute": 0 } },
);
const elsewhere = guild.addChannel("elsewhere");
guild.grant(ada, PERMISSION.administrator);

/** Of the daemon's threads together, in seconds. */
function processorTime() {
  const fields = readFileSync(`/proc/${daemon.child.pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

/** Asks one thing after another in another channel until `work` is done, and reports the waits. */
async function meanwhile(what, work) {
  const waits = [];
  const spent = processorTime();
  let isDone = false;
  const working = work().finally(() => (isDone = true));
  while (!isDone) {
    const began = performance.now();
    await bo.slash(elsewhere, "tournament list").answered();
    waits.push(performance.now() - began);
    await sleep(20);
  }
  await working;
  waits.sort((a, b) => a - b);
  const figures = `median ${waits[waits.length >> 1].toFixed(0)} ms, longest ${waits.at(-1).toFixed(0)} ms`;
  console.log(`${what}: ${waits.length} answers, ${figures}; daemon's CPU ${(processorTime() - spent).toFixed(2)} s`);
}

async function inCrowds(items, act) {
  for (let first = 0; first < items.length; first += 50) await Promise.all(items.slice(first, first + 50).map(act));
}

const terms = { name: "Open", system: "swiss", clock: "1d", game: "dice", rounds: 9, break: "0" };
const { message: notice } = await ada.slash(channel, "tournament create", terms).answered();
await inCrowds(handles(PLAYERS), (name) => discord.addUser(name).tap(notice, "Join").answered());

function adjudicate(thread) {
  const number = Number(thread.name.match(/\d+/));
  return ada.slash(thread, "moderate adjudicate", { number, result: ["1-0", "0-1", "draw"][number % 3] }).answered();
}

for (let round = 1; round <= ROUNDS; round++) {
  const [last, ...others] = channel.threads.slice(-PLAYERS / 2);
  await inCrowds(others, adjudicate);
  await meanwhile(`round ${round}`, async () => {
    await (last ? adjudicate(last) : ada.tap(notice, "Start").answered());
    await until("the games", () => channel.threads.length === (round * PLAYERS) / 2, 300_000);
  });
}
for (const step of cleanUps) await step();
