// A tournament of any format: where it stands, its tables, and every board of the round.
import { type Child, element, fill, redraw } from "../dom";
import { words, wordsIn } from "../engine/words";
import { countdown } from "./clocks";
import type { HostedGame, Pairing, Tournament } from "./protocol";
import { SmallBoard } from "./small_board";
import { bracketCard, playersTable, teamsTable } from "./standings";
import { dateWords, formatTitle, personName, setTitle, termsLine } from "./wording";

function stageWords({ stage, starts, round = 0, rounds }: Tournament): string {
  switch (stage) {
    case "open":
      return starts
        ? words("Open for entries. It starts on {date}.", { date: dateWords(starts) })
        : words("Open for entries.");
    case "cancelled":
      return words("This tournament was cancelled.");
    case "over":
      return words("This tournament is over.");
    case "break":
      return words("The next round begins after a break.");
    case "playing":
      return rounds && round
        ? words("Round {round} of {rounds}", { round, rounds })
        : wordsIn("of a tournament", "Under way");
  }
}

function feedLinks(calendar: string | null): Child[] {
  if (!calendar) return [];
  const { href } = new URL(`feeds/${calendar}.ics`, location.href);
  return [
    element("a", { href: href.replace(/^https?:/, "webcal:") }, words("Subscribe in a calendar")),
    element("a", { href }, words("The calendar's feed")),
  ];
}

function unplayedWords({ result, white, black }: Pairing, nameOf: (entrant: number) => string): string {
  if (!white || !black) return words("{player} has a bye.", { player: nameOf(white || black) });
  const pair = words("{first} against {second}", { first: nameOf(white), second: nameOf(black) });
  return result && result !== "void" ? `${pair} · ${result}` : pair;
}

export class TournamentScreen {
  readonly #root: HTMLElement;
  readonly #token: string;
  readonly #heading = element("div");
  readonly #stage = element("strong", { role: "status" });
  readonly #timeLeft = element("span");
  readonly #links = element("div", { class: "links" });
  readonly #tables = element("div", { class: "aside" });
  readonly #bracket = element("div", { class: "contents" });
  readonly #grid = element("div", { class: "boards" });
  readonly #others = element("div", { class: "terms" });
  readonly #node: HTMLElement;
  readonly #boards = new Map<number, SmallBoard>();
  readonly #boardOfNode = new WeakMap<Element, SmallBoard>();
  readonly #sight = new IntersectionObserver(
    (entries) =>
      entries.forEach(({ target, isIntersecting }) => this.#boardOfNode.get(target)?.setInSight(isIntersecting)),
    { rootMargin: "400px" },
  );

  constructor(root: HTMLElement, token: string, signal: AbortSignal) {
    this.#root = root;
    this.#token = token;
    const stand = element("p", { class: "stand" }, this.#stage, this.#timeLeft);
    const play = element("section", { class: "aside", "aria-label": wordsIn("of a round", "Boards") });
    play.append(this.#grid, this.#others, this.#bracket);
    this.#node = element(
      "div",
      { class: "tournament" },
      element("div", { class: "top" }, this.#heading, stand, this.#links),
      this.#tables,
      play,
    );
    signal.addEventListener("abort", () => this.#sight.disconnect());
  }

  show(tournament: Tournament): void {
    const { name, format, stage, ends, standings, pairings, calendar } = tournament;
    const names = new Map(standings.map(({ entrant, name }) => [entrant, name]));
    const nameOf = (entrant: number): string => personName(names.get(entrant));
    if (!this.#node.isConnected) fill(this.#root, this.#node);
    setTitle(name);
    redraw(
      this.#heading,
      element("h1", {}, name),
      element("p", { class: "terms" }, `${formatTitle(format)} · ${termsLine(tournament)}`),
    );
    redraw(this.#stage, stageWords(tournament));
    fill(this.#timeLeft, ...(ends ? [words("Time left:"), " ", countdown(ends)] : []));
    const proof = stage !== "open" && element("a", { href: `#proof=${this.#token}` }, words("Check the record"));
    redraw(this.#links, ...feedLinks(calendar), proof);

    const scrolled = [...this.#node.querySelectorAll(".standings, .bracket")].map(
      ({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop] as const,
    );
    redraw(this.#tables, teamsTable(tournament), playersTable(tournament));
    redraw(this.#bracket, bracketCard(tournament, nameOf));
    this.#node
      .querySelectorAll(".standings, .bracket")
      .forEach((card, index) => card.scrollTo(...(scrolled[index] ?? [0, 0])));

    const lines = pairings.filter(({ game }) => !game).map((pairing) => unplayedWords(pairing, nameOf));
    if (pairings.length === 0 && stage !== "over" && stage !== "cancelled")
      lines.push(words("The games will appear here as they begin."));
    redraw(this.#others, ...lines.map((line) => element("p", {}, line)));
    this.#showBoards(
      pairings.filter(({ game }) => game),
      nameOf,
    );
  }

  /** It may come before the pairing that names it. */
  showGame(hosted: HostedGame): void {
    this.#boardOf(hosted.game).showGame(hosted);
  }

  #boardOf(game: number): SmallBoard {
    const known = this.#boards.get(game);
    if (known) return known;
    const board = new SmallBoard(this.#token);
    this.#boards.set(game, board);
    this.#boardOfNode.set(board.node, board);
    return board;
  }

  /** A board that stays is not moved, so that it keeps the focus. */
  #showBoards(pairings: Pairing[], nameOf: (entrant: number) => string): void {
    const wanted = new Set(pairings.map(({ game }) => game));
    for (const [game, { node }] of this.#boards) {
      if (wanted.has(game)) continue;
      this.#sight.unobserve(node);
      node.remove();
      this.#boards.delete(game);
    }
    pairings.forEach((pairing, index) => {
      const board = this.#boardOf(pairing.game);
      board.showPairing(pairing, [nameOf(pairing.white), nameOf(pairing.black)]);
      if (this.#grid.children[index] !== board.node)
        this.#grid.insertBefore(board.node, this.#grid.children[index] ?? null);
      this.#sight.observe(board.node);
    });
  }
}
