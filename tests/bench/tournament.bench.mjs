// How long other people wait for an answer while a 1,000-player Swiss runs on the Discord stand-in.
import { readFileSync } from "node:fs";
import { openClub } from "../support/discord/club.mjs";
import { PERMISSION } from "../support/discord/world.mjs";

const PLAYERS = 1000;
const ROUNDS = 3;

const cleanUps = [];
const { discord, daemon, guild, channel, ada, bo } = await openClub({ after: (step) => cleanUps.push(step) });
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
    await discord.addUser("onlooker").slash(elsewhere, "tournament list").answered();
    waits.push(performance.now() - began);
  }
  await working;
  waits.sort((a, b) => a - b);
  const figures = `median ${waits[waits.length >> 1].toFixed(0)} ms, longest ${waits.at(-1).toFixed(0)} ms`;
  console.log(`${what}: ${waits.length} answers, ${figures}; daemon's CPU ${(processorTime() - spent).toFixed(2)} s`);
}

const terms = { name: "Open", system: "swiss", clock: "1d", game: "dice", rounds: ROUNDS + 1, break: "0" };
const { message: notice } = await ada.slash(channel, "tournament create", terms).answered();
await bo.slash(elsewhere, "tournament list").answered();
for (let i = 0; i < PLAYERS; i++) await discord.addUser(`p${i}`).tap(notice, "Join").answered();

const threadsOpened = (round) => discord.until(() => channel.threads.length >= (round * PLAYERS) / 2, "the games");
const adjudicate = (number) => ada.slash(channel, "moderate adjudicate", { number, result: number % 2 ? "1-0" : "0-1" }).answered();

for (let round = 1; round <= ROUNDS; round++) {
  const last = ((round - 1) * PLAYERS) / 2;
  for (let number = Math.max(1, last - PLAYERS / 2 + 1); number < last; number++) await adjudicate(number);
  await meanwhile(`round ${round}`, async () => {
    await (round === 1 ? ada.tap(notice, "Start").answered() : adjudicate(last));
    await threadsOpened(round);
  });
}
for (const step of cleanUps) await step();
