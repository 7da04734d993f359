// The armies that a player has saved with the host.
import { button, element, fill, redraw } from "../dom";
import type { ArmyReading } from "../engine/armies";
import { offerings } from "../engine/game";
import { plural, words, wordsIn } from "../engine/words";
import { playersSecret } from "./addresses";
import type { SavedArmy } from "./protocol";
import { act, ask, hasHost } from "./requests";

const savedArmies = async (secret: string): Promise<SavedArmy[]> =>
  (await ask<{ armies: SavedArmy[] }>({ path: "api/armies", secret })).value?.armies ?? [];

/** Which army to bring to a challenge. */
export class ArmyChooser {
  readonly #select = element("select", {}, element("option", { value: "" }, words("As shown below")));
  readonly node = element("label", { class: "field" }, words("Your army"), this.#select);
  #saved: string[] = [];

  constructor(secret: string) {
    void savedArmies(secret).then((saved) => {
      this.#saved = saved.map(({ name }) => name);
      const readyMade = offerings().armies.filter(({ name }) => !this.#saved.includes(name));
      const armies = [...this.#saved.map((name) => ({ name, title: name })), ...readyMade];
      this.#select.append(...armies.map(({ name, title }) => element("option", { value: name }, title)));
    });
  }

  chosen(): { name: string; isHomeMade: boolean } | undefined {
    const name = this.#select.value;
    return name ? { name, isHomeMade: this.#saved.includes(name) } : undefined;
  }
}

export interface ArmyEditor {
  read(): ArmyReading;
  open(text: string): void;
}

/** A card that saves what is in an editor, and opens or deletes what was saved. Null on a page with no host. */
export function savedArmiesCard(editor: ArmyEditor): HTMLElement | null {
  if (!hasHost()) return null;
  const secret = playersSecret();
  const card = element("section", { class: "card saved-armies" }, element("h2", {}, words("Your saved armies")));
  if (!secret) {
    card.append(
      element("p", {}, words("To save armies from here, first open the link that “link” gives you in chat.")),
    );
    return card;
  }
  const notice = element("div", { class: "notice", role: "alert" });
  const list = element("ul");
  const change = async (action: string, members: object, done: string): Promise<void> => {
    fill(notice);
    const { refusal } = await act(secret, `api/armies/${action}`, members);
    await refresh();
    fill(notice, refusal?.message ?? done);
  };
  const row = ({ name, price, text }: SavedArmy): HTMLElement => {
    const remove = (): void => void change("delete", { name }, words("{name} is deleted.", { name }));
    const confirm = (): void =>
      redraw(
        buttons,
        button(wordsIn("on the page", "Cancel"), offer),
        button(words("Yes, delete"), remove, { class: "danger" }),
      );
    const offer = (): void =>
      redraw(
        buttons,
        button(wordsIn("an army", "Open"), () => editor.open(text), { "aria-label": words("Open {name}", { name }) }),
        button(wordsIn("an army", "Delete"), confirm, { "aria-label": words("Delete {name}", { name }) }),
      );
    const buttons = element("div", { class: "actions" });
    offer();
    return element(
      "li",
      {},
      element("span", {}, plural("{name}, {count} point", "{name}, {count} points", price, { name })),
      buttons,
    );
  };
  const refresh = async (): Promise<void> => fill(list, ...(await savedArmies(secret)).map(row));
  const save = (): void => {
    const { text, problem } = editor.read();
    if (problem) fill(notice, problem);
    else void change("save", { text }, words("It is saved, and you can bring it to a game."));
  };
  card.append(button(words("Save this army"), save, { class: "main" }), notice, list);
  void refresh();
  return card;
}
