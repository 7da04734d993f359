// Plays every transcript in the pseudo-language, and fails on any plain English in the replies.
// tests/unit/pseudo_pictures_test.c does the same for pictures.
import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, it } from "node:test";
import { build, root, scratch } from "../support/program.mjs";
import { pseudoTranslate, unaccent } from "../support/pseudo-language.mjs";
import { holds, playTranscript, transcripts } from "../support/transcript.mjs";

const wordsOf = (text) => text.match(/(?<![\p{L}\p{N}])[A-Za-z]{2,}(?![\p{L}\p{N}])/gu) ?? [];

/** Code and commands are typed, and so is the language that armies are written in. */
function plainEnglish(line, names) {
  const armyLine = /^(army|piece \w|front|back) .*|^[A-Z][a-z]+( [A-Z][a-z]+)? (\(.*\) )?\(\d+\)$|^(Front|Back) Rank \(.*/;
  const pricedItem = /(?<=^|; |: )[a-z][^;()]* \(\d+\)|(?<=^|; |: )house .*" \(\d+\)/g;
  const prose = line.replace(/⟦[^⟧]*⟧/g, "").replace(armyLine, "");
  return wordsOf(line.includes("×") ? prose.replace(pricedItem, "") : prose).filter((word) => !names.has(word));
}

/** The English expectations cannot hold, but some pick out a value that a later line types. */
function pickValues(assertion, replies, values) {
  const plain = replies.map((reply) => ({ ...reply, text: unaccent(reply.text).replace(/[⟦⟧]/g, "") }));
  if (assertion.includes("(?<")) holds(assertion, plain, values);
  return true;
}

const armyNamesIn = (text) => [...text.matchAll(/(?<!!chess )\barmy (.*?)(?= piece |\\|$)|\bpiece \w ([^:]+):/gm)].map(([, army, piece]) => army ?? piece);
const armyFiles = readdirSync(join(root, "tests/transcripts/armies")).map((name) => join("tests/transcripts/armies", name));
const shippedArmies = readFileSync(join(root, "rules/army/shipped.c"), "utf8").match(/"(army|piece) .*"/g).join("\n");
const savedArmies = armyFiles.map((path) => readFileSync(join(root, path), "utf8").replace(/[\0\r]/g, "")).join("\n");

/** People, places, armies, tournaments and time zones keep their names in every language. So do the computer's seat and a crowd's. */
function namesIn(source) {
  const typed = source.split("\n").filter((line) => !/^\s|^# /.test(line)).join("\n");
  const named = `${typed}\n${savedArmies}`.match(/@\S+|^(#\S+ )?[^:\n]+:|"[^"\n]*"|(?<!\p{L})\p{Lu}\p{L}*/gmu) ?? [];
  return new Set(wordsOf(["Computer", "Crowd", "main", "UTC", "Europe/Berlin", "Asia/Kolkata", "Asia/Tokyo", ...named, ...[typed, shippedArmies].flatMap(armyNamesIn)].join(" ")));
}

describe("the pseudo-language", { concurrency: 3 }, () => {
  it("accents every letter and reverses the slots", () => {
    assert.equal(pseudoTranslate("{Player} has *{count}*: <top #{game}> `e4`"), "⟦<top #{game}>⟧ ĥáš *{count}*: {Player} ⟦`e4`⟧");
  });

  for (const path of transcripts())
    it(basename(path), async () => {
      const data = scratch();
      cpSync(join(build, "languages/pseudo.mo"), join(data, "languages/pseudo.mo"));
      const messages = await playTranscript(path, { "games.language": "pseudo" }, { data, judge: pickValues });
      const names = namesIn(readFileSync(path, "utf8"));
      const lines = new Set(messages.flatMap(({ text }) => text.split("\n")));
      const faults = [...lines].filter((line) => plainEnglish(line, names).length > 0);
      assert.equal(faults.map((line) => `${plainEnglish(line, names).join(" ")} ← ${line}`).join("\n"), "");
    });
});
