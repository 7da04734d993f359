// Words for what several of the host's views show.
import { variantOf } from "../engine/game";
import { call } from "../engine/module";
import { words, wordsIn } from "../engine/words";
import type { GameSummary, SeatName, Terms } from "./protocol";

export const personName = (name: string | null | undefined): string =>
  name ?? wordsIn("in place of a name that was erased", "Unnamed");

export const seatName = ({ seats }: GameSummary, seat: SeatName): string =>
  seats[seat].taken ? personName(seats[seat].name) : wordsIn("in place of a name, for an open seat", "Anyone");

export const gameTitle = (game: GameSummary): string =>
  words("{first} against {second}", {
    first: seatName(game, game.player_one === "b" ? "b" : "a"),
    second: seatName(game, game.player_one === "b" ? "a" : "b"),
  });

export function termsLine({ variant, rated, clock }: Terms): string {
  const { time = 0, increment = 0, per_turn = false } = clock ?? {};
  const control = call<{ text: string }>("time_control", time, increment, Number(per_turn)).text;
  return [variantOf({ variant }).title, control, ...(rated ? [wordsIn("of a game", "rated")] : [])].join(" · ");
}

export const formatTitle = (name: string): string => call<{ text: string }>("format_title", name).text;
export const tieBreakTitle = (code: string): string => call<{ text: string }>("tie_break_name", code).text;

/** The page's language, as the visitor's region writes it. */
const locale = (): string => {
  const { lang } = document.documentElement;
  return navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
};

export const dateWords = (date: number): string =>
  new Date(date).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
export const numberWords = (number: number): string => number.toLocaleString(locale());

export function setTitle(...parts: (string | false)[]): void {
  document.title = [...parts, "Chancellor"].filter(Boolean).join(" · ");
}
