// Stepping through a game's record, with the arithmetic of each roll.
import { die } from "../board/figures";
import { Table, type TableState } from "../board/table";
import { type Child, element, fill } from "../dom";
import type { GameRecord, Roll } from "../engine/records";
import { words, wordsIn } from "../engine/words";
import { reviewButton } from "../review/review";
import { rulesCards } from "../board/rules";

const fact = (name: string, ...value: Child[]): HTMLElement[] => [element("dt", {}, name), element("dd", {}, ...value)];

function arithmetic(roll: Roll): HTMLElement[] {
  const { line, link, linkBefore, message, digest, bytes } = roll;
  const sums = bytes.map(({ value, face }) => {
    const byte = value.toString(16).padStart(2, "0");
    return face === 0
      ? element(
          "p",
          {},
          words("{byte} is {value}, which would favour the low faces, so it is skipped.", { byte, value }),
        )
      : element(
          "p",
          { class: "sum" },
          die(face),
          words("{byte} is {value}. Divided by 6 it leaves {rest}, and one more is {face}.", {
            byte,
            value,
            rest: value % 6,
            face,
          }),
        );
  });
  const used = 2 * bytes.length;
  return [
    element(
      "h2",
      {},
      roll.after === 0
        ? words("The lot for colours, on line {line}", { line })
        : words("The roll on line {line}", { line }),
    ),
    element(
      "dl",
      {},
      ...fact(words("The host revealed this link"), element("code", {}, link)),
      ...fact(words("Its SHA-256 hash is the link before, or the commitment"), element("code", {}, linkBefore)),
      ...fact(words("The last message from a player"), element("code", {}, message)),
      ...fact(
        words("The SHA-256 hash of three lines: “{first}”, the link and the message", { first: "chancellor roll 1" }),
        element("code", {}, element("mark", {}, digest.slice(0, used)), digest.slice(used)),
      ),
      ...fact(words("Its first bytes give the faces"), ...sums),
    ),
  ];
}

/** It opens at the first position. */
export function replay({ game, people, notes, outcome }: GameRecord, rolls: Roll[], signal: AbortSignal): HTMLElement {
  const sums = element("section", { class: "card arithmetic" });
  const onMoment = (events: number): void => {
    const roll = rolls.findLast(({ after }) => after <= events);
    fill(sums, ...(roll ? arithmetic(roll) : [element("p", {}, words("Step forward to see how each roll was made."))]));
  };
  // An id begins with its network, which the verdict shows.
  const name = (id: string | null): string => id?.replace(/^[^:]*:(?=@)/, "") ?? wordsIn("an empty seat", "nobody");
  const state: TableState = { game, names: [name(people[0]), name(people[1])], viewer: 1, movers: [], outcome };
  const table = new Table(state, { onMoment }, signal);
  fill(table.actions, outcome && game.events.length > 0 && reviewButton(table, state, signal));
  const noted = element(
    "section",
    { class: "card" },
    element("h2", {}, words("Notes in the record")),
    element("dl", {}, ...notes.flatMap(([key, text]) => fact(key, element("bdi", {}, text)))),
  );
  fill(table.aside, rolls.length > 0 && sums, notes.length > 0 && noted, ...rulesCards(game));
  table.goTo(0);
  return table.node;
}
