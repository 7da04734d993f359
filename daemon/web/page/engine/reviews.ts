// Reviews, as the module makes them.
import type { Background } from "./background";
import { type Game, type Player, type Span, gameArguments } from "./game";

export interface TurnReview {
  /** How many events there are before its roll, before its first step, and at its end. */
  begin: number;
  rolled: number;
  end: number;
  move: number;
  player: Player;
  /** In points of a hundred, for the player. */
  luck: number;
  chance: number;
  bestChance: number;
  fault: "mistake" | "blunder" | null;
  /** Empty for a turn with no steps. */
  played: string;
  best: string;
  bestSteps: string[];
}

export interface Review {
  effort: number;
  turns: TurnReview[];
  summary: Span[];
}

/** `onProgress` hears what part of it is done, from 0 to 1. */
export function reviewGame(
  background: Background,
  game: Game,
  names: [string, string],
  onProgress: (part: number) => void,
): Promise<Review> {
  background.onProgress = (events): void => onProgress(events / game.events.length);
  return background.call("review", ...gameArguments(game), ...names);
}

export const reviewLastTurn = (background: Background, game: Game, effort: number): Promise<TurnReview> =>
  background.call("review_last_turn", ...gameArguments(game), effort);
