// The source's templates, and what the daemon does with an operator's catalogue.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { Console } from "../support/console.mjs";
import { root, scratch } from "../support/program.mjs";
import { slotMacrosIn, templateFaults } from "../support/templates.mjs";

const sourcesIn = (folder) =>
  readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? sourcesIn(path) : /\.[ch]$/.test(path) ? [path] : [];
  });
const read = (path) => readFileSync(join(root, path), "utf8");

describe("templates in the source", () => {
  it("each matches its slots", () => {
    const paths = ["common", "adapters", "daemon"].flatMap(sourcesIn).filter((path) => path !== "common/sentence.h");
    const slotMacros = new Map(paths.map(read).flatMap(slotMacrosIn));
    assert.deepEqual(paths.flatMap((path) => templateFaults(read(path), slotMacros).map((fault) => `${path}:${fault}`)), []);
  });

  it("a mismatch is found", () => {
    const cases = [
      ['WORDS("{a} and {B}", TEXT("a", f(1, ",")))', "nothing fills {b}"],
      ['WORDS("Use {undo}.")', "nothing fills {undo}"],
      ['WORDS_IN("button", "Go", NUMBER("game", 1))', "there is no {game} to fill"],
      ['PLURAL("{count} move", "{count} {kind} moves", n)', "nothing fills {kind}"],
      ['PLURAL("{count}", "{count}", n, NUMBER("count", n))', "{count} is filled twice"],
      ['WORDS("{a}", PHRASE("a", WORDS("*bold")))', "a brace or a style is never closed"],
      ['t = TEMPLATE("{to}"); WORDS_FROM(t, TEXT("from", s))', "nothing fills {to}"],
      ["WORDS(name)", "its template is not a string literal, so xgettext cannot see it"],
    ];
    for (const [source, fault] of cases) assert.deepEqual(templateFaults(source), [`1: ${fault}`]);
  });

  it("the rules, the host, records and storage have none", () => {
    const folders = ["rules", "storage", "daemon/host", "daemon/record", "daemon/dice", "daemon/computer"];
    assert.deepEqual(folders.flatMap(sourcesIn).filter((path) => /#include "(common\/(sentence|wording)|daemon\/text)/.test(read(path))), []);
  });
});

const GERMAN = String.raw`
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=n != 1;\n"

msgid "{player} played {moves}."
msgstr "{moves} spielte {player}."

msgid "{player} to move, with {side}."
msgstr "{spieler} ist mit {side} am Zug."
`;

function hostWith(files, language) {
  const data = scratch();
  mkdirSync(join(data, "languages"));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(data, "languages", name), contents);
  return new Console({ data, settings: { "games.language": language } });
}

async function firstMove(host) {
  await host.say("ada: !chess play standard @bo white");
  await host.say("bo: !chess accept");
  const told = await host.ask("ada: e4");
  await host.stop();
  return told;
}

describe("an operator's catalogue", () => {
  const compiled = () => execFileSync("msgfmt", ["--output-file=-", "-"], { input: GERMAN });

  it("is used, with English for a bad or missing template", async () => {
    const host = hostWith({ "de.mo": compiled() }, "de");
    assert.match(await firstMove(host), /^e4 spielte ada\.\n@bo to move, with Black\.\nType a move/);
    assert.match(host.log, /language de: the translation of "\{player\} to move, with \{side\}\." is not used: there is no slot "spieler"/);
  });

  it("does not stop the daemon if it is damaged or missing", async () => {
    const host = hostWith({ "nl.mo": compiled().subarray(0, 150), "fr.mo": GERMAN }, "nl");
    assert.match(await firstMove(host), /^ada played e4\./);
    assert.match(host.log, /nl\.mo is not used: it is damaged or cut short/);
    assert.match(host.log, /fr\.mo is not used: it was not compiled by msgfmt/);
    assert.match(host.log, /games\.language is nl, but .*languages has no usable nl\.mo/);
  });
});
