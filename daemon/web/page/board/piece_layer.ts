// The pieces on a board, and their movement from one layout to the next.
import { element, prefersStillness } from "../dom";
import type { Layout, Piece, Square } from "../engine/game";
import { figure } from "./figures";
import { type Place, placeOf, transformTo } from "./squares";

const MOVE_MS = 200;

interface Shown {
  piece: Piece;
  /** Differs between two pieces unless they look the same. */
  key: string;
  node: HTMLElement;
}

function distance(a: Square, b: Square): number {
  const [first, second] = [placeOf(a, false), placeOf(b, false)];
  return Math.hypot(first.column - second.column, first.row - second.row);
}

export class PieceLayer {
  readonly node = element("div", { class: "pieces", "aria-hidden": "true" });
  #shown = new Map<Square, Shown>();
  #isFlipped = false;
  /** A piece that was dragged is where it belongs already. */
  #dropped: Square | null = null;

  /** With `followsMotions`, the layout is one event after the last. Otherwise each piece comes from the nearest like it. */
  show(layout: Layout, isFlipped: boolean, followsMotions: boolean): void {
    const animates = !prefersStillness() && this.#shown.size > 0 && isFlipped === this.#isFlipped;
    const old = this.#shown;
    this.#shown = new Map();
    this.#isFlipped = isFlipped;
    const keyOf = (piece: Piece): string => piece + JSON.stringify(layout.looks[piece]);
    const settle = (to: Square, piece: Piece, path: Square[]): void => {
      const shown = path[0] === undefined ? undefined : old.get(path[0]);
      if (path[0] !== undefined) old.delete(path[0]);
      const node = shown?.node ?? this.node.appendChild(element("div", { class: "piece" }));
      if (shown?.key !== keyOf(piece)) node.replaceChildren(figure(piece, layout.looks[piece]));
      node.style.transform = transformTo(placeOf(to, isFlipped));
      this.#shown.set(to, { piece, key: keyOf(piece), node });
      if (animates && path[0] !== this.#dropped) this.#arrive(node, path);
    };

    for (const { type, path } of followsMotions ? layout.motions : []) {
      const [from = "", to = ""] = [path[0], path.at(-1)];
      const piece = layout.pieces[to];
      if (piece && from !== to && type !== "shot" && old.has(from) && !this.#shown.has(to)) settle(to, piece, path);
    }
    const unsettled = (): [Square, Piece][] =>
      Object.entries(layout.pieces).filter(([square]) => !this.#shown.has(square));
    for (const [square, piece] of unsettled()) if (old.get(square)?.piece === piece) settle(square, piece, [square]);
    for (const [square, piece] of unsettled()) {
      const alike = [...old].filter(([, shown]) => shown.piece === piece).map(([from]) => from);
      const from = alike.sort((a, b) => distance(a, square) - distance(b, square))[0];
      settle(square, piece, from ? [from, square] : []);
    }
    for (const { node } of old.values()) {
      if (animates) node.animate({ opacity: [1, 0] }, MOVE_MS).onfinish = (): void => node.remove();
      else node.remove();
    }
    this.#dropped = null;
  }

  /** `place` may lie between squares. */
  drag(from: Square, place: Place): void {
    const node = this.#shown.get(from)?.node;
    node?.classList.add("dragged");
    if (node) node.style.transform = transformTo(place);
  }

  /** Puts a dragged piece back. With `hasMoved`, the next layout moves it with no animation. */
  release(from: Square, hasMoved: boolean): void {
    const node = this.#shown.get(from)?.node;
    node?.classList.remove("dragged");
    if (node) node.style.transform = transformTo(placeOf(from, this.#isFlipped));
    this.#dropped = hasMoved ? from : null;
  }

  #arrive(node: HTMLElement, path: Square[]): void {
    if (path.length === 0)
      node.firstElementChild?.animate(
        { opacity: [0, 1], scale: [0.3, 1] },
        { duration: 1.5 * MOVE_MS, easing: "ease-out" },
      );
    if (path.length < 2) return;
    const frames = path.map((square) => ({ transform: transformTo(placeOf(square, this.#isFlipped)), zIndex: 2 }));
    node.animate(frames, { duration: MOVE_MS + 60 * (path.length - 2), easing: "ease-in-out" });
  }
}
