// The ids from which rolls are drawn, and the check that the record holds them. docs/players/web.md says why.
import { recall, remember } from "../storage";
import type { OwnGame } from "./protocol";
import { newId } from "./requests";

const STORED_AS = "unanswered";
const MOST_KEPT = 20;

/** Notes mean nothing to the dice, and a name's may be erased. */
const linesOf = ({ record }: OwnGame): string[] =>
  record.split("\n").filter((line) => line && !line.startsWith("note "));

/** For a browser that stores nothing. */
let inMemory: [string, string][] = [];

function unanswered(): [string, string][] {
  const stored = recall(STORED_AS);
  const isEntry = (entry: unknown): entry is [string, string] =>
    Array.isArray(entry) && /^[0-9a-f]{32}$/.test(String(entry[1]));
  return Array.isArray(stored) ? stored.filter(isEntry) : inMemory;
}

function keep(entries: [string, string][]): void {
  inMemory = entries.slice(-MOST_KEPT);
  remember(STORED_AS, inMemory);
}

/** A turn, or the word that starts a game. */
export class RollMessage {
  readonly id: string;
  readonly #seen: string[];
  readonly #revision: number;

  /** The same act in the same position has the same id until it is carried out, even after a refusal or a reload.
   * Otherwise a host could refuse each id whose roll it dislikes. */
  constructor(game: OwnGame, act: string) {
    this.#seen = linesOf(game);
    this.#revision = game.revision;
    const key = [game.game, game.you, this.#seen.length, act].join(" ");
    const entries = unanswered();
    this.id = new Map(entries).get(key) ?? newId();
    keep([...entries.filter(([each]) => each !== key), [key, this.id]]);
  }

  noteCarriedOut(): void {
    keep(unanswered().filter(([, id]) => id !== this.id));
  }

  isAnsweredBy(game: OwnGame): boolean {
    return game.revision > this.#revision;
  }

  /** Whether the record goes on, from all that it held before, with this message. Null until it has gone on. */
  isHeldBy(game: OwnGame): boolean | null {
    const lines = linesOf(game);
    const next = lines.slice(this.#seen.length).find((line) => /^(seed|turn|lot|roll) /.test(line));
    const isKept = this.#seen.every((line, index) => line === lines[index]);
    const hasChain = lines.some((line) => line.startsWith("commit "));
    if (!hasChain) return true;
    return isKept && (next === undefined ? null : next.split(" ")[1] === `web:${this.id}`);
  }
}
