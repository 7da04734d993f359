// A message seeds the dice only if the network had posted their commitment before it, whenever the receipt comes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, test } from "node:test";
import { discordPlace, matrixPlace, replies } from "../support/crowded.mjs";
import { openClub } from "../support/discord/club.mjs";
import { refusal } from "../support/homeserver.mjs";
import { club } from "../support/matrix-club.mjs";
import { until } from "../support/program.mjs";

const sql = ({ data }, query) => execFileSync("sqlite3", ["-cmd", ".timeout 10000", join(data, "chancellor.db"), query], { encoding: "utf8" }).trim();
const isWaiting = (daemon) => until("a waiting message", () => sql(daemon, "SELECT count(*) FROM conversation WHERE kind = 4") === "1");
const said = (place, pattern, times = 1) => place.until(() => replies(place, pattern)[times - 1], `${pattern}`);

async function onDiscord(t) {
  const { discord, daemon, channel } = await openClub(t, { messageContent: true, identifiesLeft: 1e6, patienceMs: 20_000 });
  const sends = { around: (proceed) => proceed() };
  discord.intercept(/^POST \/channels\/\d+\/messages$/, (_, proceed) => sends.around(proceed), Infinity);
  return { daemon, sends, place: discordPlace(discord, channel) };
}

async function onMatrix(t) {
  const { server, daemon, room } = await club(t);
  const sends = { around: (proceed) => proceed() };
  server.intercept(/^PUT .*\/send\/m.room.message/, (_, proceed) => sends.around(proceed), Infinity);
  return { daemon, sends, place: matrixPlace(server, room) };
}

/** Holds every request, or else its answer, until `open()`. `reached` resolves at the first. */
function hold(sends, { postsFirst = false } = {}) {
  const gate = {};
  const opened = new Promise((resolve) => (gate.open = resolve));
  gate.reached = new Promise((reached) => {
    sends.around = async (proceed) => {
      const answer = postsFirst && (await proceed());
      reached();
      await opened;
      return answer || proceed();
    };
  });
  return gate;
}

/** What is said beforehand, with its answer; what makes the commitment; and what seeds the dice. */
const WAYS = {
  "a challenge": (ada, bo) => [[], [[ada, `play dice 3d ${bo.mention}`]], [bo, "accept"]],
  "a ladder game": (ada, bo) => [[[ada, "ladder join"], [bo, "ladder join"]], [[bo, `ladder challenge ${ada.mention}`]], [ada, "accept"]],
  "a seek": (ada, bo) => [[], [[ada, "seek dice 3d"], [bo, "seek dice 3d"]], [ada, "ready"]],
  "a crowd's game": (ada) => [[], [[ada, "play dice channel computer 1"]], [ada, "ready"]],
};

async function challenge({ place, sends }, way, how) {
  const [before, making, [seeder, seed]] = WAYS[way](place.person("ann"), place.person("bob"));
  for (const [who, words] of before) {
    const count = place.posts.length;
    place.say(who, `!chess ${words}`);
    await place.until(() => place.posts.length > count, words);
  }
  const gate = hold(sends, how);
  for (const [who, words] of making) place.say(who, `!chess ${words}`);
  await gate.reached;
  return { open: gate.open, seed: () => place.say(seeder, `!chess ${seed}`) };
}

for (const [network, open] of Object.entries({ Discord: onDiscord, Matrix: onMatrix }))
  describe(`on ${network}`, { concurrency: 2 }, () => {
    for (const way of network === "Matrix" ? Object.keys(WAYS) : ["a challenge"])
      test(`${way} is not seeded while the adapter holds its commitment`, async (t) => {
        const host = await open(t);
        const game = await challenge(host, way);
        game.seed();
        await isWaiting(host.daemon);
        await sleep(5);
        game.open();
        await said(host.place, /sent before/);
        assert.equal(sql(host.daemon, "SELECT count(*) FROM game WHERE stage = 2"), "0");
        game.seed();
        await until("the game", () => sql(host.daemon, "SELECT stage FROM game") === "2");
      });

    test("whoever saw the commitment is not refused, however late its receipt", async (t) => {
      const host = await open(t);
      const game = await challenge(host, "a challenge", { postsFirst: true });
      game.seed();
      await isWaiting(host.daemon);
      game.open();
      await said(host.place, /begins/);
      assert.equal(replies(host.place, /sent before/).length, 0);
    });
  });

describe("faults", { concurrency: 2 }, () => {
  for (const [postsFirst, outcome] of [[true, /begins/], [false, /sent before/]])
    test(`a message waits across a restart, for a commitment that was ${postsFirst ? "posted" : "unsent"}`, async (t) => {
      const host = await onMatrix(t);
      const game = await challenge(host, "a challenge", { postsFirst });
      game.seed();
      await isWaiting(host.daemon);
      await host.daemon.kill();
      host.sends.around = (proceed) => proceed();
      host.daemon.start();
      await said(host.place, outcome);
      assert.equal(replies(host.place, /commitment: /).length, 1);
    });

  test("a commitment that the room refused is posted again before it can be accepted", async (t) => {
    const { daemon, sends, place } = await onMatrix(t);
    const [ada, bo] = [place.person("ann"), place.person("bob")];
    sends.around = () => refusal(400, "M_UNKNOWN");
    place.say(ada, `!chess play dice 3d ${bo.mention}`);
    await until("the failure", () => sql(daemon, "SELECT min(commitment_posted) FROM seat") === "-1");
    sends.around = (proceed) => proceed();
    place.say(bo, "!chess accept");
    await said(place, /sent before/);
    assert.equal(replies(place, /commitment: /).length, 1);
    place.say(bo, "!chess accept");
    await said(place, /begins/);
  });
});
