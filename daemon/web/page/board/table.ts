// A game as it is seen: the board, both seats, what has just happened, and the list of turns. It gathers the steps of a
// turn, and knows nothing of who the opponent is or where the rolls come from.
import { type Child, button, element, fill, iconButton, paragraphs, plainText, prefersStillness } from "../dom";
import {
  type Game,
  type Outcome,
  type Player,
  type Position,
  type Span,
  type Square,
  type Step,
  cutTo,
  extended,
  movesFrom,
  other,
  positionOf,
  premovesOf,
  readSteps,
  statusOf,
  turnsOf,
} from "../engine/game";
import { words, wordsIn } from "../engine/words";
import { Board } from "./board";
import type { Arrow } from "./marks";
import { MoveList } from "./move_list";
import { SeatStrip, allowanceMeters } from "./seat";

export interface TableState {
  game: Game;
  /** Of players 1 and 2. */
  names: [string, string];
  /** Who sits at the bottom. */
  viewer: Player;
  /** Whose turns may be made here. */
  movers: Player[];
  /** For a game that ended outside the rules. */
  outcome?: Outcome;
  /** The viewer may choose a move while the opponent thinks. It is for games without dice. */
  allowsPremove?: boolean;
}

export interface TableListener {
  /** A whole turn. It stays on the board until the next `show()`. */
  onTurn?(steps: string[]): void;
  /** The steps of an unfinished turn have changed. */
  onDraft?(steps: string[]): void;
  /** The board has come to the position after that many events. */
  onMoment?(events: number): void;
}

/** How long each kind of event is left on the board before the next is played. */
const PAUSES_MS = { step: 320, roll: 650, spell: 1100 };
/** More new events than this are not played one by one. */
const MOST_PLAYED = 40;

const isRoll = (event?: string): boolean => event?.startsWith("roll") ?? false;

const premoveWords = ({ from, to }: Step): string =>
  words("Premove: {from} to {to}, if it is then legal.", { from: from ?? to, to });

export class Table {
  readonly node = element("div", { class: "table" });
  /** The owner fills these: buttons under the story, and whatever follows the list of turns. */
  readonly actions = element("div", { class: "actions" });
  readonly aside = element("div", { class: "aside" });
  readonly seats = { 1: new SeatStrip(1), 2: new SeatStrip(2) };

  readonly #listener: TableListener;
  readonly #board = new Board({
    onStep: (step) => (this.#mayMove() ? this.#addSteps([step.text]) : this.#setPremove(step)),
    onAttempt: (from, to) => (this.#mayMove() ? this.#explain(from, to) : this.#setPremove(null)),
  });
  readonly #stage = element("div", { class: "stage" });
  readonly #banner = element("div", { class: "banner", "aria-hidden": "true" });
  readonly #story = element("div", { class: "story" });
  readonly #notice = element("div", { class: "notice", role: "alert" });
  readonly #spoken = element("div", { class: "unseen", role: "status" });
  readonly #description = element("p", { class: "unseen" });
  readonly #allowance = element("div", { class: "allowance" });
  readonly #undo = button(wordsIn("on the page", "Undo step"), () => this.#setDraft(this.#draft.slice(0, -1)));
  readonly #dropPremove = button(words("Cancel premove"), () => this.#setPremove(null));
  readonly #typing = element("form", { class: "typing" });
  readonly #moves = new MoveList((end) => this.goTo(end));
  readonly #back = [
    iconButton("M6 5v14M18 5l-8 7 8 7", words("To the start"), () => this.goTo(0)),
    iconButton("M15 5l-8 7 8 7", words("Back"), () => this.goTo(this.#at - 1)),
  ];
  readonly #forward = [
    iconButton("M9 5l8 7-8 7", words("Forward"), () => this.goTo(this.#at + 1)),
    iconButton("M18 5v14M6 5l8 7-8 7", words("To the latest position"), () => this.goTo(Infinity)),
  ];

  #state: TableState;
  #draft: string[] = [];
  #isTurnSent = false;
  /** `after` is the events that there were when it was chosen. */
  #premove: { step: Step; after: string } | null = null;
  /** How many events the board shows, and whether it moves on as more come. */
  #at: number;
  #isFollowing = true;
  #isTurnedRound = false;
  #timer: number | undefined;
  #position: Position | undefined;
  /** What has been played since a screen reader was last told. */
  #untold: string[] = [];

  constructor(state: TableState, listener: TableListener, signal: AbortSignal) {
    this.#state = state;
    this.#listener = listener;
    this.#at = state.game.events.length;
    const flip = iconButton("M8 20V5L4 9M16 4v15l4-4", words("Turn the board round"), () => {
      this.#isTurnedRound = !this.#isTurnedRound;
      this.#draw();
    });
    const now = element(
      "div",
      { class: "card now" },
      element("div", { class: "draft" }, this.#allowance, this.#undo, this.#dropPremove),
      this.#story,
      this.#notice,
      this.actions,
    );
    const steering = element("div", { class: "steering" }, ...this.#back, ...this.#forward, flip);
    const history = element("div", { class: "card history" }, steering, this.#moves.node, this.#typing);
    this.#board.node.append(this.#banner);
    this.#stage.append(element("div"), this.#board.node, element("div"), this.#description, this.#spoken);
    this.node.append(this.#stage, element("div", { class: "side" }, now, history, this.aside));
    this.#startTyping();
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.#draw();
  }

  /** Events that are new are played one by one. A draft lasts only while the game is unchanged and its turn unsent. */
  show(state: TableState): void {
    const old = this.#game().events;
    const isUnchanged =
      !this.#isTurnSent && !state.outcome && String(state.game.events) === String(this.#state.game.events);
    this.#state = state;
    this.#isTurnSent = false;
    if (!isUnchanged) this.#draft = [];
    const { events } = this.#game();
    if (this.#playPremove()) return;
    const continues = old.slice(0, this.#at).every((event, index) => event === events[index]);
    if (!continues) this.goTo(Infinity);
    else if (this.#isFollowing && this.#at < events.length) this.#catchUp();
    else if (this.#timer === undefined || this.#mayMove()) this.#draw();
  }

  goTo(events: number): void {
    const last = this.#game().events.length;
    const at = Math.max(0, Math.min(events, last));
    const isNext = at === this.#at + 1;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#at = at;
    this.#isFollowing = at === last;
    this.#draw(isNext);
  }

  /** Puts back the steps of an unfinished turn, as `onDraft` gave them. */
  resume(draft: string[]): void {
    this.#draft = draft;
    this.goTo(Infinity);
  }

  /** The game with the steps of the unfinished turn. */
  draftedGame(): Game {
    return this.#game();
  }

  /** Both last until the board next changes. */
  tell(...message: Child[]): void {
    fill(this.#notice, ...message);
  }

  advise(steps: string[]): void {
    const paths = steps.map((step) => (step.match(/[a-h][1-8]/g) ?? []).slice(0, 2));
    this.goTo(Infinity);
    this.#draw(
      false,
      paths.map((path) => ({ type: "advice", path })),
    );
  }

  #game(): Game {
    return extended(this.#state.game, this.#draft);
  }

  #mayMove(): boolean {
    const { movers, outcome } = this.#state;
    if (outcome || this.#isTurnSent || this.#at < this.#game().events.length) return false;
    const { needs, player } = statusOf(this.#game());
    return needs === "step" && movers.includes(player);
  }

  #mayPremove(): boolean {
    const { allowsPremove, outcome, viewer } = this.#state;
    if (!allowsPremove || outcome || this.#at < this.#game().events.length) return false;
    const { needs, player } = statusOf(this.#game());
    return needs === "step" && player !== viewer;
  }

  #setPremove(step: Step | null): void {
    this.#premove = step && { step, after: String(this.#game().events) };
    this.#draw();
    this.#spoken.textContent = step && premoveWords(step);
  }

  /** It is played if the opponent has just moved and it is legal. Any other change drops it. */
  #playPremove(): boolean {
    const premove = this.#premove;
    const { game, names, viewer, allowsPremove } = this.#state;
    if (!premove || (allowsPremove && premove.after === String(game.events))) return false;
    this.#premove = null;
    const isDue = premove.after === String(game.events.slice(0, -1)) && statusOf(game).player === viewer;
    if (!allowsPremove || !isDue || !positionOf(game, names).steps.some(({ text }) => text === premove.step.text))
      return false;
    this.goTo(Infinity);
    this.#addSteps([premove.step.text]);
    return true;
  }

  #catchUp(): void {
    if (this.#timer !== undefined) return;
    const { events } = this.#game();
    const isQuick = prefersStillness() || document.hidden;
    if (events.length - this.#at > MOST_PLAYED) return this.goTo(Infinity);
    while (isQuick && this.#at < events.length - 1)
      this.#hear(positionOf(cutTo(this.#game(), ++this.#at), this.#state.names).story);
    this.#at++;
    this.#draw(true);
    if (!isQuick) this.#pause();
  }

  #pause(): void {
    const event = this.#game().events[this.#at - 1];
    const kind = !isRoll(event) ? "step" : this.#position?.seats.some(({ spell }) => spell) ? "spell" : "roll";
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (this.#at < this.#game().events.length) this.#catchUp();
      else if (!this.#mayMove()) this.#draw();
    }, PAUSES_MS[kind]);
  }

  #setDraft(steps: string[]): void {
    this.#draft = steps;
    this.#isTurnSent = steps.length > 0 && !statusOf(this.#game()).isMidTurn;
    this.goTo(Infinity);
    if (!this.#isTurnSent) return this.#listener.onDraft?.(steps);
    if (!prefersStillness()) this.#pause();
    this.#listener.onTurn?.(steps);
  }

  #addSteps(steps: string[]): void {
    this.#setDraft([...this.#draft, ...steps]);
  }

  #explain(from: Square, to: Square | null): void {
    this.tell(...paragraphs(to ? readSteps(this.#game(), from + to).refusal : movesFrom(this.#game(), from)));
  }

  #startTyping(): void {
    const label = words("Type a move");
    const input = element("input", {
      "aria-label": label,
      placeholder: label,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      maxlength: 200,
    });
    this.#typing.append(input, element("button", {}, wordsIn("to make a typed move", "Play")));
    this.#typing.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#timer !== undefined || !this.#isFollowing) this.goTo(Infinity);
      if (!this.#mayMove()) return this.tell(words("It is not your turn."));
      const { steps, refusal } = readSteps(this.#game(), input.value);
      if (steps.length === 0) return this.tell(...paragraphs(refusal));
      input.value = "";
      this.#addSteps(steps);
    });
  }

  #onKey(event: KeyboardEvent): void {
    const isTaken =
      event.defaultPrevented ||
      event.altKey ||
      event.metaKey ||
      (event.target as Element).matches("input, select, textarea");
    if (isTaken || !this.node.isConnected) return;
    if (event.key === "ArrowLeft") this.goTo(this.#at - 1);
    if (event.key === "ArrowRight") this.goTo(this.#at + 1);
  }

  /** Each story ends with what is to be done next, and the next story may begin by telling the same turn again. */
  #hear(story: Span[]): void {
    this.#untold.pop();
    this.#untold.push(
      ...plainText(story)
        .split("\n")
        .filter((line) => !this.#untold.includes(line)),
    );
  }

  #draw(isNext = false, arrows: Arrow[] = []): void {
    const { names, viewer, movers, outcome } = this.#state;
    const game = this.#game();
    const isLatest = this.#at === game.events.length;
    const position = (this.#position = positionOf(cutTo(game, this.#at), names, isLatest ? outcome : undefined));
    const isActive = this.#mayMove();
    const bottom = this.#isTurnedRound ? other(viewer) : viewer;
    const mayPremove = this.#mayPremove();
    const premove = mayPremove ? this.#premove?.step : undefined;
    this.#board.show(mayPremove ? { ...position, steps: premovesOf(game) } : position, {
      isFlipped: position.whitePlayer !== bottom,
      isActive: isActive || mayPremove,
      followsMotions: isNext,
      arrows: premove ? [{ type: "advice", path: [premove.from ?? premove.to, premove.to] }] : arrows,
    });
    this.#drawSeats(position, bottom, isNext && isRoll(game.events[this.#at - 1]));

    fill(this.#story, ...paragraphs(position.story));
    fill(this.#notice);
    const meters = position.allowance ? allowanceMeters(position.allowance) : [];
    fill(this.#allowance, ...meters, premove && premoveWords(premove));
    this.#dropPremove.hidden = !premove;
    this.#description.textContent = position.description;
    this.#undo.hidden = movers.length === 0 || !(position.allowance || (isActive && this.#draft.length > 0));
    this.#undo.disabled = !isActive || this.#draft.length === 0;
    this.#typing.hidden = movers.length === 0;
    for (const each of this.#back) each.setAttribute("aria-disabled", String(this.#at === 0));
    for (const each of this.#forward) each.setAttribute("aria-disabled", String(isLatest));
    this.#moves.show(turnsOf(this.#isFollowing ? cutTo(game, this.#at) : game));
    this.#moves.mark(this.#at);
    this.node.dataset.state = isActive ? "yours" : position.isOver ? "over" : "waiting";

    this.#hear(position.story);
    if (isActive || position.isOver || !this.#isFollowing || movers.length === 0)
      this.#spoken.textContent = this.#untold.splice(0).join(" ");
    this.#listener.onMoment?.(this.#at);
  }

  #drawSeats(position: Position, bottom: Player, hasJustRolled: boolean): void {
    const roller = hasJustRolled ? statusOf(cutTo(this.#game(), this.#at - 1)).player : null;
    for (const player of [1, 2] as const)
      this.seats[player].show(position, this.#state.names[player === 1 ? 0 : 1], player === roller);
    // The board stays where it is, so that it keeps the focus.
    this.#stage.children[0]?.replaceChildren(this.seats[other(bottom)].node);
    this.#stage.children[2]?.replaceChildren(this.seats[bottom].node);
    const spell = roller && position.seats[roller === 1 ? 0 : 1].spell;
    if (spell && !prefersStillness()) fill(this.#banner, element("span", {}, spell));
  }
}
