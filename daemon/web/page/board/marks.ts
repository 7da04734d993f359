// Arrows and signs on a board, in a square of 8 by 8.
import { svgElement } from "../dom";
import type { Square, Trace } from "../engine/game";
import { placeOf } from "./squares";

export interface Arrow {
  /** A class in styles/board.css. */
  type: Trace["type"] | "advice";
  path: Square[];
}

interface Point {
  x: number;
  y: number;
}

function centre(square: Square, isFlipped: boolean): Point {
  const { column, row } = placeOf(square, isFlipped);
  return { x: column + 0.5, y: row + 0.5 };
}

const listed = (points: Point[]): string => points.map(({ x, y }) => `${x},${y}`).join(" ");

function arrow(type: string, points: Point[]): SVGElement[] {
  const [before, end] = points.slice(-2);
  if (!before || !end) return [];
  const angle = Math.atan2(end.y - before.y, end.x - before.x);
  const back = (along: number, across = 0): Point => ({
    x: end.x - along * Math.cos(angle) - across * Math.sin(angle),
    y: end.y - along * Math.sin(angle) + across * Math.cos(angle),
  });
  const shaft = svgElement("polyline", { points: listed([...points.slice(0, -1), back(0.6)]) });
  const head = svgElement("polygon", { points: listed([back(0.3), back(0.62, 0.19), back(0.62, -0.19)]) });
  return [svgElement("g", { class: `arrow ${type}` }, shaft, head)];
}

function sign(type: string, { x, y }: Point, path: string, turn = 0): SVGElement {
  return svgElement("path", { class: `sign ${type}`, d: path, transform: `translate(${x} ${y}) rotate(${turn})` });
}

export function drawMark({ type, path }: Arrow, isFlipped: boolean): SVGElement[] {
  const points = path.map((square) => centre(square, isFlipped));
  const [from, to] = [points[0], points.at(-1)];
  if (!from || !to) return [];
  switch (type) {
    case "march":
      return [sign(type, { x: to.x, y: (from.y + to.y) / 2 }, "M-.15 .1L0-.02 .15 .1", from.y > to.y ? 0 : 180)];
    case "appear":
    case "return":
      return [sign(type, to, "M.24-.35h.2M.34-.45v.2")];
    case "remove":
      return [sign(type, to, "M-.2-.2l.4 .4M.2-.2l-.4 .4")];
    case "shot":
      return [...arrow(type, points), sign(type, to, "M-.2-.2l.4 .4M.2-.2l-.4 .4")];
    default:
      return from.x === to.x && from.y === to.y ? [sign(type, to, "M0-.42a.42 .42 0 1 0 .001 0")] : arrow(type, points);
  }
}
