// Rooms and messages as Matrix users meet them: invitations, mentions, threads, pictures, files and upgrades.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { verifyRecord } from "../support/records.mjs";
import { ADA, BO, CY } from "../support/homeserver-room.mjs";
import { Reply, refusal } from "../support/homeserver.mjs";
import { ARMY, assertQuiet, club, html, inThread, pill, prepare, replyTo, startGame } from "../support/matrix-club.mjs";

const UPLOAD = /upload$/;
const mentioned = ({ content }) => content["m.mentions"].user_ids ?? [];

describe("rooms", { concurrency: 4 }, () => {
  test("an allow-list admits its users and servers, and declines the rest", async (t) => {
    const { server, daemon } = await prepare(t, { settings: { "matrix.allow": `${ADA}, Example.org` } });
    daemon.start();
    for (const [creator, outcome] of [
      [ADA, "join"],
      ["@dee:example.org", "join"],
      [CY, "leave"],
      ["@eve:notexample.org", "leave"],
    ]) {
      const room = server.createRoom({ creator });
      room.inviteBot();
      await server.until(() => room.membership(server.bot) !== "invite");
      assert.equal(room.membership(server.bot), outcome, creator);
    }
  });

  test("an invitation outlasts a failed join and a crash", async (t) => {
    const { server, daemon } = await prepare(t);
    const mend = server.intercept(/^POST \/join/, () => refusal(502, "M_UNKNOWN"), Infinity);
    const room = server.createRoom();
    room.inviteBot();
    daemon.start();
    await server.synced();
    await daemon.kill();
    mend();
    daemon.start();
    await server.until(() => room.membership(server.bot) === "join");
  });

  test("moderators are the creators of a version 12 room, and those with power", async (t) => {
    const { server, room } = await club(t, { room: { members: [BO, CY], create: { additional_creators: [CY] } } });
    const old = await server.roomWithBot({ version: "9", members: [BO, CY] });
    const moderates = async (where, user) => !/moderators/.test((await where.ask(user, "!chess channel game sade")).content.body);
    const verdicts = async (where) => [await moderates(where, ADA), await moderates(where, BO), await moderates(where, CY)];
    assert.doesNotMatch(room.id, /:/);
    assert.deepEqual(await verdicts(room), [true, false, true]);
    assert.deepEqual(await verdicts(old), [true, false, false]);
    old.setState(ADA, "m.room.power_levels", "", { users: { [BO]: "50", [CY]: 10 } });
    assert.deepEqual(await verdicts(old), [false, true, false]);
  });

  test("a game goes on in the room that replaces its own, and in no room that only claims to", async (t) => {
    const { server, daemon, room } = await club(t);
    await startGame(room, "", inThread(room.say(ADA, "shall we?")));
    const pretender = await server.roomWithBot({ create: { predecessor: { room_id: room.id } } });
    await pretender.next(/^Hello/);
    pretender.say(ADA, "d4");
    await assertQuiet(pretender);

    const next = room.upgrade();
    await server.until(() => next.membership(server.bot) === "join");
    await next.ask(ADA, "e4", /played e4/);
    await daemon.stop();
    daemon.start();
    await next.ask(BO, "e5", /played e5/);
  });

  test("replies wait for an invitation to a private replacement, whoever gives it", async (t) => {
    const { server, daemon, room } = await club(t, { settings: { "matrix.allow": ADA } });
    await startGame(room);
    room.say(ADA, "e4");
    const next = room.upgrade({ isPublic: false });
    await daemon.logged(/cannot join/);
    await next.admitBot({ sender: BO });
    await next.next(/played e4/);
    assert.equal(server.count(/leave$/), 0);
  });

  test("a direct chat needs no prefix, until a third person is in it", async (t) => {
    const { server, daemon } = await club(t);
    const direct = server.createRoom({ members: [] });
    await direct.admitBot({ is_direct: true });
    await daemon.stop();
    daemon.start();
    await direct.ask(ADA, "help", /play/);
    direct.setMember(CY, "invite", { sender: ADA });
    direct.say(ADA, "help");
    await assertQuiet(direct);
  });
});

describe("messages", { concurrency: 4 }, () => {
  test("an opponent can be named as every client writes it", async (t) => {
    const { room } = await club(t);
    room.setMember(BO, "join", { displayname: "play & Bo" });
    const link = `https://matrix.to/#/${encodeURIComponent(BO)}`;
    for (const [opponent, content] of [
      [BO],
      ["@Bo:Localhost"],
      ["@bo"],
      ["play & Bo", html(`!chess play ${pill(BO, "play &amp; Bo")} standard`)],
      ["play", html(`!chess play <a class="pill" href='${link}?via=x'>play</a> standard`)],
      ["@[play & Bo]", html(`!chess play ${pill(BO, "play &#38; Bo")} standard`)],
      [`[Bo](${link})`, html(`!chess play ${pill(BO, "Bo")} standard`)],
      ["play & Bo", { "m.mentions": { user_ids: [BO] } }],
    ]) {
      const challenge = await room.ask(ADA, `!chess play ${opponent} standard`, undefined, content);
      assert.deepEqual(mentioned(challenge), [BO], `${opponent}: ${challenge.content.body}`);
      assert.equal(challenge.content.msgtype, "m.text");
      assert.ok(challenge.content.formatted_body.includes(pill(BO, "play &amp; Bo")));
      await room.ask(ADA, "!chess cancel");
    }
  });

  test("HTML that would crash or stall its parser is read, and its pills count", async (t) => {
    const { room } = await club(t);
    const tangle = `<table><svg><desc><![CDATA[a]]>x${"<b><a x><table><i x=1><p>".repeat(2500)}`;
    const challenge = await room.ask(ADA, "!chess play Bo standard", undefined, html(`!chess play ${pill(BO, "Bo")} ${tangle}`));
    assert.deepEqual(mentioned(challenge), [BO]);
  });

  test("a leading mention of the bot is a prefix, and a quoted one is not", async (t) => {
    const { server, room } = await club(t);
    const help = await room.ask(ADA, "chess: help", /play/, html(`${pill(server.bot, "chess")}: help`));
    await room.ask(ADA, `${server.bot} help`, /play/);
    const quote = `<mx-reply><blockquote>${pill(server.bot, "chess")} !chess help</blockquote></mx-reply>`;
    const reply = { ...replyTo(help), "m.mentions": { user_ids: [server.bot] } };
    room.say(ADA, `> <${server.bot}> !chess help\n\nchess is fun`, { ...reply, ...html(`${quote}chess is fun`) });
    await assertQuiet(room);
    await room.ask(ADA, `> <${server.bot}> one\n> two\n\n!chess rules dice`, /Dice Chess/, reply);
  });

  test("a name is shown as text, and with its id when two people share it", async (t) => {
    const { room } = await club(t, { room: { members: [BO, CY] } });
    room.setMember(ADA, "join", { displayname: `<img src="x"> @room` });
    const { content } = await room.ask(ADA, "!chess play standard");
    assert.ok(content.formatted_body.includes("&lt;img src=&quot;x&quot;&gt; @room"));
    assert.deepEqual(content["m.mentions"], {});
    room.setMember(CY, "join", { displayname: "bo" });
    assert.match((await room.ask(CY, "!chess play standard")).content.body, /bo \(@cy:localhost\)/);
  });

  test("a turn is one picture with a caption, a description and a mention", async (t) => {
    const { server, room } = await club(t);
    await startGame(room);
    const turn = await room.ask(ADA, "e4");
    const { msgtype, filename, body, formatted_body, info, url } = turn.content;
    const { type, bytes } = server.media.get(url);
    assert.deepEqual([msgtype, filename, type, mentioned(turn)], ["m.image", "board.png", "image/png", [BO]]);
    assert.deepEqual(info, { mimetype: type, size: bytes.length, w: bytes.readUInt32BE(16), h: bytes.readUInt32BE(20) });
    assert.match(formatted_body, /played <b>e4<\/b>/);
    assert.match(body, /played e4[^]*king/i);
    assert.doesNotMatch(formatted_body, /king/i);
    await assertQuiet(room);
  });

  test("the board goes as text when its upload fails or its picture is forbidden", async (t) => {
    const { server, room } = await club(t);
    await startGame(room);
    for (const [player, move, pattern, answer] of [
      [ADA, "e4", UPLOAD, refusal(403, "M_FORBIDDEN")],
      [BO, "e5", UPLOAD, Reply.hangUp],
      [ADA, "d4", /send/, refusal(403, "M_FORBIDDEN")],
    ]) {
      // A connection that was kept alive and then broke is tried once more by itself.
      const mend = server.intercept(pattern, () => answer, answer === Reply.hangUp ? Infinity : 1);
      const { content } = await room.ask(player, move);
      mend();
      assert.equal(content.msgtype, "m.text");
      assert.match(content.formatted_body, /<pre><code[^>]*>[^<]*♔[^<]*<\/code><\/pre>$/);
      assert.match(content.body, /\n[18] .*\n[27] /);
    }
  });

  test("a game that begins in a thread stays there, and a reply picks its game", async (t) => {
    const { room } = await club(t);
    const root = room.say(ADA, "a game?");
    const threaded = await startGame(room, "", inThread(root));
    const plain = await startGame(room);
    assert.equal(threaded.content["m.relates_to"].event_id, root.event_id);
    const second = await room.ask(ADA, "d4", /played d4[^]*#2/, replyTo(plain));
    const first = await room.ask(ADA, "e4", /played e4[^]*#1/, inThread(root));
    assert.equal(second.content["m.relates_to"].rel_type, undefined);
    assert.deepEqual([first.content["m.relates_to"].rel_type, first.content["m.relates_to"].event_id], ["m.thread", root.event_id]);
    const { body, formatted_body } = (await room.ask(BO, "!chess games")).content;
    assert.match(body, /^#2 .*your turn.* https:\S+$/m);
    assert.ok(formatted_body.includes(`href="https://matrix.to/#/${room.id}/${second.event_id}?via=localhost"`), formatted_body);
  });

  test("a draft keeps editing one message", async (t) => {
    const { room } = await club(t);
    await startGame(room);
    await room.ask(ADA, "!chess set confirm on");
    const draft = await room.ask(ADA, "e4", /confirm/);
    const { content } = await room.ask(ADA, "!chess undo");
    assert.deepEqual(content["m.relates_to"], { rel_type: "m.replace", event_id: draft.event_id });
    assert.equal(content.body, `* ${content["m.new_content"].body}`);
    assert.deepEqual(content["m.mentions"], {});
  });

  test("a record comes as a file that verifies, or its absence is explained", async (t) => {
    const { server, room } = await club(t);
    await startGame(room);
    await room.ask(ADA, "!chess resign");
    server.intercept(UPLOAD, () => refusal(502, "M_UNKNOWN"));
    const { content } = await room.ask(ADA, "!chess proof");
    assert.equal(content.msgtype, "m.file");
    assert.equal(verifyRecord(server.media.get(content.url).bytes).status, 0);
    server.intercept(UPLOAD, () => refusal(413, "M_TOO_LARGE"));
    await room.ask(ADA, "!chess proof", /would not take the file/);
  });

  test("a file is read from a caption or a reply, in its turn, even across a crash", async (t) => {
    const { server, daemon, room } = await club(t);
    const offer = (bytes) => ({ msgtype: "m.file", filename: "army.txt", url: server.store(bytes) });
    const held = new Promise((resolve) => server.intercept(/download/, () => new Promise(resolve)));
    const [save, list] = [room.say(ADA, "!chess army save", offer(ARMY)), room.say(ADA, "!chess army list")];
    await held;
    await assertQuiet(room, (body) => room.say(BO, body));
    await daemon.kill();
    daemon.start();
    assert.deepEqual([await room.next(/Guard/), await room.next(/Guard/)], [save, list].flatMap((event) => room.answersTo(event)));

    await room.ask(BO, "!chess army save", /Guard/, replyTo(room.say(BO, "army.txt", offer(ARMY))));
    await room.ask(BO, "!chess army save", /larger than 64 KiB/, offer(Buffer.alloc(70_000)));
    await room.ask(BO, "!chess army save", /could not supply/, { ...offer(ARMY), url: "mxc://localhost/gone" });
    await room.ask(BO, "!chess army save", /address/, { ...offer(ARMY), url: "mxc://localhost/../../logout" });
  });
});
