// Everything that the manual tells people to say in chat. docs/contributors/testing.md says how it is found.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { ADA } from "../support/homeserver-room.mjs";
import { blocksOf, commandOf, isGroupOfCommands } from "../support/manual/kinds.mjs";
import { faultsIn, spans } from "../support/manual/pages.mjs";
import { ARMY, GAME, SCENES } from "../support/manual/scenes.mjs";
import { Take, isRefusal, openStage } from "../support/manual/stage.mjs";
import { club } from "../support/matrix-club.mjs";
import { root } from "../support/program.mjs";

const stage = await openStage();

const literally = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

// Conversations

/** The rarest rolls in the manual come once in about 40 games. */
const MOST_TAKES = 1500;

/** Two dice are shown in either order. */
const comparable = (text) => text.replace(/([⚀-⚅]) ([⚀-⚅])/g, (both, a, b) => (a < b ? both : `${b} ${a}`)).replace(/\s+/g, " ");
const patternOf = (words) => new RegExp(comparable(words).split("…").map((part) => literally(part.trim())).join(".*"));

/** The first line that does not go as shown, or null. */
async function firstMiss({ given = "", text }) {
  const take = new Take(stage);
  const lines = [...given.split(/(?<!\\)\n/).filter(Boolean), ...text.split(/\n(?! )/)];
  let reply = "";
  for (const [index, line] of lines.entries()) {
    const [, words] = /^Chancellor: ([^]*)/.exec(line) ?? [];
    if (!words) reply = await take.say(line.replaceAll("\\\n", "\n"));
    const isUnshownRefusal = isRefusal(reply) && !lines[index + 1]?.startsWith("Chancellor: ");
    if (words ? !patternOf(words).test(comparable(reply)) : isUnshownRefusal) return { index, line, reply };
  }
  return null;
}

async function faultOfConversation(block) {
  const takes = /[⚀-⚅]/.test(block.text) ? MOST_TAKES : 1;
  let furthest = { index: -1 };
  for (let count = 0; count < takes; count++) {
    const miss = await firstMiss(block);
    if (!miss) return null;
    if (miss.index >= furthest.index) furthest = miss;
  }
  return `at "${furthest.line}" the bot had said: ${furthest.reply}`;
}

/** A review's figures follow from a whole game's rolls, which cannot be chosen. */
const isReview = ({ text }) => text.startsWith("Chancellor: Review of");

it("conversations go as they are shown", async () => {
  assert.deepEqual(await faultsIn(blocksOf("conversation").filter((block) => !isReview(block)), faultOfConversation), []);
  const given = "ada: !chess play standard @bo white\nbo: !chess accept";
  for (const text of ["ada: e5", "ada: e4\nChancellor: ada played d4."]) assert.ok(await faultOfConversation({ given, text }), text);
});

it("the example of a review is made of the catalogue's sentences", () => {
  const catalogue = readFileSync(join(root, "daemon/text/languages/de.po"), "utf8");
  const templates = [...catalogue.matchAll(/^msgid(?:_plural)? "(.*\w{4}.*\.\*?)"$/gm)].map(([, template]) => template.replace(/[*_]/g, ""));
  const shown = blocksOf("conversation").find(isReview).text;
  const inUse = templates.map((template) => template.split(/\{\w+\}/)).filter((parts) => parts.every((part) => shown.includes(part)));
  const sentences = inUse.map((parts) => parts.map(literally).join("[^\\s.]+(?: [^\\s.]+)?"));
  const whole = new RegExp(`^(?:\\(\\d\\) )?(?:(?:${sentences.join("|")}) ?)+$`);
  assert.deepEqual(shown.split("\n").filter((line) => !whole.test(line.slice("Chancellor: ".length))), []);
});

// Commands

const BLANKS = {
  ...{ "#GAME": "#12", "#N": "#12", "@PERSON": "@bo", "@A": "@bo", "@B": "@cy", N: "1", NUMBER: "1", REASON: "by agreement", RESULT: "1-0" },
  ...{ NAME: "Spring", WORD: "castling", GAME: "dice", CLOCK: "3d", SYSTEM: "swiss", OPTIONS: "rated", TEAM: "Knights", ARMY: "siege", KEY: "theme", VALUE: "slate" },
  ...{ FEN: "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", TEXT: ARMY },
};

/** With every optional part, the first of any alternatives, and a value for each word in capitals. */
function filledIn(text) {
  if (text.includes("\n")) return text;
  return text
    .replace(/\[([^|\]]*)[^\]]*\]/g, "$1")
    .replace(/(?<=^tournament (start|bye) .*)N\b/, "2")
    .replace(/(?<=^army \w+ )NAME/, "Dragon Guard")
    .replace("army NAME", "army siege")
    .replace(/(?<!\S)[#@]?[A-Z]+(?!\S)/g, (blank) => BLANKS[blank] ?? blank);
}

/** Null if some scene carries it out, and otherwise what each said. */
async function faultOfCommand(command) {
  const refusals = new Set();
  for (const { lines, speaker = "ada", isDirect } of SCENES.filter((scene) => scene.for.test(command))) {
    const take = new Take(stage);
    for (const line of lines) await take.say(line);
    const reply = await take.say(`${isDirect ? `#@${speaker} ` : ""}${speaker}: !chess ${command}`);
    if (!isRefusal(reply)) return null;
    refusals.add(reply.slice(0, 100) || "(no reply)");
  }
  return [...refusals].join(" / ");
}

/** Tables of words that go inside a command, by page and heading, and the commands in one of which each must work. */
const TERMS = ["swiss", "swiss 3d", "swiss 10+5 in 2h", "swiss 3d round 14d", "swiss evolved 3d", "knockout 10+5", "roundrobin 3d", "arena 3+2", "team-match 3d"];
const CREATE = TERMS.map((terms) => `tournament create Spring ${terms} %`);
const FRAMES = [
  { page: /organisers\/calendar/, heading: /^Write$/, frames: ["%", "in %", "at 19:30 %"].map((start) => `tournament create Spring swiss 3d ${start}`) },
  { page: /organisers\/(tournaments|calendar|arbiters|matches)/, heading: /^(Option|Term)$/, frames: CREATE },
  { page: /organisers\/(tournaments|teams)/, heading: /^System$/, frames: ["tournament create Spring % 10+5"] },
  { page: /players\/playing/, heading: /^Option$/, frames: ["play %", "play evolved %", "play standard computer white %", "play computer %"] },
  { page: /players\/playing/, heading: /^Values$/, frames: ["set @ %"] },
  { page: /organisers\/channels/, heading: /^Values$/, frames: ["channel @ %"] },
  { page: /players\/clocks/, heading: /^Clock$/, frames: ["play %"] },
];
const framesOf = (span) => FRAMES.find(({ page, heading }) => page.test(span.page) && heading.test(span.heading ?? ""))?.frames;

/** These begin like a command, but are words of a record, an army, a catalogue, a button or `chancellor admin`. */
const isInAnotherLanguage = ({ page, text, heading }) =>
  /record\.md|admin\.md/.test(page) ||
  /^(rules \d|piece letters)$|[~^]\d/.test(text) ||
  (page.endsWith("armies.md") && /^(move|house) /.test(text) && heading !== undefined);

/** An option that is mentioned in a sentence, and begins like a command. Its table's row is tried. */
const isOption = ({ text }) => /^(army NAME|review \d+m)$/.test(text);

/** The console does not have these settings. */
const isForMatrix = ({ text }) => /\b(captions|notices)\b/.test(text);

const withoutPrefix = (example) => ({ ...example, text: example.text.replace(/^!chess\s+/, "") });
const inBlocks = blocksOf("commands").flatMap((block) =>
  (block.text.startsWith("!chess") ? block.text.split(/\n(?=!chess)/) : block.text.split("\n")).map((text) => ({ ...block, text })),
);
const beginsLikeCommand = ({ text }) => commandOf(text) || isGroupOfCommands(text.split(" ")[0]);
const inProse = spans.filter(
  (span) => /^!chess \w/.test(span.text) || (beginsLikeCommand(span) && !framesOf(span) && !isInAnotherLanguage(span) && !isOption(span)),
);
const examples = [...inBlocks, ...inProse].map(withoutPrefix);

/** A name alone, or the beginning of a fuller example, only refers to a command. The generated reference is not examples. */
const refersOnly = ({ page, text }) =>
  page.endsWith("/commands.md") ||
  text === commandOf(text) ||
  isGroupOfCommands(text) ||
  (/^(set|channel|if) \w+( then)?$/.test(text) && examples.some((other) => other.text.startsWith(`${text} `)));

it("every command works as it is written", async () => {
  assert.deepEqual(await faultsIn(examples.filter((example) => !refersOnly(example) && !isForMatrix(example)), ({ text }) => faultOfCommand(filledIn(text))), []);
});

it("so do those for Matrix", async (t) => {
  const { room } = await club(t);
  const commands = examples.filter(isForMatrix);
  assert.ok(commands.length > 0);
  for (const { text } of commands) await room.ask(ADA, `!chess ${text}`, /is now/);
});

it("every spelling of a move is played", async () => {
  const spellings = blocksOf("moves").flatMap((block) => block.text.split(/ {2,}|\n/).map((text) => ({ ...block, text })));
  assert.deepEqual(await faultsIn(spellings, ({ text }) => faultOfCommand(`move ${text}`)), []);
});

it("every everyday phrase is understood", async () => {
  async function faultOfPhrase({ text }) {
    const take = new Take(stage);
    for (const line of GAME) await take.say(line);
    const reply = await take.say(`ada: !chess ${text}`);
    return /is no command|do not know|Use: |^$/.test(reply) && (reply || "(no reply)");
  }
  assert.deepEqual(await faultsIn(spans.filter(({ heading }) => heading === "You write"), faultOfPhrase), []);
  assert.ok(await faultOfPhrase({ text: "frobnicate the board" }));
});

it("each line for a terminal is answered", async () => {
  const faults = await faultsIn(blocksOf("terminal"), async ({ text }) => {
    const take = new Take(stage);
    // `quit` is the line editor's own word, which terminal.test.mjs types.
    for (const line of text.split("\n").filter((each) => each !== "> quit")) {
      const reply = await take.say(`ada: !chess ${line.slice(2)}`);
      if (/is no command|Use: |^$/.test(reply)) return reply || "(no reply)";
    }
    return null;
  });
  assert.deepEqual(faults, []);
});

it("a command that is wrongly written is found", async () => {
  const wrong = ["play dice computer 9", "set theme purple", "tournament create Cup arena 3+2 fro 45m", "tournament jion", "arbiter time #12 soon", "moves e9", "ladder challenge", "try Nf3 hop"];
  for (const command of wrong) assert.ok(await faultOfCommand(command), command);
});

it("every option and setting in a table is accepted", async () => {
  const options = spans
    .filter(framesOf)
    .map((span) => ({ ...span, word: span.text, text: `${span.keys[0]}: ${span.text}` }))
    .filter((span) => !isForMatrix(span));
  const faults = await faultsIn(options, async (option) => {
    const answers = [];
    for (const frame of framesOf(option)) {
      const command = filledIn(frame.replace("@", option.keys[0]).replace("%", option.word));
      answers.push(await faultOfCommand(command));
      if (!answers.at(-1)) return null;
    }
    return answers[0];
  });
  assert.deepEqual(faults, []);
});

it("the console ends cleanly after all of that", () => stage.stop());
