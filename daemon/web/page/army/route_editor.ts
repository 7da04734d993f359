// One route of an ability: a line, an L or a path, as it is written in an army.
import { element } from "../dom";
import { armyLimits } from "../engine/armies";
import { words, wordsIn } from "../engine/words";
import { choice, keyedIconButton } from "./controls";

type Change = (route: string) => void;

const compass = (): [string, string][] => [
  ["n", wordsIn("a direction", "North")],
  ["ne", wordsIn("a direction", "North-east")],
  ["e", wordsIn("a direction", "East")],
  ["se", wordsIn("a direction", "South-east")],
  ["s", wordsIn("a direction", "South")],
  ["sw", wordsIn("a direction", "South-west")],
  ["w", wordsIn("a direction", "West")],
  ["nw", wordsIn("a direction", "North-west")],
];

const directions = (): [string, string][] => [
  ["forward", wordsIn("a direction", "Forward")],
  ["backward", wordsIn("a direction", "Backward")],
  ["sideways", wordsIn("a direction", "Sideways")],
  ["cardinal", wordsIn("a direction", "Like a rook")],
  ["diagonal", wordsIn("a direction", "Like a bishop")],
  ["diagonal-forward", wordsIn("a direction", "Diagonal forward")],
  ["diagonal-backward", wordsIn("a direction", "Diagonal backward")],
  ["all", wordsIn("a direction", "Every way")],
  ...compass(),
];

const lengths = (): number[] => Array.from({ length: armyLimits().longestLeg }, (_, index) => index + 1);

function lineControls(key: string, route: string, change: Change): HTMLElement[] {
  const [, direction = "", distance = ""] = /^(\S+) (.*)/.exec(route) ?? [];
  const distances = [
    ...lengths().map((length): [string, string] => [`${length}`, wordsIn("a distance", "up to {length}", { length })]),
    ...lengths().map((length): [string, string] => [
      `exactly ${length}`,
      wordsIn("a distance", "exactly {length}", { length }),
    ]),
  ];
  return [
    choice(key, words("Direction"), directions(), direction, (chosen) => change(`${chosen} ${distance}`)),
    choice(`${key} distance`, words("Distance"), distances, distance, (chosen) => change(`${direction} ${chosen}`)),
  ];
}

function bendControls(key: string, route: string, change: Change): HTMLElement[] {
  const [one = "", other = ""] = route.slice("L ".length).split(":");
  const legs = lengths().map((length): [string, string] => [`${length}`, `${length}`]);
  return [
    element("span", {}, wordsIn("a form of route", "L shape")),
    choice(key, words("One leg of the L"), legs, one, (chosen) => change(`L ${chosen}:${other}`)),
    choice(`${key} other`, words("The other leg of the L"), legs, other, (chosen) => change(`L ${one}:${chosen}`)),
  ];
}

function pathControls(key: string, route: string, change: Change): HTMLElement[] {
  const pad = compass().map(([point, direction], index) => {
    const label = words("Add a step: {direction}", { direction });
    const arrow = keyedIconButton(index ? `${key} ${point}` : key, "M12 19V5M6 11l6-6 6 6", label, () =>
      change(`${route} ${point}`),
    );
    arrow.style.setProperty("--turn", `${45 * index}deg`);
    return arrow;
  });
  const back = keyedIconButton(
    `${key} back`,
    "M9 6h11v12H9l-6-6zM12 10l4 4M16 10l-4 4",
    words("Take off the last step"),
    () => change(route.replace(/ \w+$/, "")),
  );
  return [element("div", { class: "path" }, element("code", {}, route), back, element("div", {}, ...pad))];
}

/** The first control has the key itself. */
export function routeControls(key: string, route: string, change: Change): HTMLElement[] {
  return (route.startsWith("path") ? pathControls : route.startsWith("L ") ? bendControls : lineControls)(
    key,
    route,
    change,
  );
}

/** Each form's name, and the route that it begins as. */
export const routeForms = (): [string, string][] => [
  [wordsIn("a form of route", "Add a line"), "forward 1"],
  [wordsIn("a form of route", "Add an L"), "L 2:1"],
  [wordsIn("a form of route", "Add a path"), "path n"],
];
