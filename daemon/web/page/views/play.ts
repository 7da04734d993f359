// A player's link: the list of their games, or one of them.
import { fill } from "../dom";
import { SECRET, holdSecret, readArgument, showDeadEnd, waitingSign } from "../live/addresses";
import { runClocks } from "../live/clocks";
import { GameListScreen } from "../live/game_list";
import { OwnGameScreen } from "../live/own_game";
import type { GameList, OwnGame } from "../live/protocol";
import { type Refusal, badLink, hasHost } from "../live/requests";
import { follow } from "../live/stream";
import type { Visit } from "./view";

export function openPlay(root: HTMLElement, { argument, signal: leaving }: Visit): void {
  const { code: secret, options } = readArgument(argument, SECRET);
  if (!secret || !hasHost()) return showDeadEnd(root, badLink());
  const number = Number(options.get("game"));
  const ending = new AbortController();
  const { signal } = ending;
  leaving.addEventListener("abort", () => ending.abort());
  holdSecret(secret);
  fill(root, waitingSign());
  runClocks(root, signal);

  let screen: OwnGameScreen | undefined;
  let listScreen: GameListScreen | undefined;
  let latest: GameList | undefined;
  const refused = ({ status, message }: Refusal): void => {
    ending.abort();
    if (status === 401) holdSecret(null);
    showDeadEnd(root, message);
  };
  const me = (list: GameList): void => {
    latest = list;
    if (number) screen?.showOtherGames(list);
    else (listScreen ??= new GameListScreen(root, secret)).show(list);
  };
  const game = (hosted: OwnGame): void => {
    if (screen) return screen.show(hosted);
    screen = new OwnGameScreen(root, secret, hosted, signal);
    if (latest) screen.showOtherGames(latest);
  };
  if (number) follow({ path: `api/games/${number}/board`, method: "POST", secret }, { game, refused }, signal);
  follow({ path: "api/me/events", secret }, { me, refused }, signal);
}
