// Choosing a language, and what then follows it. The catalogues are tiny ones of the test's own, dropped in over the
// shipped ones, so that no translator's choice of words can fail it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { Console } from "../support/console.mjs";
import { prepareClub, startGame } from "../support/discord/club.mjs";
import { answerTo, privateAnswer, publicAnswer } from "../support/discord/playing.mjs";
import { PERMISSION } from "../support/discord/world.mjs";
import { root, run, scratch } from "../support/program.mjs";
import { playTranscript } from "../support/transcript.mjs";

const PLAYED = "{player} played {moves}.";
const [NAMES, LETTERS] = ["the names of this language|English", "piece letters|N B R Q K"];
const CATALOGUES = {
  es: {
    [NAMES]: "Español, Spanish",
    [LETTERS]: "C A T D R",
    [PLAYED]: "Jugada de {player}: {moves}.",
    "I cannot read `{typed}` as a move.": "No entiendo `{typed}`.",
    "I would play {steps}.": "Pista: {steps}.",
    "Crowd {letter}": "Bando {letter}",
    "Computer {level}": "Ordenador {level}",
    "the name of a match|Match": "Duelo",
    "button|For me": "Para mí",
    "typed phrases|yes": "sí, si",
    "typed phrases|accept": "aceptar",
    "typed in a move|king": "rey",
    "typed in a move|rook": "torre",
    "typed in a move|to": "a",
    "slash command|resign": "rendirse",
    "Play a move, or several steps of a turn": "Haz una jugada",
  },
  ru: {
    [NAMES]: "Русский",
    [LETTERS]: "К С Л Ф Кр",
    [PLAYED]: "Ход {player}: {moves}.",
    "typed phrases|yes": "да",
    "typed in a move|knight": "конь",
    "typed in a move|to": "на",
  },
};

/** A key is a template, or a context and a template with | between. Gives the file's path. */
function dropIn(data, code, entries) {
  const lines = Object.entries(entries).map(([key, text]) => {
    const [template, context] = key.split("|").reverse();
    return `${context ? `msgctxt "${context}"\n` : ""}msgid "${template}"\nmsgstr "${text}"\n`;
  });
  const header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=n != 1;\\n"\n';
  const path = join(data, "languages", `${code}.mo`);
  mkdirSync(join(data, "languages"), { recursive: true });
  execFileSync("msgfmt", ["--output-file", path, "-"], { input: [header, ...lines].join("\n") });
  return path;
}

function withCatalogues(data = scratch()) {
  for (const [code, entries] of Object.entries(CATALOGUES)) dropIn(data, code, entries);
  return data;
}

async function openClub(t) {
  const club = await prepareClub(t);
  withCatalogues(club.daemon.data);
  club.daemon.start();
  await club.discord.connected();
  return club;
}

describe("languages", { concurrency: 3 }, () => {
  it("moves are read and shown with the language's letters and words", () =>
    playTranscript(join(root, "tests/transcripts/languages/letters.txt"), {}, { data: withCatalogues() }));

  it("a dropped-in language brings letters that no other has", async () => {
    const data = scratch();
    dropIn(data, "el", { [NAMES]: "Ελληνικά", [LETTERS]: "Ι Α Π Β Ρ" });
    const host = new Console({ data });
    for (const line of ["channel language ελληνικά", "play standard white @bo fen 4k3/8/8/8/8/8/8/4K2R w - - 0 1"])
      await host.say(`ada: !chess ${line}`);
    await host.say("bo: !chess accept");
    assert.match(await host.ask("ada: Πf1"), /played Πf1/);
    assert.match(await host.ask("ada: !chess history"), /Πf1/);
    await host.stop();
  });

  it("`chancellor language` names what would be refused", () => {
    const faults = [
      [LETTERS, "S L T D S", /N B R Q K.*not five different letters/],
      ["button|Resign", "x".repeat(81), /Resign.*too long for a button/],
      [PLAYED, "@everyone {player} {moves}", /played.*a mention/],
      ["slash command|resign", "Gib auf", /resign.*not one word/],
      ["slash command|abort", "draw", /abort.*another command/],
      ["Play a move, or several steps of a turn", "x".repeat(101), /Play a move.*over 100/],
    ];
    const { status, stdout, stderr } = run(["language", dropIn(scratch(), "de", Object.fromEntries(faults))]);
    for (const [, , why] of faults) assert.match(stderr, why);
    assert.match(stdout, /6 refused/);
    assert.notEqual(status, 0);
    assert.equal(run(["language", dropIn(scratch(), "es", CATALOGUES.es)]).status, 0);
  });

  it("Discord's locale leads to one offer, and only private messages follow the person", async (t) => {
    const club = await openClub(t);
    const { discord, channel, ada } = club;
    const offers = () => channel.messages.filter(({ content }) => /I also speak Español/.test(content));
    const move = discord.commands.find(({ name }) => name === "move");
    assert.equal(move.description_localizations["es-419"], "Haz una jugada");
    await startGame(club);

    ada.locale = "es-ES";
    await privateAnswer(ada.slash(channel, "move", { steps: "zz" }), /I cannot read/);
    const offer = await discord.until(() => offers()[0], "the offer");
    assert.equal(offer.viewer, ada);
    assert.deepEqual(offer.actions.map(({ label }) => label), ["Para mí"]);
    await privateAnswer(ada.slash(channel, "move", { steps: "zz" }), /I cannot read/);
    await answerTo(ada.tap(offer, "Para mí"), /the king is `R`/);
    await privateAnswer(ada.slash(channel, "move", { steps: "zz" }), /No entiendo/);
    await publicAnswer(ada.slash(channel, "move", { steps: "Cf3" }), /played \*\*Nf3/);
    // A hint is worked out later, by a job.
    await answerTo(ada.slash(channel, "chess play", { game: "standard", computer: 1, colour: "white" }));
    await answerTo(ada.slash(channel, "chess ready", { number: 2 }));
    await privateAnswer(ada.slash(channel, "chess hint", { number: 2 }), /Pista/);
    assert.equal(offers().length, 1);
  });

  it("a suggestion or a button means the move that it shows", async (t) => {
    const club = await openClub(t);
    const { guild, channel, ada, bo } = club;
    guild.grant(ada, PERMISSION.manageGuild);
    await publicAnswer(ada.slash(channel, "moderate channel", { key: "language", value: "es" }));
    await startGame(club, { fen: "4k3/P7/8/8/8/8/8/4K2R w - - 0 1" });
    const { choices } = await ada.complete(channel, "move", "steps", { steps: "Tf" }).answered();
    assert.match(choices[0].name, /^Tf1/);
    await publicAnswer(ada.slash(channel, "move", { steps: choices[0].value }), /Tf1/);
    await publicAnswer(bo.slash(channel, "move", { steps: "Re7" }), /Re7/);
    const question = await privateAnswer(ada.slash(channel, "move", { steps: "a8" }));
    await answerTo(ada.tap(question, /^a8=T/), /Jugada de .*a8=T/);
  });
});
