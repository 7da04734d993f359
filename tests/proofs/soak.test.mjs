// One process plays TURNS turns, with new people in a new channel for every game, and its memory stays flat.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Console, textOf } from "../support/console.mjs";
import { Referee, readRecord, seeded } from "../support/referee.mjs";

const TURNS = Number(process.env.TURNS ?? 1_000_000);
const TABLES = 200;
const LONGEST_GAME = 80;
const ALLOWED_GROWTH_KIB = 1024;
const WITH_DICE = ["dice", "dice-classic", "extreme", "chaos", "sade"];

const below = seeded(1);
const referee = new Referee();

/** Games without dice are worked out beforehand, which lets the host be the one that is busy. */
async function script(variant) {
  const events = [];
  for (let turn = {}; !turn.endsGame && events.length < LONGEST_GAME; events.push(...turn.steps))
    turn = await referee.turn({ variant, events }, below);
  return { variant, events };
}

async function playScripted(table, { variant, events }) {
  await table.begin(variant);
  for (const [index, step] of events.entries()) await table.move(index % 2, step);
}

async function playWithDice(table) {
  await table.begin(WITH_DICE[below(WITH_DICE.length)]);
  for (let turns = 0; turns < LONGEST_GAME; turns++) {
    const [{ files }] = await table.say(0, "proof");
    const record = readRecord(readFileSync(files[0], "utf8"));
    rmSync(files[0]);
    if (record.isOver) return;
    const { player, steps } = await referee.turn(record, below);
    await table.move(player - 1, steps.join(" "));
  }
}

test(`memory is flat over ${TURNS} turns`, async (t) => {
  const scripts = await Promise.all(Array.from({ length: 40 }, (_, i) => script(i % 2 ? "standard" : "evolved")));
  const host = new Console();
  t.after(() => (referee.close(), host.kill()));
  const privateKib = () => Number(/^RssAnon:\s*(\d+)/m.exec(readFileSync(`/proc/${host.child.pid}/status`, "utf8"))[1]);
  const samples = [];
  let [turns, games] = [0, 0];

  const newTable = (name) => ({
    say: (seat, command) => host.say(`#${name} ${name}${"ab"[seat]}: !chess ${command}`),
    async begin(variant) {
      await this.say(0, `play ${variant} @${name}b white 3d rated`);
      assert.match(textOf(await this.say(1, "accept")), new RegExp(name));
    },
    async move(seat, steps) {
      await this.say(seat, `move ${steps}`);
      if (++turns % Math.ceil(TURNS / 20) === 0) samples.push(privateKib());
    },
  });
  const keepPlaying = async (_, index) => {
    while (turns < TURNS) {
      const table = newTable(`t${++games}`);
      await (index % 5 === 0 ? playWithDice(table) : playScripted(table, scripts[below(scripts.length)]));
      await table.say(0, "resign");
      host.messages.length = 0;
      if (games % 100 === 0) await host.say("@wait 1h");
    }
  };
  await Promise.all(Array.from({ length: TABLES }, keepPlaying));
  await host.stop();

  const database = join(host.data, "chancellor.db");
  const count = "SELECT sum((length(lines) - length(replace(lines, 'turn console:', ''))) / 13) FROM record_part";
  assert.equal(Number(execFileSync("sqlite3", [database, count])), turns, "not every turn was played");
  t.diagnostic(`${turns} turns in ${games} games; database of ${statSync(database).size} bytes`);
  t.diagnostic(`private memory in KiB, after each twentieth: ${samples.join(" ")}`);
  const [early, late] = [samples.slice(0, 5), samples.slice(5)].map((part) => Math.max(...part));
  assert.ok(late <= early + ALLOWED_GROWTH_KIB, `${samples}`);
  assert.equal(host.log, "");
});
