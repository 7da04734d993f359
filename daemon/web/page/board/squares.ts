// Where squares are on the screen. Columns and rows count from 0 at the top left.
import type { Square } from "../engine/game";

export interface Place {
  column: number;
  row: number;
}

const FILES = "abcdefgh";

export function placeOf(square: Square, isFlipped: boolean): Place {
  const [column, row] = [FILES.indexOf(square.charAt(0)), 8 - Number(square.charAt(1))];
  return isFlipped ? { column: 7 - column, row: 7 - row } : { column, row };
}

export function squareAt({ column, row }: Place, isFlipped: boolean): Square | null {
  if (column < 0 || column > 7 || row < 0 || row > 7) return null;
  return isFlipped ? `${FILES.charAt(7 - column)}${row + 1}` : `${FILES.charAt(column)}${8 - row}`;
}

/** For an element of one square's size at the board's top left. */
export const transformTo = ({ column, row }: Place): string => `translate(${100 * column}%, ${100 * row}%)`;
