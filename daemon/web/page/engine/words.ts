// The scripts' sentences. xgettext finds these three by name, so contexts and templates must be plain string literals.
import { call } from "./module";

export type Slots = Record<string, string | number>;

function worded(context: string, template: string, many: string, slots: Slots): string {
  const values = Object.entries(slots).flatMap(([name, value]) => [
    typeof value === "number" ? `#${name}` : name,
    value,
  ]);
  return call<{ text: string }>("words", context, template, many, ...values).text;
}

export const words = (template: string, slots: Slots = {}): string => worded("", template, "", slots);
export const wordsIn = (context: string, template: string, slots: Slots = {}): string =>
  worded(context, template, "", slots);
/** It fills the slot `count` itself. */
export const plural = (one: string, many: string, count: number, slots: Slots = {}): string =>
  worded("", one, many, { count, ...slots });
