// Encrypted rooms on a real Synapse, with strict matrix-js-sdk clients: they deal only with cross-signed devices.
import assert from "node:assert/strict";
import { copyFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Daemon } from "../support/daemon.mjs";
import { letTimePass, loseMatrixState, runBeside } from "../support/matrix-club.mjs";
import { Postgres } from "../support/postgres.mjs";
import { scratch, until } from "../support/program.mjs";
import { assertRecordVerifies, gather, playOut, realClub, relay, synapse } from "../support/synapse-club.mjs";

const STRICT = { encryption: true };
const ENCRYPTED = { encrypted: true };

async function assertAllReadable(player, room) {
  await until("every message to be decrypted", () => player.messages(room).every(({ content }) => content));
  assert.ok(player.messages(room).every(({ encrypted }) => encrypted));
}

test("a whole game in direct chats, killed at many points, leaves nothing unreadable", async (t) => {
  const { bot, daemon, ada, bo } = await realClub(t, STRICT);
  const open = async (player) => ({ player, room: await gather(bot, [player], { ...ENCRYPTED, is_direct: true }) });
  const seats = await Promise.all([ada, bo].map(open));
  const invitation = await ada.ask(seats[0].room, "play dice white invite", /accept/);
  await bo.say(seats[1].room, /!chess accept [^`]+/.exec(invitation.content.body)[0]);

  // Each pause lands the kill in another stage: fetching keys, the commit, sharing keys, the upload, the post.
  const pauses = [0, 15, 30, 50, 80, 120, 170, 230];
  const { game, board } = await playOut(seats, async (turn) => {
    if (turn > pauses.length) return;
    await sleep(pauses[turn - 1]);
    await daemon.kill();
    daemon.start();
    for (const { player, room } of seats) await player.crypto.forceDiscardSession(room);
  });

  assert.equal((await ada.download(board)).toString("latin1", 1, 4), "PNG");
  assert.equal(board.content.url, undefined);
  t.diagnostic(`${game.turns} turns`);
  await assertRecordVerifies(bo, seats[1].room, game);
  for (const { player, room } of seats) await assertAllReadable(player, room);
  assert.equal(ada.messages(seats[0].room).length, 3 + game.turns);
  assert.doesNotMatch(daemon.log, /warning|error/);

  const event = ada.client.getRoom(seats[0].room).findEventById(board.id);
  const { shieldReason } = await ada.crypto.getEncryptionInfoForEvent(event);
  assert.ok([null, 1].includes(shieldReason), "at most 'you have not verified this user', which clients do not show");
});

test("a member added in mid-game reads the next board, and one who left cannot", async (t) => {
  const { bot, ada, bo, meet } = await realClub(t, STRICT);
  const [cy, dee] = await Promise.all([meet("cy"), meet("dee")]);
  const room = await gather(bot, [ada, bo, dee], ENCRYPTED);
  await ada.ask(room, `!chess play standard ${bo.id} white`, /accept/);
  await bo.say(room, "!chess accept");
  const first = await dee.next(room, /White/);

  await ada.client.invite(room, cy.id);
  await cy.join(room);
  await dee.client.leave(room);
  await ada.say(room, "e4");
  const [board] = await Promise.all([cy, bo].map((player) => player.next(room, /played e4/)));
  assert.equal((await cy.download(board)).toString("latin1", 1, 4), "PNG");

  // Even if the server handed Dee the event, she would hold no key for it.
  const sessionOf = async ({ id }) => (await ada.client.fetchRoomEvent(room, id)).content.session_id;
  const held = (await dee.crypto.exportRoomKeys()).map(({ session_id }) => session_id);
  assert.deepEqual([held.includes(await sessionOf(first)), held.includes(await sessionOf(board))], [true, false]);
});

test("a reminder opens an encrypted direct chat, from which its reader can move", async (t) => {
  const { bot, daemon, ada, bo } = await realClub(t, STRICT);
  const room = await gather(bot, [ada, bo], ENCRYPTED);
  await ada.ask(room, "!chess set reminders dm");
  await ada.ask(room, `!chess play standard ${bo.id} white 10h`, /accept/);
  await bo.ask(room, "!chess accept", /White/);
  await ada.ask(room, "!chess about", /key/i);
  await letTimePass(daemon, 9);

  const invited = () => ada.client.getRooms().find((each) => each.getMyMembership() === "invite");
  const { roomId: direct } = await until("an invitation", invited);
  await ada.join(direct);
  const reminder = await ada.next(direct, /reminder/);
  assert.deepEqual([reminder.encrypted, reminder.content["m.mentions"].user_ids], [true, [ada.id]]);
  await ada.say(direct, "e4");
  await bo.next(room, /played e4/);
});

test("a crash before a key's commit, a misaddressed key and a device with no keys each cost nothing", async (t) => {
  let before = () => {};
  const settings = { "matrix.homeserver": await relay(t, (request) => before(request)) };
  const { bot, daemon, ada, meet } = await realClub(t, { ...STRICT, settings });
  const cy = await meet("cy", { keyless: true });
  const room = await gather(bot, [ada, cy], ENCRYPTED);

  // The bot asks who Ada's device is when it has her room key in hand, and has stored nothing.
  const killed = new Promise((resolve) => (before = ({ url }) => url.endsWith("/keys/query") && resolve(daemon.kill())));
  await ada.say(room, "!chess help");
  await killed;
  before = () => {};
  daemon.start();
  await ada.next(room, /play/);

  const ciphertext = { ["B".repeat(43)]: { type: 0, body: "AwAA" } };
  const stray = { algorithm: "m.olm.v1.curve25519-aes-sha2", sender_key: "A".repeat(43), ciphertext };
  await ada.request("PUT", "/sendToDevice/m.room.encrypted/stray", { messages: { [bot.id]: { "*": stray } } });
  await daemon.logged(/for another device/);

  assert.equal((await cy.crypto.exportRoomKeys()).length, 0);
  await cy.refillKeys();
  await ada.say(room, "!chess rules dice");
  await cy.next(room, /Dice Chess/);
});

test("after a store is restored by hand, or lost, strict clients go on with a new device", async (t) => {
  const { bot, daemon, ada } = await realClub(t, STRICT);
  const room = await gather(bot, [ada], { ...ENCRYPTED, is_direct: true });
  const [copy, used] = [scratch(), new Set()];
  const restart = async (change) => {
    await daemon.stop();
    change();
    return (await Object.assign(daemon, { log: "" }).start().logged(/signed in as .* on device (\w+)/))[1];
  };
  await ada.ask(room, "help", /play/);
  used.add(await restart(() => cpSync(daemon.data, copy, { recursive: true })));

  for (const loss of [() => (daemon.data = copy), () => loseMatrixState(daemon)]) {
    const device = await restart(loss);
    assert.ok(!used.has(device));
    used.add(device);
    const status = () => ada.crypto.getDeviceVerificationStatus(bot.id, device);
    await until("the new device to be cross-signed", async () => (await status())?.signedByOwner);
    await daemon.logged(/matrix: listening/);
    await ada.ask(room, "rules dice", /Dice Chess/);
  }
});

test("an unverified device is told why and ignored, and plays once it is verified; a reset is announced", async (t) => {
  const { bot, ada, bo, keep } = await realClub(t, STRICT);
  const room = await gather(bot, [ada, bo], ENCRYPTED);
  await ada.ask(room, `!chess play standard ${bo.id} white`, /accept/);
  await bo.ask(room, "!chess accept", /White/);
  const phone = keep(await bo.addDevice());
  await phone.say(room, "!chess resign");
  const notice = await phone.next(room, /not verified/);
  assert.deepEqual([notice.encrypted, notice.content["m.mentions"].user_ids], [false, [bo.id]]);

  await ada.say(room, "e4");
  const { id } = await bo.next(room, /played e4/);
  const failure = () => phone.client.getRoom(room).findEventById(id)?.decryptionFailureReason;
  await until(failure, () => failure() === "MEGOLM_KEY_WITHHELD_FOR_UNVERIFIED_DEVICE");

  await until("Bo's new device", () => bo.crypto.getDeviceVerificationStatus(bo.id, phone.account.device));
  await bo.crypto.crossSignDevice(phone.account.device);
  await phone.say(room, "e5");
  await ada.next(room, /played e5/);
  await until("a key for the phone", async () => (await phone.crypto.exportRoomKeys()).length > 1);

  const auth = { type: "m.login.password", identifier: { type: "m.id.user", user: ada.id }, password: ada.account.password };
  await ada.crypto.bootstrapCrossSigning({ setupNewCrossSigning: true, authUploadDeviceSigningKeys: (send) => send(auth) });
  await ada.ask(room, "d4", /has a new encryption identity/);
  await ada.next(room, /played d4/);
});

test("rotate-key replaces the identity and device, and strict clients play on", async (t) => {
  const { bot, daemon, ada } = await realClub(t, STRICT);
  const room = await gather(bot, [ada], { ...ENCRYPTED, is_direct: true });
  const published = async () => {
    const { master_keys, device_keys } = await ada.request("POST", "/keys/query", { device_keys: { [bot.id]: [] } });
    return { identity: master_keys[bot.id].keys, devices: Object.keys(device_keys[bot.id]) };
  };
  await ada.ask(room, "help", /play/);
  const old = await published();
  assert.equal((await runBeside(daemon, "rotate-key")).status, 0);
  daemon.log = "";
  daemon.child.kill("SIGHUP");
  const [, device] = await daemon.logged(/on device (\w+)[^]*matrix: listening/);

  const fresh = await published();
  assert.notDeepEqual(fresh.identity, old.identity);
  assert.deepEqual([fresh.devices, old.devices.includes(device)], [[device], false]);
  await until("the new device", async () => (await ada.crypto.getDeviceVerificationStatus(bot.id, device))?.signedByOwner);
  await ada.ask(room, "rules dice", /Dice Chess/);
});

test("with only a token, rotate-key signs it out, and one start with the password replaces the identity", async (t) => {
  const { id, token, password } = await synapse.register("chess");
  const daemon = new Daemon({ "matrix.homeserver": synapse.url, "matrix.token": token }).start();
  t.after(() => daemon.kill());
  await daemon.logged(/matrix: listening/);
  assert.equal((await runBeside(daemon, "rotate-key")).status, 0);
  daemon.child.kill("SIGHUP");
  await daemon.logged(/token has been signed out/);
  await daemon.exited;
  await assert.rejects(synapse.request("GET", "/_matrix/client/v3/account/whoami", { token }), /M_UNKNOWN_TOKEN/);

  const body = { type: "m.login.password", identifier: { type: "m.id.user", user: id }, password };
  daemon.settings["matrix.token"] = (await synapse.request("POST", "/_matrix/client/v3/login", { body })).access_token;
  await daemon.start().logged(/keys from before rotate-key: the server wants the account's password[^]*listening/);
  await daemon.stop();
  Object.assign(daemon.settings, { "matrix.user": id, "matrix.password": password });
  await Object.assign(daemon, { log: "" }).start().logged(/listening/);
  assert.doesNotMatch(daemon.log, /warning|error/);
});

for (const encrypted of [false, true])
  test(`a direct chat's first message, sent before the bot has joined, is answered (encrypted: ${encrypted})`, async (t) => {
    let hold = null;
    const settings = { "matrix.homeserver": await relay(t, ({ url }) => url.includes("/join/") && hold) };
    const { bot, ada } = await realClub(t, { encryption: encrypted, settings });
    const said = new Promise((resolve) => (hold = { then: (release) => resolve(release) }));
    const room = await ada.createRoom({ later: [bot.id], encrypted, is_direct: true });
    await ada.sees(room, bot.id, "invite");
    await ada.say(room, "rules dice");
    (await said)();
    await ada.next(room, /Dice Chess/);
  });

test("on PostgreSQL, standbys carry an encrypted game on, on the same device, and nothing is unreadable", async (t) => {
  const postgres = await Postgres.start();
  const { bot, daemon, ada, bo } = await realClub(t, { ...STRICT, settings: { "storage.postgres": postgres.fresh() } });
  const standby = new Daemon(daemon.settings);
  t.after(() => standby.kill().then(() => postgres.stop()));
  copyFileSync(join(daemon.data, "keys"), join(standby.data, "keys"));
  await standby.start().logged(/matrix: standing by/);
  // The bot comes last, so that both are members when it sends its welcome.
  const room = await ada.createRoom({ later: [bo.id], ...ENCRYPTED });
  await bo.join(room);
  await ada.sees(room, bo.id, "join");
  await ada.client.invite(room, bot.id);
  for (const player of [ada, bo]) await player.next(room, /^Hello/);
  await ada.ask(room, `!chess play standard ${bo.id} white`, /accept/);
  await bo.ask(room, "!chess accept", /White/);

  let [holder, spare] = [daemon, standby];
  for (const [player, move] of [[ada, "f3"], [bo, "e5"], [ada, "g4"], [bo, "Qh4"]]) {
    await player.crypto.forceDiscardSession(room);
    await player.say(room, move);
    const before = spare.log.length;
    await holder.kill();
    await until("the takeover", () => spare.log.slice(before).includes("matrix: signed in"));
    for (const reader of [ada, bo]) await reader.next(room, new RegExp(`played ${move}`));
    const from = holder.log.length;
    holder.start();
    await until("a standby", () => holder.log.slice(from).includes("matrix: standing by"));
    [holder, spare] = [spare, holder];
  }
  for (const player of [ada, bo]) await assertAllReadable(player, room);
  assert.equal(ada.messages(room).filter(({ sender }) => sender === bot.id).length, 7);
  assert.equal(new Set(`${daemon.log}${standby.log}`.match(/on device \w+/g)).size, 1);
});
