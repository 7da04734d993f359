// Plays one transcript. tests/programs/transcripts.test.mjs describes the format.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Console, textOf } from "./console.mjs";
import { root, run } from "./program.mjs";

const folder = join(root, "tests/transcripts");

/** Their paths; only those whose name holds $TRANSCRIPT, if that is set. */
export function transcripts() {
  const names = readdirSync(folder).filter((name) => name.endsWith(".txt") && name.includes(process.env.TRANSCRIPT ?? ""));
  return names.map((name) => join(folder, name));
}

function matches(text, expected, values) {
  const pattern = expected.match(/^\/(.*)\/([a-z]*)$/);
  if (!pattern) return text.includes(expected);
  const found = text.match(new RegExp(pattern[1], `${pattern[2]}m`));
  Object.assign(values, found?.groups);
  return found !== null;
}

const lastFile = (replies) => replies.flatMap(({ files }) => files).at(-1);

const checks = {
  nothing: (replies) => replies.length === 0,
  count: (replies, count) => replies.length === Number(count),
  not: (replies, expected) => !matches(textOf(replies), expected, {}),
  mentions: (replies, name) => replies.some(({ mentions }) => mentions.includes(name)),
  game: (replies, game) => replies.length > 0 && replies.every((reply) => `${reply.game}` === game),
  file: (replies, expected, values) => lastFile(replies) && matches(readFileSync(lastFile(replies), "utf8"), expected, values),
  verifies: (replies) => lastFile(replies) && run(["verify", lastFile(replies)]).status === 0,
  in(replies, rest, values) {
    const [, place, expected] = rest.match(/^(\S+) *(.*)$/);
    const there = replies.filter(({ channel }) => channel === place);
    return there.length > 0 && matches(textOf(there), expected, values);
  },
};

export function holds(assertion, replies, values) {
  const [, name, rest] = assertion.match(/^\[(\w+)\] *(.*)$/) ?? [];
  return Object.hasOwn(checks, name) ? checks[name](replies, rest, values) : matches(textOf(replies), assertion, values);
}

/** `data` is the data folder, and `judge` stands in for the check of each indented line. `afterLine` sees each typed
 * line and its replies. Gives every message. */
export async function playTranscript(path, settings = {}, { data, judge = holds, afterLine } = {}) {
  const source = readFileSync(path, "utf8");
  const own = [...source.matchAll(/^@set (\S+) *= *(.*)$/gm)].map(([, key, value]) => [key, value]);
  const host = new Console({ data, settings: { ...settings, ...Object.fromEntries(own) } });
  const values = { HERE: folder };
  let [said, replies, pending, checked] = ["", [], "", 0];
  try {
    for (const [index, written] of source.split("\n").entries()) {
      const line = written.replace(/\$\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
      if (!pending && /^\s*$|^#( |$)|^@set /.test(line)) continue;
      if (!pending && /^\s/.test(line)) {
        const shown = replies.map(({ channel, text }) => `[${channel}] ${text}`).join("\n") || "(no reply)";
        assert.ok(judge(line.trim(), replies, values), `${path}:${index + 1}: after "${said}", expected\n${line}\nbut got\n${shown}`);
        checked++;
      } else if (line.endsWith("\\")) {
        pending += `${line.slice(0, -1)}\n`;
      } else if (line === "@restart" || line === "@kill") {
        await host.restart({ kill: line === "@kill" });
      } else {
        [said, pending] = [pending + line, ""];
        replies = await host.say(said);
        await afterLine?.(said, replies, host.settings);
      }
    }
    await host.stop();
  } finally {
    await host.kill();
  }
  assert.equal(host.log, "", `${path}: the console complained`);
  assert.ok(checked > 0, `${path} expects nothing`);
  return host.messages;
}
