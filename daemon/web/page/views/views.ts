import { wordsIn } from "../engine/words";
import { openArmy } from "./army";
import { openCheck } from "./check";
import { openComputer } from "./computer";
import { openLearn } from "./learn";
import type { View } from "./view";

/** The first is the one that an address with no view opens. */
export const VIEWS: [View, ...View[]] = [
  { name: "computer", title: () => wordsIn("a part of the page", "Play"), isListed: true, open: openComputer },
  { name: "learn", title: () => wordsIn("a part of the page", "Learn"), isListed: true, open: openLearn },
  { name: "army", title: () => wordsIn("a part of the page", "Army"), isListed: true, open: openArmy },
  { name: "check", title: () => wordsIn("a part of the page", "Check a record"), isListed: true, open: openCheck },
];
