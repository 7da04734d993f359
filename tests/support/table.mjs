// Two people at the console, playing games whose dice nobody chooses. The signed record says what was rolled,
// and the referee what may be played, so every message can be checked against the two of them.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Console } from "./console.mjs";
import { chancellor, environment, run } from "./program.mjs";

export const players = ["ada", "bo"];
export const glyphs = " ⚀⚁⚂⚃⚄⚅";

/** Gives a function that picks one of a list, the same way for the same seed. */
export function seededPicker(seed) {
  let state = seed;
  return (list) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return list[Math.floor((state / 2 ** 32) * list.length)];
  };
}

function eventsOf(record) {
  return record.split("\n").flatMap((line) => {
    const [kind, ...fields] = line.split(" ");
    if (kind === "roll") return [["roll", ...fields.filter((field) => /^[1-6]$/.test(field)).slice(-2)].join(" ")];
    return kind === "turn" ? fields.slice(1) : [];
  });
}

export class Table {
  /** The game in hand: the referee's request and its answer, the last message, and the rolls that it told of. */
  request;
  state;
  message;
  rolls;

  constructor(options) {
    this.host = new Console(options);
    this.referee = spawn(chancellor, ["referee"], { env: environment(), stdio: ["pipe", "pipe", "inherit"] });
    this.answers = createInterface({ input: this.referee.stdout })[Symbol.asyncIterator]();
  }

  async judge(steps = []) {
    this.referee.stdin.write(`${JSON.stringify({ ...this.request, events: [...this.request.events, ...steps] })}\n`);
    const answer = JSON.parse((await this.answers.next()).value);
    assert.equal(answer.error, undefined);
    return answer;
  }

  async file(command) {
    const replies = await this.host.say(`ada: !chess ${command} #${this.game}`);
    assert.equal(replies.at(-1).files.length, 1, replies.at(-1).text);
    return replies.at(-1).files[0];
  }

  async catchUp(messages) {
    this.message = messages.at(-1);
    const known = this.request.events.length;
    this.request.events = eventsOf(readFileSync(await this.file("proof"), "utf8"));
    const fresh = this.request.events.slice(known).filter((event) => event.startsWith("roll"));
    this.rolls = fresh.map((event) => event.split(" ").slice(1).map(Number));
    this.state = await this.judge();
    const owed = this.state.result ? players : [players[this.state.player - 1]];
    assert.deepEqual([...this.message.mentions].sort(), owed, this.message.text);
  }

  /** Ada has White. `armies` are two of { name, text }; Ada's must be hers already, and Bo's a shipped one. */
  async begin(variant, { fen, armies, isRated } = {}) {
    this.request = { variant, fen, armies: armies?.map(({ text }) => text), events: [] };
    const terms = `${isRated ? " rated" : ""}${armies ? ` army ${armies[0].name}` : ""}${fen ? ` fen ${fen}` : ""}`;
    this.game = (await this.host.say(`ada: !chess play ${variant} @bo white${terms}`)).at(-1).game;
    assert.ok(this.game, this.host.messages.at(-1).text);
    await this.catchUp(await this.host.say(`bo: !chess accept${armies ? ` army ${armies[1].name}` : ""}`));
  }

  /** The steps of a whole turn. `choose` is given the referee's answer before each. */
  async chooseTurn(choose) {
    const steps = [];
    let state = this.state;
    do {
      steps.push(choose(state));
      state = await this.judge(steps);
    } while (state.needs === "step" && state.player === this.state.player);
    return steps;
  }

  /** A turn must cost one message, and a draft one a step. */
  async playTurn(choose, { stepByStep = false } = {}) {
    const steps = await this.chooseTurn(choose);
    let messages;
    for (const typed of stepByStep ? steps : [steps.join(" ")]) {
      messages = await this.host.say(`${players[this.state.player - 1]}: ${typed}`);
      assert.equal(messages.length, 1, `after ${typed}`);
    }
    await this.catchUp(messages);
  }

  async abandon() {
    if (!this.state.result) await this.host.say(`ada: !chess resign #${this.game}`);
  }

  async verify() {
    const { status, stdout, stderr } = run(["verify", await this.file("proof")]);
    assert.equal(status, 0, stdout + stderr);
  }

  async close() {
    this.referee.stdin.end();
    await Promise.all([once(this.referee, "close"), this.host.stop()]);
    assert.equal(this.host.log, "");
  }
}

/** Runs `play` at a table of its own. */
export async function atTable(play, options) {
  const table = new Table(options);
  try {
    await play(table);
  } finally {
    await table.close();
  }
}
