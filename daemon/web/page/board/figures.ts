// Pieces and dice, as in the pictures in chat.
import { element, svgElement } from "../dom";
import { type Look, type Piece, isWhite } from "../engine/game";

const CROWN = "M-6 5L-8-5l4.5 4L0-7.5 3.5-1 8-5 6 5z";
const SHIELD = "M-6.5-5L0-7.5 6.5-5C6.5 2 5 5.5 0 8.5-5 5.5-6.5 2-6.5-5z";

function badge(kind: string, x: number, y: number, sign: SVGElement): SVGElement {
  return svgElement(
    "g",
    { class: `badge ${kind}`, transform: `translate(${x} ${y})` },
    svgElement("circle", { r: 11.5 }),
    sign,
  );
}

const letterSign = (letter: string, attributes = {}): SVGElement => svgElement("text", attributes, new Text(letter));

/** It fills its parent's width. With no look, it is the usual piece of that letter. */
export function figure(piece: Piece, look?: Look): HTMLElement {
  const letter = piece.toUpperCase();
  const shape = look ? look.figure : letter;
  const side = isWhite(piece) ? "w" : "b";
  const signs: SVGElement[] = [];
  if (!shape) signs.push(letterSign(letter, { class: `own-letter ${side}`, x: 32, y: 27 }));
  else if (shape !== letter) signs.push(badge(side, 13, 51, letterSign(letter)));
  if (look?.isLeader) signs.push(badge("leader", 51, 51, svgElement("path", { d: CROWN })));
  else if (look?.isDefensive) signs.push(badge("defensive", 51, 51, svgElement("path", { d: SHIELD })));
  const overlay = signs.length > 0 && svgElement("svg", { viewBox: "0 0 64 64" }, ...signs);
  return element("span", { class: `figure figure-${side}${shape ?? "X"}`, "aria-hidden": "true" }, overlay);
}

/** Which of nine places, read in rows, each face has a pip in. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

export function die(face: number): SVGElement {
  const pips = Array.from(PIPS[face - 1] ?? "", Number).map((place) =>
    svgElement("circle", { cx: 11.5 + 12.5 * (place % 3), cy: 11.5 + 12.5 * Math.floor(place / 3), r: 4.6 }),
  );
  return svgElement(
    "svg",
    { class: "die", viewBox: "0 0 48 48", role: "img", "aria-label": face },
    svgElement("rect", { width: 48, height: 48, rx: 9 }),
    ...pips,
  );
}
