// Questions and correspondence where taps, direct chats and encryption matter, and with many games.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { Console } from "../support/console.mjs";
import { nextPost, openClub, startGame } from "../support/discord/club.mjs";
import { answerTo, move, posted, privateAnswer, saying } from "../support/discord/playing.mjs";
import { ADA, BO } from "../support/homeserver-room.mjs";
import { club } from "../support/matrix-club.mjs";
import { encryptedClub } from "../support/matrix-encrypted-club.mjs";

describe("on Discord", { concurrency: 3 }, () => {
  test("a tap answers `Which game?`, once", async (t) => {
    const hall = await openClub(t);
    const { channel, ada } = hall;
    await startGame(hall, { clock: "3d" });
    await startGame(hall, { clock: "3d" });
    const asked = await privateAnswer(ada.slash(channel, "move", { steps: "e4" }), /Which game/);
    const played = await nextPost(channel, () => ada.tap(asked, "#2 against bo"), /played \*\*e4/);
    assert.match(played.content, /Game \\?#2/);
  });

  test("a stray move is played by its own player's tap alone", async (t) => {
    const hall = await openClub(t, { messageContent: true, settings: { "discord.message_content": "on" } });
    const { channel, ada, bo } = hall;
    await startGame(hall, { clock: "3d" });
    const asked = await nextPost(channel, () => ada.say(channel, "e4"), /play it\?/);
    await privateAnswer(bo.tap(asked, "Play it"), /was for someone else/);
    await nextPost(channel, () => ada.tap(asked, "Play it"), /played \*\*e4/);
    await privateAnswer(ada.tap(asked, "Play it"), /question is closed|not done it twice/);
  });

  test("a turn comes to the direct chat, and the next follows it there", async (t) => {
    const hall = await openClub(t);
    const { channel, ada, bo } = hall;
    await bo.slash(channel, "player set", { key: "turns", value: "dm" }).answered();
    await startGame(hall, { clock: "3d" });
    await startGame(hall, { clock: "1d" });
    await move(ada, channel, "e4", { number: 1 });
    await move(ada, channel, "d4", { number: 2 });
    await posted(bo.direct, /played \*\*e4/);
    await posted(bo.direct, /played \*\*d4/);
    await nextPost(bo.direct, () => bo.say(bo.direct, "next"), /Next: \\?#2/);
    await nextPost(bo.direct, () => bo.say(bo.direct, "d5"), /Next: \\?#1/);
    await posted(channel, /played \*\*d5/);
  });

  test("a scratch board and a preview stay out of the channel", async (t) => {
    const hall = await openClub(t);
    const { channel, ada } = hall;
    await ada.slash(channel, "player set", { key: "confirm", value: "on" }).answered();
    await startGame(hall, { clock: "3d" });
    const scratch = await privateAnswer(ada.slash(channel, "player try", { moves: "Na3 h5" }), /after \*\*Na3 h5/);
    await answerTo(ada.tap(scratch, "Back"), /after \*\*Na3\*\*/);
    await privateAnswer(ada.slash(channel, "move", { steps: "Na3" }), /Preview/);
    await privateAnswer(ada.slash(channel, "chess games"), /Na3\*\* is not played/);
    assert.deepEqual(saying(channel, /Na3/), []);
  });
});

describe("on Matrix", { concurrency: 2 }, () => {
  test("a word answers a question, and a direct chat answers anything", async (t) => {
    const { server, room } = await club(t);
    await room.ask(ADA, `!chess play standard ${BO} white 3d`);
    await room.ask(BO, "!chess accept");
    assert.match((await room.ask(ADA, "e4")).content.body, /play it\?/);
    assert.match((await room.ask(ADA, "yes")).content.body, /played e4/);
    const direct = server.createRoom({ members: [] });
    await direct.admitBot({ is_direct: true });
    assert.match((await direct.ask(ADA, "bananas")).content.body, /no command or move/);
  });

  test("no turn of an encrypted room is brought to a clear direct chat, or opened there", async (t) => {
    const { server, room, ada, bo, quiet } = await encryptedClub(t);
    const direct = server.createRoom({ members: [] });
    await direct.admitBot({ is_direct: true });
    await direct.ask(ADA, "set turns dm");
    await direct.ask(ADA, "play standard computer white");
    await direct.ask(ADA, "ready");
    const before = direct.sent.length;
    await ada.ask(room, `!chess play standard ${BO} black 3d`);
    await bo.ask(room, "!chess accept");
    await bo.ask(room, "!chess move Na3");
    await quiet();
    await direct.ask(ADA, "resign #1");
    await direct.ask(ADA, "about");
    assert.deepEqual(direct.sent.slice(before).filter(({ content }) => /Na3|#2/.test(content.body)), []);
  });
});

test("sixty finished games are listed by pages, and exported whole", async (t) => {
  const host = new Console({ settings: { "limits.commands_per_minute": 0 } });
  t.after(() => host.kill());
  const lines = Array.from({ length: 60 }, (_, i) => [`ada: !chess play standard white @p${i % 2}`, `p${i % 2}: !chess accept`, "ada: e4", "ada: !chess resign"]);
  await Promise.all(lines.flat().map((line) => host.say(line)));
  const listed = [];
  for (let text = await host.ask("ada: !chess games finished @p1"); ; text = await host.ask("ada: more")) {
    listed.push(...[...text.matchAll(/^#(\d+) /gm)].map(([, number]) => Number(number)));
    if (!/Answer more/.test(text)) break;
  }
  assert.deepEqual(listed, Array.from({ length: 30 }, (_, i) => 60 - 2 * i));
  const files = (await host.say("ada: !chess pgn all")).flatMap(({ files }) => files);
  assert.equal(files.length, 1);
  assert.equal(readFileSync(files[0], "utf8").match(/^1\. e4/gm).length, 60);
  await host.stop();
});

test("a half-made turn is named as such", async (t) => {
  const host = new Console();
  t.after(() => host.kill());
  // The roll decides how many steps a turn has, so games are tried until one has two.
  for (let game = 1; ; game++) {
    assert.ok(game < 40, "no roll gave a turn of two steps");
    await host.say(`#c${game} ada: !chess play extreme white @bo 3d`);
    await host.say(`#c${game} bo: !chess accept`);
    await host.say(`#c${game} ada: !chess move e3`);
    const list = await host.ask(`#c${game} ada: !chess games`);
    if (/e3 is only part of a turn, so finish it or !chess undo/.test(list)) break;
    await host.say(`#c${game} ada: !chess resign`);
  }
  assert.match(await host.ask("@wait 60h"), /a reminder[^]*e3 is only part of a turn/);
  await host.stop();
});
