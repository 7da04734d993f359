import { element, paragraphs } from "../dom";
import type { Variant } from "../engine/game";
import { words } from "../engine/words";

export const rulesCard = ({ title, rules }: Variant): HTMLElement =>
  element("details", { class: "card rules", open: true }, element("summary", {}, words("The rules of {game}", { game: title })), ...paragraphs(rules));
