// What keeps the Matrix adapter going for years: its crash guards, and the pruning of its store.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, test } from "node:test";
import { faults } from "../support/faults.mjs";
import { Device } from "../support/homeserver-device.mjs";
import { ADA, BO } from "../support/homeserver-room.mjs";
import { assertQuiet, club } from "../support/matrix-club.mjs";
import { encryptedClub } from "../support/matrix-encrypted-club.mjs";

const sql = ({ data }, statement) =>
  execFileSync("sqlite3", ["-cmd", ".timeout 20000", join(data, "chancellor.db"), statement], { encoding: "utf8" }).trim();

/** `provoke` runs while the daemon is down. It then crashes twice, and is started a third time. */
async function crashTwice(daemon, places, provoke) {
  await daemon.stop();
  provoke();
  daemon.env = faults("SIGSEGV", places);
  for (let crash = 0; crash < 2; crash++) assert.equal(await daemon.start().exited, "SIGSEGV", daemon.log);
  daemon.start();
}

describe("after two crashes", { concurrency: 3, timeout: 90_000 }, () => {
  test("a state event is skipped", async (t) => {
    const { daemon, room } = await club(t);
    await crashTwice(daemon, { READING_JSON: "poison" }, () => room.setState(ADA, "m.room.name", "", { name: "poison" }));
    await daemon.logged(/skipping a state event/);
    await assertQuiet(room);
  });

  test("an invitation is skipped", async (t) => {
    const { server, daemon, room } = await club(t);
    await crashTwice(daemon, { READING_JSON: "@poison:localhost" }, () => server.createRoom().inviteBot({ sender: "@poison:localhost" }));
    await daemon.logged(/skipping an invitation/);
    await assertQuiet(room);
  });

  test("a message that cannot be read is set aside", async (t) => {
    const { daemon, room } = await club(t);
    await crashTwice(daemon, { READING_JSON: "*poison*" }, () => room.say(ADA, "!chess poison"));
    await room.next(/keeps making me crash/);
    await assertQuiet(room);
  });

  for (const [stage, places] of [["made", { WRITING_JSON: "*is not verified*" }], ["read back", { READING_JSON: "*is not verified*" }]])
    test(`a notice that cannot be ${stage} is dropped, and the reply that led to it is not`, async (t) => {
      const { server, daemon, room, ada, bo, quiet } = await encryptedClub(t);
      await crashTwice(daemon, places, () => {
        bo.crossSign();
        new Device(server, BO);
        ada.say(room, "!chess rules dice");
      });
      assert.match((await ada.next(room)).body, /Dice Chess/);
      await daemon.logged(/notice.*crashed the daemon twice/);
      await quiet();
    });

  test("a stored notice is dropped, though it is read at every start", async (t) => {
    const { server, daemon, room, bo, prompt, quiet } = await encryptedClub(t);
    const mend = server.intercept(/\/send\/m\.room\.message\//, () => new Promise(() => {}), Infinity);
    bo.crossSign();
    new Device(server, BO);
    await prompt();
    await server.synced();
    await crashTwice(daemon, { READING_JSON: "*is not verified*" }, mend);
    await daemon.logged(/notice.*crashed the daemon twice/);
    await quiet();
    assert.ok(room.sent.every(({ type }) => type === "m.room.encrypted"));
  });
});

test("a month after parting, only the fact of encryption and people's identities are left", async (t) => {
  const { server, daemon, room, ada, bo, prompt } = await encryptedClub(t);
  const [plain, kept] = [await server.roomWithBot(), await server.roomWithBot({ encrypted: true, members: [] })];
  const keysOf = (id) => sql(daemon, `SELECT key FROM network_state WHERE instr(key, '${id}')`).split("\n").filter(Boolean);
  const restart = async (change = "") => {
    await server.synced();
    await daemon.stop();
    sql(daemon, change);
    Object.assign(daemon, { log: "" }).start();
    await daemon.logged(/matrix: listening/);
    await assertQuiet(kept, (body) => ada.say(kept, body));
  };
  bo.crossSign();
  await prompt();
  await bo.ask(room, "!chess about");
  for (const left of [room, plain]) left.setMember(server.bot, "leave", { sender: ADA });
  server.keys.listLeft(BO);
  await restart();
  assert.ok(keysOf(BO).length > 3 && keysOf(room.id).length > 1 && keysOf(plain.id).length > 0);

  const backdate = (field, keys) =>
    `UPDATE network_state SET value = CAST(json_set(CAST(value AS TEXT), '${field}', 1) AS BLOB) WHERE key LIKE '${keys}';`;
  await restart(backdate("$.absent_since", "room/%") + backdate("$", "parted/%") + backdate("$.time", "choices/%"));
  assert.deepEqual([BO, room.id, plain.id, "choices/"].map(keysOf), [[`sealed/devices/${BO}`], [`room/${room.id}`], [], []]);

  await room.admitBot();
  ada.rotate(room);
  ada.shareKey(room);
  assert.match(bo.read(await prompt()).body, /Chancellor/);
});
