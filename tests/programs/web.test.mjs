// The page's routes, with the console as the chat.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { Console, textOf } from "../support/console.mjs";
import { ARMY } from "../support/matrix-club.mjs";
import { run, scratch, until, variablesFor } from "../support/program.mjs";
import { Referee, readRecord, seeded } from "../support/referee.mjs";
import { POLICY, WebClient, isMyTurn, newId, playTurn, portOf, secretIn, tokenIn, webSettings } from "../support/web.mjs";

async function openHost(t, settings = {}) {
  const chat = new Console({ settings: { ...webSettings, ...settings } });
  t.after(() => chat.stop());
  const port = await portOf(chat);
  const linkOf = async (name) => new WebClient(port, secretIn(await chat.ask(`${name}: !chess link`)));
  return { chat, port, linkOf, ada: await linkOf("ada"), bo: await linkOf("bo"), anyone: new WebClient(port) };
}

async function openGame(t, terms = "standard", settings = {}) {
  const host = await openHost(t, settings);
  await host.chat.say(`ada: !chess play ${terms} @bo white`);
  await host.chat.say("bo: !chess accept");
  return { ...host, white: await host.ada.board(1), black: await host.bo.board(1) };
}

const told = (chat, pattern) => until(() => `${pattern} in:\n${textOf(chat.messages)}`, () => chat.messages.find(({ text }) => pattern.test(text)), 30000);
const verify = (record) => run(["verify", "-"], { input: record });
const outcome = ({ status, json }) => `${status} ${json.error}`;

describe("playing", { concurrency: 2 }, () => {
  test("either front end takes any turn, and each tells the other", async (t) => {
    const { chat, ada, white, black } = await openGame(t);
    await playTurn(ada, white, "e2e4");
    await told(chat, /played e4/);
    assert.match((await black.next("game", isMyTurn)).added, /^turn web:[0-9a-f]{32} e2e4\n$/);
    await chat.say("bo: e5");
    await white.next("game", ({ record }) => /e7e5\n$/.test(record));
    await chat.say("ada: Nf3");
    await black.next("game", ({ record }) => /g1f3\n$/.test(record));
  });

  test("a repeat, a second tab and a late move never play twice", async (t) => {
    const { chat, ada, bo, white } = await openGame(t);
    const { revision } = await white.next("game");
    const turn = { id: newId(), revision, steps: ["g1f3"] };
    assert.equal(outcome(await ada.post("/api/games/1/turn", { ...turn, steps: ["e2e5"] })), "409 illegal");
    assert.equal(outcome(await bo.post("/api/games/1/turn", { revision, steps: ["e7e5"] })), "409 not_your_turn");
    assert.equal(outcome(await ada.post("/api/games/1/turn", { steps: ["e2e4"] })), "400 bad_request");
    const answers = await Promise.all([turn, turn].map((it) => ada.act(1, "turn", it)));
    assert.deepEqual(answers.map(({ repeat }) => repeat).sort(), [true, undefined]);
    await chat.say("bo: e5");
    assert.equal(outcome(await ada.post("/api/games/1/turn", { revision, steps: ["d2d4"] })), "409 stale");
    assert.deepEqual(await ada.act(1, "turn", turn), { repeat: true });
    assert.equal(readRecord((await white.next("game", ({ record }) => /e7e5/.test(record))).record).turns.length, 2);
  });

  test("a turn replaces a draft from chat, and needs no confirming", async (t) => {
    const { chat, ada, white, black } = await openGame(t);
    await chat.say("ada: !chess set confirm on");
    await chat.say("ada: d4");
    const { revision } = await white.next("game", ({ draft }) => draft[0] === "d2d4");
    await ada.act(1, "turn", { revision, steps: ["e2e4"] });
    await black.next("game", ({ record }) => /e2e4/.test(record));
    assert.doesNotMatch(JSON.stringify(black.events), /d2d4/);
  });

  for (const variant of ["standard", "dice", "dice-classic", "extreme", "chaos", "sade", "evolved"])
    test(`${variant}: the page plays chat through a kill, and the record holds its ids`, async (t) => {
      const { chat, ada, anyone, white } = await openGame(t, variant);
      const referee = new Referee();
      t.after(() => referee.close());
      const [below, sent] = [seeded(1), []];
      let [board, game] = [white, await white.next("game")];
      for (let turns = 0; (turns < 8 || sent.length < 3) && game.stage === "playing"; turns++) {
        const { revision } = game;
        const { steps } = await referee.turn(readRecord(game.record), below);
        if (isMyTurn(game)) {
          sent.push({ id: newId(), revision, steps });
          await ada.act(1, "turn", sent.at(-1));
        } else await chat.say(`bo: !chess move ${steps.join(" ")}`);
        if (isMyTurn(game) && sent.length === 2) {
          await chat.restart();
          await board.ended();
          ada.port = anyone.port = await portOf(chat, 2);
          await chat.say("bo: !chess games");
          assert.deepEqual(await ada.act(1, "turn", sent.at(-1)), { repeat: true });
          board = await ada.board(1);
        }
        game = await board.next("game", (it) => it.revision > revision);
      }
      const { text } = await anyone.get(`/api/watch/${tokenIn(await chat.ask("bo: !chess proof #1"))}/record`);
      assert.equal(readRecord(text).body, game.record);
      assert.deepEqual(text.match(/^turn web:.*/gm), sent.map(({ id, steps }) => `turn web:${id} ${steps.join(" ")}`));
      assert.equal(verify(text).status, 0);
    });

  test("takeback, draw, rematch and resignation", async (t) => {
    const { chat, ada, bo, white, black } = await openGame(t);
    const offered = async (board, seat, offer) => ({ offer, offer_number: (await board.next("game", ({ seats }) => seats[seat].offers.includes(offer))).offer_number });
    await playTurn(ada, white, "e2e4");
    await ada.act(1, "takeback");
    const takeback = await offered(black, "a", "takeback");
    await bo.act(1, "offer/agree", takeback);
    await playTurn(ada, white, "d2d4");
    await playTurn(bo, black, "d7d5");
    await ada.act(1, "draw");
    const draw = await offered(black, "a", "draw");
    assert.equal(outcome(await bo.post("/api/games/1/offer/agree", { ...takeback, offer: "draw" })), "409 stale");
    await bo.act(1, "offer/decline", draw);
    await bo.act(1, "draw");
    await bo.act(1, "offer/withdraw", await offered(black, "b", "draw"));
    await bo.act(1, "resign");
    assert.deepEqual((await white.next("game", ({ result }) => result)).result, { winner: "a", reason: "resignation" });
    await told(chat, /resign/i);
    assert.deepEqual(await bo.act(1, "rematch"), { game: 2 });
    await white.next("game", ({ rematch }) => rematch === 2);
    await ada.act(2, "accept");
    assert.ok(isMyTurn(await (await bo.board(2)).next("game")));
  });

  test("conditional moves are played, and only their owner sees them", async (t) => {
    const { chat, ada, bo, anyone, white, black } = await openGame(t, "standard 3d");
    const { revision, watch } = await black.next("game");
    const watcher = await anyone.watch(watch);
    await bo.act(1, "plans/add", { revision, steps: ["a2a3", "h7h6"] });
    await bo.act(1, "plans/clear");
    await bo.act(1, "plans/add", { revision, steps: ["any", "b8a6", "d2d4", "g8h6"] });
    await black.next("game", ({ plans }) => `${plans}` === "any,b8a6,d2d4,g8h6");
    await playTurn(ada, white, "e2e4");
    for (const stream of [white, watcher]) await stream.next("game", ({ record }) => /b8a6\n$/.test(record));
    await told(chat, /conditional move/);
    assert.doesNotMatch(JSON.stringify([white.events, watcher.events]), /h7h6|g8h6/);
  });

  test("the computer answers on the page, after a `ready` from it", async (t) => {
    const { chat, ada } = await openHost(t);
    for (const [game, variant, line] of [[1, "evolved", /^turn - /m], [2, "dice", /^seed web:/m]]) {
      await chat.say(`ada: !chess play ${variant} computer 1 black`);
      const board = await ada.board(game);
      await ada.act(game, "ready");
      assert.match((await board.next("game", isMyTurn)).record, line);
    }
  });

  test("a crowd's turn shows on the page, and its voters get only a view", async (t) => {
    const { chat, ada, bo } = await openHost(t);
    await chat.say("ada: !chess play standard channel white");
    await chat.say("ada: !chess ready");
    const board = await ada.board(1);
    await playTurn(ada, board, "e2e4");
    await chat.say("bo: !chess vote e5");
    assert.equal(outcome(await bo.post("/api/games/1/resign")), "404 not_found");
    assert.match(await chat.ask("bo: !chess link #1"), /#watch=g1-/);
    await chat.say("@wait 2m");
    assert.match((await board.next("game", isMyTurn)).record, /e7e5/);
  });

  test("a ladder's game is listed and played", async (t) => {
    const { chat, bo } = await openHost(t);
    for (const words of ["ada: !chess ladder join", "bo: !chess ladder join", "bo: !chess ladder challenge @ada"]) await chat.say(words);
    for (const words of ["ada: !chess accept", "ada: !chess ready", "bo: !chess ready"]) await chat.say(words);
    assert.equal((await bo.get("/api/me")).json.games[0].stage, "playing");
    await bo.act(1, "resign");
    await told(chat, /resign/i);
  });

  test("armies are saved, listed, brought to a game and deleted", async (t) => {
    const { chat, bo } = await openHost(t);
    assert.match((await bo.post("/api/armies/save", { text: "army Broken\nnonsense" })).json.message, /Line 2/);
    assert.match((await bo.post("/api/armies/save", { text: ARMY.replace("Dragon Guard", "Guard #2") })).json.message, /Leave the/);
    assert.equal((await bo.post("/api/armies/save", { text: ARMY })).status, 200);
    assert.match(await chat.ask("bo: !chess army list"), /Dragon Guard/);
    assert.equal((await bo.get("/api/armies")).json.armies[0].name, "Dragon Guard");
    await chat.say("ada: !chess play evolved @bo");
    await bo.act(1, "accept", { army: "dragon guard" });
    await told(chat, /ready/);
    await bo.post("/api/armies/delete", { name: "Dragon Guard" });
    assert.deepEqual((await bo.get("/api/armies")).json.armies, []);
  });

  test("the list has the most urgent first, and follows chat", async (t) => {
    const { chat, ada } = await openHost(t);
    const list = await ada.stream("GET", "/api/me/events");
    for (const [i, terms] of ["black 1d", "white 7d", "white", "white 5+0"].entries()) {
      await chat.say(`ada: !chess play standard @bo ${terms}`);
      await chat.say(`bo: !chess accept #${i + 1}`);
    }
    const { games } = await list.next("me", (it) => it.games.filter(({ stage }) => stage === "playing").length === 4);
    assert.deepEqual(games.map(({ game }) => game), [4, 2, 3, 1]);
  });

  test("nobody is pinged at the board, and is again once they have left", async (t) => {
    const { chat, ada, white, black } = await openGame(t, "standard 1d");
    await black.next("game");
    await playTurn(ada, white, "e2e4");
    assert.deepEqual((await told(chat, /played e4/)).mentions, []);
    await chat.say("bo: !chess move e5");
    black.close();
    await ada.get("/api/me");
    await playTurn(ada, white, "d2d4");
    assert.deepEqual((await told(chat, /played d4/)).mentions, ["bo"]);
  });

  test("bans and the limit on commands hold", async (t) => {
    const { chat, ada, bo } = await openGame(t, "standard", { "limits.commands_per_minute": 8 });
    await bo.act(1, "resign");
    await chat.say("mod*: !chess ban @bo");
    assert.match((await bo.post("/api/games/1/rematch")).json.message, /banned/);
    const statuses = [];
    for (let i = 0; i < 8; i++) statuses.push((await ada.post("/api/games/1/draw")).status);
    assert.deepEqual([statuses[0], statuses[7]], [409, 429]);
  });
});

describe("links", { concurrency: 2 }, () => {
  test("a secret goes by direct chat, and is in no file or log", async (t) => {
    const { chat, ada } = await openHost(t, { "log.level": "debug" });
    assert.equal((await ada.get("/api/me")).json.name, "ada");
    assert.deepEqual(chat.messages.filter(({ text }) => text.includes(ada.secret)).map(({ channel }) => channel), ["#@ada"]);
    const files = readdirSync(chat.data).filter((name) => name.startsWith("chancellor.db"));
    assert.ok(files.length > 0);
    for (const name of files) assert.ok(!readFileSync(join(chat.data, name)).includes(ada.secret), name);
    assert.ok(!chat.log.includes(ada.secret));
  });

  for (const [how, end] of [
    ["revoked in chat", ({ chat }) => chat.say("ada: !chess link revoke")],
    ["revoked on the page", ({ ada }) => ada.send("DELETE", "/api/me/link")],
    ["expired", ({ chat }) => chat.say("@wait 31d").then(() => chat.say("ada: e4"))],
    ["forgotten", ({ chat }) => chat.say("ada: !chess forget").then(() => chat.say("ada: !chess forget confirm"))],
  ])
    test(`one that is ${how} stops working, and its streams end`, async (t) => {
      const host = await openGame(t);
      await host.white.next("game");
      await end(host);
      await host.white.ended();
      assert.equal(outcome(await host.ada.get("/api/me")), "401 bad_link");
      assert.equal((await (await host.linkOf("ada")).get("/api/me")).status, 200);
    });

  test("a restore ends every link, since any may have been revoked", async (t) => {
    const { chat, ada } = await openHost(t);
    const [backup, data] = [join(scratch(), "backup"), join(scratch(), "data")];
    assert.equal(run(["backup", backup, "--data", chat.data]).status, 0);
    assert.equal(run(["restore", backup, "--data", data]).status, 0);
    const restored = new Console({ data, settings: webSettings });
    t.after(() => restored.stop());
    await restored.say("ada: !chess games");
    assert.equal(outcome(await new WebClient(await portOf(restored), ada.secret).get("/api/me")), "401 bad_link");
  });

  test("a restore takes back the page's turns, says so, and rolls from a fresh chain", async (t) => {
    const { chat, ada, bo, white } = await openGame(t, "dice");
    const referee = new Referee();
    t.after(() => referee.close());
    const playOn = async (game, players) => {
      const { steps } = await referee.turn(readRecord(game.record), seeded(1));
      await players[game.seats.a.awaited ? 0 : 1].act(1, "turn", { revision: game.revision, steps });
    };
    const saved = await white.next("game");
    const [backup, data] = [join(scratch(), "backup"), join(scratch(), "data")];
    assert.equal(run(["backup", backup, "--data", chat.data]).status, 0);
    await playOn(saved, [ada, bo]);
    const lost = await white.next("game", ({ revision }) => revision > saved.revision);

    assert.equal(run(["restore", backup, "--data", data]).status, 0);
    const restored = new Console({ data, settings: webSettings });
    t.after(() => restored.stop());
    await restored.say("@wait 1s");
    await told(restored, /restored from a backup[^]*send it again[^]*dice are fresh/);
    const players = [];
    for (const name of ["ada", "bo"]) players.push(new WebClient(await portOf(restored), secretIn(await restored.ask(`${name}: !chess link`))));
    const board = await players[0].board(1);
    const resumed = await board.next("game", ({ stopped }) => !stopped);
    assert.match(resumed.record.slice(saved.record.length), /^commit [^\n]*\n$/);
    await playOn(resumed, players);
    const { record, watch } = await board.next("game", ({ revision }) => revision > resumed.revision);
    const linkAfter = (text) => /^roll .*?([0-9a-f]{64})/m.exec(text.slice(saved.record.length))[1];
    assert.notEqual(linkAfter(record), linkAfter(lost.record));
    assert.equal(verify((await players[0].get(`/api/watch/${watch}/record`)).text).status, 0);
  });

  test("a game's link for watching is revoked by its players, and its streams end", async (t) => {
    const { chat, anyone, white } = await openGame(t);
    const { watch } = await white.next("game");
    const stream = await anyone.watch(watch);
    await stream.next("game");
    assert.match(await chat.ask("cy: !chess watch revoke #1"), /Only a game's players/);
    assert.equal((await anyone.get(`/api/watch/${watch}`)).status, 200);
    assert.match(await chat.ask("bo: !chess watch revoke"), /no longer works/);
    await stream.ended();
    for (const route of ["", "/events", "/record"]) assert.equal(outcome(await anyone.get(`/api/watch/${watch}${route}`)), "404 not_found");
    const fresh = await white.next("game", (it) => it.watch !== watch);
    assert.equal(tokenIn(await chat.ask("ada: !chess watch")), fresh.watch);
    assert.equal((await anyone.get(`/api/watch/${fresh.watch}`)).status, 200);
  });

  test("a tournament's is revoked by its organiser, with those of its games and its calendar", async (t) => {
    const { chat, anyone } = await openHost(t);
    for (const words of ["org: tournament create Cup swiss standard 1d every friday 19:30 Asia/Tokyo", "ada: join", "bo: join", "org: tournament start"])
      await chat.say(words.replace(": ", ": !chess "));
    const links = await chat.ask("eve: !chess watch Cup");
    const stream = await anyone.watch(tokenIn(links));
    const { watch } = await stream.next("game");
    const paths = [`/api/watch/${tokenIn(links)}`, `/api/watch/${watch}`, /\/feeds\/\S+\.ics/.exec(links)[0]];
    const statuses = () => Promise.all(paths.map(async (path) => (await anyone.get(path)).status));
    // Everyone moderates a console's channel, but not from a direct chat.
    for (const what of ["Cup", "#1"]) assert.match(await chat.ask(`#@ada ada: !chess watch revoke ${what}`), /^Only /);
    assert.deepEqual(await statuses(), [200, 200, 200]);
    assert.match(await chat.ask("org: !chess watch revoke Cup"), /no longer work/);
    assert.deepEqual(await statuses(), [404, 404, 404]);
    await stream.ended();
    assert.equal((await anyone.get(`/api/watch/${tokenIn(await chat.ask("eve: !chess watch Cup"))}`)).status, 200);
  });

  test("each opens only what it is for, and a GET never acts", async (t) => {
    const { ada, anyone, linkOf, port, white } = await openGame(t);
    const { watch } = await white.next("game");
    assert.equal(outcome(await (await linkOf("cy")).post("/api/games/1/resign")), "404 not_found");
    assert.equal(outcome(await new WebClient(port, watch).post("/api/games/1/resign")), "401 bad_link");
    assert.equal(outcome(await anyone.get("/api/me", { cookie: `play=${ada.secret}` })), "401 bad_link");
    assert.equal(outcome(await ada.get("/api/games/1/resign")), "405 bad_method");
    for (const token of ["g1", "g1-", `g1-${"0".repeat(32)}`, watch.replace("g1", "g01"), watch.replace("g1", "t1"), `${watch}0`])
      assert.equal(outcome(await anyone.get(`/api/watch/${token}`)), "404 not_found", token);
    const { json } = await anyone.get(`/api/watch/${watch}`);
    assert.deepEqual([json.stage, json.you], ["playing", undefined]);
  });

  test("a game with a seat in a direct chat is for its players to share", async (t) => {
    const { chat } = await openHost(t);
    const [, code] = /accept (\S+)/.exec(await chat.ask("#@ada ada: !chess play standard invite"));
    await chat.say(`bo: !chess accept ${code}`);
    assert.match(await chat.ask("cy: !chess watch #1"), /only its players can share/);
    assert.doesNotMatch(await chat.ask("cy: !chess proof #1"), /#proof=/);
    assert.doesNotMatch(await chat.ask("#other cy: !chess link #1"), /http/);
    assert.match(await chat.ask("bo: !chess watch"), /#watch=g1-/);
  });
});

describe("watching tournaments", { concurrency: 2 }, () => {
  for (const terms of ["swiss", "round-robin", "knockout", "arena for 10m"])
    test(`${terms}: standings and every board`, async (t) => {
      const { chat, anyone } = await openHost(t);
      await chat.say(`org: !chess tournament create Cup ${terms} standard 10+5`);
      const token = tokenIn(await chat.ask("eve: !chess watch"));
      const stream = await anyone.watch(token);
      const players = ["ada", "bo", "cy", "di"];
      for (const name of players) await chat.say(`${name}: !chess join`);
      await stream.next("tournament", ({ stage, standings }) => stage === "open" && standings.length === 4);
      await chat.say("org: !chess tournament start");
      for (const name of players) await chat.say(`${name}: !chess ready`);
      await chat.say("@wait 5s");
      const late = await anyone.watch(token);
      const boards = () => new Set(late.events.filter(({ data }) => data.stage === "playing" && data.game).map(({ data }) => data.game));
      await until("both boards", () => boards().size === 2, 30000);
      await chat.say("ada: !chess resign");
      await stream.next("game", ({ result }) => result?.reason === "resignation");
      const { standings } = await stream.next("tournament", (it) => it.standings[0].score > 0);
      assert.equal(standings.find(({ name }) => name === "ada").score, 0);
      assert.equal(verify((await anyone.get(`/api/watch/${token}/record`)).text).status, 0);
    });

  test("a team match has a table of teams", async (t) => {
    const { chat, anyone } = await openHost(t);
    const said = ["ada: team create Rooks", "kim: team create Bishops", "ada: team match Bishops standard 1d", "kim: team enter", "kim: join", "ada: join", "ada: tournament start"];
    for (const words of said) await chat.say(words.replace(": ", ": !chess "));
    const { json } = await anyone.get(`/api/watch/${tokenIn(await chat.ask("eve: !chess tournament watch"))}`);
    assert.deepEqual(json.teams.map(({ name }) => name).sort(), ["Bishops", "Rooks"]);
    assert.equal(json.standings.find(({ name }) => name === "ada").team, "Rooks");
    const [, token] = /#proof=(t\S+)/.exec(await chat.ask("eve: !chess tournament export"));
    assert.equal(verify((await anyone.get(`/api/watch/${token}/record`)).text).status, 0);
  });

  test("a series has a feed of its dates", async (t) => {
    const { chat, anyone } = await openHost(t);
    await chat.say('org: !chess tournament create "Blitz; früh" swiss 5+3 every friday 19:30 Asia/Tokyo');
    const [path] = /\/feeds\/\S+\.ics/.exec(await chat.ask("eve: !chess watch Blitz; früh"));
    const { text, headers } = await anyone.get(path);
    assert.match(headers["content-type"], /^text\/calendar/);
    assert.ok(text.split("\r\n").every((line) => Buffer.byteLength(line) <= 75 && !line.includes("\n")));
    const starts = [...text.matchAll(/DTSTART:(\d{4})(\d\d)(\d\d)T103000Z/g)].map(([, y, m, d]) => new Date(`${y}-${m}-${d}`).getUTCDay());
    assert.deepEqual(starts, Array(13).fill(5));
    assert.equal(new Set(text.match(/UID:.*/g)).size, 13);
    assert.ok(text.includes("SUMMARY:Blitz\\; früh"));
    assert.equal((await anyone.get(`/api/watch/${tokenIn(text.replaceAll("\r\n ", ""))}`)).json.name, "Blitz; früh");
    assert.equal((await anyone.get(path.replace("/feeds/", "/api/watch/").replace(".ics", ""))).status, 404);
  });
});

describe("the server", { concurrency: 2 }, () => {
  test("the page comes with its policy, packed, and once", async (t) => {
    const { anyone } = await openHost(t);
    const { headers, text } = await anyone.get("/");
    assert.equal(headers["content-security-policy"], `frame-ancestors 'none'; ${POLICY}`);
    assert.equal(`${gunzipSync((await anyone.get("/", { "accept-encoding": "gzip" })).bytes)}`, text);
    assert.equal((await anyone.get("/", { "if-none-match": headers.etag })).status, 304);
    assert.equal((await anyone.get("/keys")).status, 404);
  });

  test("bodies, requests and streams have limits, for each address", async (t) => {
    const { ada, port, white } = await openGame(t, "standard", { "web.requests_per_minute": 5, "web.streams_per_address": 2 });
    const from = (address) => new WebClient(port, null, { headers: { "x-forwarded-for": `198.51.100.1, ${address}` } });
    const path = `/api/watch/${(await white.next("game")).watch}/events`;
    assert.equal(outcome(await ada.send("POST", "/api/games/1/turn", { headers: { "content-length": 65537 } })), "413 too_large");
    for (const body of ["", "[]", "{", '{"id":"12"}', Buffer.from([0xff])])
      assert.equal(outcome(await ada.send("POST", "/api/games/1/turn", { body })), "400 bad_request");
    const one = from("2001:db8::1");
    await Promise.all([one.stream("GET", path), one.stream("GET", path)]);
    assert.equal(outcome(await from("2001:db8::2").get(path)), "429 too_many");
    const statuses = [];
    for (let i = 0; i < 3; i++) statuses.push((await one.get("/")).status);
    assert.deepEqual(statuses, [200, 200, 429]);
    assert.equal((await from("192.0.2.7").get("/")).status, 200);
  });

  test("a reader who has stopped holds up nobody, and then catches up", async (t) => {
    const { ada, bo, anyone, white, black } = await openGame(t);
    const slow = await anyone.watch((await white.next("game")).watch);
    slow.response.pause();
    let { revision } = await black.next("game");
    for (const [i, step] of ["e2e4", "e7e5", "g1f3", "b8c6"].entries()) await [ada, bo][i % 2].act(1, "turn", { revision: revision++, steps: [step] });
    const { record } = await white.next("game", (it) => it.revision === revision);
    slow.response.resume();
    assert.equal((await slow.next("game", (it) => it.revision === revision)).record, record);
  });

  test("connections past the limit are refused, watchers' first", async (t) => {
    const { ada, anyone, white } = await openGame(t, "standard", { "web.connections": 10 });
    const { watch } = await white.next("game");
    for (let open = 2; open < 9; open++) await anyone.watch(watch);
    assert.equal(outcome(await anyone.get(`/api/watch/${watch}/events`)), "503 unavailable");
    const last = await ada.stream("GET", "/api/me/events");
    assert.equal(outcome(await ada.get("/api/me")), "503 unavailable");
    last.close();
    await until("room", async () => (await ada.get("/api/me")).status === 200, 30000);
  });

  test("a bad configuration is named, by doctor too", async (t) => {
    const { port } = await openHost(t);
    const said = (command, settings) => {
      const { status, stdout, stderr } = run([command, "--data", scratch()], { env: variablesFor({ ...webSettings, ...settings }) });
      return `${status} ${stdout}${stderr}`;
    };
    for (const command of ["console", "doctor"]) {
      assert.match(said(command, { "web.listen": "8400" }), /^[1-9] [^]*an address and a port/);
      assert.match(said(command, { "web.page": "/dev/null" }), /^[1-9] [^]*no Content-Security-Policy/);
    }
    assert.match(said("console", { "web.listen": `127.0.0.1:${port}` }), /^[1-9] [^]*cannot listen on/);
    assert.match(said("doctor", { "web.listen": "0.0.0.0:8400" }), /FAULT +web.listen .* web.url must/);
    assert.match(said("doctor", { "web.url": "http://chess.example.org" }), /warning .* not encrypted/);
  });
});
