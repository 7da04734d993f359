// 500 people vote in one channel of the Discord stand-in, with its rate limits on: one turn typed, and one tapped.
import { setTimeout as sleep } from "node:timers/promises";
import { openClub } from "../support/discord/club.mjs";
import { posted } from "../support/discord/playing.mjs";
import { cpuOf, percentile, range, report } from "./support/load.mjs";

const [VOTERS, WINDOW_MS, VOTING_MS] = [500, 20_000, 12_000];

const cleanUps = [];
const { discord, daemon, channel, ada } = await openClub(
  { after: (step) => cleanUps.push(step) },
  { rateLimits: { perRoute: 5, routeMs: 5000, perSecond: 50 }, messageContent: true, openApi: false },
);
const voters = range(VOTERS).map((i) => discord.addUser(`voter${i}`));
const edits = () => discord.requestsTo(/^PATCH .*\/channels\//).length;

/** Begins as the board is shown. `vote(voter, i)` casts one vote. */
async function measure(how, vote) {
  const [began, cpu, posts, edited] = [performance.now(), cpuOf(daemon.child.pid), new Set(channel.posts), edits()];
  await Promise.all(voters.map((voter, i) => sleep((i * VOTING_MS) / VOTERS).then(() => vote(voter, i))));
  const result = await discord.until(() => channel.posts.find((post) => !posts.has(post) && / won, with /.test(post.content)), "the result");
  const late = (performance.now() - began - WINDOW_MS) / 1000;
  const counted = Number(result.content.match(/of (\d+) votes/)[1]);
  const sent = channel.posts.length - posts.size;
  report(`${how}: votes counted`, `${counted}`, `${VOTERS}`, counted === VOTERS);
  report(`${how}: messages with the turn's own, and edits`, `${sent}, ${edits() - edited}`, "2, 6", sent <= 2 && edits() - edited <= 6);
  report(`${how}: from the window's end to the turn`, `${late.toFixed(1)} s`, "3 s", late <= 3);
  report(`${how}: processor time for a vote`, `${(((cpuOf(daemon.child.pid) - cpu) * 1000) / VOTERS).toFixed(2)} ms`);
}

ada.say(channel, `!chess play standard channel black now window ${WINDOW_MS / 1000}s`);
await posted(channel, /votes on this turn/);
await measure("Typed", (voter, i) => voter.say(channel, ["e4", "e4", "d4", "Nf3", "c4", "g3", "b3"][i % 7]));

ada.say(channel, "e5");
const waits = [];
await posted(channel, /played.*e5/);
await measure("Tapped", async (voter, i) => {
  if (i < 3) return voter.slash(channel, "vote", { for: ["Nf3", "Bc4", "d4"][i] }).answered();
  const tally = await posted(channel, /Bc4`: \d+ vote/);
  const tapped = performance.now();
  await voter.tap(tally, ["Nf3", "Bc4", "d4"][i % 3]).answered();
  waits.push(performance.now() - tapped);
});
const worst = percentile(waits, 1);
report("From a tap to its answer: median and worst", `${percentile(waits, 0.5).toFixed(0)} ms, ${worst.toFixed(0)} ms`, "3,000 ms", worst <= 3000);
for (const step of cleanUps) await step();
