// A hosted game as anyone sees it: its terms until it begins, and then its table, with clocks and sounds.
import { Table, type TableListener, type TableState } from "../board/table";
import { type Child, element, fill, redraw } from "../dom";
import { type Game, type Player, turnsOf } from "../engine/game";
import { type GameRecord, readRecord } from "../engine/records";
import { plural, words } from "../engine/words";
import { reviewButton } from "../review/review";
import { rulesCards } from "../board/rules";
import { clockOf, countdown } from "./clocks";
import { type HostedGame, type SeatName, isOpen, otherSeat } from "./protocol";
import { sound, soundButton } from "./sound";
import { gameTitle, seatName, termsLine } from "./wording";

export const playerOf = (hosted: HostedGame, seat: SeatName): Player => (seat === (hosted.player_one ?? "a") ? 1 : 2);
export const seatOf = (hosted: HostedGame, player: Player): SeatName => (playerOf(hosted, "a") === player ? "a" : "b");

function whiteLine(hosted: HostedGame): string {
  const first = /^first ([ab])$/m.exec(hosted.record)?.[1] as SeatName | undefined;
  return first
    ? words("{player} has White.", { player: seatName(hosted, first) })
    : words("The colours are drawn by lot.");
}

function waitLines(hosted: HostedGame): Child[] {
  if (!isOpen(hosted)) return [element("p", {}, words("This game was called off before it began."))];
  const lineFor = (seat: SeatName): string => {
    const player = seatName(hosted, seat);
    if (hosted.stage === "set_up") return words("Waiting for {player} to be ready.", { player });
    return hosted.seats[seat].taken
      ? words("Waiting for {player} to accept.", { player })
      : words("Waiting for an opponent.");
  };
  const awaited = (["a", "b"] as const).filter((seat) =>
    hosted.stage === "offered" ? seat === "b" : hosted.seats[seat].awaited,
  );
  return [
    element("p", {}, whiteLine(hosted)),
    ...awaited.map((seat) => element("p", {}, element("strong", {}, lineFor(seat)))),
  ];
}

/** A crowd's turn follows a note such as "12 e2e4, 7 d2d4". */
function lastVote({ notes }: GameRecord): Child[] {
  const tally = notes.findLast(([key]) => key === "votes")?.[1];
  if (!tally) return [];
  const lines = tally.split(", ").map((entry) => {
    const [count, ...steps] = entry.split(" ");
    return element(
      "li",
      {},
      plural("{turn}: {count} vote", "{turn}: {count} votes", Number(count), { turn: steps.join(" ") }),
    );
  });
  return [
    element(
      "section",
      { class: "card votes" },
      element("h2", {}, words("The latest vote")),
      element("ol", {}, ...lines),
    ),
  ];
}

export class GameScreen {
  /** The owner fills these. The first stands under the story or the terms, and the second among the game's links. */
  readonly controls = element("div", { class: "controls" });
  readonly links = element("div", { class: "links" });
  readonly #root: HTMLElement;
  readonly #listener: TableListener;
  readonly #signal: AbortSignal;
  readonly #heading = element("h1", { tabindex: -1 });
  readonly #terms = element("p", { class: "terms" });
  readonly #state = element("div", { class: "state", role: "status" });
  readonly #deadline = element("p");
  readonly #ownLinks = element("div", { class: "links" });
  readonly #votes = element("div", { class: "contents" });
  readonly #rules = element("div", { class: "aside" });
  #table: Table | undefined;
  #last: HostedGame | undefined;
  #record: GameRecord | undefined;
  #shown = "";
  #armiesShown: string | undefined;

  constructor(root: HTMLElement, listener: TableListener, signal: AbortSignal) {
    this.#root = root;
    this.#listener = listener;
    this.#signal = signal;
  }

  get table(): Table | undefined {
    return this.#table;
  }

  /** Everything but the board, for which it gives what a watcher would see. `own` is the visitor's seat. */
  show(hosted: HostedGame, own?: SeatName): TableState {
    const last = this.#last;
    const record = (this.#record = (hosted.record === last?.record && this.#record) || readRecord(hosted.record));
    const names: [string, string] = [seatName(hosted, seatOf(hosted, 1)), seatName(hosted, seatOf(hosted, 2))];
    const viewer = own ? playerOf(hosted, own) : 1;
    const state = { game: record.game, names, viewer, movers: [], outcome: record.outcome };
    this.#last = hosted;
    redraw(this.#heading, gameTitle(hosted));
    redraw(this.#terms, `#${hosted.game} · ${termsLine(hosted)}`);
    if (hosted.player_one) this.#showPlay(hosted, record, state);
    else this.#showTerms(hosted, record.game, !last);
    if (last) this.#soundChange(last, hosted, own);
    return state;
  }

  /** It does nothing if the table has that already, unless a turn that was made on it is to be taken back. */
  showBoard(state: TableState, takesBack = false): void {
    const shown = JSON.stringify(state);
    if (shown === this.#shown && !takesBack) return;
    this.#shown = shown;
    this.#table?.show(state);
  }

  #showRules(game: Game, owners?: [string, string]): void {
    const armies = JSON.stringify([game.armies, owners]);
    if (armies !== this.#armiesShown) fill(this.#rules, ...rulesCards(game, owners));
    this.#armiesShown = armies;
  }

  #showTerms(hosted: HostedGame, game: Game, isFirst: boolean): void {
    const { a, b } = hosted.seats;
    this.#showRules({ ...game, armies: [a.army ?? "", b.army ?? ""] }, [seatName(hosted, "a"), seatName(hosted, "b")]);
    redraw(this.#state, ...waitLines(hosted));
    fill(this.#deadline, ...(hosted.begin_by ? [words("Time left:"), " ", countdown(hosted.begin_by)] : []));
    if (!isFirst) return;
    const card = element("div", { class: "card about" }, this.#heading, this.#terms, this.#state, this.#deadline);
    card.append(this.controls, this.links);
    fill(this.#root, element("div", { class: "narrow" }, card, this.#rules));
  }

  #setTable(state: TableState): Table {
    const table = new Table(state, this.#listener, this.#signal);
    const hadFocus = this.#root.contains(document.activeElement);
    const top = element("div", { class: "titled" }, element("div", {}, this.#heading, this.#terms), soundButton());
    table.actions.append(this.#state, this.controls);
    table.aside.append(
      this.#votes,
      element("div", { class: "card about" }, top, this.#ownLinks, this.links),
      this.#rules,
    );
    fill(this.#root, table.node);
    if (hadFocus) this.#heading.focus({ preventScroll: true });
    scrollTo(0, 0);
    return table;
  }

  #showPlay(hosted: HostedGame, record: GameRecord, state: TableState): void {
    const table = (this.#table ??= this.#setTable(state));
    this.#showRules(record.game);
    for (const player of [1, 2] as const) fill(table.seats[player].extra, clockOf(hosted, seatOf(hosted, player)));
    const isStopped = hosted.stopped && isOpen(hosted);
    redraw(this.#state, isStopped && element("p", {}, words("This game is paused, and its clocks stand still.")));
    redraw(this.#votes, ...lastVote(record));
    redraw(
      this.#ownLinks,
      hosted.stage === "over" && turnsOf(record.game).length > 0 && reviewButton(table, state, this.#signal),
      element("a", { href: `#proof=${hosted.watch}` }, words("Check the record")),
    );
  }

  #soundChange(last: HostedGame, hosted: HostedGame, own?: SeatName): void {
    const offers = ({ seats }: HostedGame): number => (own ? seats[otherSeat(own)].offers.length : 0);
    if (isOpen(last) && !isOpen(hosted)) sound("end");
    else if (hosted.record !== last.record) sound(own && hosted.seats[own].awaited ? "turn" : "move");
    else if (offers(hosted) > offers(last)) sound("offer");
  }
}
