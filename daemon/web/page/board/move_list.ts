// The turns so far, in numbered pairs. Each is a button that goes to its end.
import { button, element, setAttributes } from "../dom";
import type { Turn } from "../engine/game";
import { words } from "../engine/words";
import { die } from "./figures";

export class MoveList {
  readonly node = element("div", { class: "moves", role: "group", "aria-label": words("The turns so far") });
  readonly #onChoice: (end: number) => void;
  #shown: { turn: Turn; nodes: HTMLElement[]; choice: HTMLElement }[] = [];
  #current: HTMLElement | undefined;
  #scrolling = 0;

  constructor(onChoice: (end: number) => void) {
    this.#onChoice = onChoice;
  }

  /** Only what has changed is drawn again, since a game may have 2,000 turns. */
  show(turns: Turn[]): void {
    const same = (a: Turn, b?: Turn): boolean => a.end === b?.end && a.text === b.text && a.dice === b.dice;
    const changed = this.#shown.findIndex(({ turn }, index) => !same(turn, turns[index]));
    for (const { nodes } of changed < 0 ? [] : this.#shown.splice(changed)) nodes.forEach((node) => node.remove());
    for (const turn of turns.slice(this.#shown.length)) {
      const choice = button(null, () => this.#onChoice(turn.end), {
        class: `turn player-${turn.player}`,
        tabindex: -1,
      });
      choice.append(
        ...(turn.dice ? turn.dice.split(" ").map(Number).map(die) : []),
        element("span", {}, turn.text || "…"),
      );
      const beginsRow = turn.player === 1 || this.#shown.length === 0;
      const nodes = beginsRow ? [element("span", { class: "number" }, String(turn.number)), choice] : [choice];
      this.node.append(...nodes);
      this.#shown.push({ turn, nodes, choice });
    }
  }

  /** Marks the turn that holds the latest of that many events. */
  mark(events: number): void {
    if (this.#current) setAttributes(this.#current, { "aria-current": null, tabindex: -1 });
    this.#current = this.#shown.find(({ turn }) => turn.end >= events)?.choice;
    if (!this.#current) return;
    setAttributes(this.#current, { "aria-current": events > 0 && "step", tabindex: 0 });
    // It waits for the frame, since the list may not be on the page yet, and measuring it forces a layout.
    if (!this.#scrolling) this.#scrolling = requestAnimationFrame(() => this.#scroll());
  }

  /** Not scrollIntoView(), which would scroll a phone's page away from the board. */
  #scroll(): void {
    this.#scrolling = 0;
    if (this.#current) this.node.scrollTop = this.#current.offsetTop - this.node.clientHeight / 2;
  }
}
