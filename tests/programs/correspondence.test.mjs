// A month of one person's twenty slow games, with restarts, an outage and a system clock that jumps.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { Console, textOf } from "../support/console.mjs";
import { run } from "../support/program.mjs";

const GAMES = Array.from({ length: 20 }, (_, index) => ({
  number: index + 1,
  channel: `#room${index % 4}`,
  rival: `rival${index + 1}`,
}));
const SLEEPER = GAMES[7];
// Pawn moves alone, so that no game ends by itself: one step on each file, and then a second.
const pawnMove = (turn, ranks) => `${"abcdefgh"[turn % 8]}${ranks[Math.floor(turn / 8)]}`;

it("loses no game in a month but the one whose player really stayed away", async () => {
  const host = new Console();
  for (const { channel, rival } of GAMES) {
    await host.say(`${channel} ada: !chess play standard white 3d @${rival}`);
    await host.say(`${channel} ${rival}: !chess accept`);
  }
  await host.say("ada: !chess set reminders dm");

  for (let turn = 0; turn < 10; turn++) {
    const open = GAMES.filter((game) => game !== SLEEPER || turn < 5);
    await host.restart({ kill: turn % 2 === 0 });
    const reminders = (await host.say("@wait 60h")).filter(({ channel }) => channel === "#@ada");
    assert.equal(reminders.length, 1, "reminders that fall due together make one message");
    assert.match(reminders[0].text, new RegExp(`your turn in ${open.length} games`));
    assert.deepEqual(reminders[0].mentions, ["ada"]);

    // With twelve hours left, the host is down for a week; or someone sets its clock back.
    if (turn === 2) await host.restart();
    if (turn === 2 || turn === 6) assert.deepEqual(await host.say(turn === 2 ? "@jump 7d" : "@jump -9d"), []);
    const list = await host.ask("#@ada ada: games");
    assert.equal(list.match(/your turn, 12h left/g).length, open.length, list);

    for (const { number, channel, rival } of open) {
      assert.match(await host.ask(`#@ada ada: move #${number} ${pawnMove(turn, "34")}`), /ada played/);
      if (number === SLEEPER.number && turn === 4) continue;
      assert.match(await host.ask(`${channel}/${number} ${rival}: ${pawnMove(turn, "65")}`), /3d left/);
    }
  }

  const endings = host.messages.filter(({ text }) => /Out of time|aborted|Forfeit/.test(text));
  assert.deepEqual(endings.map(({ game }) => game), [SLEEPER.number]);
  assert.match(textOf(endings), /@ada wins against @rival8/);
  for (const { number } of GAMES) {
    const [{ files }] = await host.say(`#@ada ada: proof #${number}`);
    assert.equal(run(["verify", files[0]]).status, 0);
    assert.equal(readFileSync(files[0], "utf8").match(/^turn /gm).length, number === SLEEPER.number ? 9 : 20);
  }
  await host.stop();
});
