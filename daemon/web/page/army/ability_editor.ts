// The abilities of one kind. Each is edited as the text that it has in an army.
import { type Child, button, element } from "../dom";
import type { AbilityWords } from "../engine/armies";
import { words, wordsIn } from "../engine/words";
import { choice, removeButton, textField } from "./controls";
import { routeControls, routeForms } from "./route_editor";

export interface AbilityListener {
  /** An empty text removes the ability. `focus` is the key of the control to go to. */
  onChange(index: number, text: string, focus?: string): void;
  /** The same from a text field, which must not be drawn again. */
  onTyping(index: number, text: string): void;
}

type Editor = (index: number, text: string, listener: AbilityListener) => Child[];

const keywordOf = (text: string): string => text.split(" ", 1).join();

const routesEditor: Editor = (index, text, listener) => {
  const [, keyword = "", only = "", written = ""] = /^(\w+)( only)? (.*)/.exec(text) ?? [];
  const routes = written.split(", ");
  const change = (changed: string[], focus?: string, mode = only): void =>
    listener.onChange(index, `${keyword}${mode} ${changed.join(", ")}`, focus);
  const rows = routes.map((route, at) =>
    element(
      "div",
      { class: "route" },
      ...routeControls(`${index} ${at}`, route, (changed) => change(routes.with(at, changed))),
      routes.length > 1 &&
        removeButton(`${index} ${at} remove`, words("Remove this route"), () =>
          change(routes.toSpliced(at, 1), `${index} 0`),
        ),
    ),
  );
  const adders = routeForms().map(([label, route]) =>
    button(label, () => change([...routes, route], `${index} ${routes.length}`)),
  );
  const box = element("input", { type: "checkbox", checked: only !== "", "data-key": `${index} only` });
  box.addEventListener("change", () => change(routes, undefined, box.checked ? " only" : ""));
  return [
    ...rows,
    element("div", { class: "actions" }, ...adders),
    ["take", "ranged"].includes(keyword) &&
      element("label", { class: "tick" }, box, words("It captures in no other way")),
  ];
};

const leapEditor: Editor = (index, text, listener) => {
  const options: [string, string][] = [
    ["leap own", words("Over its own side's pieces")],
    ["leap all", words("Over any piece")],
  ];
  return [choice(`${index} 0`, words("What it leaps"), options, text, (chosen) => listener.onChange(index, chosen))];
};

const houseEditor: Editor = (index, text, listener) => {
  const parts = /^house (\S*) (\S*) "(.*)"$/s.exec(text)?.slice(1) ?? [];
  const field = (at: number, label: string, mend: (typed: string) => string): HTMLElement => {
    const type = (value: string): void => {
      parts[at] = value;
      listener.onTyping(index, `house ${parts[0]} ${parts[1]} "${parts[2]}"`);
    };
    return textField(
      label,
      { value: parts[at], "data-key": `${index} ${at}`, inputmode: at === 1 && "numeric" },
      type,
      mend,
    );
  };
  return [
    element(
      "div",
      { class: "pair" },
      field(0, words("Its name, in one word"), (typed) => typed.replace(/[\s;"]/g, "")),
      field(1, wordsIn("of a house ability", "Price"), (typed) => typed.replace(/\D/g, "")),
    ),
    field(2, words("What it does"), (typed) => typed.replaceAll('"', "”")),
  ];
};

/** What each ability begins as. One that is not here is its keyword alone. */
const EDITORS: Record<string, { editor: Editor; terms: string } | undefined> = {
  move: { editor: routesEditor, terms: "forward 1" },
  haste: { editor: routesEditor, terms: "forward exactly 2" },
  cowardice: { editor: routesEditor, terms: "backward 1" },
  take: { editor: routesEditor, terms: "diagonal-forward 1" },
  ranged: { editor: routesEditor, terms: "forward exactly 2" },
  leap: { editor: leapEditor, terms: "own" },
  house: { editor: houseEditor, terms: 'X 0 ""' },
};

/** Each has an empty `.price` for the owner to fill. */
export function abilityCards(abilities: string[], known: AbilityWords[], listener: AbilityListener): HTMLElement[] {
  return abilities.map((text, index) => {
    const { name = "", meaning = "" } = known.find(({ keyword }) => keyword === keywordOf(text)) ?? {};
    const remove = removeButton(`${index} remove`, words("Remove {ability}", { ability: name }), () =>
      listener.onChange(index, "", `add ${keywordOf(text)}`),
    );
    return element(
      "div",
      { class: "card ability", role: "group", "aria-label": name },
      element("div", { class: "title" }, element("h3", {}, name), element("span", { class: "price" }), remove),
      element("small", {}, meaning),
      ...(EDITORS[keywordOf(text)]?.editor(index, text, listener) ?? []),
    );
  });
}

export function abilityAdder(abilities: string[], known: AbilityWords[], listener: AbilityListener): HTMLElement {
  const index = abilities.length;
  const buttons = known
    .filter(({ keyword }) => keyword === "house" || !abilities.map(keywordOf).includes(keyword))
    .map(({ keyword, name, meaning }) => {
      const terms = EDITORS[keyword]?.terms;
      const add = (): void =>
        listener.onChange(index, terms ? `${keyword} ${terms}` : keyword, `${index} ${terms ? 0 : "remove"}`);
      return button(name, add, { title: meaning, "data-key": `add ${keyword}` });
    });
  return element(
    "fieldset",
    { class: "adder" },
    element("legend", {}, words("Add an ability")),
    element("div", { class: "actions" }, ...buttons),
  );
}
