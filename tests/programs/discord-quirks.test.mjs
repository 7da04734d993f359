// Where Discord, or its app, does not behave as one would guess.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { nextPost, openClub, prepareClub, startGame } from "../support/discord/club.mjs";
import { answerTo, isListening, move, posted, privateAnswer, publicAnswer, saying, tapThrough } from "../support/discord/playing.mjs";
import { PERMISSION, tooManyRequests } from "../support/discord/stand-in.mjs";

const CREATE = /^POST \/channels\/\d+\/messages$/;
const THREADS = /^POST .*\/threads$/;
const typing = { messageContent: true };

async function wantThreads({ guild, cy }, channel) {
  guild.grant(cy, PERMISSION.manageMessages);
  await answerTo(cy.slash(channel, "moderate channel", { key: "threads", value: "on" }));
}

/** Three typed turns, each of which waits in the channel's queue for the one before. */
async function playOn({ ada, bo }, channel) {
  for (const [player, steps] of [[ada, "e4"], [bo, "e5"], [ada, "Nf3"]])
    await nextPost(channel, () => player.say(channel, steps), /played/);
}

/** Holds the daemon still while `first` expires, as Discord's three seconds pass, and `second` is sent. */
function retryAfterStall({ discord, daemon }, send) {
  daemon.child.kill("SIGSTOP");
  const first = send();
  first.createdAt -= discord.options.answerMs;
  discord.options.idAgeMs = 0;
  const second = send();
  daemon.child.kill("SIGCONT");
  return second;
}

describe("threads", { concurrency: 3 }, () => {
  test("a long wait to make one holds up nothing", async (t) => {
    const club = await openClub(t, typing);
    await wantThreads(club, club.channel);
    club.discord.intercept(THREADS, () => tooManyRequests(280), Infinity);
    await startGame(club);
    await playOn(club, club.channel);
    assert.equal(club.discord.requestsTo(THREADS).length, 1);
  });

  for (const [where, open] of [
    ["a voice channel's chat", ({ guild }) => guild.addChannel("voice", { type: 2 })],
    ["a server at its cap", ({ guild, channel }) => ((guild.threadsFull = true), channel)],
  ]) {
    test(`${where} is asked for one only once`, async (t) => {
      const club = await openClub(t, typing);
      const channel = open(club);
      await wantThreads(club, channel);
      await startGame(club, {}, channel);
      await playOn(club, channel);
      assert.equal(club.discord.requestsTo(THREADS).length, 1);
    });
  }

  test("a game in a private one that the bot has not joined is played by taps, and says what the bot needs", async (t) => {
    const { discord, channel, ada } = await openClub(t);
    const thread = channel.addPrivateThread("secret", { hasBot: false });
    const setUp = await publicAnswer(ada.slash(thread, "chess play", { game: "standard", computer: 1, colour: "white" }));
    const board = await publicAnswer(ada.tap(setUp, "Ready"), /Mention me once in this thread/);
    await nextPost(thread, () => tapThrough(ada, board, "Pawn on e2", "e4"), /played \*\*e4[^]*played/);
    thread.isHidden = false;
    thread.guild.announce("THREAD_CREATE", thread);
    assert.doesNotMatch((await publicAnswer(ada.slash(thread, "chess board"))).content, /Mention me/);
    assert.deepEqual([channel.posts, discord.requestsTo(/@me\/channels/)], [[], []]);
  });
});

describe("options and menus", { concurrency: 3 }, () => {
  test("a suggestion's label, which the app sends after a paste, does what its value does", async (t) => {
    const club = await openClub(t, { settings: { "limits.commands_per_minute": 0 } });
    const { guild, channel, ada, cy } = club;
    guild.grant(cy, PERMISSION.manageMessages);
    const choices = async (user, path, option, more) => (await user.complete(channel, path, option, { [option]: "", ...more }).answered()).choices;
    const label = async (value, ...where) => (await choices(...where)).find((each) => each.value === value).name;
    for (const [path, option] of [["army show", "name"], ["chess rules", "game"], ["player set", "key"]]) {
      for (const { name, value } of await choices(ada, path, option)) {
        const [byLabel, byValue] = await Promise.all([name, value].map((text) => answerTo(ada.slash(channel, path, { [option]: text }))));
        assert.equal(byLabel.content, byValue.content, name);
      }
    }
    await startGame(club, { game: await label("standard", ada, "chess play", "game"), clock: await label("3d", ada, "chess play", "clock") });
    await publicAnswer(ada.slash(channel, "move", { steps: await label("a3", ada, "move", "steps") }), /played \*\*a3/);
    const clock = await label("3+2", cy, "tournament create", "clock");
    await publicAnswer(cy.slash(channel, "tournament create", { name: "Cup", system: "knockout", game: "standard", clock }), /3 minutes/);
    const [cup] = await choices(ada, "tournament join", "name");
    await answerTo(ada.slash(channel, "tournament join", { name: cup.name }), /ada/);
  });

  test("a menu's option can be picked again", async (t) => {
    const { channel, ada } = await openClub(t);
    const list = await privateAnswer(ada.slash(channel, "army list"));
    const before = list.content;
    for (let i = 0; i < 2; i++) {
      await nextPost(channel, () => ada.tap(list, /Siege/), /Siege/);
      assert.equal(list.content, before);
    }
  });

  test("the draft that a turn answers stays, without its board or buttons", async (t) => {
    const club = await openClub(t);
    const draft = await tapThrough(club.ada, await startGame(club), "Pawn on e2");
    await publicAnswer(club.ada.tap(draft, "e4"));
    await club.discord.until(() => draft.actions.length === 0 || draft.deleted);
    assert.deepEqual([draft.deleted, draft.files, draft.content], [false, [], "Done."]);
  });
});

describe("an interaction that has expired", { concurrency: 3 }, () => {
  const late = { idAgeMs: 5000 };

  test("sends no direct message, and its repeat gets the private answer", async (t) => {
    const club = await openClub(t, late);
    await privateAnswer(retryAfterStall(club, () => club.ada.slash(club.channel, "chess help")), /play/);
    await isListening(club.ada, club.channel);
    assert.deepEqual(club.discord.requestsTo(/@me\/channels/), []);
  });

  test("and its repeat make one game, and a third try another", async (t) => {
    const club = await openClub(t, late);
    const { channel, ada } = club;
    const play = () => ada.slash(channel, "chess play", { computer: 1 });
    await privateAnswer(retryAfterStall(club, play), /first try/);
    await posted(channel, /Game #1/);
    await publicAnswer(play(), /Game #2/);
    assert.equal(channel.posts.length, 2);
  });
});

describe("the API", { concurrency: 3 }, () => {
  test("a 403 from Cloudflare is tried again", async (t) => {
    const club = await openClub(t, typing);
    const { discord, channel, ada } = club;
    await startGame(club);
    discord.intercept(CREATE, () => ({ status: 403, body: "<html>Attention Required!</html>" }));
    discord.intercept(CREATE, () => ({ status: 403, body: { code: 40333, message: "internal network error" } }));
    const turn = await nextPost(channel, () => ada.say(channel, "e4"));
    assert.deepEqual([turn.files.length, saying(channel, /played/).length], [1, 1]);
  });

  test("commands that are not ours are kept, and our old ones are not", async (t) => {
    const { discord, daemon, channel, ada } = await prepareClub(t);
    const known = { application_id: discord.applicationId, version: "1", contexts: [0], integration_types: [0] };
    discord.commands = [
      { ...known, id: discord.nextId(), type: 4, name: "launch", description: "Launch an activity", handler: 2 },
      { ...known, id: discord.nextId(), type: 1, name: "retired", description: "From an older version" },
    ];
    daemon.start();
    await discord.until(() => discord.requestsTo(/^PUT/)[0]?.status && discord.gateway.live.length);
    await isListening(ada, channel);
    assert.deepEqual(discord.commands.filter(({ name }) => /launch|retired/.test(name)).map(({ handler }) => handler), [2]);
  });
});

describe("manners", { concurrency: 3 }, () => {
  test("only moderators are shown /moderate", async (t) => {
    const { guild, channel, ada, cy } = await openClub(t);
    guild.grant(cy, PERMISSION.manageMessages);
    const hidden = (user, where) => cy.commandsIn(channel).filter((name) => !user.commandsIn(where).includes(name));
    assert.deepEqual([hidden(ada, channel), hidden(cy, cy.direct)], [["moderate"], ["moderate"]]);
  });

  test("a post makes a sound only if it calls on someone, or is in a direct chat", async (t) => {
    const club = await openClub(t, typing);
    const { channel, ada, bo } = club;
    await startGame(club);
    const turn = await move(ada, channel, "e4");
    assert.deepEqual([turn.isSilent, turn.pinged], [false, [bo.id]]);
    assert.ok((await publicAnswer(ada.tap(turn, "Proof"))).isSilent);
    assert.ok((await nextPost(channel, () => ada.say(channel, "!chess about"))).isSilent);
    assert.ok(!(await nextPost(ada.direct, () => ada.say(ada.direct, "about"))).isSilent);
  });

  test("a name is never a link or an invitation, in text, a thread's name, a label or alt text", async (t) => {
    const club = await openClub(t);
    const { discord, channel, ada, bo } = club;
    Object.assign(ada, { nick: "discord.gg/abc" });
    Object.assign(bo, { nick: "https://Discord.com/invite/x" });
    await wantThreads(club, channel);
    const army = "army discord.gg/abc\npiece K discord.gg/k: move all 1; leader\npiece P Pawn: move forward 1\nfront PPPPPPPP\nback PPPPKPPP";
    await answerTo(ada.submit(await ada.slash(channel, "army save").answered(), army));
    await privateAnswer(ada.slash(channel, "army list"));
    await privateAnswer(ada.slash(channel, "chess play", { game: "discord.gg/abc" }));
    await startGame(club);
    const thread = await discord.until(() => channel.threads[0]);
    assert.equal(thread.name.replaceAll("\u200b", ""), `Game 1: ${ada.nick} v ${bo.nick}`);
    assert.doesNotMatch(thread.name, /:\/\//);
  });

  test("right-clicking a person challenges them", async (t) => {
    const { discord, channel, ada, bo } = await openClub(t);
    const challenge = await publicAnswer(ada.rightClick(channel, bo, "Challenge to chess"));
    assert.deepEqual(challenge.pinged, [bo.id]);
    await publicAnswer(bo.tap(challenge, "Accept"), /begins/);
    await publicAnswer(ada.rightClick(channel, discord.bot, "Challenge to chess"), /omputer/);
  });
});
