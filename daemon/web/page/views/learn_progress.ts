// Which lessons and puzzles this browser has done, and which puzzle comes next.
import { recall, remember } from "../storage";

export type Course = "lesson" | "puzzle";

/** How far along the list, which begins with the easiest, the next puzzle is. */
const STRIDES = { unaided: 8, aided: -4 };

export const addressOf = (variant: string, course: Course, index: number): string =>
  `#learn=${variant}/${course}/${index + 1}`;

export function doneIn(variant: string, course: Course): Set<unknown> {
  const ids = recall(`${course}s.${variant}`);
  return new Set(Array.isArray(ids) ? ids : []);
}

export function markDone(variant: string, course: Course, id: string): void {
  remember(`${course}s.${variant}`, [...doneIn(variant, course).add(id)]);
}

export function aimAfter(variant: string, index: number, wasUnaided: boolean): void {
  remember(`aim.${variant}`, index + (wasUnaided ? STRIDES.unaided : STRIDES.aided));
}

/** The index of the unsolved puzzle nearest to the aim, but for `except`. Once all are solved, they come in turn. */
export function nextPuzzle(variant: string, ids: string[], except = -1): number {
  const aim = Number(recall(`aim.${variant}`)) || 0;
  const done = doneIn(variant, "puzzle");
  const open = [...ids.keys()].filter((index) => index !== except && !done.has(ids[index]));
  return open.sort((a, b) => Math.abs(a - aim) - Math.abs(b - aim))[0] ?? (except + 1) % ids.length;
}
