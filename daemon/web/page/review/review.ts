// Stepping through the review of a finished game, and trying other turns in it.
import { Table, type TableState } from "../board/table";
import { type Child, button, element, fill, refill, paragraphs } from "../dom";
import { Background } from "../engine/background";
import { cutTo, extended } from "../engine/game";
import { type Review, type TurnReview, reviewGame, reviewLastTurn } from "../engine/reviews";
import { plural, words, wordsIn } from "../engine/words";
import { ReviewChart } from "./chart";
import { rulesCards } from "../board/rules";

const line = (text: string): HTMLElement => element("p", {}, text);

function luckLine({ luck }: TurnReview): string {
  if (luck === 0) return words("The roll was an average one.");
  return luck > 0
    ? plural(
        "The roll was {count} point better than average.",
        "The roll was {count} points better than average.",
        luck,
      )
    : plural(
        "The roll was {count} point worse than average.",
        "The roll was {count} points worse than average.",
        -luck,
      );
}

function playLine({ move, played, fault, chance }: TurnReview, player: string): string {
  if (!played)
    return words("Move {move}: {player} made no step, and has a {chance}% chance.", { move, player, chance });
  if (fault === "blunder")
    return words("Move {move}: {player} played {played}, a blunder that leaves a {chance}% chance.", {
      move,
      player,
      played,
      chance,
    });
  if (fault === "mistake")
    return words("Move {move}: {player} played {played}, a mistake that leaves a {chance}% chance.", {
      move,
      player,
      played,
      chance,
    });
  return words("Move {move}: {player} played {played}, which leaves a {chance}% chance.", {
    move,
    player,
    played,
    chance,
  });
}

const bestLine = ({ best, chance, bestChance }: TurnReview): string =>
  bestChance > chance
    ? words("{best} would leave {bestChance}%.", { best, bestChance })
    : words("The computer finds nothing better.");

class ReviewTable {
  readonly table: Table;
  readonly #state: TableState;
  readonly #background = new Background();
  readonly #overview = element("div");
  readonly #comment = element("div", { class: "feedback", role: "status" });
  #review: Review | undefined;
  #chart: ReviewChart | undefined;
  #at = 0;
  /** The turn in whose place others are being tried. */
  #replaced: TurnReview | null = null;

  constructor(state: TableState, signal: AbortSignal, onClose: () => void) {
    this.#state = state;
    const onMoment = (events: number): void => {
      this.#at = events;
      if (this.#review && !this.#replaced) this.#describe(this.#review);
    };
    this.table = new Table(state, { onMoment, onTurn: (steps) => void this.#judge(steps) }, signal);
    this.table.node.classList.add("led", "review");
    const title = element("h1", { tabindex: -1 }, wordsIn("of a game", "Review"));
    const heading = element("div", { class: "heading" }, title, button(wordsIn("a review", "Close"), onClose));
    this.table.node.prepend(element("div", { class: "card lead" }, heading, this.#overview));
    // Stepping is the main thing to do here, so the arrows come up next to the board.
    this.table.actions.before(...this.table.node.querySelectorAll(".steering"), this.#comment);
    fill(this.table.aside, ...rulesCards(state.game));
    signal.addEventListener("abort", () => this.#background.cancel());
    void this.#start();
  }

  async #start(): Promise<void> {
    const { game, names } = this.#state;
    const progress = element("progress", { max: 1, value: 0 });
    fill(
      this.#overview,
      element("label", { class: "working" }, words("The computer is going through the game."), progress),
    );
    const review = await reviewGame(this.#background, game, names, (part) => (progress.value = part));
    this.#review = review;
    this.#chart = new ReviewChart(review.turns, names[0], (turn) => this.#goTo(turn));
    fill(this.#overview, this.#chart.node);
    this.table.aside.prepend(element("section", { class: "card summary" }, ...paragraphs(review.summary)));
    const first = review.turns.find(({ fault }) => fault);
    // A visitor who has begun to step through is left where they are.
    if (first && this.#at === game.events.length) this.#goTo(first);
    else this.#describe(review);
  }

  #goTo({ end }: TurnReview): void {
    if (this.#replaced) this.#background.cancel();
    this.#replaced = null;
    this.table.show(this.#state);
    this.table.goTo(end);
  }

  #say(tone: string, lines: Child[], ...buttons: Child[]): void {
    this.#comment.dataset.tone = tone;
    fill(this.#comment, ...lines);
    refill(this.table.actions, ...buttons);
  }

  #describe({ turns }: Review): void {
    const index = turns.findLastIndex(({ begin }) => begin < this.#at);
    const turn = turns[index];
    const faulty = turns.filter(({ fault }) => fault);
    const next = faulty.find(({ end }) => end > this.#at) ?? faulty[0];
    const onward = next && next !== turn && button(wordsIn("in a review", "Next mistake"), () => this.#goTo(next));
    this.#chart?.mark(index);
    if (!turn) return this.#say("", [line(words("Step forward to see what the computer makes of each turn."))], onward);
    this.#say(
      turn.fault ? "bad" : "",
      [
        turn.rolled > turn.begin && line(luckLine(turn)),
        line(playLine(turn, this.#state.names[turn.player === 1 ? 0 : 1])),
        turn.played && line(bestLine(turn)),
      ],
      turn.played && button(wordsIn("in a review", "Try another turn"), () => this.#try(turn, false)),
      turn.bestChance > turn.chance && this.#bestButton(turn),
      onward,
    );
  }

  #bestButton(turn: TurnReview): HTMLElement {
    return button(wordsIn("in a review", "Show the best"), () => this.#try(turn, true));
  }

  #backButton(turn: TurnReview): HTMLElement {
    return button(wordsIn("in a review", "Back to the game"), () => this.#goTo(turn));
  }

  #try(turn: TurnReview, showsBest: boolean): void {
    const { game, names, viewer } = this.#state;
    const { played, best } = turn;
    this.#replaced = turn;
    this.table.show({ game: cutTo(game, turn.rolled), names, viewer, movers: [turn.player] });
    this.table.resume([]);
    if (showsBest) this.table.advise(turn.bestSteps);
    const task = showsBest
      ? words("The computer would play {moves}.", { moves: best })
      : words("Make a turn in place of {played}.", { played });
    this.#say("", [line(task)], this.#backButton(turn), !showsBest && this.#bestButton(turn));
  }

  async #judge(steps: string[]): Promise<void> {
    const turn = this.#replaced;
    if (!turn || !this.#review) return;
    this.#say("", [element("progress", { "aria-label": words("The computer is thinking") })], this.#backButton(turn));
    const game = extended(cutTo(this.#state.game, turn.rolled), steps);
    const tried = await reviewLastTurn(this.#background, game, this.#review.effort);
    const { played, chance } = tried;
    this.#say(
      tried.fault ? "bad" : "good",
      [
        line(
          words("{played} leaves a {chance}% chance. The game's {real} left {realChance}%.", {
            played,
            chance,
            real: turn.played,
            realChance: turn.chance,
          }),
        ),
        line(bestLine(tried)),
      ],
      button(wordsIn("on the page", "Try again"), () => this.#try(turn, false)),
      this.#backButton(turn),
    );
  }
}

/** A button that puts the review of a finished game in place of its table, until the review is closed. */
export function reviewButton(table: Table, state: TableState, signal: AbortSignal): HTMLElement {
  const made = button(wordsIn("on the page", "Review the game"), () => {
    const closing = new AbortController();
    const close = (): void => {
      closing.abort();
      node.replaceWith(table.node);
      made.focus();
    };
    const { node } = new ReviewTable({ ...state, movers: [] }, closing.signal, close).table;
    signal.addEventListener("abort", () => closing.abort(), { signal: closing.signal });
    table.node.replaceWith(node);
    node.querySelector("h1")?.focus({ preventScroll: true });
    node.scrollIntoView();
  });
  return made;
}
