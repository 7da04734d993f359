// Choosing a game, a level and a side.
import { die, figure } from "../board/figures";
import { type Child, button, element } from "../dom";
import { type Variant, offerings, variantOf } from "../engine/game";
import { words, wordsIn } from "../engine/words";
import { type Match, isOver, newMatch, randomBelow } from "./computer_match";

function radio(name: string, value: string | number, isChosen: boolean, ...label: Child[]): HTMLElement {
  return element(
    "label",
    {},
    element("input", { type: "radio", name, value, checked: isChosen }),
    element("span", {}, ...label),
  );
}

const group = (kind: string, legend: string, choices: HTMLElement[]): HTMLElement =>
  element("fieldset", { class: kind }, element("legend", {}, legend), element("div", {}, ...choices));

function emblem({ dice, usesArmies }: Variant, index: number): HTMLElement {
  const piece = "KnRqBkN".charAt(index % 7);
  const look = usesArmies ? { figure: piece.toUpperCase(), isLeader: true, isDefensive: false, name: "" } : undefined;
  const faces = Array.from({ length: dice }, (_, at) => die(1 + ((index + 3 * at) % 6)));
  return element(
    "span",
    { class: "emblem", "aria-hidden": "true" },
    figure(piece, look),
    element("span", {}, ...faces),
  );
}

function matchFrom(form: HTMLFormElement): Match {
  const chosen = (name: string): string => new FormData(form).get(name) as string;
  const variant = chosen("variant");
  const visitor = chosen("side") === "1" || (chosen("side") === "lot" && randomBelow(2) === 0) ? 1 : 2;
  const armies = ["own-army", "other-army"].map((name) => offerings().armies[Number(chosen(name))]?.text ?? "");
  if (visitor === 2) armies.reverse();
  return newMatch(
    variantOf({ variant }).usesArmies ? { variant, armies } : { variant },
    Number(chosen("level")),
    visitor,
  );
}

function armyChoice(name: string, label: string): HTMLElement {
  const { armies } = offerings();
  const select = element(
    "select",
    { name },
    ...armies.map((army, index) => element("option", { value: index }, army.name)),
  );
  const summary = element("small");
  const describe = (): void => {
    summary.textContent = armies[select.selectedIndex]?.summary ?? "";
  };
  select.addEventListener("change", describe);
  describe();
  return element("div", { class: "field" }, element("label", {}, label, select), summary);
}

/** `last` is the match before, if any. */
export function setupForm(last: Match | null, onStart: (match: Match) => void): HTMLElement {
  const { variants, usualVariant, levels, usualLevel } = offerings();
  const games = variants.map((variant, index) =>
    radio(
      "variant",
      variant.name,
      variant.name === (last?.game.variant ?? usualVariant),
      emblem(variant, index),
      element("strong", {}, variant.title),
      element("small", {}, variant.summary),
    ),
  );
  const strengths = Array.from({ length: levels }, (_, index) =>
    radio("level", index + 1, index + 1 === (last?.level ?? usualLevel), String(index + 1)),
  );
  const sides = [
    radio("side", 1, true, wordsIn("the side to play", "White")),
    radio("side", "lot", false, wordsIn("the side to play", "Either")),
    radio("side", 2, false, wordsIn("the side to play", "Black")),
  ];
  const armies = element(
    "div",
    { class: "armies" },
    armyChoice("own-army", words("Your army")),
    armyChoice("other-army", words("The computer's army")),
  );
  const resume = last && !isOver(last) && button(wordsIn("on the page", "Back to your game"), () => onStart(last));
  const start = element(
    "div",
    { class: "actions" },
    resume,
    element("button", { class: "main" }, wordsIn("on the page", "Start the game")),
  );
  const form = element(
    "form",
    { class: "setup" },
    element("h1", {}, words("Play the computer")),
    group("tiles", words("Choose a game"), games),
    element(
      "div",
      { class: "card options" },
      armies,
      group("segments", words("The computer's level"), strengths),
      group("segments", words("Your side"), sides),
      start,
    ),
  );
  const offerArmies = (): void => {
    armies.hidden = !variantOf({ variant: new FormData(form).get("variant") as string }).usesArmies;
  };
  form.addEventListener("change", offerArmies);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onStart(matchFrom(form));
  });
  offerArmies();
  return form;
}
