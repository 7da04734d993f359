// The army builder: the home ranks, the kinds, and the chosen kind's abilities.
import { figure } from "../board/figures";
import { button, element, fill } from "../dom";
import {
  type ArmyDraft,
  type KindDraft,
  type KindReading,
  armyLimits,
  readArmy,
  readDraft,
  readKind,
} from "../engine/armies";
import { plural, words, wordsIn } from "../engine/words";
import { savedArmiesCard } from "../live/armies";
import { type AbilityListener, abilityAdder, abilityCards } from "./ability_editor";
import { choice, textField } from "./controls";
import { diagram, diagramKey } from "./diagram";
import { keepArmy } from "./kept_army";
import { Outlets, startingPoints } from "./transfer";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWYZ"];
const FILES = "abcdefgh";

const points = (count: number): string => plural("{count} point", "{count} points", count);

/** Live regions are read again whenever they are filled. */
function announce(region: HTMLElement, text: string): void {
  if (region.textContent !== text) region.textContent = text;
}

export class Builder {
  readonly node = element("div", { class: "builder" });
  readonly #name = element("div");
  readonly #total = element("strong", { class: "total", role: "status" });
  readonly #problem = element("p", { class: "problem", role: "alert" });
  readonly #unsaved = element(
    "p",
    { class: "card", hidden: true },
    words("This browser does not let the page save your army. Copy it before you leave."),
  );
  readonly #ranks = element("fieldset", { class: "ranks" });
  readonly #kinds = element("div", { class: "kinds", role: "group", "aria-label": words("The kinds of piece") });
  readonly #preview = element("div", { class: "card preview" });
  readonly #editor = element("div", { class: "editor" });
  readonly #undo = button(wordsIn("in the army builder", "Undo"), () => this.#stepBack());
  readonly #outlets = new Outlets();

  #draft: ArmyDraft;
  #chosen = 0;
  readonly #earlier: { draft: ArmyDraft; chosen: number }[] = [];
  /** Typing in one field is undone at once. */
  #typedIn: Element | null = null;

  constructor(draft: ArmyDraft) {
    this.#draft = draft;
    const standard = armyLimits().standardPrice;
    const army = element(
      "div",
      { class: "card whole" },
      this.#name,
      element(
        "div",
        { class: "cost" },
        this.#total,
        element(
          "small",
          {},
          plural("A ready-made army costs {count} point.", "A ready-made army costs {count} points.", standard),
        ),
      ),
      this.#kinds,
      this.#ranks,
      this.#problem,
    );
    const starts = startingPoints((start) => this.#change(start, { chosen: 0 }));
    const saved = savedArmiesCard({
      read: () => readDraft(this.#draft),
      open: (text) => this.#change(readArmy(text).draft ?? this.#draft, { chosen: 0 }),
    });
    this.node.append(
      element("div", { class: "heading" }, element("h1", {}, words("Build an army")), this.#undo),
      element("div", { class: "first" }, this.#unsaved, starts, army),
      element("div", { class: "second" }, this.#preview, this.#editor),
      element("div", { class: "aside" }, saved, this.#outlets.node),
    );
    this.#draw();
  }

  #kind(): KindDraft {
    return this.#draft.kinds[this.#chosen] as KindDraft;
  }

  #keep(draft: ArmyDraft): void {
    this.#draft = draft;
    this.#unsaved.hidden = keepArmy(draft);
  }

  #change(draft: ArmyDraft, { chosen = this.#chosen, focus }: { chosen?: number; focus?: string } = {}): void {
    this.#earlier.push({ draft: this.#draft, chosen: this.#chosen });
    this.#chosen = chosen;
    this.#keep(draft);
    this.#draw(focus);
  }

  #type(draft: ArmyDraft): void {
    if (this.#typedIn !== document.activeElement) this.#earlier.push({ draft: this.#draft, chosen: this.#chosen });
    this.#typedIn = document.activeElement;
    this.#keep(draft);
    this.#drawResults();
  }

  #stepBack(): void {
    const before = this.#earlier.pop();
    if (!before) return;
    this.#chosen = before.chosen;
    this.#keep(before.draft);
    this.#draw();
  }

  #withKind(changes: Partial<KindDraft>): ArmyDraft {
    return { ...this.#draft, kinds: this.#draft.kinds.with(this.#chosen, { ...this.#kind(), ...changes }) };
  }

  #withAbility(index: number, text: string): ArmyDraft {
    return this.#withKind({ abilities: this.#kind().abilities.toSpliced(index, 1, ...(text ? [text] : [])) });
  }

  /** With `letter` on the chosen kind's squares. */
  #replacedBy(letter: string, draft: ArmyDraft): ArmyDraft {
    const replace = (each: string): string => (each === this.#kind().letter ? letter : each);
    return { ...draft, front: draft.front.map(replace), back: draft.back.map(replace) };
  }

  #countOf({ letter }: KindDraft): number {
    return [...this.#draft.front, ...this.#draft.back].filter((each) => each === letter).length;
  }

  #freeLetters(): string[] {
    return LETTERS.filter((letter) => !this.#draft.kinds.some((kind) => kind.letter === letter));
  }

  #addKind(): void {
    const { kinds } = this.#draft;
    const kind = {
      letter: this.#freeLetters()[0] ?? "",
      name: wordsIn("the first name of a new kind of piece", "Recruit"),
      abilities: ["move all 1"],
    };
    this.#change({ ...this.#draft, kinds: [...kinds, kind] }, { chosen: kinds.length, focus: `kind ${kinds.length}` });
  }

  /** The most numerous other kind takes its squares. */
  #removeKind(): void {
    const kinds = this.#draft.kinds.toSpliced(this.#chosen, 1);
    const heir = kinds.reduce((most, kind) => (this.#countOf(kind) > this.#countOf(most) ? kind : most));
    this.#change(this.#replacedBy(heir.letter, { ...this.#draft, kinds }), { chosen: 0, focus: "kind 0" });
  }

  #draw(focus = (document.activeElement as HTMLElement | null)?.dataset.key): void {
    fill(
      this.#name,
      textField(words("The army's name"), { value: this.#draft.name }, (name) => this.#type({ ...this.#draft, name })),
    );
    const { top } = this.#editor.getBoundingClientRect();
    this.#drawEditor();
    this.#drawResults();
    // The preview may have changed its height, and the next tap must find its control where the last one did.
    if (top < 0) scrollBy(0, this.#editor.getBoundingClientRect().top - top);
    if (focus) this.node.querySelector<HTMLElement>(`[data-key="${focus}"]`)?.focus();
  }

  #drawEditor(): void {
    const { letter, name, abilities } = this.#kind();
    const known = readKind(this.#kind()).abilities;
    const listener: AbilityListener = {
      onChange: (index, text, focus) => this.#change(this.#withAbility(index, text), { focus }),
      onTyping: (index, text) => this.#type(this.#withAbility(index, text)),
    };
    const letters = [letter, ...this.#freeLetters()].sort().map((each): [string, string] => [each, each]);
    const label = wordsIn("of a kind of piece", "Letter");
    fill(
      this.#editor,
      element(
        "div",
        { class: "card pair" },
        textField(
          words("The piece's name"),
          { value: name },
          (typed) => this.#type(this.#withKind({ name: typed })),
          (typed) => typed.replaceAll(":", ""),
        ),
        element(
          "label",
          { class: "field" },
          label,
          choice("letter", label, letters, letter, (chosen) =>
            this.#change(this.#replacedBy(chosen, this.#withKind({ letter: chosen }))),
          ),
        ),
      ),
      ...abilityCards(abilities, known, listener),
      element("div", { class: "card" }, abilityAdder(abilities, known, listener)),
      this.#draft.kinds.length > 1 && button(words("Remove this kind of piece"), () => this.#removeKind()),
    );
  }

  /** All that follows from the draft, but for the fields that may be being typed in. */
  #drawResults(): void {
    const { kinds } = this.#draft;
    const readings = kinds.map(readKind);
    const army = readDraft(this.#draft);
    const sum = kinds.reduce((total, kind, index) => total + this.#countOf(kind) * (readings[index]?.price ?? 0), 0);
    const total = readings.some(({ problem }) => problem) ? null : sum;
    announce(this.#total, total === null ? words("No price yet") : points(total));
    announce(this.#problem, army.problem ?? "");
    this.#undo.setAttribute("aria-disabled", String(this.#earlier.length === 0));
    this.#outlets.show(army);
    this.#drawKinds(readings);
    this.#drawRanks(readings);
    this.#drawPreview(readings[this.#chosen] as KindReading, total, army.problem);
  }

  #drawKinds(readings: KindReading[]): void {
    const tiles = this.#draft.kinds.map((kind, index) => {
      const { look, price, problem } = readings[index] as KindReading;
      const choose = (): void => {
        this.#chosen = index;
        this.#draw(`kind ${index}`);
      };
      const tile = button(figure(kind.letter, look), choose, {
        "data-key": `kind ${index}`,
        "aria-pressed": String(index === this.#chosen),
      });
      tile.append(
        element("bdi", {}, kind.name),
        element("small", {}, `${this.#countOf(kind)} × ${problem ? "?" : price}`),
      );
      return tile;
    });
    const hasRoom = tiles.length < armyLimits().mostKinds;
    fill(
      this.#kinds,
      ...tiles,
      hasRoom && button(words("Add a kind of piece"), () => this.#addKind(), { class: "more" }),
    );
  }

  #drawRanks(readings: KindReading[]): void {
    const { letter, name } = this.#kind();
    const squares = (["front", "back"] as const).flatMap((rank, row) =>
      this.#draft[rank].map((standing, file) => {
        const look = readings[this.#draft.kinds.findIndex((kind) => kind.letter === standing)]?.look;
        const square = `${FILES.charAt(file)}${2 - row}`;
        const place = (): void =>
          this.#change({ ...this.#draft, [rank]: this.#draft[rank].with(file, letter) }, { focus: square });
        return button(figure(standing, look), place, {
          class: `${(file + row) % 2 ? "dark" : "light"}${standing === letter ? " chosen" : ""}`,
          "data-key": square,
          "aria-label": wordsIn("a square, read aloud", "{square}, {piece}", { square, piece: look?.name ?? "" }),
        });
      }),
    );
    fill(
      this.#ranks,
      element("legend", {}, words("Choose a square to put this piece there: {name}", { name })),
      element("div", {}, ...squares),
    );
  }

  #drawPreview(reading: KindReading, total: number | null, armyProblem: string | null): void {
    const { letter, name } = this.#kind();
    const problem = reading.problem ?? armyProblem;
    fill(
      this.#preview,
      diagram(letter, reading),
      element(
        "div",
        {},
        name.trim() && element("h2", {}, element("bdi", {}, name)),
        total !== null &&
          element(
            "p",
            {},
            plural(
              "{count} point each, and {total} for the army",
              "{count} points each, and {total} for the army",
              reading.price,
              { total },
            ),
          ),
        diagramKey(reading),
      ),
      problem && element("p", { class: "problem" }, problem),
    );
    this.#editor.querySelectorAll(".price").forEach((node, index) => {
      const price = reading.prices[index];
      fill(node, price !== undefined && points(price));
    });
  }
}
