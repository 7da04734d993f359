// A turn in an encrypted Matrix room of 200 devices, in the daemon's CPU time, beside the same turn in a plain
// room and beside the same key sharing in matrix-sdk-crypto, the library inside Element.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import * as sdk from "@matrix-org/matrix-sdk-crypto-wasm";
import { Daemon } from "../support/daemon.mjs";
import { Device } from "../support/homeserver-device.mjs";
import { ADA, BO, MEGOLM } from "../support/homeserver-room.mjs";
import { Homeserver } from "../support/homeserver.mjs";

const PEOPLE = [ADA, BO, ...Array.from({ length: 98 }, (_, i) => `@watcher${i}:localhost`)];
const MOVES = ["36", "45"].flatMap((ranks) => [..."abcdefgh"].flatMap((file) => [...ranks].map((rank) => file + rank)));

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

const server = await Homeserver.start();
const daemon = new Daemon({ ...server.settings, "limits.commands_per_minute": 0 }).start();
const devices = PEOPLE.flatMap((user) => [new Device(server, user), new Device(server, user)]);
const [ada, , bo] = devices;

function daemonMs() {
  const tasks = `/proc/${daemon.child.pid}/task`;
  const nanoseconds = readdirSync(tasks).map((task) => parseInt(readFileSync(`${tasks}/${task}/schedstat`, "utf8")));
  return nanoseconds.reduce((sum, each) => sum + each) / 1e6;
}

/** From the message to the sync that brings the bot's own answer back. */
async function turnMs(room, device, text) {
  const before = daemonMs();
  if (room.state("m.room.encryption")) device.say(room, text);
  else room.say(device.user, text);
  await room.next();
  await server.synced();
  return daemonMs() - before;
}

async function gameMs(room) {
  const first = await turnMs(room, ada, `!chess play standard ${BO} white`);
  await turnMs(room, bo, "!chess accept");
  const turns = [];
  for (const [i, move] of MOVES.entries()) turns.push(await turnMs(room, i % 2 ? bo : ada, move));
  const last = room.sent.at(-1);
  for (const device of devices) assert.match((last.content.body ? last.content : device.read(last)).body, /played h5/);
  await turnMs(room, ada, "!chess resign");
  return { first, turn: median(turns) };
}

async function measureDaemon() {
  const members = PEOPLE.slice(1);
  const plain = await gameMs(await server.roomWithBot({ members }));
  const room = await server.roomWithBot({ members, encrypted: true });
  const shared = await gameMs(room);
  room.setState(ADA, "m.room.encryption", "", { algorithm: MEGOLM, rotation_period_msgs: 1 });
  const rotating = await gameMs(room);
  assert.equal(new Set(room.sent.slice(-MOVES.length).map(({ content }) => content.session_id)).size, MOVES.length);
  return { plain: plain.turn, shared: shared.turn, rotation: rotating.turn, first: shared.first };
}

/** The peer's keys are in memory, and it is timed on its cryptography alone: no HTTP, disk, rules or picture. */
async function measurePeer() {
  const machine = await sdk.OlmMachine.initialize(new sdk.UserId("@peer:localhost"), new sdk.DeviceId("PEER"));
  const [users, room] = [() => PEOPLE.map((user) => new sdk.UserId(user)), () => new sdk.RoomId("!room:localhost")];
  const answer = (request, body) => machine.markRequestAsSent(request.id, request.type, JSON.stringify(body));
  const cpuMs = async (work) => {
    const before = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  };
  const send = async (expected) => {
    const requests = await machine.shareRoomKey(room(), users(), new sdk.EncryptionSettings());
    assert.equal(requests.map(({ body }) => body.split('"ciphertext"').length - 1).reduce((a, b) => a + b, 0), expected);
    for (const request of requests) await answer(request, {});
    await machine.encryptRoomEvent(room(), "m.room.message", JSON.stringify({ body: "x".repeat(1000) }));
  };
  const first = await cpuMs(async () => {
    await machine.updateTrackedUsers(users());
    const query = machine.queryKeysForUsers(users());
    await answer(query, server.keys.query(JSON.parse(query.body)));
    const claim = await machine.getMissingSessions(users());
    await answer(claim, server.keys.claim(JSON.parse(claim.body)));
    await send(devices.length);
  });
  const [shared, rotations] = [[], []];
  for (let round = 0; round < 9; round++) {
    shared.push(await cpuMs(() => send(0)));
    await machine.invalidateGroupSession(room());
    rotations.push(await cpuMs(() => send(devices.length)));
  }
  return { first, shared: median(shared), rotation: median(rotations) };
}

const ours = await measureDaemon();
await daemon.stop();
await server.stop();
const peer = await measurePeer();

const row = (name, ...figures) => console.log(name.padEnd(40) + figures.map((figure) => figure.padStart(20)).join(""));
const ms = (figure) => `${figure.toFixed(1)} ms`;
row(`CPU time, ${devices.length} devices`, "a whole turn", "matrix-sdk-crypto");
row("plain room", ms(ours.plain));
row("encrypted, with the key shared", ms(ours.shared), ms(peer.shared));
row("encrypted, at a rotation", ms(ours.rotation), ms(peer.rotation));
row("encrypted, first message ever", ms(ours.first), ms(peer.first));
