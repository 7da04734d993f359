// What the host sends. docs/contributors/web.md describes each member.
export type SeatName = "a" | "b";
export type Offer = "draw" | "takeback" | "abort" | "house";

export interface TimeControl {
  time: number;
  increment: number;
  per_turn: boolean;
}

export interface Terms {
  variant: string;
  rated: boolean;
  clock?: TimeControl;
}

export interface HostedSeat {
  name: string | null;
  taken: boolean;
  awaited: boolean;
  offers: Offer[];
  time_left?: number;
  army?: string | null;
}

export interface GameSummary extends Terms {
  game: number;
  revision: number;
  stage: "offered" | "set_up" | "playing" | "over" | "withdrawn";
  in_tournament: boolean;
  stopped: boolean;
  seats: Record<SeatName, HostedSeat>;
  player_one?: SeatName;
  running?: SeatName;
  runs_from?: number;
  begin_by?: number;
  result?: { winner: SeatName | null; reason: string };
}

export interface HostedGame extends GameSummary {
  /** Whole, once a stream has passed it on. */
  record: string;
  record_keeps: number;
  watch: string;
  proposal?: string;
}

export interface OwnGame extends HostedGame {
  you: SeatName;
  offer_number: number;
  plans: string[][];
  draft: string[];
  rematch?: number;
}

export type ListedGame = GameSummary & { you: SeatName };

export interface GameList {
  name: string | null;
  link_expires: number;
  out_of_reach: number;
  games: ListedGame[];
}

export interface SavedArmy {
  name: string;
  price: number;
  text: string;
}

export interface Standing {
  entrant: number;
  name: string | null;
  rating: number;
  present: boolean;
  team?: string;
  place?: number;
  score?: number;
  tie_breaks?: Record<string, number>;
  games?: number;
  scores_double?: boolean;
}

export interface Pairing {
  round: number;
  board: number;
  white: number;
  black: number;
  game: number;
  result: string | null;
}

export interface Tournament extends Terms {
  name: string;
  format: string;
  stage: "open" | "playing" | "break" | "over" | "cancelled";
  starts?: number;
  ends?: number;
  round?: number;
  rounds?: number;
  standings: Standing[];
  teams?: { name: string; place: number; match_points: number; game_points: number }[];
  bracket?: { upper: number; lower: number; winner: number }[];
  pairings: Pairing[];
  calendar: string | null;
}

export const otherSeat = (seat: SeatName): SeatName => (seat === "a" ? "b" : "a");
export const isOpen = ({ stage }: GameSummary): boolean => stage !== "over" && stage !== "withdrawn";
export const waitsForPlayer = (game: ListedGame): boolean => isOpen(game) && game.seats[game.you].awaited;
