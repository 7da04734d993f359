// Games, as the module tells them. The scripts know no rule.
import type { Background } from "./background";
import { type Argument, call } from "./module";

/** "e4" */
export type Square = string;
/** A FEN letter: a capital for White. */
export type Piece = string;
export type Player = 1 | 2;

/** A whole game, as a plain value that can be stored. */
export interface Game {
  variant: string;
  edition?: number;
  /** In a game of armies, the four fields of a set position: see daemon/learn/set_position.h. */
  fen?: string;
  /** White's and Black's, as text. The standard army stands in for one that is missing or empty. */
  armies?: string[];
  /** Whether house abilities may be used. */
  houseRules?: boolean;
  /** "roll 3 5", a step in the referee's notation, or "house spend e2e4 xd7" (or "keep"). */
  events: string[];
}

/** As a record has it. The winner is 0 for nobody. */
export interface Outcome {
  winner: number;
  reason: string;
}

export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  code?: boolean;
}

export interface Variant {
  name: string;
  title: string;
  summary: string;
  rules: Span[];
  edition: number;
  dice: number;
  allowsDraws: boolean;
  usesArmies: boolean;
}

export interface Offerings {
  variants: Variant[];
  /** `title` is the name in the page's language. */
  armies: { name: string; title: string; text: string; summary: string }[];
  usualVariant: string;
  levels: number;
  usualLevel: number;
}

export interface Status {
  board: string;
  needs: "roll" | "step" | "nothing";
  player: Player;
  whitePlayer: Player;
  isMidTurn: boolean;
  mayClaimDraw: boolean;
  result: Outcome | null;
  prices?: number[];
}

export interface Step {
  text: string;
  /** Null for a placement, a teleport or a removal, which take one square. */
  from: Square | null;
  to: Square;
  shot: Square | null;
  /** The kind that is promoted to or placed, as a capital. */
  letter: string | null;
  /** In castling, where the rook stands. */
  rook: Square | null;
}

export interface Look {
  /** The letter of the usual piece that it is drawn as, or null to show its own letter. */
  figure: string | null;
  isLeader: boolean;
  isDefensive: boolean;
  name: string;
}

export interface Trace {
  type: "move" | "march" | "teleport" | "undo" | "appear" | "return" | "remove" | "shot";
  piece: Piece;
  /** Where it began, each corner that it turned, and where it ended. */
  path: Square[];
}

export interface Seat {
  dice: number[];
  spell: string | null;
  lastPlay: string;
}

export interface Allowance {
  pieces: number;
  piecesLeft: number;
  squares: number;
  squaresLeft: number;
}

/** What a board draws. */
export interface Layout {
  pieces: Record<Square, Piece>;
  looks: Record<Piece, Look>;
  endangered: Square[];
  /** The pieces that the roll lets move; none where any may. */
  movable: Square[];
  /** What the last turn and the rolls since have done, and the latest event's part of that. */
  traces: Trace[];
  motions: Trace[];
  steps: Step[];
  pieceToPlace: Piece | null;
}

export interface Position extends Layout {
  story: Span[];
  /** The whole board in words. */
  description: string;
  /** What is to be done, or how the game ended; and what the roll has done by itself. */
  note: string;
  effect: string;
  isOver: boolean;
  /** The player to act; once it is over, the winner or 0. */
  featuredPlayer: number;
  whitePlayer: Player;
  seats: [Seat, Seat];
  allowance: Allowance | null;
}

export interface Army {
  name: string;
  price: number;
  hasHouseAbility: boolean;
  kinds: { piece: Piece; name: string; abilities: Span[] }[];
}

export interface Turn {
  number: number;
  player: Player;
  /** "3 5" */
  dice: string;
  text: string;
  /** How many events there are up to its end. */
  end: number;
}

/** The arguments that `take_timeline()` takes. */
export const gameArguments = (game: Game): Argument[] => [
  game.variant,
  game.edition ?? "",
  game.fen ?? "",
  game.armies?.[0] ?? "",
  game.armies?.[1] ?? "",
  game.houseRules ? "yes" : "",
  game.events.join("\n"),
];

export const other = (player: Player): Player => (player === 1 ? 2 : 1);
export const isWhite = (piece: Piece): boolean => piece === piece.toUpperCase();
export const extended = (game: Game, events: string[]): Game => ({ ...game, events: [...game.events, ...events] });
export const cutTo = (game: Game, count: number): Game => ({ ...game, events: game.events.slice(0, count) });

let offered: Offerings | undefined;
export const offerings = (): Offerings => (offered ??= call<Offerings>("offerings"));

export function variantOf(game: Pick<Game, "variant">): Variant {
  const variant = offerings().variants.find(({ name }) => name === game.variant);
  if (!variant) throw new Error(`there is no game called ${game.variant}`);
  return variant;
}

// Each of these throws if the rules refuse the game.

export const statusOf = (game: Game): Status => call("status", ...gameArguments(game));
/** White's and Black's, or none. */
export const armiesOf = (game: Game): Army[] => call<{ armies: Army[] }>("armies", ...gameArguments(game)).armies;
export const turnsOf = (game: Game): Turn[] => call<{ turns: Turn[] }>("turns", ...gameArguments(game)).turns;

/** `outcome` is for a game that ended outside the rules. */
export const positionOf = (game: Game, names: [string, string], outcome?: Outcome): Position =>
  call("position", ...gameArguments(game), ...names, outcome?.reason ?? "", outcome?.winner ?? 0);

/** In a game without dice: each move of the waiting player's that some move of the opponent's would leave legal. */
export const premovesOf = (game: Game): Step[] => call<{ steps: Step[] }>("premoves", ...gameArguments(game)).steps;

/** Reads typed steps as chat does. If any is refused there are none, and `refusal` says why. */
export const readSteps = (game: Game, typed: string): { steps: string[]; refusal: Span[] } =>
  call("read_steps", ...gameArguments(game), typed);

/** What the piece on a square may do, or why it may not move. */
export const movesFrom = (game: Game, square: Square): Span[] =>
  call<{ moves: Span[] }>("moves_from", ...gameArguments(game), square).moves;

export const computerAcceptsDraw = (game: Game, computer: Player): boolean =>
  call<{ accepts: boolean }>("accepts_draw", ...gameArguments(game), computer).accepts;

/** The steps that finish the turn. */
export async function chooseTurn(background: Background, game: Game, level: number, seed: number): Promise<string[]> {
  return (await background.call<{ steps: string[] }>("choose_turn", ...gameArguments(game), level, seed)).steps;
}
