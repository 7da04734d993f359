// After rotate-key, nothing in an older backup is of use on Matrix.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Device } from "../support/homeserver-device.mjs";
import { ADA } from "../support/homeserver-room.mjs";
import { Reply, refusal } from "../support/homeserver.mjs";
import { assertQuiet, club, prepare, runBeside, startGame } from "../support/matrix-club.mjs";
import { botDevices, encryptedClub, isCrossSigned } from "../support/matrix-encrypted-club.mjs";

const identityOf = (server) => Object.values(server.keys.identities.get(server.bot).master_key.keys)[0];
const snapshot = (server) => ({ identity: identityOf(server), tokens: new Map(server.tokens) });
const sql = ({ data }, query) => execFileSync("sqlite3", [join(data, "chancellor.db"), query], { encoding: "utf8" });

async function rotate(daemon) {
  const { status, output } = await runBeside(daemon, "rotate-key");
  assert.equal(status, 0, output);
  daemon.log = "";
  return output;
}

function assertAllReplaced(server, old) {
  const [[token, device], ...others] = server.tokens;
  assert.deepEqual([others, botDevices(server).map(([id]) => id)], [[], [device]]);
  assert.ok(!old.tokens.has(token) && ![...old.tokens.values()].includes(device));
  assert.notEqual(identityOf(server), old.identity);
  assert.ok(isCrossSigned(server));
}

async function assertPlaysOn(room, ada) {
  ada.rotate(room);
  ada.shareKey(room);
  assert.match((await ada.ask(room, "!chess help")).body, /play/);
}

async function tokenClub(t) {
  const { server, daemon } = await prepare(t);
  daemon.settings = { "matrix.homeserver": server.url, "matrix.token": server.issueToken() };
  daemon.start();
  return { server, daemon, room: await server.roomWithBot({ encrypted: true }), ada: new Device(server, ADA) };
}

describe("with a password", { concurrency: 4 }, () => {
  test("a reload replaces the identity, device and token, once", async (t) => {
    const { server, daemon, room, ada, quiet } = await encryptedClub(t);
    await quiet();
    server.issueToken("a device whose database was lost");
    const old = snapshot(server);
    assert.match(await rotate(daemon), /new device, token and identity/);
    daemon.child.kill("SIGHUP");
    await daemon.logged(/matrix: listening/);
    assertAllReplaced(server, old);
    await assertPlaysOn(room, ada);

    const fresh = snapshot(server);
    daemon.child.kill("SIGHUP");
    await daemon.logged(/reloaded[^]*reloaded/);
    await daemon.stop();
    daemon.start();
    await quiet();
    assert.deepEqual(snapshot(server), fresh);
    assert.doesNotMatch(daemon.log, /count as lost/);
  });

  for (const how of ["a reload", "a restart"])
    test(`after ${how}, every secret in the database is sealed anew`, async (t) => {
      const { daemon, quiet } = await encryptedClub(t);
      const sealed = () => sql(daemon, "SELECT hex(value) FROM network_state WHERE key LIKE 'sealed/%'").match(/\w+/g);
      await quiet();
      const before = sealed();
      await rotate(daemon);
      if (how === "a reload") daemon.child.kill("SIGHUP");
      else await daemon.stop().then(() => daemon.start());
      await daemon.logged(/matrix: listening/);
      await daemon.stop();
      assert.deepEqual(sealed().filter((value) => before.includes(value)), []);
    });

  for (const step of [/logout\/all/, /POST \/login/, /keys\/upload/, /device_signing/, /signatures/])
    test(`a kill just before and just after ${step.source} loses nothing`, async (t) => {
      const { server, daemon, room, ada } = await encryptedClub(t);
      for (const isAfter of [false, true]) {
        const old = snapshot(server);
        await daemon.stop();
        await rotate(daemon);
        await new Promise((resolve) => {
          server.intercept(step, async (_, proceed) => (isAfter && proceed(), resolve(await daemon.kill()), Reply.hangUp));
          daemon.start();
        });
        await daemon.start().logged(/matrix: listening/);
        assertAllReplaced(server, old);
        await assertPlaysOn(room, ada);
      }
    });

  test("with encryption off the token is still replaced, on a server that signs out one device at a time", async (t) => {
    const { server, daemon, room } = await club(t, { settings: { "matrix.encryption": "off" } });
    await startGame(room);
    const [old] = server.tokens.keys();
    server.intercept(/logout\/all/, () => refusal(502, "M_UNKNOWN"));
    server.intercept(/logout\/all/, () => refusal(404, "M_UNRECOGNIZED"));
    await rotate(daemon);
    daemon.child.kill("SIGHUP");
    await daemon.logged(/cannot sign the old device out/);
    await room.ask(ADA, "e4", /played e4/);
    assert.deepEqual([server.tokens.has(old), server.tokens.size], [false, 1]);
  });
});

describe("with only a token", { concurrency: 4 }, () => {
  test("it is signed out; the next one gets the new identity once that is approved", async (t) => {
    const { server, daemon, room, ada } = await tokenClub(t);
    const old = snapshot(server);
    assert.match(await rotate(daemon), /signs its token out/);
    daemon.child.kill("SIGHUP");
    assert.equal(await daemon.exited, 78);
    assert.match(daemon.log, /token has been signed out; put a new one in matrix\.token/);
    assert.deepEqual([server.tokens.size, botDevices(server)], [0, []]);

    server.keys.approvalUrl = "https://account.invalid/reset";
    daemon.settings["matrix.token"] = server.issueToken();
    await daemon.start().logged(/keys from before rotate-key: approve the change at https:\/\/account\.invalid\/reset[^]*listening/);
    assert.ok(isCrossSigned(server));
    await assertPlaysOn(room, ada);
    assert.match((await runBeside(daemon, "doctor")).output, /keys from before rotate-key/);

    server.keys.isApproved = true;
    await daemon.stop();
    await Object.assign(daemon, { log: "" }).start().logged(/listening/);
    assertAllReplaced(server, old);
  });

  test("if it was changed first, the old device is named", async (t) => {
    const { server, daemon } = await tokenClub(t);
    const [device] = server.tokens.values();
    await daemon.stop();
    await rotate(daemon);
    daemon.settings["matrix.token"] = server.issueToken();
    await daemon.start().logged(/listening/);
    assert.ok(daemon.log.includes(`if device ${device} is still signed in`), daemon.log);
  });

  test("the token of an earlier password login is signed out", async (t) => {
    const { server, daemon, room } = await club(t);
    await daemon.stop();
    await rotate(daemon);
    const token = server.issueToken();
    daemon.settings = { "matrix.homeserver": server.url, "matrix.token": token };
    daemon.start();
    await assertQuiet(room);
    assert.deepEqual([...server.tokens.keys()], [token]);
  });

  test("a rotation from before the upgrade signs nothing out", async (t) => {
    const { server, daemon, room, ada } = await tokenClub(t);
    await daemon.stop();
    await rotate(daemon);
    sql(daemon, "DELETE FROM network_state WHERE key = 'login'");
    await daemon.start().logged(/run rotate-key again[^]*listening/);
    await assertPlaysOn(room, ada);
    assert.equal(server.count(/logout/), 0);
  });
});
