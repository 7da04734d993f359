// Lessons and puzzles, as the module sets and judges them.
import type { Background } from "./background";
import type { Game, Span } from "./game";
import { call } from "./module";

/** A position, and what to do there. */
export interface Exercise {
  /** It stays the same in another version or language of the page. */
  id: string;
  game: Game;
  task: Span[];
  /** One right turn. */
  solution: string[];
  hint?: Span[];
  explanation: Span[];
}

export type Lesson = Exercise & { title: string };
export type Puzzle = Exercise & { rating: number };

export interface Judgement {
  isRight: boolean;
  verdict: Span[];
  /** The opponent's roll and steps, if there are any to show. */
  reply?: string[];
  /** What is left to solve after a right turn. */
  rest?: Exercise;
}

export const lessonsOf = (variant: string): Lesson[] => call<{ lessons: Lesson[] }>("lessons", variant).lessons;

/** Their ids, from the easiest. */
export const puzzlesOf = (variant: string): string[] =>
  call<{ lines: string }>("puzzles", variant).lines.split("\n").filter(Boolean);

export const readPuzzle = (background: Background, variant: string, id: string): Promise<Puzzle> =>
  background.call("puzzle", variant, id);

export const judgeLesson = (
  background: Background,
  variant: string,
  index: number,
  steps: string[],
): Promise<Judgement> => background.call("judge_lesson", variant, index, steps.join(" "));

export const judgePuzzle = (background: Background, { game, id }: Exercise, steps: string[]): Promise<Judgement> =>
  background.call("judge_puzzle", game.variant, id, steps.join(" "));
