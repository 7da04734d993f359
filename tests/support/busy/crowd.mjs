// People who play games and tournaments in a venue, and believe nothing but what the bot sends them.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../program.mjs";
import { readRecord } from "../referee.mjs";

const VARIANTS = ["dice", "extreme", "standard", "chaos", "dice-classic", "sade", "evolved"];
const SYSTEMS = ["swiss rounds 2", "knockout", "roundrobin"];
const PATIENCE_MS = 120_000;

export class Crowd {
  #tournaments = 0;

  /** `run` has the referee and the dice, and collects what was said, played and acknowledged. */
  constructor(run, venue) {
    Object.assign(this, { run, venue });
  }

  #until(what, probe) {
    return until(what, () => (this.run.isOver ? assert.fail("the run is over") : probe()), PATIENCE_MS);
  }

  /** Types a command, and waits for a reply that `fits`. */
  async ask(person, command, fits = () => true) {
    const said = this.venue.say(person, `!chess ${command}`);
    this.run.said.push({ ...said, command });
    const missing = () => `a reply to "${command}", but got ${JSON.stringify(said.replies().map(({ text }) => text))}`;
    const reply = await this.#until(missing, () => said.replies().find(fits));
    this.run.answered();
    return { ...reply, id: said.id };
  }

  /** A game's record, which must go on from the last one: nothing that was ever shown may change. */
  async record(game) {
    const { file } = await this.ask(this.venue.people[0], `proof #${game}`, (reply) => reply.file);
    const record = readRecord(`${file}`);
    const earlier = this.run.games.get(game)?.record.body ?? "";
    assert.equal(record.body.slice(0, earlier.length), earlier, `the record of game ${game} changed`);
    this.run.games.set(game, { crowd: this, record });
    return record;
  }

  /** A slash command that meets a dead daemon is lost, as on Discord. If it has no answer it may have been stored
   * all the same, and then the next record tells. */
  async #slash(person, game, steps) {
    const { lives, isUp } = this.run;
    const said = isUp && this.venue.slash(person, "move", { steps, number: game });
    const reply = said && (await this.#until("an answer to /move", () => said.replies()[0] ?? this.run.lives > lives));
    return reply?.text ? { ...reply, id: said.id } : null;
  }

  async #takeTurn(game, before) {
    const { player, steps } = await this.run.referee.turn(before, this.run.below);
    const person = this.venue.people.find(({ id }) => id === before.players[player - 1]);
    if (!person) return sleep(20).then(() => this.record(game)); // the computer is thinking
    const turn = steps.join(" ");
    const isSlash = this.venue.slash && this.run.below(4) === 0;
    const reply = await (isSlash ? this.#slash(person, game, turn) : this.ask(person, `move #${game} ${turn}`));
    const after = await this.record(game);
    if (!reply) return after;

    const line = `turn ${reply.id} ${turn}`;
    assert.equal(after.turns[before.turns.length], line, `game ${game} lacks a move that was answered: ${reply.text}`);
    this.run.moves.push({ game, line });
    if (after.turns.length > before.turns.length + 1 || after.isOver || after.players.join().includes("computer:")) return after;
    const faces = after.events.at(-1).startsWith("roll") ? after.events.at(-1).split(" ").slice(1) : [];
    for (const face of faces) assert.ok(reply.text.includes("⚀⚁⚂⚃⚄⚅"[face - 1]), `${after.text}\n${reply.text}`);
    return after;
  }

  /** Plays a few turns of a game that has begun, and has a person resign. */
  async #playOut(game) {
    let record = await this.record(game);
    const turns = 2 + this.run.below(12);
    while (!record.isOver && record.turns.length < turns && !this.run.isEnding) record = await this.#takeTurn(game, record);
    if (record.isOver) return;
    const people = this.venue.people.filter(({ id }) => record.players.includes(id));
    await this.ask(people[this.run.below(people.length)], `resign #${game}`);
    assert.ok((await this.record(game)).isOver, `game ${game} goes on after a resignation`);
  }

  /** In `evolved` the computer brings an army of its own, which the crowd does not know. */
  #variant({ isAgainstComputer } = {}) {
    return VARIANTS[this.run.below(VARIANTS.length - (isAgainstComputer ? 1 : 0))];
  }

  /** A game between these two, or against the computer. */
  async playGame(one, other) {
    const numberIn = ({ text }) => /#(\d+)/.exec(text)?.[1];
    const challenge = `play ${this.#variant({ isAgainstComputer: !other })} ${other?.mention ?? "computer 2"}`;
    const game = Number(numberIn(await this.ask(one, challenge, numberIn)));
    await (other ? this.ask(other, `accept #${game}`) : this.ask(one, `ready #${game}`));
    await this.#playOut(game);
  }

  /** The same by invitation, for two who are in different places. */
  async playAcross(one, other) {
    const acceptance = ({ text }) => /accept [\w-]{10,}/.exec(text)?.[0];
    const { text } = await this.ask(one, `play ${this.#variant()} invite`, acceptance);
    await this.ask(other, acceptance({ text }));
    await this.#playOut(Number(/#(\d+)/.exec(text)[1]));
  }

  async #journal(name, earlier) {
    for (;;) {
      const { file } = await this.ask(this.venue.people[0], `tournament export ${name}`);
      if (!file) continue; // the last export is still being made
      const body = earlier.replace(/sign \w+\n$/, "");
      assert.equal(`${file}`.slice(0, body.length), body, `the record of ${name} changed`);
      return `${file}`;
    }
  }

  async playTournament() {
    const { people } = this.venue;
    const name = `Cup${++this.#tournaments}`;
    const system = SYSTEMS[this.run.systems++ % SYSTEMS.length];
    await this.ask(people[0], `tournament create ${name} ${system} ${this.#variant()} 60+60 break 0`);
    for (const person of people) await this.ask(person, `tournament join ${name}`);
    await this.ask(people[0], `tournament start ${name}`);
    let journal = "";
    const played = new Set();
    while (!/^end /m.test((journal = await this.#journal(name, journal)))) {
      assert.match(journal, /^rounds /m);
      const pairs = [...journal.matchAll(/^pair \d+ (\S+) (\S+) (\d+)$/gm)].filter(([line]) => !played.has(line));
      if (pairs.length === 0) await sleep(50);
      const play = async ([line, white, black, game]) => {
        played.add(line);
        if (this.venue.threadOf) await this.#until(`the thread of game ${game}`, () => this.venue.threadOf(game));
        for (const id of [white, black]) await this.ask(people.find((each) => each.id === id), `ready #${game}`);
        await this.#playOut(Number(game));
      };
      await Promise.all(pairs.map(play));
    }
    assert.match(journal, /^end complete$/m);
    this.run.journals.push(journal);
  }
}
