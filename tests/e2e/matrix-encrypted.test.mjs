// Encrypted rooms on a real Synapse, with strict matrix-js-sdk clients: they deal only with cross-signed devices.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { scratch, until } from "../support/program.mjs";
import { assertRecordVerifies, gather, playOut, realClub } from "../support/synapse-club.mjs";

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
  await assertRecordVerifies(bo, seats[1].room, game);
  for (const { player, room } of seats) await assertAllReadable(player, room);
  assert.equal(ada.messages(seats[0].room).length, 2 + game.turns);
  assert.doesNotMatch(daemon.log, /warning|error/);

  const event = ada.client.getRoom(seats[0].room).findEventById(board.id);
  const { shieldReason } = await ada.crypto.getEncryptionInfoForEvent(event);
  assert.ok([null, 1].includes(shieldReason), "at most 'you have not verified this user', which clients do not show");
});

test("a member and a device added in mid-game read the next board, and one who left cannot", async (t) => {
  const { bot, ada, bo, meet, keep } = await realClub(t, STRICT);
  const [cy, dee] = await Promise.all([meet("cy"), meet("dee")]);
  const room = await gather(bot, [ada, bo, dee], ENCRYPTED);
  await ada.ask(room, `!chess play standard ${bo.id} white`, /accept/);
  await bo.say(room, "!chess accept");
  const first = await dee.next(room, /White/);

  await ada.client.invite(room, cy.id);
  await cy.join(room);
  const phone = keep(await bo.addDevice());
  await dee.client.leave(room);
  await ada.say(room, "e4");
  const [board] = await Promise.all([cy, phone, bo].map((player) => player.next(room, /played e4/)));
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
  await daemon.stop();
  execFileSync("sqlite3", [join(daemon.data, "chancellor.db"), "UPDATE clock SET reading = reading + 9 * 3600000"]);
  daemon.start();

  const invited = () => ada.client.getRooms().find((each) => each.getMyMembership() === "invite");
  const { roomId: direct } = await until("an invitation", invited);
  await ada.join(direct);
  const reminder = await ada.next(direct, /reminder/);
  assert.deepEqual([reminder.encrypted, reminder.content["m.mentions"].user_ids], [true, [ada.id]]);
  await ada.say(direct, "e4");
  await bo.next(room, /played e4/);
});

test("after a store is restored by hand, strict clients go on with the new device", async (t) => {
  const { bot, daemon, ada } = await realClub(t, STRICT);
  const room = await gather(bot, [ada], { ...ENCRYPTED, is_direct: true });
  const devices = async () => [...(await ada.crypto.getUserDeviceInfo([bot.id])).get(bot.id).keys()];
  await ada.ask(room, "help", /play/);
  const [[old], copy] = [await devices(), scratch()];
  await daemon.stop();
  cpSync(daemon.data, copy, { recursive: true });
  await Object.assign(daemon, { log: "" }).start().logged(/signed in/);
  await daemon.stop();

  await Object.assign(daemon, { data: copy, log: "" }).start().logged(/new device, because the store is an older[^]*signed in/);
  await until("the new device, cross-signed and alone", async () => {
    const [device, ...others] = await devices();
    return device && device !== old && !others.length && (await ada.crypto.getDeviceVerificationStatus(bot.id, device)).signedByOwner;
  });
  await ada.ask(room, "rules dice", /Dice Chess/);
});
