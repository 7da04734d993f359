// Help stays small in every language, and still leads to every command.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, it } from "node:test";
import { Console } from "../support/console.mjs";
import { root, run } from "../support/program.mjs";

/** About what a chat program shows on a phone, with the keyboard down. */
const PHONE = { columns: 40, lines: 22 };
const MOST_COMMANDS_IN_A_TOPIC = 12;

const languages = readdirSync(join(root, "daemon/text/languages"))
  .filter((name) => name.endsWith(".po"))
  .map((name) => basename(name, ".po"));

function linesOnPhone(text) {
  let lines = 0;
  for (const paragraph of text.split("\n")) {
    let used = Infinity;
    for (const { length } of paragraph.split(" ")) {
      used += 1 + length;
      if (used > PHONE.columns) [lines, used] = [lines + 1, length];
    }
  }
  return lines;
}

const topicsIn = (text) => [...text.matchAll(/^([a-z]+)\s*[:—]/gm)].map(([, name]) => name);
const commandsIn = (text) => [...text.matchAll(/^!chess ([a-z ]+): /gm)].map(([, name]) => name);

describe("help", () => {
  for (const code of ["en", ...languages])
    it(`fits a phone's screen in ${code}, and so does its list of topics`, async () => {
      const host = new Console();
      await host.say(`ada: !chess channel language ${code}`);
      await host.say(`#@ada ada: !chess set language ${code}`);
      for (const line of ["ada: !chess help", "#@ada ada: help"]) {
        const text = await host.ask(line);
        assert.match(text, /^Chancellor.*\n!chess play \w+ computer[^]*!chess move [^]*!chess learn[^]*!chess help topics/);
        assert.ok(linesOnPhone(text) <= PHONE.lines, `${linesOnPhone(text)} lines:\n${text}`);
      }
      const topics = await host.ask("ada: !chess help topics");
      assert.ok(topicsIn(topics).length > 10, topics);
      assert.ok(linesOnPhone(topics) <= PHONE.lines + 2, `${linesOnPhone(topics)} lines:\n${topics}`);
      await host.stop();
    });

  it("lists each command under one short topic, and explains it", async () => {
    const host = new Console();
    const listed = [];
    for (const topic of topicsIn(await host.ask("ada: !chess help topics"))) {
      const text = await host.ask(`ada: !chess help ${topic}`);
      const commands = commandsIn(text);
      assert.ok(commands.length > 0 && commands.length <= MOST_COMMANDS_IN_A_TOPIC, text);
      listed.push(...commands);
    }
    const reference = run(["commands"]).stdout;
    assert.doesNotMatch(reference, /\(null\)/);
    assert.equal(new Set(listed).size, reference.match(/^\| `/gm).length);
    for (const name of listed) {
      const text = await host.ask(`ada: !chess help ${name}`);
      assert.ok(text.startsWith(`!chess ${name}`), `help ${name} gives: ${text}`);
    }
    await host.stop();
  });
});
