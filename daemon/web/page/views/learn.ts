// Lessons and puzzles: the list of them at #learn, and one at #learn=GAME/lesson/NUMBER or #learn=GAME/puzzle/NUMBER.
import { element, fill } from "../dom";
import { Background } from "../engine/background";
import { judgeLesson, judgePuzzle, lessonsOf, puzzlesOf, readPuzzle } from "../engine/exercises";
import { type Variant, offerings } from "../engine/game";
import { words, wordsIn } from "../engine/words";
import { emblem } from "./computer_setup";
import { type Assignment, ExerciseTable } from "./exercise";
import { addressOf, aimAfter, doneIn, markDone, nextPuzzle } from "./learn_progress";
import type { Visit } from "./view";

const heading = (place: string, title: string): HTMLElement[] => [
  element("small", {}, place),
  element("h1", { tabindex: -1 }, title),
];

function lessonAssignment({ name, title }: Variant, index: number, background: Background): Assignment | null {
  const lessons = lessonsOf(name);
  const lesson = lessons[index];
  if (!lesson) return null;
  const isLast = index === lessons.length - 1;
  return {
    exercise: lesson,
    heading: heading(
      words("{game}: lesson {number} of {total}", { game: title, number: index + 1, total: lessons.length }),
      lesson.title,
    ),
    judge: (_, steps) => judgeLesson(background, name, index, steps),
    onSolved: () => markDone(name, "lesson", lesson.id),
    nextLabel: isLast ? wordsIn("on the page", "On to the puzzles") : wordsIn("on the page", "Next lesson"),
    onNext: () =>
      (location.hash = isLast
        ? addressOf(name, "puzzle", nextPuzzle(name, puzzlesOf(name)))
        : addressOf(name, "lesson", index + 1)),
  };
}

async function puzzleAssignment(
  { name, title }: Variant,
  index: number,
  background: Background,
): Promise<Assignment | null> {
  const ids = puzzlesOf(name);
  const id = ids[index];
  if (!id) return null;
  const puzzle = await readPuzzle(background, name, id);
  return {
    exercise: puzzle,
    heading: heading(
      words("{game}: rated about {rating}", { game: title, rating: String(puzzle.rating) }),
      words("Puzzle {number}", { number: index + 1 }),
    ),
    judge: (part, steps) => judgePuzzle(background, part, steps),
    onSolved(wasUnaided): void {
      markDone(name, "puzzle", id);
      aimAfter(name, index, wasUnaided);
    },
    nextLabel: wordsIn("on the page", "Next puzzle"),
    onNext(isSolved): void {
      if (!isSolved) aimAfter(name, index, false);
      location.hash = addressOf(name, "puzzle", nextPuzzle(name, ids, index));
    },
  };
}

function courseCard(variant: Variant, place: number): HTMLElement {
  const { name, title, summary } = variant;
  const [lessons, puzzles] = [lessonsOf(name), puzzlesOf(name)];
  const [learnt, solved] = [doneIn(name, "lesson"), doneIn(name, "puzzle")];
  const rows = lessons.map((lesson, index) =>
    element(
      "li",
      {},
      element(
        "a",
        { href: addressOf(name, "lesson", index) },
        lesson.title,
        learnt.has(lesson.id) &&
          element("span", { class: "done", role: "img", "aria-label": wordsIn("a lesson", "done") }, "✓"),
      ),
    ),
  );
  const link = (href: string, label: string, done: number, total: number): HTMLElement =>
    element(
      "a",
      { href, class: "course" },
      element("strong", {}, label),
      element("small", {}, wordsIn("lessons or puzzles that are done", "{done} of {total}", { done, total })),
      element("progress", { value: done, max: total, "aria-hidden": "true" }),
    );
  const firstOpen = Math.max(
    0,
    lessons.findIndex(({ id }) => !learnt.has(id)),
  );
  return element(
    "section",
    { class: "card", "aria-label": title },
    element("div", { class: "about" }, emblem(variant, place), element("h2", {}, title), element("small", {}, summary)),
    element(
      "div",
      { class: "actions" },
      link(
        addressOf(name, "lesson", firstOpen),
        wordsIn("on the page", "Lessons"),
        lessons.filter(({ id }) => learnt.has(id)).length,
        lessons.length,
      ),
      link(
        addressOf(name, "puzzle", nextPuzzle(name, puzzles)),
        wordsIn("on the page", "Puzzles"),
        puzzles.filter((id) => solved.has(id)).length,
        puzzles.length,
      ),
    ),
    element("details", {}, element("summary", {}, words("Choose a lesson")), element("ol", {}, ...rows)),
  );
}

const courses = (): HTMLElement =>
  element(
    "div",
    { class: "setup" },
    element("h1", {}, words("Lessons and puzzles")),
    element(
      "p",
      {},
      words("Each lesson teaches one rule by having you play it. Puzzles get harder as you solve them."),
    ),
    element("div", { class: "courses" }, ...offerings().variants.map(courseCard)),
  );

export function openLearn(root: HTMLElement, { argument, signal }: Visit): void {
  const [name, course, number] = argument.split("/");
  const variant = offerings().variants.find((each) => each.name === name);
  if (!variant) return fill(root, courses());
  const background = new Background();
  signal.addEventListener("abort", () => background.cancel());
  const open = (assignment: Assignment | null): void => {
    fill(root, assignment ? new ExerciseTable(assignment, signal).table.node : courses());
    scrollTo(0, 0);
    root.querySelector("h1")?.focus({ preventScroll: true });
  };
  if (course === "puzzle") void puzzleAssignment(variant, Number(number) - 1, background).then(open);
  else open(lessonAssignment(variant, Number(number) - 1, background));
}
