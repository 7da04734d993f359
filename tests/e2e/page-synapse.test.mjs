// One player on the page in Chromium, and one on a real Synapse.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { linkIn, livePageSettings, openLink, sees, tapSteps } from "../support/live-page.mjs";
import { PHONE, checkLooks, launch, press, untilState } from "../support/page.mjs";
import { verifyRecord } from "../support/records.mjs";
import { Referee, readRecord, seeded } from "../support/referee.mjs";
import { gather, realClub } from "../support/synapse-club.mjs";
import { WebClient, portOf, secretIn } from "../support/web.mjs";

const browser = await launch();
after(() => browser.close());

// The dice are real, so the positions keep the games short: White has several mates, and the quiet count is near its end.
const NEAR_MATE = "7k/n4K2/8/8/8/R7/8/1Q2B3 b - - 140 80";
const GAMES = {
  standard: { script: ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"] },
  dice: { fen: NEAR_MATE },
  "dice-classic": { fen: NEAR_MATE },
  extreme: { fen: NEAR_MATE },
  chaos: { fen: NEAR_MATE },
  sade: { fen: "4k3/3pp3/8/8/8/8/3PP3/4K3 w - - 0 1" },
  evolved: { script: ["e2e4", "f7f6", "d1h5", "a7a6", "h5e8"] },
};

const hasMoved = ({ turns }, network) => turns.some((turn) => turn.startsWith(`turn ${network}:`));

test("all seven games are played to their ends between the page and Synapse, each through a kill", async (t) => {
  const { bot, daemon, ada, bo } = await realClub(t, { settings: await livePageSettings() });
  const [room, direct] = [await gather(bot, [ada, bo]), await ada.createRoom({ invite: [bot.id], is_direct: true })];
  const link = linkIn((await ada.ask(direct, "!chess link", /#play=/)).content.body);
  const { page, leave } = await openLink(browser, link, PHONE);
  const referee = new Referee();
  t.after(() => referee.close());
  const client = new WebClient(await portOf(daemon), secretIn(link));
  const below = seeded(1);
  let [number, starts] = [0, 1];

  /** It ends the game if it can, once the opponent has had a turn. */
  async function chooseTurn(record, opponent) {
    for (let tries = 0; ; tries++) {
      const { steps, endsGame } = await referee.turn(record, below);
      if (endsGame === hasMoved(record, opponent) || tries === 40) return steps;
    }
  }

  async function playThroughKill(steps) {
    await daemon.kill();
    await sees(page, "The connection to the host is lost");
    await tapSteps(page, ...steps);
    await sees(page, "The host has not answered yet");
    await portOf(daemon.start(), ++starts);
    await sees(page, "Connected again");
  }

  async function play(variant, { fen, script }) {
    await bo.ask(room, `!chess play ${variant} ${ada.id} black 10+5${fen ? ` fen ${fen}` : ""}`, /accept/);
    await page.getByRole("link", { name: "Your games" }).tap();
    await page.locator(`.game-list [href$='game=${++number}']`).tap();
    await press(page, "Accept");
    await page.locator(".table").waitFor();
    const first = await client.board(number);
    const { watch } = await first.next("game");
    first.close();
    let stream = await client.watch(watch);
    for (let revision = -1; ;) {
      const game = await stream.next("game", (it) => it.revision > revision || it.stage === "over");
      const record = readRecord(game.record);
      if (game.stage === "over") return (stream.close(), { ...game, ...record });
      revision = game.revision;
      const isAdas = game.seats.b.awaited;
      const steps = script ? [script[record.turns.length]] : await chooseTurn(record, isAdas ? "matrix" : "web");
      if (!isAdas) {
        await bo.say(room, `!chess move ${steps.join(" ")}`);
        continue;
      }
      await untilState(page, "yours");
      if (hasMoved(record, "web")) {
        await tapSteps(page, ...steps);
        continue;
      }
      await playThroughKill(steps);
      stream = await client.watch(watch);
    }
  }

  for (const [variant, start] of Object.entries(GAMES)) {
    let game;
    // The dice may end a game before both have had a turn.
    do game = await play(variant, start);
    while (!hasMoved(game, "web") || !hasMoved(game, "matrix"));
    await untilState(page, "over");
    const { result } = await referee.ask(variant, game.events, game.rules, game.fen);
    assert.equal(result.reason, game.result.reason);
    assert.equal(await page.locator(".seat.winning").count(), result.winner ? 1 : 0);
    assert.equal(await page.locator(".warning").innerText(), "");
    const record = await bo.download(await bo.ask(room, `!chess proof #${number}`, /verify/));
    assert.equal(verifyRecord(record).status, 0);
    assert.equal(readRecord(`${record}`).body, game.record);
    t.diagnostic(`${variant}: ${result.reason} after ${game.turns.length} turns`);
    if (variant === "extreme") await checkLooks(page, "live-over-phone");
  }
  assert.ok(!daemon.log.includes(client.secret));
  await leave();
});
