// An organiser and a field of players in the console.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { Console, textOf } from "./console.mjs";
import { run } from "./program.mjs";

export const handles = (count) => Array.from({ length: count }, (_, i) => `p${String(i + 1).padStart(2, "0")}`);

/** Numbers from 0 up to 1, the same for each seed. */
export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** The files of a ZIP archive, by name. */
export function unzip(bytes) {
  const files = new Map();
  for (let at = 0; bytes.readUInt32LE(at) === 0x04034b50; ) {
    const start = at + 30 + bytes.readUInt16LE(at + 26);
    const end = start + bytes.readUInt32LE(at + 18);
    files.set(bytes.toString("utf8", at + 30, start), inflateRawSync(bytes.subarray(start, end)).toString());
    at = end;
  }
  return files;
}

/** What `chancellor verify` says of a record, which must be good. */
export function verified(record) {
  const { status, stdout, stderr } = run(["verify", "-"], { input: record });
  assert.equal(status, 0, stderr + record);
  return stdout;
}

export class Hall extends Console {
  #taken = new Set();

  /** Creates a tournament and enters the players. */
  static async open(t, terms, players, options) {
    const hall = new Hall(options);
    t.after(() => hall.stop());
    assert.match(await hall.as("org", `tournament create ${terms}`), /open for entries/);
    await Promise.all(players.map((player) => hall.as(player, "tournament join")));
    return hall;
  }

  static async started(t, terms, players, options) {
    const hall = await Hall.open(t, terms, players, options);
    assert.match(await hall.as("org", "tournament start"), /begins/);
    return hall;
  }

  as(person, command) {
    return this.ask(`${person}: !chess ${command}`);
  }

  wait(span) {
    return this.ask(`@wait ${span}`);
  }

  get transcript() {
    return textOf(this.messages);
  }

  /** The games set up since the last call: { number, white, black }. */
  newGames() {
    return this.messages
      .filter(({ game, text }) => /has White against/.test(text) && !this.#taken.has(game) && this.#taken.add(game))
      .map(({ game, mentions: [white, black] }) => ({ number: game, white, black }));
  }

  /** The commands that take a game from being set up to its result: "1-0", "0-1" or "draw". */
  static script({ number, white, black }, result) {
    const ending = { "1-0": [[black, "resign"]], "0-1": [[white, "resign"]], draw: [[white, "draw"], [black, "draw"]] };
    return [[white, "ready"], [black, "ready"], ...ending[result]].map(([who, word]) => [who, `${word} #${number}`]);
  }

  async play(game, result) {
    return (await Promise.all(Hall.script(game, result).map(([who, command]) => this.as(who, command)))).join("\n");
  }

  /** Plays the games that are waiting. `decide` gives each one's result. */
  async playAll(decide = () => "1-0") {
    return (await Promise.all(this.newGames().map((game) => this.play(game, decide(game))))).join("\n");
  }

  /** `tournament export`, with its record verified: { record, trf, pgn, games }. */
  async export(name = "") {
    const paths = (await this.say(`org: !chess tournament export ${name}`)).flatMap(({ files }) => files);
    const read = (ending) => paths.filter((path) => path.endsWith(ending)).map((path) => readFileSync(path));
    const [record, trf, pgn] = ["record.txt", ".trf", ".pgn"].map((ending) => read(ending).join(""));
    verified(record);
    return { record, trf, pgn, games: new Map(read(".zip").flatMap((zip) => [...unzip(zip)])) };
  }
}
