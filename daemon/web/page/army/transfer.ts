// Bringing an army into the builder, and taking it away.
import { button, element, fill } from "../dom";
import { type ArmyDraft, type ArmyReading, readArmy } from "../engine/armies";
import { offerings } from "../engine/game";
import { words, wordsIn } from "../engine/words";

export function startingPoints(onStart: (draft: ArmyDraft) => void): HTMLElement {
  const pasted = element("textarea", { rows: 4, spellcheck: "false", autocapitalize: "off" });
  const refusal = element("p", { class: "problem", role: "alert" });
  const node = element("details", { class: "card starts" }, element("summary", {}, words("Start from another army")));
  const start = (text: string): void => {
    const { draft, problem } = readArmy(text);
    fill(refusal, !draft && problem);
    if (!draft) return;
    node.open = false;
    node.querySelector("summary")?.focus();
    onStart(draft);
  };
  node.append(
    element(
      "div",
      { class: "actions" },
      ...offerings().armies.map(({ title, text, summary }) => button(title, () => start(text), { title: summary })),
    ),
    element("label", { class: "field" }, words("Or paste an army's text"), pasted),
    refusal,
    button(words("Use this text"), () => start(pasted.value)),
  );
  return node;
}

/** What to do with a finished army. */
export class Outlets {
  readonly node: HTMLElement;
  readonly #text = element("pre");
  readonly #shown = element("details", {}, element("summary", {}, words("The army's text")), this.#text);
  readonly #outcome = element("p", { role: "status" });
  readonly #buttons = [
    button(words("Try it against the computer"), () => (location.hash = "computer=army"), { class: "main" }),
    button(wordsIn("an army's text", "Copy"), () => void this.#copy()),
    button(wordsIn("an army's text", "Download"), () => this.#download()),
  ];

  constructor() {
    this.node = element(
      "div",
      { class: "card outlets" },
      element("div", { class: "actions" }, ...this.#buttons),
      this.#outcome,
      element(
        "small",
        {},
        words("To play it in chat, send “army save” with the copied text after it, or with the file attached."),
      ),
      this.#shown,
    );
  }

  show({ text, problem }: ArmyReading): void {
    for (const each of this.#buttons) each.disabled = problem !== null;
    this.#shown.hidden = problem !== null;
    fill(this.#text, text);
    fill(this.#outcome);
  }

  async #copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.#text.textContent ?? "");
      fill(this.#outcome, words("The army is copied."));
    } catch {
      this.#shown.open = true;
      getSelection()?.selectAllChildren(this.#text);
      fill(
        this.#outcome,
        words("This browser does not let the page copy. The text is selected below, for you to copy."),
      );
    }
  }

  #download(): void {
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(this.#text.textContent ?? "")}`;
    element("a", { href, download: "army.txt" }).click();
  }
}
