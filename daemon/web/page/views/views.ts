import { words, wordsIn } from "../engine/words";
import { playersSecret } from "../live/addresses";
import { openArmy } from "./army";
import { openCheck } from "./check";
import { openComputer } from "./computer";
import { openLearn } from "./learn";
import { openPlay } from "./play";
import type { View } from "./view";
import { openProof, openWatch } from "./watch";

/** What an address with no view opens. */
export const HOME: View = {
  name: "computer",
  title: () => wordsIn("a part of the page", "Play"),
  isListed: true,
  open: openComputer,
};

export const VIEWS: View[] = [
  { name: "play", title: () => words("Your games"), isListed: true, argument: playersSecret, open: openPlay },
  HOME,
  { name: "learn", title: () => wordsIn("a part of the page", "Learn"), isListed: true, open: openLearn },
  { name: "army", title: () => wordsIn("a part of the page", "Army"), isListed: true, open: openArmy },
  { name: "check", title: () => wordsIn("a part of the page", "Check a record"), isListed: true, open: openCheck },
  { name: "watch", title: () => wordsIn("a game or a tournament", "Watch"), isListed: false, open: openWatch },
  { name: "proof", title: () => words("Check a record"), isListed: false, open: openProof },
];
