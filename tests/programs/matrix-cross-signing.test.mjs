// Which of a player's devices get keys and are obeyed.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Device } from "../support/homeserver-device.mjs";
import { ADA, BO, MEGOLM } from "../support/homeserver-room.mjs";
import { refusal } from "../support/homeserver.mjs";
import { encryptedClub } from "../support/matrix-encrypted-club.mjs";

const clearOnes = (room) => room.sent.filter(({ type }) => type === "m.room.message");

/** The bot's encrypted reply. */
function reply(room, device, body = "!chess about") {
  const command = device.say(room, body);
  return room.server.until(() => room.answersTo(command)[0]);
}

/** The bot answers in order, so a reply to `witness` shows that it has dealt with the command. */
async function isObeyed(room, device, witness) {
  const command = device.say(room, "!chess about");
  await reply(room, witness);
  return room.answersTo(command).some(({ type }) => type === "m.room.encrypted");
}

describe("by default", { concurrency: 4 }, () => {
  test("an unsigned device gets no key, cannot resign, and plays once it is verified", async (t) => {
    const { server, daemon, room, ada, bo } = await encryptedClub(t);
    const phone = new Device(server, ADA);
    await reply(room, phone, `!chess play standard ${BO} white`);
    assert.ok(phone.read(await reply(room, bo, "!chess accept")), "with no identity, every device plays");

    ada.crossSign();
    const resignation = phone.say(room, "!chess resign");
    const board = await reply(room, ada, "e4");
    assert.match(bo.read(board).body, /played e4/);
    assert.equal(phone.read(board), null);
    const { session_id, sender_key } = board.content;
    assert.deepEqual(phone.withheld, [{ algorithm: MEGOLM, code: "m.unverified", room_id: room.id, session_id, sender_key }]);

    await daemon.stop();
    daemon.start();
    assert.equal(await isObeyed(room, phone, bo), false);
    const [notice, ...others] = clearOnes(room);
    assert.deepEqual([others, room.answersTo(resignation), notice.content["m.mentions"].user_ids], [[], [notice], [ADA]]);
    assert.match(notice.content.body, /not verified.*To verify it/);
    assert.doesNotMatch(JSON.stringify(notice.content), /resign|#1|standard|@bo/i);

    ada.verify(phone);
    assert.match(phone.read(await reply(room, phone, "!chess resign")).body, /resign/);
  });

  test("in a small room the owner of a silent device is told; in a large one, only when mentioned", async (t) => {
    const { server, room, ada, bo } = await encryptedClub(t);
    new Device(server, bo.crossSign().user);
    await reply(room, ada);
    await server.until(() => clearOnes(room).length === 1);

    for (let i = 0; i < 10; i++) room.setMember(`@guest${i}:localhost`, "join");
    new Device(server, BO);
    await reply(room, ada);
    await reply(room, ada);
    assert.equal(clearOnes(room).length, 1);
    await reply(room, ada, `!chess play standard ${BO}`);
    await server.until(() => clearOnes(room).length === 2);
  });

  test("a changed identity is accepted and announced once in each room, and the old one's devices drop out", async (t) => {
    const { server, daemon, room, ada, bo } = await encryptedClub(t);
    const other = await server.roomWithBot({ encrypted: true });
    const announcements = (where) =>
      where.sent.filter((event) => event.content.ciphertext && /^ada has a new encryption identity/.test(bo.read(event)?.body)).length;
    await reply(room, ada.crossSign());
    const phone = new Device(server, ADA).crossSign();
    assert.equal(ada.read(await reply(room, phone)), null);
    assert.equal(await isObeyed(room, ada, bo), false);
    server.keys.removeDevice(ADA, ada.id);
    assert.equal(await isObeyed(room, ada, bo), false);

    await daemon.stop();
    daemon.start();
    for (const where of [room, other, room, other]) await reply(where, bo);
    assert.deepEqual([room, other].map(announcements), [1, 1]);
  });

  test("a message waits for its sender's device list, and an identity still counts once the server hides it", async (t) => {
    const { server, daemon, room, ada, bo } = await encryptedClub(t, { settings: { "matrix.key_wait_seconds": 1 } });
    const phone = new Device(server, ADA);
    await reply(room, phone);
    const mend = server.intercept(/keys\/query/, () => refusal(502, "M_UNKNOWN"), Infinity);
    ada.crossSign();
    const command = phone.say(room, "!chess play standard");
    await daemon.logged(/asked to send it again/);
    mend();
    assert.match(bo.read(await server.until(() => room.answersTo(command)[0])).body, /send it again/);

    await daemon.stop();
    server.keys.identities.delete(ADA);
    daemon.start();
    assert.equal(await isObeyed(room, phone, bo), false);
    assert.equal(phone.read(await reply(room, bo)), null);
  });

  test("a message that follows its sender's joining waits for their devices", async (t) => {
    const { room, ada, bo } = await encryptedClub(t);
    await reply(room, bo.crossSign());
    room.setMember(BO, "leave");
    await reply(room, ada);
    room.setMember(BO, "join");
    assert.match(bo.read(await reply(room, bo, "!chess help")).body, /play/);
  });
});

describe("cross_signed_only", { concurrency: 4 }, () => {
  test("off serves and obeys every device", async (t) => {
    const { server, room, ada } = await encryptedClub(t, { settings: { "matrix.cross_signed_only": "off" } });
    const phone = new Device(server, ada.crossSign().user);
    assert.ok(phone.read(await reply(room, phone)));
    assert.deepEqual([clearOnes(room), phone.withheld], [[], []]);
  });

  test("on also shuts out those with no identity, even with a key from before", async (t) => {
    const { daemon, room, ada, bo } = await encryptedClub(t);
    ada.crossSign();
    await reply(room, bo);
    await daemon.stop();
    daemon.settings["matrix.cross_signed_only"] = "on";
    daemon.start();
    assert.equal(await isObeyed(room, bo, ada), false);
    assert.equal(bo.read(await reply(room, ada)), null);
  });
});
