// Chooses legal turns at random, with `chancellor referee` for the rules.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { chancellor } from "./program.mjs";

/** A seeded source of whole numbers: `below(6)` is from 0 to 5. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** What a record says of play, for a game with no takeback or home-made army. */
export function readRecord(text) {
  const lines = text.split("\n").map((line) => line.split(" "));
  const field = (...start) => lines.find((words) => start.every((word, i) => words[i] === word))?.[start.length];
  const seats = [field("seat", "a"), field("seat", "b")];
  const isSwapped = field("first") === "b" || Number(field("lot")) % 2 === 0;
  const eventsOf = ([keyword, ...rest]) =>
    keyword === "turn" ? rest.slice(1) : keyword === "roll" ? [`roll ${rest.slice(0, -1).join(" ")}`] : [];
  return {
    text,
    /** All but the closing signature, and so the start of every later record of the game. */
    body: text.replace(/sign \w+\n$/, ""),
    variant: field("variant"),
    fen: /^fen (.*)/m.exec(text)?.[1],
    rules: Number(field("rules")),
    players: isSwapped ? seats.reverse() : seats,
    events: lines.flatMap(eventsOf),
    turns: lines.filter(([keyword]) => keyword === "turn").map((words) => words.join(" ")),
    isOver: field("result") !== undefined,
  };
}

export class Referee {
  #child = spawn(chancellor, ["referee"], { stdio: ["pipe", "pipe", "inherit"] });
  #waiting = [];

  constructor() {
    createInterface({ input: this.#child.stdout }).on("line", (line) => this.#waiting.shift()(JSON.parse(line)));
  }

  async ask(variant, events, rules, fen) {
    this.#child.stdin.write(`${JSON.stringify({ variant, events, rules, fen })}\n`);
    const answer = await new Promise((resolve) => this.#waiting.push(resolve));
    assert.equal(answer.error, undefined, `${variant}: ${events}`);
    return answer;
  }

  /** The next whole turn, as `{ player, steps, endsGame }`. */
  async turn({ variant, events, rules, fen }, below) {
    let answer = await this.ask(variant, events, rules, fen);
    const { player } = answer;
    const steps = [];
    assert.equal(answer.needs, "step", `${variant}: ${events}`);
    while (answer.needs === "step" && answer.player === player) {
      steps.push(answer.steps[below(answer.steps.length)]);
      answer = await this.ask(variant, [...events, ...steps], rules, fen);
    }
    return { player, steps, endsGame: answer.needs === "nothing" };
  }

  close() {
    this.#child.stdin.end();
  }
}
