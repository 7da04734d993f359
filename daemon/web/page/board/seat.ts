// The strip on each side of the board: who sits there, their dice, and what they did or must do.
import { element, fill, prefersStillness } from "../dom";
import type { Allowance, Player, Position } from "../engine/game";
import { plural, wordsIn } from "../engine/words";
import { die, figure } from "./figures";

export class SeatStrip {
  readonly node = element("div", { class: "seat" });
  /** For a clock, or a sign of thought. The strip's owner fills it. */
  readonly extra = element("span", { class: "extra" });
  readonly #player: Player;

  constructor(player: Player) {
    this.#player = player;
  }

  show(position: Position, name: string, hasJustRolled: boolean): void {
    const { dice, spell, lastPlay } = position.seats[this.#player === 1 ? 0 : 1];
    const isFeatured = position.featuredPlayer === this.#player;
    const isDrawn = position.isOver && position.featuredPlayer === 0;
    const isActing = isFeatured && !position.isOver;
    const task = [position.effect, position.note].filter(Boolean).join(" · ") || wordsIn("caption", "To play");
    const note = isActing ? task : isFeatured || isDrawn ? position.note : lastPlay;
    const heading = element(
      "div",
      { class: "who" },
      element("bdi", {}, name),
      spell && element("span", { class: "spell" }, spell),
      this.extra,
    );
    const tray = element("div", { class: "dice" }, ...dice.map(die));
    this.node.className = `seat${isActing ? " acting" : isFeatured ? " winning" : ""}`;
    fill(
      this.node,
      figure(position.whitePlayer === this.#player ? "K" : "k"),
      element("div", { class: "words" }, heading, element("div", { class: "note" }, note)),
      tray,
    );
    if (!hasJustRolled || prefersStillness()) return;
    for (const [index, each] of [...tray.children].entries())
      each.animate(
        { rotate: [index ? "200deg" : "-200deg", "0deg"], scale: [0.3, 1.15, 1] },
        { duration: 380, easing: "ease-out" },
      );
  }
}

function meter(label: string, left: number, total: number): HTMLElement {
  const pips = Array.from({ length: total }, (_, index) => element("i", { class: index < left ? "left" : null }));
  return element("span", { class: "meter" }, element("span", { "aria-hidden": "true" }, ...pips), label);
}

export function allowanceMeters({ pieces, piecesLeft, squares, squaresLeft }: Allowance): HTMLElement[] {
  const meters = [meter(plural("{count} piece left", "{count} pieces left", piecesLeft), piecesLeft, pieces)];
  if (squares > 0)
    meters.push(meter(plural("{count} square left", "{count} squares left", squaresLeft), squaresLeft, squares));
  return meters;
}
