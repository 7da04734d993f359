// Asking the host. A secret leaves the browser only here, as a bearer header.
import { words } from "../engine/words";
import { noteConnection } from "./connection";

export interface Route {
  /** Relative to the page, which may be under a prefix. */
  path: string;
  method?: "POST" | "DELETE";
  secret?: string;
}

export interface Refusal {
  status: number;
  /** A sentence for the visitor. */
  message: string;
}

export type Answer<Value> = { value: Value; refusal?: never } | { refusal: Refusal; value?: never };

const ANSWER_MS = 15000;
const WAITS_MS = { first: 250, most: 5000 };

/** A page that was opened from a file has no host, and makes no request. */
export const hasHost = (): boolean => location.protocol.startsWith("http");

export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** It throws if the same request should be made again later. */
export async function send({ path, method, secret }: Route, signal: AbortSignal, body?: object): Promise<Response> {
  const headers = new Headers(body && { "Content-Type": "application/json" });
  if (secret) headers.set("Authorization", `Bearer ${secret}`);
  const response = await fetch(path, { method, headers, signal, body: JSON.stringify(body), cache: "no-store" });
  if ([429, 502, 503, 504].includes(response.status)) throw new Error(`status ${response.status}`);
  return response;
}

export const badLink = (): string =>
  words("This link has expired, has been revoked, or was not copied whole. In chat, “link” gives you a new one.");
export const leadsNowhere = (): string =>
  words("This link leads nowhere. It may not have been copied whole, or what it showed may have been deleted.");

export async function refusalOf(response: Response): Promise<Refusal> {
  const { status } = response;
  if (status === 401) return { status, message: badLink() };
  if (status === 404) return { status, message: leadsNowhere() };
  const { message = "" } = (await response.json().catch(() => ({}))) as { message?: string };
  if (status === 409) return { status, message };
  return { status, message: words("The host could not do that: {reason}", { reason: message || String(status) }) };
}

/** Longer after each failure, and at random, so that a restarted host is not met by everyone at once. */
export function waitToRetry(failures: number): Promise<void> {
  const wait = Math.min(WAITS_MS.first * 2 ** failures, WAITS_MS.most) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const end = (): void => {
      removeEventListener("online", end);
      resolve();
    };
    addEventListener("online", end);
    setTimeout(end, wait);
  });
}

/** Repeats the same request until the host answers, even if the visitor has gone on to another view. */
export async function askForText(route: Route, body?: object): Promise<Answer<string>> {
  const attempt = {};
  for (let failures = 0; ; failures++) {
    try {
      const response = await send(route, AbortSignal.timeout(ANSWER_MS), body);
      const answer = response.ok ? { value: await response.text() } : { refusal: await refusalOf(response) };
      noteConnection(attempt, "working");
      return answer;
    } catch {
      noteConnection(attempt, body ? "unsent" : "lost");
      await waitToRetry(failures);
    }
  }
}

export async function ask<Value>(route: Route, body?: object): Promise<Answer<Value>> {
  const { value, refusal } = await askForText(route, body);
  return refusal ? { refusal } : { value: JSON.parse(value) as Value };
}

/** The host carries out each id once. A repeat's answer has no `game`. */
export const act = (secret: string, path: string, members: object, id = newId()): Promise<Answer<{ game?: number }>> =>
  ask({ path, method: "POST", secret }, { ...members, id });
