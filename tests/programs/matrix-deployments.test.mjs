// What real clients, bridges and homeservers do, beyond the plain case.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Device } from "../support/homeserver-device.mjs";
import { ADA, BO, CY } from "../support/homeserver-room.mjs";
import { refusal } from "../support/homeserver.mjs";
import { assertQuiet, club, prepare, startGame } from "../support/matrix-club.mjs";
import { encryptedClub } from "../support/matrix-encrypted-club.mjs";

const JOIN = /^POST \/join/;
const BRIDGE = "@bridge:localhost";

describe("invitations", { concurrency: 4 }, () => {
  // After a join over federation, the timeline holds nothing but that join.
  for (const [encrypted, timelineLimit] of [[false, 50], [true, 50], [false, 1], [true, 1]])
    test(`a direct chat is read from the invitation on (encrypted: ${encrypted}, timeline: ${timelineLimit})`, async (t) => {
      const { server } = await club(t, { timelineLimit });
      const [direct, ada] = [server.createRoom({ members: [], encrypted }), new Device(server, ADA)];
      const say = (body) => (encrypted ? ada.say(direct, body) : direct.say(ADA, body));
      say("about");
      direct.inviteBot({ is_direct: true });
      const commands = [say("help"), say("rules dice")];
      const welcome = await direct.next();
      assert.match((encrypted ? ada.read(welcome) : welcome.content).body, /^Hello/);
      for (const command of commands) assert.deepEqual([await direct.next()], direct.answersTo(command));
      await assertQuiet(direct, say);
    });

  test("any other room is read only from the join on", async (t) => {
    const { server } = await club(t);
    const room = server.createRoom();
    room.inviteBot();
    room.say(ADA, "!chess help");
    assert.match((await room.next()).content.body, /^Hello/);
    await assertQuiet(room);
  });

  test("a join that is refused at first is tried again", async (t) => {
    const { server } = await club(t);
    server.intercept(JOIN, () => refusal(403, "M_FORBIDDEN"));
    server.intercept(JOIN, () => refusal(404, "M_NOT_FOUND"));
    await assertQuiet(await server.roomWithBot());
  });

  test("one that is still refused minutes later is declined, so that it can be repeated", async (t) => {
    const { server, daemon } = await club(t);
    const mend = server.intercept(JOIN, () => refusal(403, "M_FORBIDDEN"), Infinity);
    const room = server.createRoom();
    room.inviteBot();
    await server.synced();
    await daemon.stop();
    const expire = "UPDATE network_state SET value = CAST(json_set(CAST(value AS TEXT), '$.until', 1) AS BLOB) WHERE key LIKE 'errand/%'";
    execFileSync("sqlite3", [join(daemon.data, "chancellor.db"), expire]);
    daemon.start();
    await server.until(() => room.membership(server.bot) === "leave");
    mend();
    await room.admitBot();
  });
});

describe("clients that hide captions", () => {
  test("get the picture and then the words, once each, and a draft is posted anew", async (t) => {
    const { server, room } = await club(t);
    await room.ask(ADA, "!chess help", /channel captions off/);
    await room.ask(ADA, "!chess channel captions off", /is now/);
    await startGame(room);
    await room.ask(ADA, "!chess about", /Chancellor/);
    server.intercept(/\/send\/m\.room/, (_, proceed) => (proceed(), refusal(502, "M_UNKNOWN")), 3);
    const [picture, words] = [await room.ask(ADA, "e4"), await room.next()].map(({ content }) => content);
    assert.deepEqual([picture.msgtype, picture["m.mentions"]], ["m.image", {}]);
    assert.deepEqual([words.msgtype, words["m.mentions"].user_ids], ["m.text", [BO]]);
    assert.match(words.body, /played e4/);
    assert.doesNotMatch(words.formatted_body, /<pre>/);
    await room.ask(BO, "!chess set confirm on", /is now/);
    for (const move of ["e5", "d5"]) {
      assert.equal((await room.ask(BO, move)).content.msgtype, "m.image");
      assert.match((await room.next()).content.body, new RegExp(`^Preview.*${move}`));
    }
    await assertQuiet(room);
  });
});

describe("bridges", { concurrency: 4 }, () => {
  test("that drop notices get plain text, which still starts no endless exchange with another bot", async (t) => {
    const { server, room } = await club(t, { settings: { "limits.commands_per_minute": 1000 } });
    assert.equal((await room.ask(ADA, "!chess channel notices off", /is now/)).content.msgtype, "m.text");
    server.events.on("sent", (_, { content }) => content.msgtype === "m.text" && room.say("@parrot:localhost", "!chess about"));
    assert.equal((await room.ask(BO, "!chess help")).content.msgtype, "m.text");
    await server.until(() => room.sent.at(-1).content.msgtype === "m.notice" || room.sent.length > 30);
    assert.ok(room.sent.length <= 30);
    server.events.removeAllListeners("sent");
    await server.synced();
    assert.equal((await room.ask(BO, "!chess rules dice", /Dice Chess/)).content.msgtype, "m.text");
  });

  async function bridgedClub(t, settings) {
    const club = await encryptedClub(t, { settings: { "matrix.key_wait_seconds": 1, ...settings } });
    const bridge = new Device(club.server, BRIDGE);
    club.room.setMember(BRIDGE, "join");
    const sayAs = (user, body) => {
      club.room.setMember(user, "join");
      return club.room.emit(user, "m.room.encrypted", bridge.encrypt(club.room, { msgtype: "m.text", body }));
    };
    return { ...club, bridge, sayAs };
  }

  test("one that the operator names speaks for users of its own server, and no others", async (t) => {
    const { room, bridge, sayAs } = await bridgedClub(t, { "matrix.bridges": `@other:localhost, ${BRIDGE}` });
    sayAs(CY, "!chess play standard");
    assert.match((await bridge.next(room)).body, /cy.*#1|#1.*cy/s);
    sayAs("@dee:elsewhere.invalid", "!chess play standard");
    assert.match((await bridge.next(room)).body, /could not decrypt/);
  });

  test("for any other, the room is told why once", async (t) => {
    const { room, daemon, bridge, sayAs, quiet } = await bridgedClub(t);
    for (const user of [CY, "@dee:localhost", CY]) sayAs(user, "!chess help");
    assert.match((await bridge.next(room)).body, /through a bridge.*operator/);
    await daemon.logged(/add @bridge:localhost to matrix\.bridges/);
    await quiet();
  });
});

describe("homeservers", { concurrency: 4 }, () => {
  test("state that lost its resolution gives nobody power", async (t) => {
    const { room } = await club(t, { hasStateAfter: true });
    const moderates = async () => !/moderators/.test((await room.ask(BO, "!chess channel game sade")).content.body);
    room.emitRejectedState(BO, "m.room.power_levels", { users: { [BO]: 100 } });
    assert.equal(await moderates(), false);
    room.setState(ADA, "m.room.power_levels", "", { users: { [BO]: 50 } });
    assert.equal(await moderates(), true);
  });

  test("replies wait until a suspension is lifted", async (t) => {
    const { server, room } = await club(t);
    server.intercept(/\/send\//, () => refusal(403, "M_USER_SUSPENDED"), 3);
    await assertQuiet(room);
  });

  test("a key says whether history is shared, and is changed when that changes", async (t) => {
    const { room, bo, prompt } = await encryptedClub(t);
    const keys = [];
    for (const history_visibility of ["shared", "invited", "world_readable"]) {
      room.setState(ADA, "m.room.history_visibility", "", { history_visibility });
      const { session_id } = (await prompt()).content;
      keys.push(bo.readToDevice().find(({ content }) => content.session_id === session_id).content);
    }
    assert.deepEqual(keys.map((key) => key.shared_history), [true, false, true]);
    assert.equal(new Set(keys.map((key) => key.session_id)).size, 3);
  });

  test("a server that holds every empty sync does not hold up the start", async (t) => {
    const { daemon } = await prepare(t, { shortestPoll: 10 * 60_000, settings: { "matrix.encryption": "off" } });
    await daemon.start().logged(/matrix: listening/);
  });
});
