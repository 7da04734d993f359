// Finding the homeserver, signing in, and reading every message exactly once whatever goes wrong.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { describe, test } from "node:test";
import { ADA, BO } from "../support/homeserver-room.mjs";
import { Reply, refusal } from "../support/homeserver.mjs";
import { assertQuiet, club, linesOf, prepare, runBeside, startGame } from "../support/matrix-club.mjs";
import { scratch } from "../support/program.mjs";

const SYNC = /^GET \/sync/;
const SEND = /^PUT .*\/send\/m\.room/;

function certificate() {
  const [key, file] = ["key", "cert"].map((name) => join(scratch(), name));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -days 2";
  const names = ["-addext", "subjectAltName=DNS:matrix.invalid", "-keyout", key, "-out", file];
  execFileSync("openssl", [...request.split(" "), ...names], { stdio: "ignore" });
  return { file, tls: { key: readFileSync(key), cert: readFileSync(file) } };
}

/** Tunnels the daemon's HTTPS to the scripted server, whatever it asks for, and lists that. `closed` gets no answer. */
async function tunnel(t, server, daemon, closed) {
  const asked = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    asked.push(url);
    if (url === closed) return socket.destroy();
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(new URL(server.url).port, "127.0.0.1"), socket, () => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  daemon.env.https_proxy = `http://127.0.0.1:${proxy.address().port}`;
  return asked;
}

function useToken(server, daemon, token = server.issueToken()) {
  daemon.settings = { "matrix.homeserver": server.url, "matrix.token": token };
  return token;
}

describe("signing in", { concurrency: 4 }, () => {
  test("the server is found from the user id, over TLS that is verified", async (t) => {
    const { file, tls } = certificate();
    const { server, daemon } = await prepare(t, { tls });
    const asked = await tunnel(t, server, daemon);
    server.bot = "@chess:matrix.invalid:8448";
    server.intercept(/well-known/, () => ({ "m.homeserver": { base_url: "https://matrix.invalid:8008/" } }));
    daemon.settings = { "matrix.user": server.bot, "matrix.password": server.password };
    await daemon.start().logged(/cannot reach a homeserver.*matrix\.ca_file/);
    assert.deepEqual(server.requests, []);
    await daemon.stop();

    daemon.settings["matrix.ca_file"] = file;
    daemon.start();
    await assertQuiet(await server.roomWithBot());
    assert.equal(server.requests[0], "GET /.well-known/matrix/client");
    assert.deepEqual([asked[0], asked.at(-1)], ["matrix.invalid:443", "matrix.invalid:8008"]);
  });

  test("a server with its own port is found though nothing answers on 443", async (t) => {
    const { file, tls } = certificate();
    const { server, daemon } = await prepare(t, { tls, settings: { "matrix.ca_file": file, "matrix.homeserver": "matrix.invalid:8448" } });
    const asked = await tunnel(t, server, daemon, "matrix.invalid:443");
    await daemon.start().logged(/signed in as/);
    assert.equal(asked.at(-1), "matrix.invalid:8448");
  });

  test("a hint that leads to plain HTTP is not followed, and with no hint the server's name is used", async (t) => {
    const { file, tls } = certificate();
    const { server, daemon } = await prepare(t, { tls, settings: { "matrix.ca_file": file } });
    await tunnel(t, server, daemon);
    daemon.settings["matrix.homeserver"] = "matrix.invalid";
    server.intercept(/well-known/, () => ({ "m.homeserver": { base_url: server.url.replace("https", "http") } }));
    server.intercept(/well-known/, () => new Reply(404, "<html>"));
    await daemon.start().logged(/names no https URL[^]*signed in as/);
  });

  test("settings that do not fit together are named before anything is sent", async (t) => {
    const { server, daemon } = await prepare(t);
    for (const [settings, cause] of [
      [{ "matrix.homeserver": server.url, "matrix.user": server.bot }, /matrix\.password or matrix\.token/],
      [{ "matrix.homeserver": server.url, "matrix.password": "x" }, /needs matrix\.user/],
      [{ "matrix.token": "x" }, /needs matrix\.homeserver/],
      [{ ...server.settings, "matrix.allow": "@ada" }, /user ids and server names/],
      [{ ...server.settings, "matrix.ca_file": join(scratch(), "none") }, /matrix\.ca_file must be/],
    ]) {
      Object.assign(daemon, { settings, log: "" });
      assert.equal(await daemon.start().exited, 1);
      assert.match(daemon.log, cause);
    }
    assert.deepEqual(server.requests, []);
  });

  test("a wrong password or token gets one line, and is not tried again", async (t) => {
    const { server, daemon } = await prepare(t, { settings: { "matrix.password": "hunter2" } });
    const unit = readFileSync(new URL("../../systemd/chancellor.service", import.meta.url), "utf8");
    assert.match(unit, /^RestartPreventExitStatus=78$/m);
    assert.equal(await daemon.start().exited, 78);
    useToken(server, daemon, "secret_stale");
    assert.equal(await daemon.start().exited, 78);
    assert.equal(linesOf(daemon, /refuses the password login, saying: refused by the script.*check matrix\.user/).length, 1);
    assert.equal(linesOf(daemon, /refuses the token; put a new one/).length, 1);
    assert.equal(server.count(/login|whoami/), 2);
    assert.doesNotMatch(daemon.log, /hunter2|secret_/);
  });

  test("a token for another account than matrix.user is refused", async (t) => {
    const { server, daemon } = await prepare(t);
    useToken(server, daemon);
    daemon.settings["matrix.user"] = ADA;
    assert.equal(await daemon.start().exited, 78);
    assert.match(daemon.log, /knows this account as @chess:localhost, but matrix\.user is @ada/);
  });

  test("an unreachable server gets one line, and is tried until it answers", async (t) => {
    const { server, daemon } = await prepare(t);
    server.intercept(/versions/, () => new Reply(502, "<html>Bad Gateway</html>"), 2);
    await daemon.start().logged(/signed in as/);
    assert.equal(linesOf(daemon, /cannot reach a homeserver at .*502/).length, 1);
  });

  test("the login is kept over a restart; a soft logout keeps the device, and a hard one does not", async (t) => {
    const { server, daemon, room } = await club(t);
    const devices = () => [...server.tokens.values()];
    const [first] = devices();
    await daemon.stop();
    daemon.start();
    await assertQuiet(room);
    assert.equal(server.count(/POST \/login/), 1);

    server.intercept(/whoami/, () => refusal(401, "M_UNKNOWN_TOKEN", { soft_logout: true }));
    server.intercept(SEND, () => (server.tokens.clear(), refusal(401, "M_UNKNOWN_TOKEN", { soft_logout: true })));
    await assertQuiet(room);
    assert.deepEqual(devices(), [first]);

    server.removeDevice(first);
    await assertQuiet(room);
    assert.equal(devices().length, 1);
    assert.notEqual(devices()[0], first);
    assert.doesNotMatch(daemon.log, /secret_|bot password/);
  });

  test("a server that keeps no keys still serves plain rooms", async (t) => {
    const { server, daemon } = await prepare(t);
    server.intercept(/keys|account_data/, () => refusal(404, "M_UNRECOGNIZED"), Infinity);
    await daemon.start().logged(/encrypted rooms cannot be served/);
    await assertQuiet(await server.roomWithBot());
    assert.equal(server.count(/POST \/login/), 1);
  });

  test("doctor checks the server and the keys, and changes nothing", async (t) => {
    const { server, daemon } = await prepare(t);
    assert.match((await runBeside(daemon, "doctor")).output, /takes passwords/);
    assert.equal(server.tokens.size, 0);
    daemon.start();
    await server.roomWithBot({ encrypted: true });
    const [[id, { keys }]] = server.keys.devices(server.bot);
    const { status, output } = await runBeside(daemon, "doctor");
    assert.equal(status, 0, output);
    assert.ok(output.includes(`device ${id} is ${keys.keys[`ed25519:${id}`].match(/.{1,4}/g).join(" ")}`), output);
    assert.match(output, /in 1 room \(1 encrypted\)[^]*is cross-signed[^]*holds 50 of/);

    useToken(server, daemon, "secret_stale");
    const refused = await runBeside(daemon, "doctor");
    assert.equal(refused.status, 1);
    assert.match(refused.output, /refuses the token/);
  });
});

describe("reading", { concurrency: 4 }, () => {
  test("every command acts once, wherever the daemon is killed", async (t) => {
    const { server, daemon, room } = await club(t);
    const commands = [];
    const challenge = () => commands.push(room.say(ADA, "!chess play standard"));
    const killAt = (pattern, afterwards) =>
      new Promise((resolve) =>
        server.intercept(pattern, async (_, proceed) => {
          if (afterwards) await proceed();
          resolve(await daemon.kill());
          return Reply.hangUp;
        }),
      );
    for (const [pattern, afterwards] of [[/members$/], [SYNC], [SEND], [SEND, true]]) {
      const killed = killAt(pattern, afterwards);
      challenge();
      await killed;
      challenge();
      daemon.start();
      await server.until(() => room.answersTo(commands.at(-1)).length);
    }
    const games = commands.map((command) => room.answersTo(command).map(({ content }) => /#(\d+)/.exec(content.body)[1]));
    assert.deepEqual(games, [["1"], ["2"], ["3"], ["4"], ["5"], ["6"], ["7"], ["8"]]);
  });

  test("nothing from before a join, a rejoin or the first start is run", async (t) => {
    const { server, daemon } = await prepare(t, { timelineLimit: 4 });
    const old = server.createRoom({ members: [BO, server.bot] });
    old.say(ADA, "!chess play");
    daemon.start();
    const room = server.createRoom();
    room.say(ADA, "!chess play");
    await room.admitBot();
    room.setMember(server.bot, "leave", { sender: ADA });
    for (let i = 0; i < 6; i++) room.say(ADA, "!chess play");
    await room.admitBot();
    await assertQuiet(room);
    await assertQuiet(old);

    const command = room.say(ADA, "!chess help");
    room.setMember(server.bot, "join", { displayname: "A new name" });
    assert.deepEqual([await room.next()], room.answersTo(command));
  });

  test("a gap is filled in order, through empty pages and failures", async (t) => {
    const { server, daemon, room } = await club(t, { timelineLimit: 3 });
    await startGame(room);
    await daemon.stop();
    for (const [player, move] of [[ADA, "f3"], [BO, "e5"], [ADA, "g4"], [BO, "Qh4"]]) {
      for (let i = 0; i < 60; i++) room.say(BO, `small talk ${i}`);
      room.say(player, move);
    }
    server.intercept(/messages$/, () => refusal(502, "M_UNKNOWN"));
    server.intercept(/messages$/, ({ query }) => ({ chunk: [], end: query.get("from") }));
    daemon.start();
    await room.next(/checkmate/i);
  });

  test("repeated, edited, redacted and malformed events neither act nor stop the sync", async (t) => {
    const { server, room } = await club(t);
    const first = room.say(ADA, "!chess help");
    await room.next();
    const help = { msgtype: "m.text", body: "!chess help" };
    room.emit(ADA, "m.room.message", help, { event_id: first.event_id });
    room.say(ADA, "!chess help", { "m.new_content": help, "m.relates_to": { rel_type: "m.replace", event_id: first.event_id } });
    room.emit(ADA, "m.room.message", {});
    room.emit(ADA, "m.room.redaction", { redacts: first.event_id });
    room.emit(ADA, "m.room.message", { msgtype: "m.text", body: "hello", "body\0x": "!chess help" });
    for (const content of [null, 7, [], { msgtype: 1, body: [] }, { msgtype: "m.text", body: null, "m.relates_to": 1 }])
      for (const type of ["m.room.message", "m.room.encrypted", "m.reaction"]) room.emit(ADA, type, content);
    for (const fields of [{ sender: 5 }, { sender: "ada" }, { event_id: null }, { state_key: "" }, { type: [] }])
      room.emit(ADA, "m.room.message", help, fields);
    const deep = JSON.parse(`${"[".repeat(2000)}${"]".repeat(2000)}`);
    const nested = room.say(ADA, "!chess help", { deep });
    assert.deepEqual([await room.next()], room.answersTo(nested));
    await assertQuiet(room);
    await server.synced();
  });

  test("an oversized integer or a broken string, wherever it stands, costs no other event", async (t) => {
    const { server, daemon, room } = await club(t, { timelineLimit: 4 });
    const odd = { HUGE: "9".repeat(30), TINY: `-${"9".repeat(30)}`, FLOAT: "1e999", HALF: String.raw`"\ud800"` };
    const spell = async (_, proceed) => new Reply(200, JSON.stringify(await proceed()).replace(/"ODD (\w+)"/g, (_, name) => odd[name]));
    server.intercept(/sync$|messages$|members$/, spell, Infinity);
    await assertQuiet(room);
    for (const value of Object.keys(odd).map((name) => `ODD ${name}`)) {
      const before = room.say(ADA, "!chess about");
      room.setState(ADA, "m.room.power_levels", "", { users: { [BO]: value }, kick: value });
      room.setState(ADA, "m.room.name", "", { name: value });
      room.setMember(BO, "join", { displayname: value });
      room.emit(BO, "m.room.message", { msgtype: "m.text", body: "hello", value }, { origin_server_ts: value, unsigned: { age: value } });
      const after = room.say(ADA, "!chess about");
      assert.deepEqual([await room.next(), await room.next()], [before, after].flatMap((event) => room.answersTo(event)));
    }
    assert.doesNotMatch(daemon.log, /cannot sync/);
  });

  test("the sync survives errors, and finds a way past a batch that cannot be read", async (t) => {
    const { server, daemon, room } = await club(t);
    server.intercept(SYNC, () => Reply.hangUp);
    server.intercept(SYNC, () => new Reply(200, "<html>a captive portal</html>"));
    await assertQuiet(room);
    await assertQuiet(room);
    assert.equal(linesOf(daemon, /cannot sync/).length, 1);

    await daemon.stop();
    room.say(ADA, "poison");
    const broken = () => new Reply(200, `{"next_batch": "s${server.position}", "rooms": nonsense}`);
    server.intercept(SYNC, broken, 4);
    await daemon.start().logged(/skipping a batch/);
    await assertQuiet(room);
  });

  test("a position that the server has forgotten is given up, and no old command runs", async (t) => {
    const { server, daemon, room } = await club(t);
    await assertQuiet(room);
    await daemon.stop();
    server.intercept(SYNC, () => refusal(400, "M_UNKNOWN"), 4);
    await daemon.start().logged(/no longer knows our place[^]*syncing again/);
    await assertQuiet(room);
  });

  test("another bot cannot start an endless exchange", async (t) => {
    const { server, room } = await club(t);
    server.events.on("sent", (_, { content }) => room.say("@echo:localhost", content.body));
    room.setMember(ADA, "join", { displayname: "!chess help" });
    room.say(BO, "!chess help", { msgtype: "m.notice" });
    await assertQuiet(room);
    await startGame(room);
    await room.ask(ADA, "e4", /played/);
    await assertQuiet(room);
    assert.equal(room.sent[0].content.msgtype, "m.notice");
  });
});

describe("sending", { concurrency: 4 }, () => {
  test("with a new database on the same token, the next message still shows", async (t) => {
    const { server, daemon } = await prepare(t);
    useToken(server, daemon);
    daemon.start();
    const room = await server.roomWithBot();
    await assertQuiet(room);
    await daemon.stop();
    daemon.data = scratch();
    room.say(BO, "hello");
    await daemon.start().logged(/encrypted rooms cannot be served.*new login/);
    await server.synced();
    await assertQuiet(room);
  });

  test("under a rate limit, 15 replies all arrive, once and in order", async (t) => {
    const { server, daemon, room } = await club(t);
    let [burst, readyAt, early] = [10, 0, 0];
    const limit = (_, proceed) => {
      if (performance.now() < readyAt - 5) early++;
      if (burst-- > 0) return proceed();
      [burst, readyAt] = [1, performance.now() + 80];
      return refusal(429, "M_LIMIT_EXCEEDED", { retry_after_ms: 80 });
    };
    server.intercept(SEND, limit, Infinity);
    const names = Array.from({ length: 15 }, (_, i) => `zz${i}`);
    for (const name of names) room.say(ADA, `!chess rules ${name}`);
    await room.next(/zz14/);
    assert.deepEqual(room.sent.flatMap(({ content }) => content.body.match(/zz\d+/g)), names);
    assert.equal(early, 0);
    assert.equal(linesOf(daemon, /limits how fast/).length, 1);
  });

  test("a lost answer is asked for again, and the message shows once", async (t) => {
    const { server, room } = await club(t);
    server.intercept(SEND, (_, proceed) => (proceed(), new Reply(504, "<html>")));
    await assertQuiet(room);
    await assertQuiet(room);
    assert.equal(server.count(SEND), 4, "the welcome, two answers and a repeat");
  });

  test("a broken room holds up no other, and a forbidden message is dropped", async (t) => {
    const { server, daemon, room } = await club(t);
    const [stuck, muted] = [await server.roomWithBot(), await server.roomWithBot()];
    const sendTo = ({ id }) => new RegExp(`${id.slice(1)}/send`);
    const mend = server.intercept(sendTo(stuck), () => refusal(500, "M_UNKNOWN"), Infinity);
    server.intercept(sendTo(muted), () => refusal(403, "M_FORBIDDEN"), 2);
    stuck.say(ADA, "!chess help");
    muted.say(ADA, "!chess help");
    await daemon.logged(/cannot send to .*M_FORBIDDEN/);
    await assertQuiet(room);
    await assertQuiet(muted);
    mend();
    await stuck.next(/play/);
  });
});
