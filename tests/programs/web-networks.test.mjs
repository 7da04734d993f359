// The page beside Discord and Matrix: where links go, clocks in an outage, and a channel's budget.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { nextPost, openClub, prepareClub, startGame } from "../support/discord/club.mjs";
import { posted, privateAnswer, saying } from "../support/discord/playing.mjs";
import { Device } from "../support/homeserver-device.mjs";
import { ADA, BO, CY } from "../support/homeserver-room.mjs";
import { refusal } from "../support/homeserver.mjs";
import { club, startGame as startMatrixGame } from "../support/matrix-club.mjs";
import { encryptedClub } from "../support/matrix-encrypted-club.mjs";
import { Postgres } from "../support/postgres.mjs";
import { until } from "../support/program.mjs";
import { WebClient, isMyTurn, playTurn, portOf, secretIn, webSettings } from "../support/web.mjs";

const settings = webSettings;
const sql = ({ data }, statement) => execFileSync("sqlite3", ["-cmd", ".timeout 10000", join(data, "chancellor.db"), statement], { encoding: "utf8" }).trim();

async function discordLink({ daemon, channel }, user) {
  return new WebClient(await portOf(daemon), secretIn((await privateAnswer(user.slash(channel, "player link"), /#play=/)).content));
}

async function directChat(server, creator, options) {
  const room = server.createRoom({ creator, members: [], ...options });
  await room.admitBot({ is_direct: true, offersReaction: false });
  return room;
}

async function matrixLink({ server, daemon }, user) {
  const room = await directChat(server, user);
  return new WebClient(await portOf(daemon), secretIn((await room.ask(user, "!chess link", /#play=/)).content.body));
}

async function cutOff({ server, daemon, room }) {
  const mend = server.intercept(/^GET \/sync/, () => refusal(502, "M_UNKNOWN"), Infinity);
  room.say(BO, "this ends the long poll");
  await daemon.logged(/cannot sync/);
  return mend;
}

describe("the page and the networks", { concurrency: 4 }, () => {
  test("Discord: Board gives a player their link and others a view, and a typed `link` goes by direct chat", async (t) => {
    const club = await openClub(t, { settings, messageContent: true });
    const board = await startGame(club);
    await privateAnswer(club.ada.tap(board, "Board"), /<http:\S+#play=[0-9a-f]{32}&game=1>/);
    await privateAnswer(club.cy.tap(board, "Board"), /#watch=g1-/);
    await nextPost(club.channel, () => club.bo.say(club.channel, "!chess link"), /directly/);
    const bo = new WebClient(await portOf(club.daemon), secretIn((await posted(club.bo.direct, /#play=/)).content));
    assert.equal((await bo.get("/api/me")).json.games[0].you, "b");
    assert.deepEqual(saying(club.channel, /#play=/), []);
  });

  test("Discord: in a server that is no longer listed, a game can be finished but not repeated", async (t) => {
    const club = await openClub(t, { settings });
    await startGame(club);
    const { secret } = await discordLink(club, club.ada);
    await club.daemon.stop();
    club.daemon.settings["discord.allow"] = club.discord.nextId();
    const ada = new WebClient(await portOf(club.daemon.start(), 2), secret);
    await until("the daemon", async () => (await ada.get("/api/me")).status === 200);
    await ada.act(1, "resign");
    assert.match((await ada.post("/api/games/1/rematch")).json.message, /does not serve this community/);
  });

  test("Discord: a full channel takes a game that both play on the page, and tells its result", async (t) => {
    const club = await openClub(t, { settings, messageContent: true });
    const { discord, daemon, channel, ada, bo } = club;
    const [white, black] = [await discordLink(club, ada), await discordLink(club, bo)];
    const challenge = (pattern) => {
      sql(daemon, "REPLACE INTO network_rate VALUES ('discord', 1, 60000, 1, 1)");
      return ada.slash(channel, "chess play", { game: "standard", opponent: bo, colour: "white", clock: "5+0" }).answered().then(({ message }) => assert.match(message.content, pattern));
    };
    await (await white.stream("GET", "/api/me/events")).next("me");
    await challenge(/So many live games/);
    await (await black.stream("GET", "/api/me/events")).next("me");
    await challenge(/challenges/);
    await black.act(1, "accept");
    const boards = [await white.board(1), await black.board(1)];
    for (const [i, step] of ["f2f3", "e7e5", "g2g4", "d8h4"].entries()) await playTurn([white, black][i % 2], boards[i % 2], step);
    await discord.until(() => [channel, ...channel.threads].some((it) => saying(it, /Checkmate/).length), "the result");
  });

  test("Matrix: turns that wait for the budget give way to the newest, and the link waits sealed", async (t) => {
    const place = await club(t, { settings });
    const { server, daemon, room } = place;
    const players = [await matrixLink(place, ADA), await matrixLink(place, BO)];
    await startMatrixGame(room, "10+0");
    const boards = [await players[0].board(1), await players[1].board(1)];
    const mend = server.intercept(/^PUT .*\/send\//, () => refusal(429, "M_LIMIT_EXCEEDED", { retry_after_ms: 200 }), Infinity);
    const steps = ["a2a3", "a7a6", "b2b3", "b7b6", "c2c3", "c7c6", "d2d3", "d7d6", "h2h3", "h7h6"];
    for (const [i, step] of steps.entries()) await playTurn(players[i % 2], boards[i % 2], step);
    room.say(CY, "!chess link");
    const stored = await until("the link's reply", () => sql(daemon, "SELECT * FROM outbox WHERE purpose = 'link'"));
    assert.equal((await new WebClient(players[0].port, secretIn(stored)).get("/api/me")).status, 401);
    mend();
    await room.next(/played h6/);
    assert.ok(!room.sent.some(({ content }) => /played c6/.test(content.body)));
  });

  test("Matrix: an outage stops the clock only of a player who has not seen their turn on the page", async (t) => {
    const place = await club(t, { settings });
    const { daemon, room } = place;
    const [ada, bo] = [await matrixLink(place, ADA), await matrixLink(place, BO)];
    await startMatrixGame(room, "10+0");
    await room.ask(ADA, "e4");
    await room.ask(BO, "e5");
    const white = await ada.board(1);
    await white.next("game", isMyTurn);
    const began = performance.now();
    const mend = await cutOff(place);
    await sleep(2000);
    const waited = performance.now() - began;
    await playTurn(ada, white, "g1f3");
    const { seats, running, watch } = await white.next("game", ({ record }) => /g1f3/.test(record));
    assert.ok(600000 - seats.a.time_left >= waited - 250, `${seats.a.time_left} ms are left after ${waited}`);
    assert.equal(running, undefined);

    sql(daemon, "UPDATE game SET time_b = 1500");
    await sleep(2500);
    assert.equal((await ada.get(`/api/watch/${watch}`)).json.seats.b.time_left, 1500);
    const black = await bo.board(1);
    assert.equal((await black.next("game")).running, "b");
    black.close();
    assert.deepEqual((await white.next("game", ({ result }) => result)).result, { winner: "a", reason: "time" });
    mend();
    await room.next(/Out of time/);
  });

  test("Matrix: an encrypted room's game needs a link from an encrypted room, and a player to share it", async (t) => {
    const place = await encryptedClub(t, { settings, room: { members: [BO, CY] } });
    const { server, room, ada, bo } = place;
    const cy = new Device(server, CY);
    await ada.ask(room, `!chess play standard ${BO} white`);
    await bo.ask(room, "!chess accept");
    assert.match((await cy.ask(room, "!chess watch #1")).body, /only its players can share/);
    assert.match((await bo.ask(room, "!chess watch #1")).body, /#watch=g1-/);
    const clear = await matrixLink(place, ADA);
    assert.deepEqual((({ games, out_of_reach }) => [games, out_of_reach])((await clear.get("/api/me")).json), [[], 1]);
    assert.equal((await clear.post("/api/games/1/resign")).status, 404);
    const secret = await directChat(server, BO, { encrypted: true });
    const { body } = await bo.ask(secret, "!chess link");
    assert.equal((await new WebClient(clear.port, secretIn(body)).get("/api/me")).json.games.length, 1);
  });

  test("on PostgreSQL, a page is refused beside a daemon for another network, whichever starts first", async (t) => {
    const postgres = await Postgres.start();
    const shared = { "storage.postgres": postgres.fresh() };
    const { daemon: matrix } = await club(t, { settings: { ...settings, ...shared } });
    const { daemon: discord } = await prepareClub(t, { settings: shared });
    t.after(() => postgres.stop());
    copyFileSync(join(matrix.data, "keys"), join(discord.data, "keys"));
    const assertRefused = async (daemon) => {
      assert.equal(await daemon.start().exited, 1);
      assert.match(daemon.log, /discord: .* must serve every network/);
    };
    await assertRefused(discord);
    await matrix.stop();
    await discord.start().logged(/discord: this daemon now holds it/);
    await assertRefused(matrix);
  });

  test("on PostgreSQL, a standby answers 503 until it takes over", async (t) => {
    const postgres = await Postgres.start();
    const place = await club(t, { settings: { ...settings, "storage.postgres": postgres.fresh() } });
    const { daemon, room } = place;
    const ada = await matrixLink(place, ADA);
    await startMatrixGame(room, "10+0");
    await playTurn(ada, await ada.board(1), "e2e4");
    const standby = new daemon.constructor(daemon.settings, { data: daemon.data }).start();
    t.after(() => standby.stop().finally(() => postgres.stop()));
    const other = new WebClient(await portOf(standby), ada.secret);
    await standby.logged(/standing by/);
    assert.equal((await other.get("/api/me")).status, 503);
    await daemon.stop();
    await until("the standby", async () => (await other.get("/api/me")).status === 200);
    assert.match((await (await other.board(1)).next("game")).record, /e2e4/);
  });
});
