// The line that says when the host cannot be reached, and when it can again.
import { element, fill } from "../dom";
import { words } from "../engine/words";

/** "unsent" is for something that the visitor has done. "closed" is for a stream that is no longer wanted. */
type Condition = "working" | "lost" | "unsent" | "closed";

const GOOD_NEWS_MS = 5000;

const failing = new Map<object, Condition>();
let line: HTMLElement | undefined;
let timer: number | undefined;

/** `owner` stands for one stream or request. */
export function noteConnection(owner: object, condition: Condition): void {
  // A screen reader hears only the changes to a line that was there before.
  line ??= document.body.appendChild(element("div", { class: "connection", role: "status" }));
  const wasFailing = failing.delete(owner);
  if (condition === "lost" || condition === "unsent") failing.set(owner, condition);
  else if (!wasFailing) return;

  const text = [...failing.values()].includes("unsent")
    ? words("The host has not answered yet. Keep this page open, and it will try until it does.")
    : failing.size > 0
      ? words("The connection to the host is lost. Trying again…")
      : condition === "working" && words("Connected again, and up to date.");
  clearTimeout(timer);
  if (text !== line.textContent) fill(line, text);
  line.classList.toggle("lost", failing.size > 0);
  if (failing.size === 0) timer = setTimeout(() => line?.replaceChildren(), GOOD_NEWS_MS);
}
