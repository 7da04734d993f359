// A hosted game as one of its players has it: their turns, and all else that they can do in it.
import type { TableState } from "../board/table";
import { type Child, button, element, fill, redraw } from "../dom";
import { armiesOf, extended, statusOf, turnsOf, variantOf } from "../engine/game";
import { words, wordsIn } from "../engine/words";
import { playAddress } from "./addresses";
import { ArmyChooser } from "./armies";
import { LOW_TIME_MS, timeRunning } from "./clocks";
import { gameLink } from "./game_list";
import { GameScreen } from "./game_screen";
import { RollMessage } from "./message_ids";
import { type Act, houseForm, standingOffers } from "./offers";
import { type NewPlan, planEditor, planList } from "./plans";
import { type GameList, type OwnGame, isOpen, otherSeat, waitsForPlayer } from "./protocol";
import { act } from "./requests";
import { sound } from "./sound";
import { gameTitle, seatName, setTitle } from "./wording";

interface Sent {
  message: RollMessage;
  isCarriedOut: boolean;
}

export class OwnGameScreen {
  readonly #secret: string;
  readonly #signal: AbortSignal;
  readonly #screen: GameScreen;
  readonly #warning = element("div", { class: "warning", role: "alert" });
  readonly #notice = element("div", { class: "notice", role: "alert" });
  readonly #offers = element("div", { class: "offers", "aria-live": "polite" });
  readonly #buttons = element("div", { class: "actions" });
  readonly #plans = element("div", { class: "contents" });
  readonly #elsewhere = element("div", { class: "elsewhere", "aria-live": "polite" });
  #hosted: OwnGame;
  #state: TableState;
  #list: GameList | undefined;
  /** Messages whose place in the record has not been checked yet. */
  #unchecked: Sent[] = [];
  /** The turn on the board, until the host has played or refused it. */
  #turn: RollMessage | null = null;
  /** What stands in place of the buttons, if anything: a question, or a form. */
  #question: HTMLElement | null = null;
  #plan: NewPlan | null = null;
  #armyChooser: ArmyChooser | undefined;
  #asked = new Set<string>();
  #hurry: number | undefined;

  constructor(root: HTMLElement, secret: string, hosted: OwnGame, signal: AbortSignal) {
    this.#secret = secret;
    this.#signal = signal;
    this.#hosted = hosted;
    this.#screen = new GameScreen(root, { onTurn: (steps) => this.#onTurn(steps) }, signal);
    this.#screen.controls.append(
      this.#warning,
      this.#notice,
      this.#offers,
      this.#buttons,
      this.#plans,
      this.#elsewhere,
    );
    this.#state = this.#screen.show(hosted, hosted.you);
    this.#drawShareButton();
    signal.addEventListener("abort", () => clearTimeout(this.#hurry));
    this.#draw();
    this.#resumeDraft();
  }

  show(hosted: OwnGame): void {
    const last = this.#hosted;
    this.#hosted = hosted;
    this.#state = this.#screen.show(hosted, hosted.you);
    if (hosted.revision !== last.revision || !isOpen(hosted)) {
      if (this.#plan || !isOpen(hosted)) this.#question = null;
      this.#plan = null;
      if (!isOpen(hosted)) fill(this.#notice);
    } else if (last.seats[last.you].offers.some((offer) => !hosted.seats[hosted.you].offers.includes(offer))) {
      fill(this.#notice, words("Your offer no longer stands."));
    }
    const isAnswered = this.#turn !== null && (this.#turn.isAnsweredBy(hosted) || !isOpen(hosted));
    if (isAnswered) this.#turn = null;
    this.#checkRecord();
    this.#draw(isAnswered);
    if (String(hosted.draft) !== String(last.draft)) this.#resumeDraft();
  }

  showOtherGames(list: GameList): void {
    this.#list = list;
    this.#drawControls();
  }

  /** A turn that was begun in chat can be finished here. */
  #resumeDraft(): void {
    const { draft } = this.#hosted;
    if (draft.length > 0 && !this.#turn && statusOf(extended(this.#state.game, draft)).isMidTurn)
      this.#screen.table?.resume(draft);
  }

  #draw(takesBack = false): void {
    const hosted = this.#hosted;
    const { game, viewer } = this.#state;
    const isPlaying = hosted.stage === "playing";
    const own: Partial<TableState> = this.#plan
      ? { game: extended(game, this.#plan.steps), movers: [1, 2] }
      : { movers: isPlaying ? [viewer] : [], allowsPremove: isPlaying && variantOf(game).dice === 0 };
    if (!this.#turn) this.#screen.showBoard({ ...this.#state, ...own }, takesBack);
    this.#screen.table?.node.classList.toggle("planning", this.#plan !== null);
    setTitle(waitsForPlayer(hosted) && wordsIn("on the page", "Your turn"), gameTitle(hosted));
    this.#drawControls();

    const left = timeRunning(hosted, hosted.you) ?? 0;
    clearTimeout(this.#hurry);
    if (left > LOW_TIME_MS && !hosted.clock?.per_turn)
      this.#hurry = setTimeout(() => this.#warnOfTime(), left - LOW_TIME_MS);
  }

  #warnOfTime(): void {
    // A hidden tab has no stream, so the turn may have been played in chat.
    if (document.hidden) return;
    sound("hurry");
    fill(this.#notice, words("Your time is running out."));
  }

  #onTurn(steps: string[]): void {
    if (this.#plan) return this.#setPlan({ ...this.#plan, steps: [...this.#plan.steps, ...steps] });
    const turn = (this.#turn = new RollMessage(this.#hosted, steps.join(" ")));
    // A player who has offered a draw wants one, and a claim after the turn could lose a race with the reply.
    const { seats, you } = this.#hosted;
    const claims = seats[you].offers.includes("draw") && statusOf(extended(this.#state.game, steps)).mayClaimDraw;
    void this.#sendForRoll(claims ? "draw" : "turn", { steps }, turn, true).then((isDone) => {
      if (isDone || this.#turn !== turn) return;
      this.#turn = null;
      this.#draw(true);
    });
  }

  /** `decidesRoll` is false where the opponent may yet say the word that starts the game. */
  async #sendForRoll(action: string, members: object, message: RollMessage, decidesRoll: boolean): Promise<boolean> {
    const sent = { message, isCarriedOut: false };
    if (decidesRoll) this.#unchecked.push(sent);
    sent.isCarriedOut = (await this.#send(action, members, message.id)) !== null;
    if (sent.isCarriedOut) message.noteCarriedOut();
    else this.#unchecked = this.#unchecked.filter((each) => each !== sent);
    this.#checkRecord();
    return sent.isCarriedOut;
  }

  /** The answer and the new record may come in either order. */
  #checkRecord(): void {
    const due = this.#unchecked.filter(
      ({ message, isCarriedOut }) => isCarriedOut && message.isHeldBy(this.#hosted) !== null,
    );
    this.#unchecked = this.#unchecked.filter((each) => !due.includes(each));
    for (const { message } of due.filter(({ message }) => !message.isHeldBy(this.#hosted)))
      this.#warning.append(
        element(
          "p",
          {},
          words(
            "The record lacks the id that this browser sent, {id}, so the host may have chosen a roll. Keep the record, and tell a moderator.",
            { id: `web:${message.id}` },
          ),
        ),
      );
  }

  /** Null after showing why it was refused. */
  async #send(action: string, members: object, id?: string): Promise<{ game?: number } | null> {
    const { game, stage, revision } = this.#hosted;
    const seen = stage === "playing" ? { revision } : {};
    fill(this.#notice);
    const { value, refusal } = await act(this.#secret, `api/games/${game}/${action}`, { ...seen, ...members }, id);
    if (refusal) fill(this.#notice, refusal.message);
    return value ?? null;
  }

  /** A second press, while the first is on its way, does nothing. */
  #once(action: string, run: () => Promise<unknown>): void {
    if (this.#asked.has(action)) return;
    this.#asked.add(action);
    void run().finally(() => this.#asked.delete(action));
  }

  readonly #act: Act = (action, members = {}) =>
    this.#once(action, async () => {
      const question = this.#question;
      const answer = await this.#send(action, members);
      if (!answer || this.#signal.aborted) return;
      if (action === "rematch" && answer.game) location.hash = playAddress(this.#secret, answer.game);
      if (!question || question !== this.#question) return;
      this.#question = null;
      this.#setPlan(null);
    });

  #begin(action: "accept" | "ready"): void {
    const { seats, you } = this.#hosted;
    const army = action === "accept" ? this.#armyChooser?.chosen() : undefined;
    const startsGame = action === "accept" ? !army?.isHomeMade : !seats[otherSeat(you)].awaited;
    this.#once(action, () =>
      this.#sendForRoll(action, { army: army?.name }, new RollMessage(this.#hosted, action), startsGame),
    );
  }

  #setPlan(plan: NewPlan | null): void {
    if (plan || this.#plan)
      this.#question = plan && planEditor(this.#state.game, plan, this.#act, (next) => this.#setPlan(next));
    this.#plan = plan;
    this.#draw();
  }

  #ask(question: HTMLElement | null): void {
    this.#question = question;
    this.#drawControls();
  }

  /** The harmless answer comes first, since it takes the focus. */
  #confirming(label: string, yes: string, action: string): HTMLElement {
    const answers = (): HTMLElement[] => [
      button(wordsIn("on the page", "Play on"), () => this.#ask(null)),
      button(yes, () => this.#act(action), { class: "danger" }),
    ];
    return button(label, () => this.#ask(element("div", { class: "contents" }, ...answers())));
  }

  #buttonsInPlay(): Child[] {
    const { game, viewer } = this.#state;
    const { seats, you, in_tournament } = this.#hosted;
    const { dice, allowsDraws } = variantOf(game);
    const { mayClaimDraw, player } = statusOf(game);
    const isUnoffered = (offer: string): boolean =>
      ![...seats.a.offers, ...seats.b.offers].some((each) => each === offer);
    const turns = turnsOf(game);
    const draw = mayClaimDraw ? words("Claim a draw") : isUnoffered("draw") && words("Offer a draw");
    return [
      allowsDraws && draw && button(draw, () => this.#act("draw"), { class: mayClaimDraw ? "main" : null }),
      dice === 0 &&
        !in_tournament &&
        isUnoffered("takeback") &&
        turns.some((turn) => turn.player === viewer) &&
        button(wordsIn("on the page", "Take back"), () => this.#act("takeback")),
      dice === 0 &&
        player !== viewer &&
        !seats[you].awaited &&
        button(words("Plan an answer"), () => this.#setPlan({ steps: [], isForAny: false })),
      armiesOf(game).some(({ hasHouseAbility }) => hasHouseAbility) &&
        button(wordsIn("on the page", "House ability"), () => this.#ask(houseForm(this.#act, () => this.#ask(null)))),
      !in_tournament && isUnoffered("abort") && this.#confirming(words("Call off"), words("Yes, call it off"), "abort"),
      this.#confirming(wordsIn("on the page", "Resign"), wordsIn("on the page", "Yes, resign"), "resign"),
    ];
  }

  #buttonsBeforePlay(): Child[] {
    const { stage, you, seats, in_tournament } = this.#hosted;
    const isInvited = stage === "offered" && you === "b";
    const leave = isInvited ? wordsIn("an offer, on the page", "Decline") : words("Cancel the game");
    return [
      isInvited && variantOf(this.#hosted).usesArmies && (this.#armyChooser ??= new ArmyChooser(this.#secret)).node,
      isInvited &&
        button(wordsIn("a challenge, on the page", "Accept"), () => this.#begin("accept"), { class: "main" }),
      stage === "set_up" &&
        seats[you].awaited &&
        button(words("I am ready"), () => this.#begin("ready"), { class: "main" }),
      !in_tournament && button(leave, () => this.#act("decline")),
    ];
  }

  /** A rematch is accepted on its own page, so that its commitment is seen before its seed is sent. */
  #buttonsAfterPlay(): Child[] {
    const hosted = this.#hosted;
    if (!hosted.rematch)
      return [
        hosted.stage === "over" &&
          !hosted.in_tournament &&
          button(wordsIn("on the page", "Rematch"), () => this.#act("rematch"), { class: "main" }),
      ];
    const rematch = this.#list?.games.find(({ game }) => game === hosted.rematch);
    const label =
      rematch?.stage === "offered" && rematch.you === "b"
        ? words("{player} asks for a rematch", { player: seatName(hosted, otherSeat(hosted.you)) })
        : words("Go to the rematch");
    return [element("a", { class: "button main", href: playAddress(this.#secret, hosted.rematch) }, label)];
  }

  #drawControls(): void {
    const hosted = this.#hosted;
    const buttons = this.#question
      ? [this.#question]
      : !isOpen(hosted)
        ? this.#buttonsAfterPlay()
        : hosted.stage === "playing"
          ? this.#buttonsInPlay()
          : this.#buttonsBeforePlay();
    redraw(this.#offers, ...standingOffers(hosted, this.#act));
    redraw(this.#buttons, ...buttons);
    redraw(this.#plans, isOpen(hosted) && planList(this.#state.game, hosted.plans, this.#act));
    const next = this.#list?.games.find(
      (each) => waitsForPlayer(each) && ![hosted.game, hosted.rematch].includes(each.game),
    );
    redraw(
      this.#elsewhere,
      next && element("h2", {}, words("Another game waits for you")),
      next && gameLink(this.#secret, next, false),
    );
  }

  /** The address of this page would let anyone move for the player. */
  #drawShareButton(): void {
    const address = new URL(`#watch=${this.#hosted.watch}`, location.href).href;
    const shown = element("input", { readonly: true, value: address, "aria-label": words("A link for watching") });
    shown.addEventListener("focus", () => shown.select());
    const advice = words(
      "Give friends this link. Keep the page's own address to yourself: it lets anyone move for you.",
    );
    const summary = element("summary", {}, words("A link for watching"));
    fill(this.#screen.links, element("details", {}, summary, shown, element("small", {}, advice)));
  }
}
