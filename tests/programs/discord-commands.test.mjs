// Slash commands, autocomplete, the army form, and typed commands.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { nextPost, openClub, startGame } from "../support/discord/club.mjs";
import { answerTo, move, posted, privateAnswer, publicAnswer, saying, tapThrough } from "../support/discord/playing.mjs";
import { ARMY } from "../support/matrix-club.mjs";

const typing = { messageContent: true };
const values = async (interaction) => (await interaction.answered()).choices.map(({ value }) => value);

function leavesOf(node, path = node.name) {
  const inner = node.options?.filter(({ type }) => type <= 2) ?? [];
  if (inner.length === 0) return [{ path, options: node.options ?? [] }];
  return inner.flatMap((each) => leavesOf(each, `${path} ${each.name}`));
}

describe("slash commands", { concurrency: 3 }, () => {
  test("every one is answered, bare or with every option, and every autocomplete too", async (t) => {
    const club = await openClub(t, { settings: { "limits.commands_per_minute": 0 } });
    const { discord, daemon, channel, ada, bo } = club;
    await startGame(club);
    const sample = ({ type, choices, min_value: least }) =>
      choices?.[0].value ?? { 3: "*x* @everyone", 4: least ?? 1, 5: true, 6: bo, 11: { filename: "a.txt", bytes: "x" } }[type];
    const given = (options) => Object.fromEntries(options.map((option) => [option.name, sample(option)]));
    const leaves = discord.commands.filter(({ type }) => type === 1).flatMap((command) => leavesOf(command));
    assert.ok(leaves.length > 30);
    for (const { path, options } of leaves) {
      for (const chosen of [options.filter(({ required }) => required), options]) {
        const { message } = await ada.slash(channel, path, given(chosen)).answered();
        assert.doesNotMatch(message?.content ?? "", /another version|went wrong|I do not know the command/, path);
      }
      for (const { name } of options.filter(({ autocomplete }) => autocomplete))
        await ada.complete(channel, path, name, { [name]: "" }).answered();
    }
    assert.doesNotMatch(daemon.log, /warning|error/);
  });

  test("typed options make the challenge", async (t) => {
    const { discord, channel, ada, bo } = await openClub(t);
    const terms = { game: "chaos", opponent: bo, colour: "black", clock: "10+5", rated: true };
    const challenge = await publicAnswer(ada.slash(channel, "chess play", terms));
    assert.match(challenge.content, /Chaosweaver[^]*10 minutes each \+ 5 s a turn · rated · .*(ada has Black|bo has White)/);
    assert.deepEqual(challenge.pinged, [bo.id]);
    await publicAnswer(bo.slash(channel, "chess play", { computer: 2, rated: false }), /unrated/);
    await publicAnswer(ada.slash(channel, "chess play", { opponent: discord.bot }), /omputer/);
  });

  test("/move completes the legal steps of the right game, for the player to act alone", async (t) => {
    const club = await openClub(t);
    const { channel, ada, bo } = club;
    const complete = (user, steps, more) => values(user.complete(channel, "move", "steps", { steps, ...more }));
    assert.deepEqual(await complete(ada, ""), []);
    await startGame(club);
    assert.equal((await complete(ada, "")).length, 20);
    assert.deepEqual(await complete(ada, "nf"), ["Nf3"]);
    assert.deepEqual(await complete(ada, "e2"), ["e3", "e4"]);
    assert.deepEqual(await complete(bo, ""), []);
    await startGame(club, { fen: "7k/8/8/8/3Q4/8/8/R3K3 b - - 0 1", colour: "black" });
    assert.deepEqual(await complete(ada, "", { number: 2 }), ["Kg8", "Kh7"]);
    await privateAnswer(ada.slash(channel, "move", { steps: "Kg8" }), /Which game\?/);
    await move(ada, channel, "Kg8", { number: 2 });
    assert.equal((await complete(bo, "", { number: 2 })).length, 25);
    await privateAnswer(ada.slash(channel, "move", { steps: "e5", number: 1 }), /e5/);
    await tapThrough(ada, await answerTo(ada.slash(channel, "chess moves", { number: 1 })), "Pawn on e2", "e4");
  });

  test("an army is saved from a form or a file, and played", async (t) => {
    const { discord, channel, ada, bo } = await openClub(t);
    const save = async (text) => ada.submit(await ada.slash(channel, "army save").answered(), text);
    const refusal = await privateAnswer(await save("army Oops\npiece"), /line 2/i);
    const again = await ada.tap(refusal, "Correct it").answered();
    assert.equal(again.modal.components[0].component.value, "army Oops\npiece");
    await answerTo(await save(ARMY), /Dragon Guard[^]*Saved/);
    const file = { filename: "army.txt", bytes: `\ufeff${ARMY.replaceAll("\n", "\r\n")}` };
    await answerTo(bo.slash(channel, "army save", { file }), /Saved/);
    await privateAnswer(bo.slash(channel, "army save", { file: { ...file, bytes: "x".repeat(70_000) } }), /64 KiB/);
    const text = await privateAnswer(bo.slash(channel, "army text", { name: "siege" }), /```/);
    const copy = text.content.match(/```\n([^]*)```/)[1].replace(/^army .*/m, "army Mine");
    await answerTo(bo.submit(await bo.tap(text, "Edit it").answered(), copy), /Mine[^]*Saved/);

    const [army] = await values(ada.complete(channel, "chess play", "army", { army: "drag" }));
    const challenge = await nextPost(channel, () => ada.slash(channel, "chess play", { game: "evolved", army }), /Game #1/);
    bo.tap(challenge, "Accept");
    await posted(channel, /ada leads _Dragon Guard_/);
    assert.ok(discord.requestsTo(/attachments/).every(({ headers }) => !headers.authorization));
  });

  test("an army is edited in a form that holds it, unless it is too long for one", async (t) => {
    const { channel, ada } = await openClub(t);
    const held = ({ modal }) => modal.components[0].component.value;
    const siege = await ada.slash(channel, "army edit", { name: "siege" }).answered();
    const saved = await publicAnswer(ada.submit(siege, held(siege).replace(/^army .*/, "army Mine")), /Mine[^]*Saved\./);
    const mine = await ada.tap(saved, "Edit it").answered();
    assert.equal(held(mine), held(siege).replace(/^army .*/, "army Mine"));
    await publicAnswer(ada.submit(mine), /Saved in place/);
    await privateAnswer(ada.slash(channel, "army edit", { name: "nothing" }), /no army called/);

    const spells = [1, 2, 3, 4, 5, 6, 7, 8].map((n) => `; house Spell${n} 1 "${"la ".repeat(165)}"`).join("");
    const long = `army Long\npiece K King: move all 1; leader${spells}\npiece P Pawn: move forward 1\nfront PPPPPPPP\nback PPPPKPPP`;
    await answerTo(ada.slash(channel, "army save", { file: { filename: "long.txt", bytes: long } }));
    assert.equal((await privateAnswer(ada.slash(channel, "army edit", { name: "long" }))).files[0].filename, "army.txt");
  });

  test("a replay, a PGN and a conditional move", async (t) => {
    const club = await openClub(t);
    const { channel, ada, bo } = club;
    await startGame(club);
    await privateAnswer(bo.slash(channel, "chess if", { moves: "e4 then e5" }), /e5/);
    assert.match((await move(ada, channel, "e4")).content, /conditional/);
    const end = await publicAnswer(bo.slash(channel, "chess resign"));
    const replay = await publicAnswer(ada.tap(end, "Replay"));
    assert.equal(`${replay.files[0].bytes.subarray(0, 6)}`, "GIF89a");
    assert.match(`${(await answerTo(ada.tap(end, "PGN"))).files[0].bytes}`, /1\. e4 e5/);
  });
});

describe("typing", { concurrency: 4 }, () => {
  test("with Message Content, !chess and bare moves work, and other talk gets no reply", async (t) => {
    const { discord, channel, ada, bo, cy } = await openClub(t, typing);
    const say = (user, words, pattern) => nextPost(channel, () => user.say(channel, words), pattern);
    await say(ada, `!Chess  play standard <@!${bo.id}> white`);
    await say(bo, "!chess accept", /Type a move/);
    discord.addUser("parrot", { bot: true }).say(channel, "!chess about");
    for (const [user, words] of [[cy, "e4"], [bo, "e5"], [ada, "good luck"]]) user.say(channel, words);
    const turn = await say(ada, "E4", /played \*\*e4/);
    assert.deepEqual([turn.replyTo.content, turn.pinged], ["E4", [bo.id]]);
    await move(bo, channel, "e5");
    assert.equal(channel.posts.filter(({ author }) => author === discord.bot).length, 4);
  });

  test("a typed draft keeps updating one message", async (t) => {
    const club = await openClub(t, typing);
    const { channel, ada } = club;
    await ada.slash(channel, "player set", { key: "confirm", value: "on" }).answered();
    await startGame(club);
    const draft = await nextPost(channel, () => ada.say(channel, "e4"), /Preview/);
    ada.say(channel, "d4");
    assert.equal(await posted(channel, /Preview.*d4/), draft);
    assert.equal(draft.files.length, 1);
    await publicAnswer(ada.tap(draft, "Confirm"), /played \*\*d4/);
  });

  test("without it, a mention of the bot and a direct message still work", async (t) => {
    const club = await openClub(t);
    const { discord, channel, ada, bo } = club;
    await startGame(club);
    ada.say(channel, "d4");
    await nextPost(channel, () => ada.say(channel, `${discord.bot.mention} e4`), /played \*\*e4/);
    await nextPost(channel, () => bo.say(bo.direct, "e5"), /played \*\*e5/);
  });

  test("a mention of the bot's own role counts as one of the bot", async (t) => {
    const { discord, guild, channel, ada } = await openClub(t, typing);
    const [shared, own] = [guild.grant(discord.bot, 0n), guild.grant(discord.bot, 0n, { isManaged: true })];
    ada.say(channel, `<@&${shared}> about`);
    await nextPost(channel, () => ada.say(channel, `<@&${own}> rules`), /Extreme/);
    assert.equal(channel.posts.length, 1);
  });

  test("moves typed while the daemon was down are picked up, in order and once", async (t) => {
    const club = await openClub(t, typing);
    const { discord, daemon, channel, ada, bo, cy } = club;
    await startGame(club);
    await nextPost(channel, () => ada.say(channel, "e4"));
    await daemon.kill();
    bo.say(channel, "e5");
    for (let i = 0; i < 230; i++) cy.say(channel, `talk ${i}`);
    ada.say(channel, "Nf3");
    daemon.start();
    await discord.until(() => discord.gateway.identifies.length === 2);
    bo.say(channel, "Nc6");
    await posted(channel, /played \*\*Nc6/);
    const played = saying(channel, /played/).map(({ content }) => content.match(/\*\*(\w+)/)[1]);
    assert.deepEqual(played, ["e4", "e5", "Nf3", "Nc6"]);
  });

  test("so are those in a direct chat, and in a thread that has since been archived", async (t) => {
    const club = await openClub(t, { ...typing, idAgeMs: 2 * 3_600_000 });
    const { discord, daemon, channel, ada, bo } = club;
    await nextPost(channel, () => ada.say(channel, "!chess about"));
    const thread = channel.addThread("ours");
    await nextPost(thread, () => ada.say(thread, `!chess play standard ${bo.mention} white`));
    await nextPost(thread, () => bo.say(thread, "!chess accept"));
    await nextPost(bo.direct, () => bo.say(bo.direct, "games"));
    await daemon.stop();
    ada.say(thread, "e4");
    thread.setArchived(true);
    bo.say(bo.direct, "about");
    daemon.start();
    await posted(bo.direct, /Chancellor/);
    await posted(thread, /played \*\*e4/);
    assert.deepEqual(discord.requestsTo(new RegExp(`^GET /channels/${channel.id}`)), [], "nothing was new there");
  });

  test("a moderator's command that was missed is still a moderator's", async (t) => {
    const { daemon, guild, channel, ada, bo } = await openClub(t, typing);
    guild.grant(ada, 1n << 13n);
    await nextPost(channel, () => ada.say(channel, "!chess about"));
    await daemon.stop();
    ada.say(channel, "!chess channel game chaos");
    bo.say(channel, "!chess channel game sade");
    daemon.start();
    await posted(channel, /moderators/);
    await publicAnswer(bo.slash(channel, "chess play"), /Chaosweaver/);
  });
});
