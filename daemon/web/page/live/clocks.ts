// Clocks, which tick by the host's time. Each keeps its figures in its own element, so any can be made and thrown away.
import { element, setAttributes } from "../dom";
import { call } from "../engine/module";
import type { GameSummary, SeatName } from "./protocol";

export const LOW_TIME_MS = 20000;
const TICK_MS = 100;
const HOUR_MS = 3600000;

let hostIsAheadBy = 0;

export function setHostTime(now: number): void {
  hostIsAheadBy = now - Date.now();
}

const hostTime = (): number => Date.now() + hostIsAheadBy;
const remaining = (left: number, runsFrom: number): number => Math.max(0, left - Math.max(0, hostTime() - runsFrom));
const runsFrom = (game: GameSummary, seat: SeatName): number | undefined =>
  game.running === seat ? game.runs_from : undefined;

/** Null unless that seat's clock is running. */
export function timeRunning(game: GameSummary, seat: SeatName): number | null {
  const from = runsFrom(game, seat);
  return from === undefined ? null : remaining(game.seats[seat].time_left ?? 0, from);
}

function update(clock: HTMLElement): HTMLElement {
  const { left, from = "Infinity", shown } = clock.dataset;
  const time = remaining(Number(left), Number(from));
  const seconds = Math.ceil(time / 1000);
  if (String(seconds) === shown) return clock;
  setAttributes(clock, { "data-shown": seconds, "data-low": time < LOW_TIME_MS });
  clock.textContent = call<{ text: string }>("time_left", seconds, Number(time > 3 * HOUR_MS)).text;
  return clock;
}

const ticking = (left: number, from: number | undefined): HTMLElement =>
  update(element("span", { class: "clock", role: "timer", "data-left": left, "data-from": from }));

export function clockOf(game: GameSummary, seat: SeatName): HTMLElement | null {
  const left = game.seats[seat].time_left;
  return left === undefined ? null : ticking(left, runsFrom(game, seat));
}

export const countdown = (date: number): HTMLElement => ticking(date, 0);

export function runClocks(root: HTMLElement, signal: AbortSignal): void {
  const timer = setInterval(() => root.querySelectorAll<HTMLElement>("[data-from]").forEach(update), TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
