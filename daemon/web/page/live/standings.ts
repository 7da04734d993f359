// A tournament's tables: its players, its teams, and a knockout's bracket.
import { type Child, element } from "../dom";
import { words, wordsIn } from "../engine/words";
import type { Standing, Tournament } from "./protocol";
import { numberWords, personName, tieBreakTitle } from "./wording";

interface Column<Row> {
  title: Child;
  cell: (row: Row) => Child | number;
  kind?: "name" | "score";
}

function tableCard<Row>(title: string, rows: Row[], columns: (Column<Row> | false)[]): HTMLElement {
  const shown = columns.filter((column): column is Column<Row> => Boolean(column));
  const cellOf = (row: Row, { cell, kind }: Column<Row>): HTMLElement => {
    const value = cell(row);
    const content = typeof value === "number" ? numberWords(value) : value;
    return kind === "name"
      ? element("th", { scope: "row", class: kind }, content)
      : element("td", { class: kind }, content);
  };
  const head = element(
    "tr",
    {},
    ...shown.map(({ title, kind }) => element("th", { scope: "col", class: kind }, title)),
  );
  const body = rows.map((row) => element("tr", {}, ...shown.map((column) => cellOf(row, column))));
  const table = element(
    "table",
    {},
    element("caption", {}, title),
    element("thead", {}, head),
    element("tbody", {}, ...body),
  );
  return element("section", { class: "card standings", tabindex: 0, "aria-label": title }, table);
}

const placeTitle = (): HTMLElement => element("abbr", { title: wordsIn("in standings", "Place") }, "#");

function entrantCell({ name, team, present, scores_double }: Standing): HTMLElement {
  const notes = [team, !present && wordsIn("of an entrant", "away"), scores_double && words("scores double")].filter(
    Boolean,
  );
  return element(
    "span",
    {},
    element("bdi", {}, personName(name)),
    notes.length > 0 && element("small", {}, notes.join(" · ")),
  );
}

export function playersTable({ standings }: Tournament): HTMLElement {
  const has = (member: keyof Standing): boolean => standings.some((row) => row[member] !== undefined);
  if (standings.length === 0) return element("p", { class: "card" }, words("Nobody has joined yet."));
  return tableCard(has("score") ? wordsIn("on the page", "Standings") : wordsIn("on the page", "Entrants"), standings, [
    has("score") && { title: placeTitle(), cell: ({ place }) => place ?? "–" },
    { title: wordsIn("in standings", "Player"), cell: entrantCell, kind: "name" },
    has("score") && { title: wordsIn("in standings", "Points"), cell: ({ score }) => score, kind: "score" },
    has("games") && { title: wordsIn("in standings", "Games"), cell: ({ games }) => games },
    ...Object.keys(standings[0]?.tie_breaks ?? {}).map((code) => ({
      title: element("abbr", { title: tieBreakTitle(code) }, code),
      cell: ({ tie_breaks }: Standing) => tie_breaks?.[code],
    })),
    !has("score") && {
      title: wordsIn("in standings", "Rating"),
      cell: ({ rating }) => (rating ? String(rating) : "–"),
    },
  ]);
}

export function teamsTable({ teams }: Tournament): Child {
  return (
    teams &&
    tableCard(wordsIn("on the page", "Teams"), teams, [
      { title: placeTitle(), cell: ({ place }) => place },
      { title: wordsIn("in standings", "Team"), cell: ({ name }) => element("bdi", {}, name), kind: "name" },
      { title: wordsIn("in standings", "Match points"), cell: ({ match_points }) => match_points, kind: "score" },
      { title: wordsIn("in standings", "Game points"), cell: ({ game_points }) => game_points },
    ])
  );
}

export function bracketCard({ bracket }: Tournament, nameOf: (entrant: number) => string): Child {
  if (!bracket) return null;
  const rounds: HTMLElement[] = [];
  for (let start = 0, count = (bracket.length + 1) / 2; count >= 1; start += count, count /= 2) {
    const matches = bracket.slice(start, start + count).map(({ upper, lower, winner }) => {
      const side = (entrant: number): HTMLElement =>
        entrant && entrant === winner
          ? element("strong", {}, element("bdi", {}, nameOf(entrant)), " ✓")
          : element("bdi", {}, entrant ? nameOf(entrant) : "–");
      return element("li", {}, side(upper), side(lower));
    });
    const title =
      count === 1 ? wordsIn("of a knockout", "Final") : words("Round {round}", { round: rounds.length + 1 });
    rounds.push(element("div", {}, element("h2", {}, title), element("ol", {}, ...matches)));
  }
  return element(
    "section",
    { class: "card bracket", tabindex: 0, "aria-label": wordsIn("of a knockout", "Bracket") },
    ...rounds,
  );
}
