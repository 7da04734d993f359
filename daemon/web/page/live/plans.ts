// Conditional moves: the lines that a player has left, and a new one that is played out on the board.
import { button, element } from "../dom";
import { type Game, extended, readSteps, turnsOf } from "../engine/game";
import { words, wordsIn } from "../engine/words";
import type { Act } from "./offers";

const ANY = "any";

/** The short forms, as far as the position is known. The host checks a line only as it comes to be played. */
function shortForms(game: Game, steps: string[]): string[] {
  const known = steps.findIndex(
    (step, index) => readSteps(extended(game, steps.slice(0, index)), step).steps[0] !== step,
  );
  const legal = known < 0 ? steps : steps.slice(0, known);
  const turns = turnsOf(extended(game, legal)).filter(({ end }) => end > game.events.length);
  return steps.map((step, index) => turns[index]?.text ?? step);
}

function lineWords(forms: string[]): string {
  const pairs = forms.flatMap((move, index) => {
    const answer = forms[index + 1] ?? "…";
    if (index % 2 === 1) return [];
    return move === ANY
      ? words("After any move, {answer}.", { answer })
      : words("If {move}, then {answer}.", { move, answer });
  });
  return pairs.join(" ");
}

export function planList(game: Game, plans: string[][], act: Act): HTMLElement | null {
  if (plans.length === 0) return null;
  return element(
    "section",
    { class: "plans" },
    element("h2", {}, words("Your conditional moves")),
    element("ul", {}, ...plans.map((plan) => element("li", {}, lineWords(shortForms(game, plan))))),
    button(words("Drop them all"), () => act("plans/clear")),
  );
}

export interface NewPlan {
  /** The opponent's and the player's, by turns. */
  steps: string[];
  /** The answers are to stand whatever the opponent plays. */
  isForAny: boolean;
}

const withAny = (moves: string[], { isForAny }: NewPlan): string[] =>
  moves.map((move, index) => (isForAny && index % 2 === 0 ? ANY : move));

/** `onChange` hears null when the player gives it up. */
export function planEditor(game: Game, plan: NewPlan, act: Act, onChange: (plan: NewPlan | null) => void): HTMLElement {
  const { steps, isForAny } = plan;
  const task =
    steps.length % 2 === 0
      ? words("On the board, make a move that your opponent might play.")
      : words("Now make your answer.");
  const anyMove = element("input", { type: "checkbox", checked: isForAny });
  anyMove.addEventListener("change", () => onChange({ steps, isForAny: anyMove.checked }));
  return element(
    "div",
    { class: "offer" },
    element("p", {}, element("strong", {}, lineWords(withAny(shortForms(game, steps), plan)))),
    element("p", {}, task),
    element("label", { class: "choice-line" }, anyMove, words("Play my answers whatever my opponent plays")),
    element(
      "div",
      { class: "actions" },
      button(words("Save this line"), () => act("plans/add", { steps: withAny(steps, plan) }), {
        class: "main",
        disabled: steps.length === 0 || steps.length % 2 === 1,
      }),
      button(wordsIn("on the page", "Undo step"), () => onChange({ steps: steps.slice(0, -1), isForAny }), {
        disabled: steps.length === 0,
      }),
      button(wordsIn("on the page", "Cancel"), () => onChange(null)),
    ),
  );
}
