import { wordsIn } from "../engine/words";
import { openCheck } from "./check";
import { openComputer } from "./computer";
import type { View } from "./view";

/** The first is the one that an address with no view opens. */
export const VIEWS: [View, ...View[]] = [
  { name: "computer", title: () => wordsIn("a part of the page", "Play"), isListed: true, open: openComputer },
  { name: "check", title: () => wordsIn("a part of the page", "Check a record"), isListed: true, open: openCheck },
];
