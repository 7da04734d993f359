// Player 1's chances through a game. The list of turns and the arrows do for a keyboard what a tap on it does.
import { element, setAttributes, svgElement } from "../dom";
import type { TurnReview } from "../engine/reviews";
import { words } from "../engine/words";

const [WIDTH, HEIGHT, EDGE] = [320, 72, 5];

export class ReviewChart {
  readonly node: HTMLElement;
  readonly #cursor = svgElement("path", { class: "cursor" });
  readonly #stride: number;

  constructor(turns: TurnReview[], name: string, onChoice: (turn: TurnReview) => void) {
    this.#stride = (WIDTH - 2 * EDGE) / Math.max(1, turns.length);
    const places = turns.map(({ player, chance }, index) => ({
      cx: this.#xOf(index),
      cy: EDGE + ((HEIGHT - 2 * EDGE) * (player === 1 ? 100 - chance : chance)) / 100,
    }));
    const line = places.map(({ cx, cy }) => `${cx} ${cy}`).join(" ");
    const [first, last] = [places[0]?.cy ?? 0, places.at(-1)?.cy ?? 0];
    const caption = words("The winning chances of {player}, turn by turn. Dots mark mistakes.", { player: name });
    const chart = svgElement(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
      svgElement("path", { class: "area", d: `M0 ${HEIGHT}L0 ${first} ${line} ${WIDTH} ${last}V${HEIGHT}` }),
      svgElement("path", { class: "even", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
      this.#cursor,
      ...turns.flatMap(({ fault }, index) =>
        fault ? [svgElement("circle", { class: fault, r: fault === "blunder" ? 4 : 3, ...places[index] })] : [],
      ),
    );
    chart.addEventListener("click", ({ clientX }) => {
      const { left, width } = chart.getBoundingClientRect();
      const index = Math.round(((WIDTH * (clientX - left)) / width - EDGE) / this.#stride) - 1;
      const turn = turns[Math.max(0, Math.min(index, turns.length - 1))];
      if (turn) onChoice(turn);
    });
    this.node = element("div", { class: "chart" }, chart, element("small", {}, caption));
  }

  /** -1 is the start. */
  mark(index: number): void {
    setAttributes(this.#cursor, { d: `M${this.#xOf(index)} 0V${HEIGHT}` });
  }

  #xOf(index: number): number {
    return EDGE + this.#stride * (index + 1);
  }
}
