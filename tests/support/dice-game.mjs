// Follows a game of Dice Chess through the bot's messages, and asks the referee what to play. The two sides
// help each other to an early mate, which two games in three reach before someone resigns to save time.
import assert from "node:assert/strict";
import { after } from "node:test";
import { Referee } from "./referee.mjs";

const FACES = "⚀⚁⚂⚃⚄⚅";
const LONGEST = 60;

const judge = new Referee();
after(() => judge.close());

/** The referee's answer for each list of events. */
const referee = (histories) => Promise.all(histories.map((events) => judge.ask("dice", events)));

/** In how many ways the next player could mate, given the right roll. */
async function matesAfter(events) {
  const rolls = ["roll 2 6", "roll 3 4"].map((roll) => [...events, roll]);
  const turns = (await referee(rolls)).flatMap(({ steps }, i) => steps.map((step) => [...rolls[i], step]));
  return (await referee(turns)).filter(({ result }) => result?.reason === "checkmate").length;
}

function piecesOn(board) {
  const squares = [...board.replace(/\//g, "").replace(/\d/g, (count) => " ".repeat(count))];
  return squares.map((letter, i) => ({ letter, file: i % 8, rank: 7 - (i >> 3) })).filter(({ letter }) => letter !== " ");
}

/** Lower when the black king stands deep among many white pieces. */
function distanceFromMate({ board, result }) {
  if (result) return result.reason === "checkmate" ? -Infinity : Infinity;
  const pieces = piecesOn(board);
  const king = pieces.find(({ letter }) => letter === "k");
  const pull = ({ letter, file, rank }) =>
    ({ Q: 5, R: 2, B: 2, N: 2, P: 1 })[letter] * (12 - Math.hypot(file - king.file, rank - king.rank)) || 0;
  const guards = pieces.filter(({ letter, file, rank }) => letter === "p" && rank === 6 && Math.abs(file - 4) < 2);
  return 10 * king.rank + 5 * guards.length - pieces.reduce((sum, piece) => sum + pull(piece), 0);
}

export class DiceGame {
  events = [];
  turns = 0;

  /** Takes the rolls, passed ones too, that one of the bot's messages tells of. */
  async hear(body) {
    for (const [, a, b] of body.matchAll(/([⚀-⚅]) ?([⚀-⚅])/g))
      this.events.push(`roll ${FACES.indexOf(a) + 1} ${FACES.indexOf(b) + 1}`);
    [this.state] = await referee([this.events]);
    assert.notEqual(this.state.needs, "roll", `no roll in: ${body}`);
  }

  get isOver() {
    return this.state.result !== null || this.turns > LONGEST;
  }

  async #score(step) {
    const events = [...this.events, step];
    const [state] = await referee([events]);
    const offers = state.result || this.state.colour === "w" ? 0 : await matesAfter(events);
    // A little chance keeps the game from going round in circles.
    return distanceFromMate(state) - 100 * offers + 4 * Math.random();
  }

  /** What the player to act should type. */
  async act() {
    if (++this.turns > LONGEST) return "!chess resign";
    const scores = await Promise.all(this.state.steps.map((step) => this.#score(step)));
    const step = this.state.steps[scores.indexOf(Math.min(...scores))];
    this.events.push(step);
    return step;
  }
}
