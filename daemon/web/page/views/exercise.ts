// One lesson or puzzle on the board: the task, tries at it, and what is said of each.
import { Table, type TableState } from "../board/table";
import { type Child, button, element, fill, refill, paragraphs } from "../dom";
import type { Exercise, Judgement } from "../engine/exercises";
import { type Game, type Span, extended, statusOf } from "../engine/game";
import { wordsIn } from "../engine/words";
import { rulesCards } from "../board/rules";

export interface Assignment {
  exercise: Exercise;
  /** What stands above the task. */
  heading: Child[];
  /** `part` is the exercise, or what is left of it. */
  judge(part: Exercise, steps: string[]): Promise<Judgement>;
  onSolved(wasUnaided: boolean): void;
  nextLabel: string;
  onNext(isSolved: boolean): void;
}

export class ExerciseTable {
  readonly table: Table;
  readonly #assignment: Assignment;
  readonly #task = element("div");
  readonly #feedback = element("div", { class: "feedback", role: "status" });
  #part: Exercise;
  #isUnaided = true;
  #isSolved = false;

  constructor(assignment: Assignment, signal: AbortSignal) {
    this.#assignment = assignment;
    this.#part = assignment.exercise;
    this.table = new Table(
      this.#tableState(this.#part.game, true),
      { onTurn: (steps) => void this.#judge(steps) },
      signal,
    );
    this.table.node.classList.add("led", "exercise");
    this.table.node.prepend(element("div", { class: "card lead" }, ...assignment.heading, this.#task));
    this.table.actions.before(this.#feedback);
    fill(this.table.aside, ...rulesCards(this.#part.game));
    this.#pose();
  }

  #tableState(game: Game, isOpen: boolean): TableState {
    const solver = statusOf(this.#assignment.exercise.game).player;
    const [own, rival] = [
      wordsIn("the name of whoever plays on the page", "Guest"),
      wordsIn("the other side in a lesson or a puzzle", "Opponent"),
    ];
    return { game, names: solver === 1 ? [own, rival] : [rival, own], viewer: solver, movers: isOpen ? [solver] : [] };
  }

  #say(words: Span[] = [], tone = ""): void {
    this.#feedback.dataset.tone = tone;
    fill(this.#feedback, ...paragraphs(words));
  }

  #offer(...buttons: Child[]): void {
    const next = button(this.#assignment.nextLabel, () => this.#assignment.onNext(this.#isSolved), {
      class: this.#isSolved && "main",
    });
    refill(this.table.actions, ...buttons, next);
  }

  #pose(): void {
    const { game, task, hint } = this.#part;
    this.table.show(this.#tableState(game, true));
    fill(this.#task, ...paragraphs(task));
    this.#say();
    const giveHint = (): void => {
      this.#isUnaided = false;
      this.#say(hint);
    };
    this.#offer(hint && button(wordsIn("on the page", "Hint"), giveHint), this.#solutionButton());
  }

  #solutionButton(): HTMLElement {
    return button(wordsIn("on the page", "Show me"), () => {
      this.#isUnaided = false;
      this.#pose();
      this.table.resume([]);
      this.table.advise(this.#part.solution);
      this.#say(this.#part.explanation);
    });
  }

  async #judge(steps: string[]): Promise<void> {
    this.#offer();
    const { isRight, verdict, reply = [], rest } = await this.#assignment.judge(this.#part, steps);
    if (rest) {
      this.#part = rest;
      this.#pose();
    } else {
      this.table.show(this.#tableState(extended(this.#part.game, [...steps, ...reply]), false));
      this.#isUnaided &&= isRight;
      this.#isSolved = isRight;
      if (isRight) this.#assignment.onSolved(this.#isUnaided);
      const again = button(wordsIn("on the page", "Try again"), () => this.#pose(), { class: "main" });
      this.#offer(...(isRight ? [] : [again, this.#solutionButton()]));
    }
    this.#say(verdict, isRight ? "good" : "bad");
    if (!rest) this.table.actions.querySelector("button")?.focus();
  }
}
