// Encrypted rooms against scripted devices, which can lose, delay and forge what real clients would not.
import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Device } from "../support/homeserver-device.mjs";
import { ADA, BO, CY, MEGOLM } from "../support/homeserver-room.mjs";
import { Reply, refusal } from "../support/homeserver.mjs";
import { ARMY, assertQuiet, club, linesOf, loseMatrixState, prepare, runBeside } from "../support/matrix-club.mjs";
import { botDevices, encryptedClub, isCrossSigned } from "../support/matrix-encrypted-club.mjs";
import { KeyPair, decryptAttachment, encryptAttachment, isSigned } from "../support/olm.mjs";
import { scratch } from "../support/program.mjs";

describe("the bot's device", { concurrency: 4 }, () => {
  test("it publishes signed keys, and replaces those that are used", async (t) => {
    const { server, room, ada, quiet } = await encryptedClub(t);
    const [[id, device]] = botDevices(server);
    const fallback = () => Object.values(device.fallback.keys)[0];
    const first = fallback();
    assert.ok(isCrossSigned(server));
    for (const object of [device.keys, first, ...device.oneTimeKeys.values()])
      assert.ok(isSigned(object, server.bot, ada.bot.ed25519, id));

    device.oneTimeKeys.clear();
    ada.openSession();
    room.say(BO, "wake up");
    await server.until(() => device.oneTimeKeys.size === 50 && fallback().key !== first.key);
    await quiet(); // through the session that the old fallback key opened
  });

  test("cross-signing keys from another client are replaced only on request", async (t) => {
    const { server, daemon } = await prepare(t);
    new Device(server, server.bot).crossSign();
    server.keys.devices(server.bot).clear();
    const theirs = server.keys.identities.get(server.bot);
    await daemon.start().logged(/other cross-signing keys.*\/verify \S+ \S{43},.*replace_identity[^]*signed in/);
    assert.equal(server.keys.identities.get(server.bot), theirs);
    await daemon.stop();
    Object.assign(daemon, { log: "" }).settings["matrix.replace_identity"] = "on";
    await daemon.start().logged(/signed in/);
    assert.ok(isCrossSigned(server));
  });

  for (const [loss, keep, lose] of [
    [
      "a store restored by hand",
      (daemon, copy) => cpSync(daemon.data, copy, { recursive: true }),
      (daemon, copy) => (daemon.data = copy),
    ],
    [
      "a restored backup",
      (daemon, copy) => runBeside(daemon, "backup", join(copy, "backup")),
      (daemon, copy) => runBeside(Object.assign(daemon, { data: scratch() }), "restore", join(copy, "backup")),
    ],
    ["a lost store", () => {}, loseMatrixState],
  ])
    test(`${loss} leads to a new device under the same identity`, async (t) => {
      const { server, daemon, room, ada, prompt } = await encryptedClub(t);
      const [old, identity, copy] = [ada.bot, server.keys.identities.get(server.bot), scratch()];
      await daemon.stop();
      await keep(daemon, copy);
      daemon.start();
      await prompt();
      await daemon.stop();
      await lose(daemon, copy);
      room.emit(BO, "m.reaction", {});
      await Object.assign(daemon, { log: "" }).start().logged(/matrix: listening/);
      await server.until(() => botDevices(server).some(([id]) => id !== old.id));
      await server.synced();

      assert.notEqual(ada.bot.curve25519, old.curve25519);
      assert.deepEqual(server.keys.identities.get(server.bot), identity);
      assert.equal(botDevices(server).length, loss === "a lost store" ? 2 : 1);
      ada.rotate(room);
      ada.shareKey(room);
      const command = ada.say(room, "!chess help");
      assert.match(ada.read(await server.until(() => room.answersTo(command)[0])).body, /play/);
    });

  test("no key or token is in the database in clear", async (t) => {
    const { server, daemon, ada, quiet } = await encryptedClub(t);
    await quiet();
    await daemon.stop();
    const files = readdirSync(daemon.data, { withFileTypes: true }).filter((entry) => entry.isFile());
    const stored = files.map(({ name }) => readFileSync(join(daemon.data, name), "latin1")).join("");
    assert.match(stored, /sealed\/account/);
    for (const secret of [...server.tokens.keys(), ada.signer.text, '"state":', "first_index"])
      assert.ok(!stored.includes(secret), secret);
  });
});

describe("reading encrypted rooms", { concurrency: 4 }, () => {
  test("nothing clear is taken or sent, whatever the room's state later says", async (t) => {
    const { server, daemon, room } = await club(t);
    const ada = new Device(server, ADA);
    room.setState(ADA, "m.room.encryption", "", { algorithm: MEGOLM });
    room.setState(ADA, "m.room.encryption", "", {});
    await server.synced();
    await daemon.stop();
    daemon.start();
    room.say(ADA, "!chess help");
    await assertQuiet(room, (body) => ada.say(room, body));
    assert.deepEqual(room.sent.map(({ type, content }) => [type, content.body]), [["m.room.encrypted", undefined]]);
  });

  test("a message is parked, over a crash, until its key comes", async (t) => {
    const { server, daemon, room, ada, bo } = await encryptedClub(t);
    ada.rotate(room);
    const late = ada.say(room, "!chess help");
    await assertQuiet(room, (body) => bo.say(room, body));
    await server.synced();
    await daemon.kill();
    daemon.start();
    ada.shareKey(room, { index: 1 });
    await assertQuiet(room, (body) => bo.say(room, body));
    ada.shareKey(room, { index: 0 });
    assert.deepEqual([await room.next()], room.answersTo(late));
    assert.match(ada.read(room.sent.at(-1)).body, /play/);
  });

  test("if the key never comes, the sender is asked once, and the message never acts", async (t) => {
    const { server, room, ada, bo, quiet } = await encryptedClub(t, { settings: { "matrix.key_wait_seconds": 1 } });
    await quiet();
    ada.rotate(room);
    const lost = [ada.say(room, "!chess play"), ada.say(room, "!chess play")];
    const request = await bo.next(room);
    assert.match(request.body, /^@ada I could not decrypt.*send it again/);
    assert.deepEqual([request["m.mentions"].user_ids, room.answersTo(lost[0]).length], [[ADA], 1]);
    await server.until(() => ada.readToDevice().some(({ type }) => type === "m.dummy"));
    await assertQuiet(room, (body) => bo.say(room, body));
    ada.shareKey(room);
    await quiet();
  });

  test("a parked command lapses once its sender has been heard since", async (t) => {
    const { server, room, ada, quiet } = await encryptedClub(t);
    const phone = new Device(server, ADA);
    phone.rotate(room);
    phone.say(room, "!chess play");
    await quiet();
    phone.shareKey(room);
    assert.match((await ada.next(room)).body, /send it again/);
    await quiet();
  });

  test("a crash between a room key and its commit loses nothing", async (t) => {
    const { server, daemon, room, ada } = await encryptedClub(t);
    const killed = new Promise((resolve) => server.intercept(/keys\/query/, async () => (resolve(await daemon.kill()), Reply.hangUp)));
    ada.say(room, "!chess help");
    await killed;
    daemon.start();
    assert.match((await ada.next(room)).body, /play/);
  });

  test("a key from a device that cannot be looked up yet is held", async (t) => {
    const { server, daemon, room, ada } = await encryptedClub(t);
    const mend = server.intercept(/keys\/query/, () => ({ failures: { localhost: {} } }), Infinity);
    ada.say(room, "!chess help");
    await server.synced();
    await daemon.stop();
    mend();
    daemon.start();
    assert.match((await ada.next(room)).body, /play/);
  });

  test("replays and forgeries are logged and skipped", async (t) => {
    const { server, daemon, room, ada, bo, quiet } = await encryptedClub(t);
    const help = { msgtype: "m.text", body: "!chess help" };
    const first = ada.say(room, help.body);
    await room.next();
    await daemon.stop();
    daemon.start();
    const spoil = (content) => ({ ...content, ciphertext: `${content.ciphertext.slice(0, -9)}AAAAAAAAA` });
    const stranger = new KeyPair().text;
    const forge = (options) => () => ada.write("m.room_key", {}, options);
    for (const [act, reason] of [
      [() => room.emit(ADA, "m.room.encrypted", first.content), /a replay/],
      [() => room.emit(ADA, "m.room.encrypted", ada.encrypt(room, help, { room_id: "!other" })), /not written for this room/],
      [() => room.emit(ADA, "m.room.encrypted", spoil(ada.encrypt(room, help))), /signature or its ciphertext is bad/],
      [forge({ tamper: (message) => ({ ...message, ciphertext: { [stranger]: { type: 0, body: "" } } }) }), /for another device/],
      [forge({ tamper: (message) => ({ ...message, sender_key: stranger }) }), /no known device/],
      [forge({ forged: { recipient: BO } }), /addressed to someone else/],
      [forge({ forged: { recipient_keys: { ed25519: stranger } } }), /addressed to someone else/],
      [forge({ forged: { sender: BO } }), /names another sender/],
      [forge({ forged: { keys: { ed25519: bo.signer.text } } }), /names another sender/],
      [forge({ forged: { sender_device_keys: new Device(server, ADA).description } }), /names another sender/],
      [() => ada.write("m.room_key", { algorithm: MEGOLM, room_id: room.id, session_key: "A" }), /key is malformed/],
    ]) {
      daemon.log = "";
      act();
      await daemon.logged(reason);
    }
    // Another's message under one's own name, and a key that comes in clear, open nothing.
    room.emit(BO, "m.room.encrypted", ada.encrypt(room, help));
    const writer = bo.rotate(room);
    const key = { algorithm: MEGOLM, room_id: room.id, session_id: writer.id, session_key: writer.key() };
    server.keys.send(BO, "m.room_key", { messages: { [server.bot]: { [bo.bot.id]: key } } });
    bo.say(room, help.body);
    await quiet();
  });

  test("a wedged session is replaced, once an hour at most", async (t) => {
    const { server, daemon, ada, quiet } = await encryptedClub(t);
    const garble = (message) => ({ ...message, ciphertext: { [ada.bot.curve25519]: { type: 1, body: "AwAAAAAAAAAAAAAAAAAA" } } });
    const dummies = () => ada.readToDevice().filter(({ type }) => type === "m.dummy").length;
    await quiet();
    ada.forgetSessions();
    ada.write("m.dummy", {}, { tamper: garble });
    await server.until(dummies);
    ada.write("m.dummy", {}, { tamper: garble });
    await quiet();
    await daemon.logged(/cannot be decrypted[^]*cannot be decrypted/);
    assert.deepEqual([dummies(), linesOf(daemon, /cannot be decrypted/).length, server.count(/keys\/claim/)], [1, 2, 2]);
  });
});

describe("writing to encrypted rooms", { concurrency: 4 }, () => {
  test("a newcomer and a new device read on from there; a leaver and a removed device do not", async (t) => {
    const { server, room, ada, bo, prompt } = await encryptedClub(t);
    const before = await prompt();
    const [cy, phone] = [new Device(server, CY), new Device(server, ADA)];
    const readers = (event) => [ada, phone, bo, cy].map((device) => device.read(event) !== null);
    room.setMember(CY, "invite", { sender: ADA });
    const joined = await prompt();
    assert.equal(joined.content.session_id, before.content.session_id);
    assert.deepEqual([readers(before), readers(joined)], [[true, false, true, false], [true, true, true, true]]);
    room.setMember(BO, "leave");
    assert.deepEqual(readers(await prompt()), [true, true, false, true]);
    server.keys.removeDevice(ADA, phone.id);
    assert.deepEqual(readers(await prompt()), [true, false, false, true]);
    room.setState(ADA, "m.room.history_visibility", "", { history_visibility: "joined" });
    assert.deepEqual(readers(await prompt()), [true, false, false, false]);
  });

  test("a leave that falls in a gap still counts", async (t) => {
    const { room, bo, prompt } = await encryptedClub(t, { timelineLimit: 2 });
    assert.ok(bo.read(await prompt()));
    room.setMember(BO, "leave");
    for (let i = 0; i < 3; i++) room.emit(ADA, "m.reaction", {});
    assert.equal(bo.read(await prompt()), null);
  });

  test("the session changes as often as the room asks", async (t) => {
    const { room, bo, prompt } = await encryptedClub(t);
    room.setState(ADA, "m.room.encryption", "", { algorithm: MEGOLM, rotation_period_msgs: 2 });
    const events = [room.welcome, await prompt(), await prompt()];
    room.setState(ADA, "m.room.encryption", "", { algorithm: MEGOLM, rotation_period_ms: 1 });
    events.push(await prompt());
    const sessions = events.map(({ content }) => content.session_id);
    assert.deepEqual(sessions.map((id) => sessions.indexOf(id)), [0, 0, 2, 3]);
    assert.ok(events.slice(1).every((event) => bo.read(event)));
  });

  test("a device with no one-time key is served once it has one", async (t) => {
    const { server, prompt } = await encryptedClub(t);
    const empty = new Device(server, BO, { oneTimeKeys: 0 });
    assert.equal(empty.read(await prompt()), null);
    empty.addOneTimeKeys(1);
    assert.ok(empty.read(await prompt()));
  });

  test("no message goes before its key has", async (t) => {
    const { server, bo, prompt } = await encryptedClub(t);
    server.intercept(/keys\/claim/, () => refusal(502, "M_UNKNOWN"));
    server.intercept(/sendToDevice/, () => refusal(502, "M_UNKNOWN"), 3);
    assert.ok(bo.read(await prompt()));
  });

  test("a device that has lost its keys gets them again", async (t) => {
    const { bo, prompt } = await encryptedClub(t);
    await prompt();
    bo.readToDevice();
    bo.forgetSessions();
    bo.write("m.dummy", {});
    assert.ok(bo.read(await prompt()));
  });

  test("devices with changed or badly signed keys get nothing", async (t) => {
    const { server, daemon, ada, bo, prompt } = await encryptedClub(t);
    await prompt();
    await daemon.stop();
    server.keys.removeDevice(BO, bo.id);
    const [impostor, unsigned, tricked] = [new Device(server, BO, { id: bo.id }), new Device(server, BO), new Device(server, BO)];
    server.keys.device(BO, unsigned.id).keys.algorithms = [];
    for (const key of server.keys.device(BO, tricked.id).oneTimeKeys.values()) key.key = new KeyPair().text;
    daemon.start();
    assert.ok(ada.read(await prompt()));
    assert.deepEqual([impostor, unsigned, tricked].flatMap((device) => device.readToDevice()), []);
    for (const reason of [/keys have changed/, /keys are not properly signed/, /one-time key is not properly signed/])
      await daemon.logged(reason);
  });

  test("pictures and files are encrypted both ways", async (t) => {
    const { server, room, ada, bo } = await encryptedClub(t);
    await ada.ask(room, `!chess play standard ${BO}`);
    const board = await bo.ask(room, "!chess accept");
    const { type, bytes } = server.media.get(board.file.url);
    assert.deepEqual([board.url, type], [undefined, "application/octet-stream"]);
    assert.equal(decryptAttachment(bytes, board.file).toString("latin1", 1, 4), "PNG");

    const { ciphertext, file } = encryptAttachment(ARMY);
    const offer = (stored) => ({ msgtype: "m.file", filename: "army.txt", file: { ...file, url: server.store(stored) } });
    assert.match((await ada.ask(room, "!chess army save", offer(ciphertext))).body, /Guard/);
    assert.match((await ada.ask(room, "!chess army save", offer(ciphertext.subarray(1)))).body, /could not be decrypted/);
  });

  test("with encryption off, such rooms are declined or left in silence", async (t) => {
    const { server, daemon, room } = await club(t, { settings: { "matrix.encryption": "off" } });
    const encrypted = server.createRoom({ encrypted: true });
    encrypted.inviteBot();
    await server.until(() => encrypted.membership(server.bot) === "leave");
    room.say(ADA, "!chess help");
    room.setState(ADA, "m.room.encryption", "", { algorithm: MEGOLM });
    await daemon.logged(/cannot send.*matrix\.encryption is off/);
    assert.deepEqual([room.sent, server.count(/keys\//)], [[], 0]);
  });
});
