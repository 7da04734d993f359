// A game against the computer, as it is kept in the browser.
import { type Game, type Outcome, type Player, extended, statusOf, variantOf } from "../engine/game";
import { recall, remember } from "../storage";

export interface Match {
  game: Game;
  visitor: Player;
  level: number;
  seed: number;
  /** The steps of the visitor's unfinished turn. */
  draft: string[];
  outcome?: Outcome;
}

export const MATCH_NAME = "match";

export function randomBelow(bound: number): number {
  // Values past the last whole multiple of the bound would favour small results.
  const limit = 2 ** 32 - (2 ** 32 % bound);
  for (;;) {
    const [value = limit] = crypto.getRandomValues(new Uint32Array(1));
    if (value < limit) return value % bound;
  }
}

/** Rolls until the game needs a step, or is over. */
export function withRolls(game: Game): Game {
  const faces = (): number[] => Array.from({ length: variantOf(game).dice }, () => 1 + randomBelow(6));
  while (statusOf(game).needs === "roll") game = extended(game, [`roll ${faces().join(" ")}`]);
  return game;
}

export const isOver = ({ game, outcome }: Match): boolean =>
  outcome !== undefined || statusOf(game).needs === "nothing";

export const saveMatch = (match: Match): boolean => remember(MATCH_NAME, match);

/** Null if there is none, or if the rules refuse what was kept. */
export function savedMatch(): Match | null {
  try {
    const match = recall(MATCH_NAME) as Match;
    statusOf(extended(match.game, match.draft));
    return [1, 2].includes(match.visitor) && Number.isInteger(match.level + match.seed) ? match : null;
  } catch {
    return null;
  }
}

/** `visitor` is drawn by lot if it is left out. */
export function newMatch(setup: Omit<Game, "events">, level: number, visitor?: Player): Match {
  const game = { edition: variantOf(setup).edition, ...setup, events: [] };
  return { game, visitor: visitor ?? (randomBelow(2) ? 1 : 2), level, seed: randomBelow(2 ** 31), draft: [] };
}
