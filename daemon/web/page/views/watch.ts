// The links that anyone may be given: to watch a game or a tournament, and to check its record.
import { element, fill } from "../dom";
import { words, wordsIn } from "../engine/words";
import { TOKEN, readArgument, showDeadEnd, waitingSign } from "../live/addresses";
import { runClocks } from "../live/clocks";
import { GameScreen } from "../live/game_screen";
import type { HostedGame } from "../live/protocol";
import { type Refusal, askForText, hasHost, leadsNowhere } from "../live/requests";
import { type StreamListener, follow } from "../live/stream";
import { TournamentScreen } from "../live/tournament_screen";
import { gameTitle, setTitle } from "../live/wording";
import { RecordChecker } from "./check";
import type { Visit } from "./view";

type Watcher = Omit<StreamListener<HostedGame>, "refused">;

function gameWatcher(root: HTMLElement, tournament: string, signal: AbortSignal): Watcher {
  const screen = new GameScreen(root, {}, signal);
  if (TOKEN.test(tournament))
    fill(
      screen.controls,
      element("a", { class: "button", href: `#watch=${tournament}` }, words("Back to the tournament")),
    );
  return {
    game(hosted) {
      screen.showBoard(screen.show(hosted));
      setTitle(gameTitle(hosted));
    },
  };
}

function tournamentWatcher(root: HTMLElement, token: string, signal: AbortSignal): Watcher {
  const screen = new TournamentScreen(root, token, signal);
  return { game: (hosted) => screen.showGame(hosted), tournament: (tournament) => screen.show(tournament) };
}

export function openWatch(root: HTMLElement, { argument, signal }: Visit): void {
  const { code: token, options } = readArgument(argument, TOKEN);
  if (!token || !hasHost()) return showDeadEnd(root, leadsNowhere());
  fill(root, waitingSign());
  runClocks(root, signal);
  const watcher = token.startsWith("t")
    ? tournamentWatcher(root, token, signal)
    : gameWatcher(root, options.get("in") ?? "", signal);
  const refused = ({ message }: Refusal): void => showDeadEnd(root, message);
  follow({ path: `api/watch/${token}/events` }, { ...watcher, refused }, signal);
}

export function openProof(root: HTMLElement, { argument, signal }: Visit): void {
  const { code: token } = readArgument(argument, TOKEN);
  if (!token || !hasHost()) return showDeadEnd(root, leadsNowhere());
  const path = `api/watch/${token}/record`;
  const name = `${token.startsWith("t") ? "tournament" : "game"}-${parseInt(token.slice(1))}.txt`;
  fill(root, waitingSign());
  void askForText({ path }).then(({ value, refusal }) => {
    if (signal.aborted) return;
    if (refusal) return showDeadEnd(root, refusal.message);
    const checker = new RecordChecker(signal);
    const top = element(
      "div",
      { class: "checked" },
      element("h1", {}, words("Check a record")),
      element(
        "p",
        {},
        words(
          "Your browser checks this record, with a page that the host sent. If you do not trust the host, save the record and check it elsewhere.",
        ),
      ),
      element(
        "div",
        { class: "links" },
        element("a", { href: path, download: name }, words("Save the record")),
        element("a", { href: `#watch=${token}` }, wordsIn("a game or a tournament", "Watch")),
      ),
    );
    fill(root, element("div", { class: "aside proof" }, top, checker.node));
    return checker.check(new File([value], name));
  });
}
