// What sort of example a block or a span of the manual is.
import { blocks } from "./pages.mjs";
import { run } from "../program.mjs";

const reference = run(["commands"]).stdout;
const NAMES = [...reference.matchAll(/^\| `([a-z]+(?: [a-z]+)*?)(?=`| [^a-z]| [a-z]+\\\|)/gm)].map(([, name]) => name).sort((a, b) => b.length - a.length);

/** The chat command with which a text begins. */
export const commandOf = (text) => NAMES.find((name) => text === name || text.startsWith(`${name} `) || text.startsWith(`${name}\n`));
export const isGroupOfCommands = (word) => NAMES.some((name) => name.startsWith(`${word} `));

export const SHELL = /^(?:[A-Z_]+=\S+ )*(?:sudo |chancellor (?!(?:record|tournament|commit|roll|seeding|keys|backup) \d)|make |build\/\S+ |mkdir |msgfmt |curl |node |journalctl )/;

/** The first that fits. */
const KINDS = {
  configuration: ({ text }) => /^\[[a-z]+\]\n/.test(text),
  code: ({ language }) => language === "c" || language === "ts",
  session: ({ text }) => text.startsWith("$ "),
  shell: ({ text }) => SHELL.test(text),
  conversation: ({ text }) => /^(?:ada|bo|Chancellor): /.test(text),
  terminal: ({ text }) => text.startsWith("> "),
  moves: ({ text }) => /^(?:Nf3|knight f3) {2}/.test(text),
  commands: ({ text }) => text.startsWith("!chess ") || commandOf(text) !== undefined,
  other: () => true,
};

export const blocksOf = (kind) => blocks.filter((block) => Object.keys(KINDS).find((each) => KINDS[each](block)) === kind);
