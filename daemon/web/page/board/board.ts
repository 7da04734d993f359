// A board. It is told the legal steps, and says which one was chosen: by two taps, by a drag, or from the keyboard.
import { button, element, fill, setAttributes, svgElement } from "../dom";
import { type Layout, type Square, type Step, isWhite } from "../engine/game";
import { words, wordsIn } from "../engine/words";
import { figure } from "./figures";
import { type Arrow, drawMark } from "./marks";
import { PieceLayer } from "./piece_layer";
import { type Place, placeOf, squareAt } from "./squares";

export interface BoardListener {
  onStep(step: Step): void;
  /** A piece was sent where no legal step goes, or one that cannot move was tapped (then `to` is null). */
  onAttempt(from: Square, to: Square | null): void;
}

export interface BoardOptions {
  /** Black is at the bottom. */
  isFlipped: boolean;
  /** Whether the layout's steps may be made. */
  isActive: boolean;
  /** The layout is one event after the one before. */
  followsMotions?: boolean;
  arrows?: Arrow[];
}

const EMPTY: Layout = {
  pieces: {},
  looks: {},
  endangered: [],
  movable: [],
  traces: [],
  motions: [],
  steps: [],
  pieceToPlace: null,
};
/** A press that strays less than this part of a square is a tap. */
const TAP_SLACK = 0.15;
const ARROW_KEYS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Press {
  square: Square;
  start: Place;
  wasSelected: boolean;
  isDrag: boolean;
}

const coordinate = (kind: string, text: string): HTMLElement =>
  element("i", { class: kind, "data-text": text, "aria-hidden": "true" });

function squareLabel(
  name: Square,
  piece: string | undefined,
  states: { shot: boolean; target: boolean; movable: boolean },
): string {
  const square = piece ? wordsIn("a square, read aloud", "{square}, {piece}", { square: name, piece }) : name;
  if (states.shot) return wordsIn("a square, read aloud", "{square}: can be shot", { square });
  if (states.target) return wordsIn("a square, read aloud", "{square}: can be chosen", { square });
  return states.movable ? wordsIn("a square, read aloud", "{square}: can move", { square }) : square;
}

export class Board {
  readonly node = element("div", { class: "board" });
  readonly #grid = element("div", { class: "grid", role: "grid", "aria-label": words("Chess board.") });
  readonly #cells: HTMLElement[] = [];
  /** What each cell shows, so that only those that change are drawn again. */
  readonly #drawn: string[] = [];
  readonly #marks = svgElement("svg", { class: "marks", viewBox: "0 0 8 8", "aria-hidden": "true" });
  readonly #pieces = new PieceLayer();
  readonly #question = element("div", { class: "question", role: "group" });
  readonly #listener: BoardListener;
  #layout = EMPTY;
  #options: BoardOptions = { isFlipped: false, isActive: false };
  #selected: Square | null = null;
  /** Steps between the same two squares, which differ in their promotion or their shot. */
  #candidates: Step[] = [];
  #press: Press | null = null;
  #touched: Square | null = null;
  /** The cell that the Tab key comes to: at first, one in the near half. */
  #focused = 52;

  constructor(listener: BoardListener) {
    this.#listener = listener;
    for (let row = 0; row < 8; row++) {
      const cells = Array.from({ length: 8 }, () => element("div", { role: "gridcell" }));
      this.#cells.push(...cells);
      this.#grid.append(element("div", { role: "row" }, ...cells));
    }
    this.node.append(this.#grid, this.#marks, this.#pieces.node, this.#question);
    this.#grid.addEventListener("pointerdown", (event) => this.#onPress(event));
    this.#grid.addEventListener("pointermove", (event) => this.#onPointerMove(event));
    this.#grid.addEventListener("pointerup", (event) => this.#onRelease(event));
    this.#grid.addEventListener("pointercancel", () => this.#endPress(false));
    this.#grid.addEventListener("keydown", (event) => this.#onKey(event));
    // The click that follows a touch would land on a question that the touch has just raised.
    this.#grid.addEventListener(
      "touchend",
      (event) => event.cancelable && !this.#question.hidden && event.preventDefault(),
    );
    // A screen reader may send a click with no pointer.
    this.#grid.addEventListener(
      "click",
      ({ detail, target }) => detail === 0 && this.#tap(this.#squareOfCell(this.#cells.indexOf(target as HTMLElement))),
    );
    this.node.addEventListener("keydown", ({ key }) => key === "Escape" && this.#select(null));
  }

  /** A piece that is chosen, or in the hand, stays so if the pieces and the steps are unchanged. */
  show(layout: Layout, options: BoardOptions): void {
    const essence = (): string =>
      JSON.stringify([this.#layout.pieces, this.#layout.looks, this.#steps(), this.#options.isFlipped]);
    const before = essence();
    this.#layout = layout;
    this.#options = options;
    fill(
      this.#marks,
      ...[...layout.traces, ...(options.arrows ?? [])].flatMap((mark) => drawMark(mark, options.isFlipped)),
    );
    if (essence() === before) return this.#drawSquares();
    this.#endPress(false);
    this.#pieces.show(layout, options.isFlipped, options.followsMotions ?? false);
    this.#select(null);
  }

  #steps(): Step[] {
    return this.#options.isActive ? this.#layout.steps : [];
  }

  #canMove(square: Square): boolean {
    return this.#steps().some(({ from }) => from === square);
  }

  #squareOfCell(index: number): Square {
    return squareAt({ column: index % 8, row: Math.floor(index / 8) }, this.#options.isFlipped) ?? "";
  }

  #select(square: Square | null, candidates: Step[] = []): void {
    const hadFocus = this.#question.contains(document.activeElement);
    this.#selected = square;
    this.#candidates = candidates;
    this.#drawSquares();
    this.#drawQuestion();
    if (hadFocus && this.#question.hidden) this.#cells[this.#focused]?.focus({ preventScroll: true });
  }

  #drawSquares(): void {
    const { pieces, looks, traces, movable, endangered, pieceToPlace } = this.#layout;
    const played = traces.flatMap(({ type, path }) => (type === "march" ? [] : [path[0], path.at(-1)]));
    const isAiming = this.#candidates.some(({ shot }) => shot);
    const targets = this.#steps().flatMap(({ from, to }) => (from === this.#selected && !isAiming ? [to] : []));
    this.node.classList.toggle("active", this.#steps().length > 0);
    this.#cells.forEach((cell, index) => {
      const square = this.#squareOfCell(index);
      const name = looks[pieces[square] ?? ""]?.name;
      const isTarget = targets.includes(square);
      const states = {
        dark: (index + Math.floor(index / 8)) % 2 === 1,
        played: played.includes(square),
        ready: movable.includes(square) && this.#options.isActive && !this.#selected,
        selected: square === this.#selected || (isAiming && square === this.#candidates[0]?.to),
        endangered: endangered.includes(square),
        occupied: name !== undefined,
        target: isTarget,
        shot: this.#candidates.some(({ shot }) => shot === square),
        movable: this.#canMove(square),
      };
      const classes = Object.entries(states)
        .flatMap(([state, holds]) => (holds ? [state] : []))
        .join(" ");
      const preview = isTarget && pieceToPlace;
      cell.tabIndex = index === this.#focused ? 0 : -1;
      const drawn = [square, classes, name, preview].join();
      if (drawn === this.#drawn[index]) return;
      this.#drawn[index] = drawn;
      const label = squareLabel(square, name, states);
      setAttributes(cell, {
        class: classes,
        "data-square": square,
        "aria-label": label,
        "aria-selected": String(states.selected),
      });
      fill(
        cell,
        index % 8 === 0 && coordinate("rank", square.charAt(1)),
        index >= 56 && coordinate("file", square.charAt(0)),
        preview && figure(preview, looks[preview]),
      );
    });
  }

  #drawQuestion(): void {
    const [first] = this.#candidates;
    this.#question.hidden = !first;
    if (!first) return fill(this.#question);
    const cancel = button(wordsIn("on the page", "Cancel"), () => this.#select(null));
    const isAiming = this.#asksForShot();
    const title = isAiming ? words("Choose a piece to shoot") : words("Choose a promotion");
    const peaceful = this.#candidates.filter(({ shot }) => !shot);
    const answers = isAiming
      ? [peaceful.length > 0 && button(wordsIn("on the page", "Do not shoot"), () => this.#narrow(peaceful))]
      : this.#candidates.map((step) => this.#promotionButton(step));
    setAttributes(this.#question, { "aria-label": title, class: `question ${isAiming ? "aiming" : "promoting"}` });
    fill(this.#question, element("p", { role: "status" }, title), element("div", {}, ...answers, cancel));
    if (!isAiming) this.#question.querySelector("button")?.focus({ preventScroll: true });
  }

  #promotionButton(step: Step): HTMLElement {
    const mover = this.#layout.pieces[step.from ?? ""] ?? "";
    const piece = !step.letter ? mover : isWhite(mover) ? step.letter : step.letter.toLowerCase();
    const look = this.#layout.looks[piece];
    return button(figure(piece, look), () => this.#narrow([step]), {
      class: "choice",
      "aria-label": look?.name,
      title: look?.name,
      "data-step": step.text,
    });
  }

  #asksForShot(): boolean {
    return new Set(this.#candidates.map(({ shot }) => shot)).size > 1;
  }

  #narrow(steps: Step[]): void {
    const [step] = steps;
    const worth = ({ letter }: Step): number => "NBRQ".indexOf(letter ?? " ");
    if (steps.length > 1)
      return this.#select(
        this.#selected,
        [...steps].sort((a, b) => worth(b) - worth(a)),
      );
    this.#select(null);
    if (step) this.#listener.onStep(step);
  }

  #stepsBetween(from: Square | null, to: Square): Step[] {
    return this.#steps().filter((step) => step.from === from && (step.to === to || step.rook === to));
  }

  #tap(square: Square): void {
    if (!this.#options.isActive) return;
    const from = this.#selected;
    if (this.#candidates.length > 0) {
      const isNoShot = square === this.#candidates[0]?.to;
      return this.#narrow(
        this.#asksForShot() ? this.#candidates.filter(({ shot }) => shot === (isNoShot ? null : square)) : [],
      );
    }
    const steps = this.#stepsBetween(from, square);
    if (steps.length > 0) return this.#narrow(steps);
    if (square !== from && this.#canMove(square)) return this.#select(square);
    this.#select(null);
    if (from && square !== from) this.#listener.onAttempt(from, square);
    else if (!from && this.#layout.pieces[square]) this.#listener.onAttempt(square, null);
  }

  #placeOfPointer({ clientX, clientY }: PointerEvent): Place {
    const box = this.#grid.getBoundingClientRect();
    return { column: (8 * (clientX - box.left)) / box.width, row: (8 * (clientY - box.top)) / box.height };
  }

  #squareUnder({ column, row }: Place): Square | null {
    return squareAt({ column: Math.floor(column), row: Math.floor(row) }, this.#options.isFlipped);
  }

  #cellOf(square: Square): number {
    const { column, row } = placeOf(square, this.#options.isFlipped);
    return 8 * row + column;
  }

  #onPress(event: PointerEvent): void {
    const start = this.#placeOfPointer(event);
    const square = this.#squareUnder(start);
    if (!event.isPrimary || event.button !== 0 || !square) return;
    this.#focused = this.#cellOf(square);
    const wasSelected = square === this.#selected && this.#candidates.length === 0;
    const picksUp =
      this.#candidates.length === 0 && this.#stepsBetween(this.#selected, square).length === 0 && this.#canMove(square);
    // A finger may be starting to scroll, so it makes no step until it is lifted.
    this.#touched = event.pointerType === "touch" && !picksUp ? square : null;
    if (!wasSelected && !this.#touched) this.#tap(square);
    if (this.#selected !== square || this.#candidates.length > 0) return;
    this.#press = { square, start, wasSelected, isDrag: false };
    this.#grid.setPointerCapture(event.pointerId);
  }

  #onPointerMove(event: PointerEvent): void {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    const place = this.#placeOfPointer(event);
    press.isDrag ||= Math.hypot(place.column - press.start.column, place.row - press.start.row) > TAP_SLACK;
    if (!press.isDrag) return;
    this.#pieces.drag(press.square, { column: place.column - 0.5, row: place.row - 0.5 });
    const under = this.#squareUnder(place);
    for (const cell of this.#cells) cell.classList.toggle("hovered", cell.dataset.square === under);
  }

  #onRelease(event: PointerEvent): void {
    const press = this.#press;
    const to = this.#squareUnder(this.#placeOfPointer(event));
    if (!event.isPrimary) return;
    if (to && to === this.#touched) this.#tap(to);
    this.#touched = null;
    if (!press) return;
    const steps = to ? this.#stepsBetween(press.square, to) : [];
    this.#endPress(steps.length === 1);
    if (to === press.square) return this.#select(press.wasSelected ? null : to);
    this.#narrow(steps);
    if (to && steps.length === 0) this.#listener.onAttempt(press.square, to);
  }

  #endPress(hasMoved: boolean): void {
    if (this.#press) this.#pieces.release(this.#press.square, hasMoved);
    this.#press = null;
  }

  #onKey(event: KeyboardEvent): void {
    const shift = ARROW_KEYS[event.key];
    const index = this.#cells.indexOf(event.target as HTMLElement);
    if (shift) {
      const square = this.#squareUnder({ column: (index % 8) + shift[0], row: Math.floor(index / 8) + shift[1] });
      this.#focused = square ? this.#cellOf(square) : index;
      this.#cells.forEach((cell, at) => (cell.tabIndex = at === this.#focused ? 0 : -1));
      this.#cells[this.#focused]?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.#focused = index;
      this.#tap(this.#squareOfCell(index));
    } else {
      return;
    }
    event.preventDefault();
  }
}
