// A player's games, in the host's order: the most urgent first.
import { figure } from "../board/figures";
import { type Child, button, element, fill, redraw } from "../dom";
import { plural, words, wordsIn } from "../engine/words";
import { playAddress } from "./addresses";
import { clockOf, countdown } from "./clocks";
import { type GameList, type ListedGame, isOpen, otherSeat, waitsForPlayer } from "./protocol";
import { ask } from "./requests";
import { sound, soundButton } from "./sound";
import { dateWords, personName, seatName, setTitle, termsLine } from "./wording";

function stateWords(game: ListedGame): string {
  const { stage, result, you, seats } = game;
  const isAwaited = waitsForPlayer(game);
  if (!isOpen(game)) {
    if (result?.winner) return result.winner === you ? words("You won") : words("You lost");
    return stage === "over" && result?.reason !== "aborted" ? words("Nobody won") : words("Called off");
  }
  if (seats[otherSeat(you)].offers.length > 0) return words("An offer waits for your answer");
  if (game.stopped) return wordsIn("of a game", "Paused");
  if (stage === "offered") return you === "b" ? words("Challenges you") : words("Not accepted yet");
  if (stage === "set_up") return isAwaited ? words("Say when you are ready") : words("Not ready yet");
  return isAwaited ? wordsIn("on the page", "Your turn") : wordsIn("on the page", "Their turn");
}

/** A clock is left out where a screen reader would hear each of its ticks. */
export function gameLink(secret: string, game: ListedGame, hasClock = true): HTMLElement {
  const { you, player_one, begin_by, stage, seats } = game;
  const clock = (): Child =>
    stage === "playing"
      ? clockOf(game, seats[you].awaited ? you : otherSeat(you))
      : begin_by
        ? countdown(begin_by)
        : null;
  return element(
    "a",
    { class: `game-link${waitsForPlayer(game) ? " yours" : ""}`, href: playAddress(secret, game.game) },
    figure(!player_one ? "N" : player_one === you ? "K" : "k"),
    element("strong", {}, element("bdi", {}, seatName(game, otherSeat(you)))),
    element("span", { class: "stand" }, stateWords(game)),
    element("small", {}, `#${game.game} · ${termsLine(game)}`),
    hasClock && clock(),
  );
}

function section(secret: string, title: string, games: ListedGame[]): Child {
  const items = games.map((game) => element("li", {}, gameLink(secret, game)));
  return games.length > 0 && element("section", {}, element("h2", {}, title), element("ul", {}, ...items));
}

export class GameListScreen {
  readonly #secret: string;
  readonly #summary = element("p", { class: "terms", role: "status" });
  readonly #games = element("div", { class: "game-list" });
  readonly #expiry = element("p");
  #awaited: number[] | undefined;

  constructor(root: HTMLElement, secret: string) {
    this.#secret = secret;
    const heading = element("div", {}, element("h1", {}, words("Your games")), this.#summary);
    const revoke = button(words("Revoke this link"), () => void ask({ path: "api/me/link", method: "DELETE", secret }));
    const link = element(
      "details",
      { class: "card about" },
      element("summary", {}, words("Your link")),
      this.#expiry,
      revoke,
    );
    fill(
      root,
      element(
        "div",
        { class: "narrow" },
        element("div", { class: "titled" }, heading, soundButton()),
        this.#games,
        link,
      ),
    );
  }

  show({ name, games, link_expires, out_of_reach }: GameList): void {
    const awaited = games.filter(waitsForPlayer);
    const count = plural("{count} game waits for you", "{count} games wait for you", awaited.length);
    const hidden = plural(
      "{count} game is in an encrypted room. To see it here, ask for a link in such a room.",
      "{count} games are in encrypted rooms. To see them here, ask for a link in such a room.",
      out_of_reach,
    );
    setTitle(awaited.length > 0 && count, words("Your games"));
    redraw(this.#summary, `${personName(name)} · ${awaited.length > 0 ? count : words("No game waits for you")}`);
    redraw(
      this.#games,
      section(this.#secret, words("Waiting for you"), awaited),
      section(
        this.#secret,
        words("Waiting for others"),
        games.filter((game) => isOpen(game) && !waitsForPlayer(game)),
      ),
      section(
        this.#secret,
        words("Your last game"),
        games.filter((game) => !isOpen(game)),
      ),
      !games.some(isOpen) &&
        element("p", { class: "card" }, words("Start a game in chat, with “play”. It will appear here at once.")),
      out_of_reach > 0 && element("p", { class: "card" }, hidden),
    );
    redraw(
      this.#expiry,
      words("Whoever has it can move for you. It works until {date}.", { date: dateWords(link_expires) }),
    );
    if (awaited.some(({ game }) => this.#awaited?.includes(game) === false)) sound("turn");
    this.#awaited = awaited.map(({ game }) => game);
  }
}
