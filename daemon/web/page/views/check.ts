// Checking a record that the visitor chooses or drops.
import { type Child, element, fill, icon } from "../dom";
import { Background } from "../engine/background";
import { type Verdict, checkRecord, isHostKey, readRecord } from "../engine/records";
import { canCheckSignatures } from "../engine/web_crypto";
import { words } from "../engine/words";
import { replay } from "./replay";
import type { Visit } from "./view";

const withCode = (text: string): Child[] =>
  text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

/** One of the report's paragraphs: a heading and its list, lines of `name: value`, or a table. */
function reportPart(paragraph: string): HTMLElement {
  const [heading = "", ...items] = paragraph.split(/\n {2}- /);
  if (items.length > 0)
    return element(
      "section",
      {},
      element("h3", {}, heading),
      element("ul", {}, ...items.map((item) => element("li", {}, ...withCode(item)))),
    );
  const facts = paragraph.split("\n").map((line) => /^ {2}(\p{L}[^:]*:) +(.*)$/u.exec(line));
  if (facts.includes(null)) return element("pre", {}, paragraph);
  return element("dl", {}, ...facts.flatMap((fact) => [element("dt", {}, fact?.[1]), element("dd", {}, fact?.[2])]));
}

function verdictCard({ isGood, report }: Verdict): HTMLElement {
  const sign = icon(isGood ? "M5 13l5 5 9-11" : "M6 6l12 12M18 6L6 18");
  const heading = element("h2", {}, sign, isGood ? words("The record is good") : words("The record is not good"));
  const [first = "", ...parts] = isGood ? report.trimEnd().split("\n\n") : [report];
  // A fault quotes the record's lines and keywords, and is told in English.
  const details = element(
    "div",
    { class: "report", lang: !isGood && "en" },
    element("p", {}, isGood ? first.replace(/^[^:]*: /, "") : first),
    ...parts.map(reportPart),
  );
  return element(
    "section",
    { class: `card verdict ${isGood ? "good" : "bad"}` },
    element("div", { role: "alert" }, heading),
    details,
  );
}

/** Checks files one after another, and shows the latest in `node`. */
export class RecordChecker {
  readonly node = element("div", { class: "checked" });
  readonly #background = new Background();
  #current = new AbortController();

  constructor(signal: AbortSignal) {
    signal.addEventListener("abort", () => this.#stop());
  }

  /** `key` is the only host key to accept, or empty. */
  async check(file: File, key = ""): Promise<void> {
    this.#stop();
    const { signal } = (this.#current = new AbortController());
    const refuse = (why: string): void => fill(this.node, element("p", { class: "card failure", role: "alert" }, why));
    if (key && !isHostKey(key))
      return refuse(words("A host's key is the 64 hex digits that its “about” command shows."));
    const progress = element("progress", { max: 1 });
    fill(
      this.node,
      element("label", { class: "card working" }, words("Checking {file}…", { file: file.name }), progress),
    );
    if (!(await canCheckSignatures()))
      return refuse(
        words(
          "This browser cannot check signatures here. Use a newer one, and open the page from a file or over HTTPS.",
        ),
      );
    if (signal.aborted) return;
    try {
      const verdict = await checkRecord(this.#background, file, key, (part) => (progress.value = part));
      if (signal.aborted) return;
      const isGame = verdict.isGood && verdict.text.startsWith("chancellor record");
      fill(this.node, verdictCard(verdict), isGame && replay(readRecord(verdict.text), verdict.rolls, signal));
      this.node.firstElementChild?.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (!signal.aborted)
        refuse(words("{file} could not be checked: {reason}", { file: file.name, reason: String(error) }));
    }
  }

  #stop(): void {
    this.#current.abort();
    this.#background.cancel();
  }
}

export function openCheck(root: HTMLElement, { signal }: Visit): void {
  const checker = new RecordChecker(signal);
  const chooser = element("input", { type: "file", class: "unseen" });
  const chosenName = element("small", {}, words("It is checked in this browser, and sent nowhere."));
  const key = element("input", { autocomplete: "off", spellcheck: "false" });
  const target = element(
    "label",
    { class: "drop" },
    chooser,
    icon("M12 16V4M7 9l5-5 5 5M4 15v5h16v-5"),
    element("strong", {}, words("Choose a record, or drop it here")),
    chosenName,
  );
  let chosen: File | undefined;
  const check = (file?: File): void => {
    if (!file) return;
    chosen = file;
    chosenName.textContent = file.name;
    void checker.check(file, key.value.trim());
  };

  chooser.addEventListener("change", () => {
    check(chooser.files?.[0]);
    // Otherwise the same file could not be chosen again after an edit.
    chooser.value = "";
  });
  key.addEventListener("change", () => check(chosen));
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.toggle("hovered", event.type === "dragover");
    if (event.type === "drop") check(event.dataTransfer.files[0]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, { signal });

  const introduction = element(
    "div",
    {},
    element("h1", {}, words("Check a record")),
    element(
      "p",
      {},
      words(
        "In chat, “proof” gives the signed record of a game or a tournament. This page checks its signatures, every roll and every move.",
      ),
    ),
    element("label", { class: "field" }, words("The host's key, if you have it (--key)"), key),
  );
  fill(root, element("div", { class: "check" }, introduction, target), checker.node);
}
