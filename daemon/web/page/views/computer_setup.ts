// Choosing a game, a level and a side.
import { playableArmy } from "../army/kept_army";
import { die, figure } from "../board/figures";
import { type Child, button, element } from "../dom";
import { type Offerings, type Variant, offerings, variantOf } from "../engine/game";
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

export function emblem({ dice, usesArmies }: Variant, index: number): HTMLElement {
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

type Armies = Offerings["armies"];

/** The ready-made ones, and last the one from the builder. */
function armiesOnOffer(): Armies {
  const built = playableArmy();
  return [...offerings().armies, ...(built ? [{ ...built, title: built.name, summary: words("You built it on this page.") }] : [])];
}

function matchFrom(form: HTMLFormElement, offered: Armies): Match {
  const chosen = (name: string): string => new FormData(form).get(name) as string;
  const variant = chosen("variant");
  const visitor = chosen("side") === "1" || (chosen("side") === "lot" && randomBelow(2) === 0) ? 1 : 2;
  const armies = ["own-army", "other-army"].map((name) => offered[Number(chosen(name))]?.text ?? "");
  if (visitor === 2) armies.reverse();
  return newMatch(
    variantOf({ variant }).usesArmies ? { variant, armies } : { variant },
    Number(chosen("level")),
    visitor,
  );
}

function armyChoice(name: string, label: string, armies: Armies, first = 0): HTMLElement {
  const select = element(
    "select",
    { name },
    ...armies.map((army, index) => element("option", { value: index, selected: index === first }, army.title)),
  );
  const summary = element("small");
  const describe = (): void => {
    summary.textContent = armies[select.selectedIndex]?.summary ?? "";
  };
  select.addEventListener("change", describe);
  describe();
  return element("div", { class: "field" }, element("label", {}, label, select), summary);
}

/** `last` is the match before, if any. With `triesArmy`, the army from the builder is chosen at first. */
export function setupForm(last: Match | null, triesArmy: boolean, onStart: (match: Match) => void): HTMLElement {
  const { variants, usualVariant, levels, usualLevel } = offerings();
  const offered = armiesOnOffer();
  const firstVariant = triesArmy ? variants.find(({ usesArmies }) => usesArmies)?.name : last?.game.variant;
  const games = variants.map((variant, index) =>
    radio(
      "variant",
      variant.name,
      variant.name === (firstVariant ?? usualVariant),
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
    armyChoice("own-army", words("Your army"), offered, triesArmy ? offered.length - 1 : 0),
    armyChoice("other-army", words("The computer's army"), offered),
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
    onStart(matchFrom(form, offered));
  });
  offerArmies();
  return form;
}
