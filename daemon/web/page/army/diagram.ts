// Where a kind gets to on an empty board, with the signs of the pictures in chat.
import { figure } from "../board/figures";
import { element, svgElement } from "../dom";
import type { KindReading, Reach } from "../engine/armies";
import { plural, words } from "../engine/words";

const LEAST_RADIUS = 3;

/** In a square of 1 about its centre. */
const SIGNS: Record<Reach["access"], string> = {
  "move-or-take": "M0-.3a.3 .3 0 1 0 .001 0",
  move: "M0-.24a.24 .24 0 1 0 .001 0",
  take: "M-.22-.22l.44 .44M.22-.22l-.44 .44",
  "first-move": "M0-.33L.33 .27H-.33z",
  "in-danger": "M0-.36L.36 0 0 .36-.36 0z",
  shot: "M-.42-.16V-.42h.26M.42-.16V-.42h-.26M-.42 .16V.42h.26M.42 .16V.42h-.26",
};

const sign = (access: Reach["access"], [files, ranks]: [number, number]): SVGElement =>
  svgElement("path", { class: `access ${access}`, d: SIGNS[access], transform: `translate(${files} ${-ranks})` });

const patch = (span: number, ...signs: SVGElement[]): SVGElement =>
  svgElement(
    "svg",
    { class: "patch", viewBox: `${-span / 2} ${-span / 2} ${span} ${span}`, "aria-hidden": "true" },
    ...signs,
  );

export function diagram(letter: string, { reach, look }: KindReading): HTMLElement {
  const span = 2 * Math.max(LEAST_RADIUS, ...reach.flatMap(({ squares }) => squares.flat().map(Math.abs))) + 1;
  const signs = reach.flatMap(({ access, squares }) => squares.map((square) => sign(access, square)));
  const made = element("div", { class: "diagram" }, patch(span, ...signs), figure(letter, look));
  made.style.setProperty("--span", String(span));
  return made;
}

/** It also says in words what the diagram shows. */
export function diagramKey({ reach }: KindReading): HTMLElement {
  const rows = reach
    .filter(({ squares }) => squares.length > 0)
    .map(({ access, meaning, squares }) =>
      element(
        "li",
        {},
        patch(1, sign(access, [0, 0])),
        plural("{meaning}: {count} square", "{meaning}: {count} squares", squares.length, { meaning }),
      ),
    );
  return rows.length > 0
    ? element("ul", { class: "key" }, ...rows)
    : element("small", {}, words("It has no routes, so it stands still."));
}
