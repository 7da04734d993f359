// The links that chat gives: `#play=SECRET&game=12`, `#watch=TOKEN` and `#proof=TOKEN`.
import { element, fill } from "../dom";
import { words } from "../engine/words";
import { hasHost } from "./requests";

/** It is never stored, so it lasts only while the page is open. */
let secret: string | null = null;

/** That of the player's link with which the page was opened, if any. */
export const playersSecret = (): string | null => secret;

export function holdSecret(value: string | null): void {
  secret = value;
}

export const playAddress = (secret: string, game?: number): string => `#play=${secret}${game ? `&game=${game}` : ""}`;

/** Takes what a chat client may have left on the end of a link, such as a full stop. The code is "" if it is malformed. */
export function readArgument(argument: string, shape: RegExp): { code: string; options: URLSearchParams } {
  const [first = "", ...options] = argument
    .toLowerCase()
    .replace(/[.,;:!?)>\]]+$/, "")
    .split("&");
  return { code: shape.test(first) ? first : "", options: new URLSearchParams(options.join("&")) };
}

export const SECRET = /^[0-9a-f]{32}$/;
export const TOKEN = /^[gt]\d+-[0-9a-f]{32}$/;

export function showDeadEnd(root: HTMLElement, why: string): void {
  const text = hasHost() ? why : words("This link works only on the page of the host that gave it.");
  const heading = element("h1", {}, words("This link does not work"));
  fill(root, element("div", { class: "card failure narrow", role: "alert" }, heading, element("p", {}, text)));
}

export const waitingSign = (): HTMLElement =>
  element("label", { class: "card working narrow" }, words("Connecting to the host…"), element("progress"));
