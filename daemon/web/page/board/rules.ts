// What stands beside a board: the game's rules, and what each army's pieces can do.
import { figure } from "./figures";
import { element, paragraphs } from "../dom";
import { type Game, armiesOf, positionOf, variantOf } from "../engine/game";
import { plural, words } from "../engine/words";

function armyCards(game: Game, owners?: [string, string]): HTMLElement[] {
  const { looks } = positionOf(game, ["", ""]);
  return armiesOf(game).map(({ name, price, kinds }, colour) => {
    const player = owners?.[colour];
    const title = player
      ? plural("{player} brings {name}, {count} point", "{player} brings {name}, {count} points", price, {
          player,
          name,
        })
      : colour === 0
        ? plural("White's army: {name}, {count} point", "White's army: {name}, {count} points", price, { name })
        : plural("Black's army: {name}, {count} point", "Black's army: {name}, {count} points", price, { name });
    const entries = kinds.map(({ piece, name, abilities }) =>
      element(
        "div",
        { class: "kind" },
        figure(piece, looks[piece]),
        element("div", {}, element("strong", {}, name), ...paragraphs(abilities)),
      ),
    );
    return element("details", { class: "card army" }, element("summary", {}, title), ...entries);
  });
}

/** With `owners`, the armies go by their names, since the colours are not yet known. */
export function rulesCards(game: Game, owners?: [string, string]): HTMLElement[] {
  const { title, rules, usesArmies } = variantOf(game);
  const summary = element("summary", {}, words("The rules of {game}", { game: title }));
  return [
    ...(usesArmies ? armyCards(game, owners) : []),
    element("details", { class: "card rules", open: true }, summary, ...paragraphs(rules)),
  ];
}
