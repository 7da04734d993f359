// Making elements. A string only ever becomes a text node or an attribute's value, so nothing is read as markup.
import type { Span } from "./engine/game";

export type Child = Node | string | false | null | undefined;
export type Attributes = Record<string, string | number | boolean | null | undefined>;

/** `true` sets an attribute with no value. `false`, null and undefined remove it. */
export function setAttributes(node: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : String(value));
  }
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

const nameOf = (control: Element): string => control.getAttribute("href") ?? control.tagName + control.textContent;

/** The focus goes to the control that is like the one that had it, or else to the first. */
export function refill(parent: Element, ...children: Child[]): void {
  const { activeElement } = document;
  const focused = activeElement !== parent && parent.contains(activeElement) ? activeElement : null;
  fill(parent, ...children);
  if (!focused) return;
  const controls = [...parent.querySelectorAll<HTMLElement>("a[href], [tabindex], :enabled")];
  (controls.find((each) => nameOf(each) === nameOf(focused)) ?? controls[0])?.focus({ preventScroll: true });
}

/** It keeps what is there if that looks the same, listeners and all. So a listener must hold nothing that does not show. */
export function redraw(parent: Element, ...children: Child[]): void {
  const nodes = children.flatMap((child) => (!child ? [] : typeof child === "string" ? new Text(child) : child));
  const isSame =
    nodes.length === parent.childNodes.length &&
    nodes.every((node, index) => node.isEqualNode(parent.childNodes[index] ?? null));
  if (!isSame) refill(parent, ...nodes);
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  fill(made, ...children);
  return made;
}

export function svgElement(tag: string, attributes: Attributes = {}, ...children: Node[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

export function button(label: Child, onPress: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onPress);
  return made;
}

/** `path` is stroked, in a square of 24. */
export const icon = (path: string): SVGElement =>
  svgElement("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svgElement("path", { d: path }));

export const iconButton = (path: string, label: string, onPress: () => void): HTMLButtonElement =>
  button(icon(path), onPress, { class: "quiet", "aria-label": label, title: label });

export const plainText = (spans: Span[]): string => spans.map(({ text }) => text).join("");

const isListItem = (start: Child): boolean => typeof start === "string" && /^[•⚀-⚅] (?!.* · )/.test(start);

/** Styled text from the catalogue, as a paragraph for each line. */
export function paragraphs(spans: Span[]): HTMLElement[] {
  const lines: Child[][] = [[]];
  for (const span of spans) {
    const tag = span.code ? "code" : span.bold ? "strong" : span.italic ? "em" : null;
    span.text.split("\n").forEach((text, index) => {
      if (index > 0) lines.push([]);
      if (text) lines.at(-1)?.push(tag ? element(tag, {}, text) : text);
    });
  }
  return lines
    .filter((line) => line.length > 0)
    .map((line) => element("p", { class: isListItem(line[0]) ? "item" : null }, ...line));
}

export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;
