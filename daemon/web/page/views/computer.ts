// Playing the computer. To start a game from another view, give `saveMatch()` a `newMatch()` and go to #computer.
// #computer=army offers a game with the army from the builder.
import { Table, type TableState } from "../board/table";
import { button, element, fill, refill } from "../dom";
import { Background } from "../engine/background";
import {
  type Game,
  chooseTurn,
  computerAcceptsDraw,
  cutTo,
  extended,
  offerings,
  other,
  statusOf,
  turnsOf,
  variantOf,
} from "../engine/game";
import { words, wordsIn } from "../engine/words";
import { watch } from "../storage";
import { MATCH_NAME, type Match, isOver, saveMatch, savedMatch, withRolls } from "./computer_match";
import { setupForm } from "./computer_setup";
import { reviewButton } from "../review/review";
import { rulesCards } from "../board/rules";
import type { Visit } from "./view";

class ComputerGame {
  readonly table: Table;
  readonly #background = new Background();
  readonly #onLeave: (match: Match) => void;
  readonly #signal: AbortSignal;
  #match: Match;
  #isThinking = false;

  constructor(match: Match, signal: AbortSignal, onLeave: (match: Match) => void) {
    this.#match = match;
    this.#onLeave = onLeave;
    this.#signal = signal;
    const onTurn = (steps: string[]): void => this.#play(steps);
    const onDraft = (draft: string[]): void => this.#save({ draft });
    this.table = new Table(this.#tableState(), { onTurn, onDraft }, signal);
    if (match.draft.length > 0) this.table.resume(match.draft);
    signal.addEventListener("abort", () => this.#background.cancel());
    fill(this.table.aside, ...rulesCards(match.game));
    this.#update({ game: withRolls(match.game) });
  }

  #tableState(): TableState {
    const { game, visitor, level, outcome } = this.#match;
    const [own, computer] = [
      wordsIn("the name of whoever plays on the page", "Guest"),
      words("Computer {level}", { level }),
    ];
    const movers = isOver(this.#match) ? [] : [visitor];
    return { game, names: visitor === 1 ? [own, computer] : [computer, own], viewer: visitor, movers, outcome };
  }

  #save(changes: Partial<Match>): void {
    this.#match = { ...this.#match, ...changes };
    if (saveMatch(this.#match) || this.table.aside.querySelector(".unsaved")) return;
    this.table.aside.prepend(
      element(
        "p",
        { class: "card unsaved" },
        words("This browser does not let the page save your game, so a reload will end it."),
      ),
    );
  }

  /** The rolls are saved with the turn before them, so a reload never rolls again. */
  #play(steps: string[]): void {
    this.#update({ game: withRolls(extended(this.#match.game, steps)), draft: [] });
  }

  #update(changes: Partial<Match>): void {
    if (this.#isThinking) this.#background.cancel();
    this.#setThinking(null);
    this.#save(changes);
    this.table.show(this.#tableState());
    this.#drawActions();
    const { game, visitor, level } = this.#match;
    if (!isOver(this.#match) && statusOf(game).player !== visitor)
      void this.#think(game, level).then((steps) => this.#play(steps));
  }

  #setThinking(game: Game | null): void {
    this.#isThinking = game !== null;
    for (const player of [1, 2] as const)
      fill(
        this.table.seats[player].extra,
        game &&
          statusOf(game).player === player &&
          element("progress", { "aria-label": words("The computer is thinking") }),
      );
  }

  async #think(game: Game, level: number): Promise<string[]> {
    this.#setThinking(game);
    const steps = await chooseTurn(this.#background, game, level, this.#match.seed);
    this.#setThinking(null);
    if (steps.length === 0) throw new Error("there is no legal step");
    return steps;
  }

  async #hint(): Promise<void> {
    const game = this.table.draftedGame();
    if (this.#isThinking || statusOf(game).player !== this.#match.visitor) return;
    const steps = await this.#think(game, offerings().levels - 1);
    if (String(game.events) !== String(this.table.draftedGame().events)) return;
    this.table.advise(steps);
    this.table.tell(
      words("The computer would play {moves}.", { moves: turnsOf(extended(game, steps)).at(-1)?.text ?? "" }),
    );
  }

  #offerDraw(): void {
    const { game, visitor } = this.#match;
    const { player, mayClaimDraw } = statusOf(game);
    const reason =
      player === visitor && mayClaimDraw ? "claim" : computerAcceptsDraw(game, other(visitor)) ? "agreement" : null;
    if (reason) this.#update({ outcome: { winner: 0, reason }, draft: [] });
    else this.table.tell(words("The computer plays on."));
  }

  #askToResign(): void {
    const resign = (): void =>
      this.#update({ outcome: { winner: other(this.#match.visitor), reason: "resignation" }, draft: [] });
    const playOn = button(wordsIn("on the page", "Play on"), () => this.#drawActions());
    fill(this.table.actions, button(wordsIn("on the page", "Yes, resign"), resign, { class: "danger" }), playOn);
    playOn.focus();
  }

  /** Where the visitor's latest turn began, or null. With dice it would be a way to roll again. */
  #takebackPoint(): number | null {
    const { game, visitor, outcome } = this.#match;
    if (variantOf(game).dice > 0 || outcome) return null;
    const turns = turnsOf(game);
    const index = turns.findLastIndex(({ player }) => player === visitor);
    return index < 0 ? null : (turns[index - 1]?.end ?? 0);
  }

  #drawActions(): void {
    const { game } = this.#match;
    const isPlaying = !isOver(this.#match);
    const point = this.#takebackPoint();
    refill(
      this.table.actions,
      isPlaying && button(wordsIn("on the page", "Hint"), () => void this.#hint()),
      point !== null &&
        button(wordsIn("on the page", "Take back"), () => this.#update({ game: cutTo(game, point), draft: [] })),
      isPlaying &&
        variantOf(game).allowsDraws &&
        button(wordsIn("to offer or claim one", "Draw"), () => this.#offerDraw()),
      isPlaying && button(wordsIn("on the page", "Resign"), () => this.#askToResign()),
      !isPlaying && turnsOf(game).length > 0 && reviewButton(this.table, this.#tableState(), this.#signal),
      button(wordsIn("on the page", "New game"), () => this.#onLeave(this.#match), {
        class: isPlaying ? null : "main",
      }),
    );
  }
}

export function openComputer(root: HTMLElement, { argument, signal }: Visit): void {
  let shown = new AbortController();
  const renew = (): AbortSignal => {
    shown.abort();
    scrollTo(0, 0);
    return (shown = new AbortController()).signal;
  };
  const choose = (last: Match | null, triesArmy = false): void => {
    renew();
    fill(root, setupForm(last, triesArmy, play));
    if (triesArmy) root.querySelector<HTMLElement>("button.main")?.focus();
  };
  const play = (match: Match): void => {
    const { table } = new ComputerGame(match, renew(), choose);
    const heading = element("h1", { class: "unseen", tabindex: -1 }, variantOf(match.game).title);
    const hadFocus = root.contains(document.activeElement);
    fill(root, heading, table.node);
    if (hadFocus) heading.focus();
  };
  const resume = (): void => {
    const match = savedMatch();
    if (match) play(match);
    else choose(null);
  };
  signal.addEventListener("abort", () => shown.abort());
  // Two tabs must not write over each other's turns.
  watch(MATCH_NAME, signal, () => choose(savedMatch()));
  if (argument !== "army") return resume();
  // A reload must find the game that is started from here.
  history.replaceState(null, "", "#computer");
  choose(savedMatch(), true);
}
