// A whole game and a tournament on the Discord stand-in, in each shipped language and the pseudo-language. The
// stand-in fails a test for any payload over Discord's limits. English is any word that the catalogue does not have.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, it } from "node:test";
import { prepareClub } from "../support/discord/club.mjs";
import { answerTo, privateAnswer } from "../support/discord/playing.mjs";
import { PERMISSION } from "../support/discord/world.mjs";
import { build, root, run } from "../support/program.mjs";
import { playTranscript } from "../support/transcript.mjs";

const shipped = readdirSync(join(root, "daemon/text/languages"))
  .filter((name) => name.endsWith(".po"))
  .map((name) => basename(name, ".po"));
const compiled = (code) => join(build, "languages", `${code}.mo`);

/** Without code, commands, mentions and moves, which are typed, and without the names of slots and forms. */
const prose = (text) =>
  text
    .replace(/```[^]*?```|`[^`]*`|<[^>]*>/g, " ")
    .replace(/\{\w*(:\w+)?[|}]|\w+=/g, " ")
    .replace(/[\p{L}\d]*\d[\p{L}\d]*/gu, (word) => (/[a-h][1-8]/.test(word) ? " " : word));
const wordsOf = (text) => prose(text).toLowerCase().match(/\p{L}{2,}/gu) ?? [];

function catalogueOf(code) {
  const text = execFileSync("msgunfmt", ["--no-wrap", compiled(code)], { encoding: "utf8", maxBuffer: 1 << 24 });
  const entries = text.replaceAll('"\n"', "").split("\n\n").slice(1).map((entry) => {
    const values = (field) => [...entry.matchAll(new RegExp(`^${field} (".*")$`, "gm"))].map(([, value]) => JSON.parse(value));
    return { context: values("msgctxt")[0], english: values("msgid")[0], forms: values("msgstr(?:\\[\\d\\])?") };
  });
  const isShown = ({ context }) => !/^typed|^the names of/.test(context);
  const words = entries.filter(isShown).flatMap(({ forms }) => forms.flatMap(wordsOf));
  const own = (context, english) => entries.find((entry) => entry.context === context && entry.english === english)?.forms[0];
  return { words: new Set([...words, "ada", "bo", "cy", "copa", "utc"]), own };
}

function foreignLines(messages, words) {
  const shown = ({ content, actions, files }) => [
    ...content.replace(/```[^]*?```/g, "").split("\n"),
    ...actions.flatMap(({ label, menu }) => [label, menu ?? ""]),
    ...files.map(({ description }) => description ?? ""),
  ];
  // A translation may put a choice of endings after a stem.
  const isKnown = (word) => words.has(word) || (/[^ -~]/.test(word) && [1, 2, 3].some((cut) => words.has(word.slice(0, -cut))));
  return [...new Set(messages.filter(({ author }) => author.bot).flatMap(shown))]
    .map((line) => [wordsOf(line).filter((word) => !isKnown(word)), line])
    .filter(([foreign]) => foreign.length > 0)
    .map(([foreign, line]) => `${foreign.join(" ")} ← ${line}`);
}

const press = (user, message, command) => user.tap(message, message.actions.find((action) => command.test(action.command)));

async function playGame({ channel, ada, bo }, { own }, code) {
  const [knight, bishop, , queen] = (code === "pseudo" ? "N B R Q K" : own("piece letters", "N B R Q K")).split(" ");
  const challenge = await answerTo(ada.slash(channel, "chess play", { game: "standard", opponent: bo, colour: "white", clock: "10+5" }));
  await answerTo(press(bo, challenge, /accept/));
  await privateAnswer(ada.slash(channel, "move", { steps: `${queen}h5` }));
  await privateAnswer(ada.slash(channel, "chess moves"));
  const moves = ["e4", "e5", `${bishop}c4`, `${knight}c6`, `${queen}h5`, `${knight}f6`, `${queen}xf7#`];
  for (const [index, steps] of moves.entries()) {
    const { content } = await answerTo([ada, bo][index % 2].slash(channel, "move", { steps }));
    if (code !== "pseudo") assert.ok(content.includes(`**${steps}**`), content);
    if (index === 3) await answerTo(bo.slash(channel, "chess draw"));
  }
  for (const command of ["chess history", "chess help", "chess games", "player rating", "chess pgn"])
    await answerTo(ada.slash(channel, command));
  const pgn = channel.messages.flatMap(({ files }) => files).find(({ filename }) => filename.endsWith(".pgn"));
  assert.match(`${pgn.bytes}`, /Bc4.*Nc6[^]*Qxf7#/);
}

async function playTournament({ discord, channel, ada, bo, cy }) {
  const terms = { name: "Copa", system: "swiss", clock: "10+5", game: "dice", rounds: 2, break: "1s" };
  const notice = await answerTo(ada.slash(channel, "tournament create", terms));
  for (const player of [ada, bo, cy]) await answerTo(press(player, notice, /join/));
  await answerTo(press(ada, notice, /start/));
  for (const game of [2, 3]) {
    const ready = new RegExp(`ready #${game}\\b`);
    const call = await discord.until(() => channel.posts.find(({ actions }) => actions.some(({ command }) => ready.test(command))), "a pairing");
    const thread = await discord.until(() => channel.threads.find(({ id }) => id === call.id), "the game's thread");
    const pair = [ada, bo, cy].filter(({ mention }) => call.content.includes(mention));
    for (const player of pair) await answerTo(player.slash(thread, "chess ready"));
    await answerTo(pair[0].slash(thread, "chess resign"));
  }
  await discord.until(() => channel.posts.find(({ content }) => content.includes("🏆")), "the winner");
  await answerTo(bo.slash(channel, "tournament standings"));
}

describe("each language", { concurrency: 2 }, () => {
  it("reads options, dates and armies in its own words", () =>
    playTranscript(join(root, "tests/transcripts/languages/own-words.txt")));

  it("labels a form in the language of the Discord app", async (t) => {
    const { discord, daemon, channel, ada } = await prepareClub(t);
    daemon.start();
    await discord.connected();
    ada.locale = "ru";
    const form = await ada.slash(channel, "army save").answered();
    assert.match(JSON.stringify(form.modal ?? form.form), /[а-я]{4}/);
  });

  for (const code of shipped)
    it(`${code} has nothing that is refused`, () => {
      const { status, stderr } = run(["language", compiled(code)]);
      assert.equal(status, 0, stderr);
    });

  for (const code of [...shipped, "pseudo"])
    it(`${code} leaves no English in a game or a tournament`, async (t) => {
      const club = await prepareClub(t);
      const { discord, daemon, guild, channel, ada, bo, cy } = club;
      const catalogue = catalogueOf(code);
      if (code === "pseudo") cpSync(compiled(code), join(daemon.data, "languages/pseudo.mo"));
      daemon.start();
      await discord.connected();
      guild.grant(ada, PERMISSION.manageGuild);
      for (const person of [ada, bo, cy]) person.locale = code;
      await answerTo(ada.slash(channel, "moderate channel", { key: "language", value: code }));
      await playGame(club, catalogue, code);
      await playTournament(club);

      const names = channel.threads.map(({ name }) => ({ author: { bot: true }, content: name, actions: [], files: [] }));
      const messages = [channel, ...channel.threads].flatMap((place) => place.messages);
      assert.equal(foreignLines([...messages, ...names], catalogue.words).join("\n"), "");
      if (code === "pseudo") return;
      const locales = Object.keys(discord.commands.find(({ name }) => name === "move").description_localizations);
      assert.ok(locales.some((locale) => locale.startsWith(code)), "slash commands are localised");
    });
});
