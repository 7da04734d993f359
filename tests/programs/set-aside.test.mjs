// Work that crashes the daemon twice is set aside, and everyone else is served. The crashes are real signals.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { admin, refusedAdmin } from "../support/admin.mjs";
import { Console } from "../support/console.mjs";
import { nextPost, openClub } from "../support/discord/club.mjs";
import { faults } from "../support/faults.mjs";
import { ADA, BO } from "../support/homeserver-room.mjs";
import { assertQuiet, club, letTimePass, linesOf, runBeside, startGame } from "../support/matrix-club.mjs";
import { Postgres } from "../support/postgres.mjs";
import { until } from "../support/program.mjs";

const SET_ASIDE = /keeps making me crash/;
const SAVING_A_SETTING = "INSERT INTO preference*";
const sql = ({ data }, statement) =>
  execFileSync("sqlite3", ["-cmd", ".timeout 20000", join(data, "chancellor.db"), statement], { encoding: "utf8" }).trim();
const kept = (daemon) => sql(daemon, "SELECT work, name FROM set_aside");

/** Restarts the daemon with a fault, once it owes nothing. */
async function infect(daemon, fault, places) {
  await until("an empty outbox", () => sql(daemon, "SELECT count(*) FROM outbox") === "0");
  await daemon.stop();
  daemon.env = { ...daemon.env, ...faults(fault, places) };
  daemon.log = "";
  await daemon.start().logged(/is ready/);
}

/** Restarts it after each of two crashes, as the service manager would. */
async function crashesTwice(daemon, signal = "SIGSEGV") {
  for (let crash = 0; crash < 2; crash++) {
    assert.equal(await daemon.exited, signal, daemon.log);
    daemon.start();
  }
}

/** As if what is set aside came from an older version, and this one had no such fault. */
async function upgrade(daemon) {
  await daemon.stop();
  sql(daemon, "UPDATE set_aside SET version = '0.0.9'");
  daemon.env = {};
  daemon.start();
}

describe("setting aside", { concurrency: 3 }, () => {
  for (const fault of ["SIGSEGV", "SIGABRT", "SIGBUS", "SIGFPE", "overflow"])
    test(`a message that ends in ${fault}, and not those that came with it`, async (t) => {
      const { daemon, room } = await club(t);
      await startGame(room);
      await infect(daemon, fault, { SQL: SAVING_A_SETTING });
      const [before, poison, after] = [room.say(ADA, "e4"), room.say(ADA, "!chess set reminders dm"), room.say(BO, "e5")];
      await crashesTwice(daemon, fault === "overflow" ? "SIGSEGV" : fault);
      await until("the answers", () => room.answersTo(after).length);
      assert.match(room.answersTo(before)[0].content.body, /played e4/);
      assert.match(room.answersTo(after)[0].content.body, /played e5/);
      assert.deepEqual(room.answersTo(poison).map(({ content }) => SET_ASIDE.test(content.body)), [true]);
      assert.equal(linesOf(daemon, /error: the message .* has been set aside/).length, 1);
      assert.equal(kept(daemon), `message|matrix:${poison.event_id}`);
      assert.equal(sql(daemon, "SELECT instr(detail, CAST('set reminders dm' AS BLOB)) > 0 FROM set_aside"), "1");
    });

  test("two such messages cost two crashes each", async (t) => {
    const { daemon, room } = await club(t);
    await room.ask(ADA, "!chess about");
    await infect(daemon, "SIGSEGV", { SQL: SAVING_A_SETTING });
    for (const person of [ADA, BO]) room.say(person, "!chess set reminders dm");
    await crashesTwice(daemon);
    await crashesTwice(daemon);
    await room.next(SET_ASIDE);
    await room.next(SET_ASIDE);
    await assertQuiet(room);
    assert.match((await runBeside(daemon, "doctor")).output, /set aside after crashes: 2/);
    daemon.env = {};
    await daemon.stop();
    daemon.start();
    await room.ask(ADA, "!chess forget");
    await room.ask(ADA, "!chess forget confirm", /forgotten/);
    assert.equal(sql(daemon, "SELECT person FROM set_aside"), `matrix:${BO}`);
  });

  test("one crash is forgiven, and kills never count", async (t) => {
    const { daemon, room } = await club(t);
    await room.ask(ADA, "!chess about");
    await infect(daemon, "stall", { SQL: SAVING_A_SETTING });
    room.say(ADA, "!chess set reminders dm");
    for (const signal of ["SIGKILL", "SIGKILL", "SIGQUIT", "SIGSEGV"]) {
      await daemon.logged(/stalling/);
      daemon.child.kill(signal);
      assert.equal(await daemon.exited, signal);
      daemon.log = "";
      if (signal === "SIGSEGV") daemon.env = {};
      daemon.start();
    }
    assert.doesNotMatch((await room.next()).content.body, SET_ASIDE);
    assert.equal(sql(daemon, "SELECT value FROM preference WHERE key = 'reminders'"), "dm");
  });

  test("a message that hangs until the watchdog aborts the daemon", async (t) => {
    const { daemon, room } = await club(t);
    await room.ask(ADA, "!chess about");
    await infect(daemon, "stall", { SQL: SAVING_A_SETTING });
    room.say(ADA, "!chess set reminders dm");
    for (let crash = 0; crash < 2; crash++) {
      await daemon.logged(/stalling/);
      daemon.child.kill("SIGABRT");
      await daemon.exited;
      daemon.log = "";
      daemon.start();
    }
    await room.next(SET_ASIDE);
  });

  test("a deadline's timer decides nothing until an upgrade releases it", async (t) => {
    const { daemon, room } = await club(t);
    await room.ask(ADA, "!chess set reminders off");
    await startGame(room, "10+0");
    await room.ask(ADA, "e4");
    await room.ask(BO, "e5");
    await infect(daemon, "SIGSEGV", { SQL: "UPDATE seat SET closed*" });
    await letTimePass(daemon, 1);
    await crashesTwice(daemon);
    await room.next(/calling time in game #1/);
    assert.equal(kept(daemon), "timer|game");
    assert.equal(sql(daemon, "SELECT stage FROM game"), "2");
    await upgrade(daemon);
    await room.next(/bo.* wins.* time/is);
    assert.equal(kept(daemon), "");
  });

  for (const [where, places] of [
    ["on its worker", { WORKER: "*" }],
    ["as its result is stored", { SQL: "INSERT INTO record_part*" }],
  ])
    test(`a computer's turn that crashes ${where} waits, however long, for an upgrade`, async (t) => {
      const { daemon, room } = await club(t);
      await room.ask(ADA, "!chess play standard computer 1 white 10+0");
      await room.ask(ADA, "!chess ready", /White/);
      await infect(daemon, "stall", { WORKER: "*" });
      room.say(ADA, "e4");
      await daemon.logged(/stalling/);
      await daemon.kill();
      daemon.env = faults("SIGSEGV", places);
      await crashesTwice(daemon.start());
      await room.next(/stops the computer from moving in game #1/);
      assert.equal(kept(daemon), "job|think");
      await letTimePass(daemon, 24 * 200);
      await until("the timers", () => sql(daemon, "SELECT count(*) FROM timer JOIN clock ON name = clock WHERE due <= reading") === "0");
      assert.equal(sql(daemon, "SELECT stage FROM game"), "2");
      await upgrade(daemon);
      await room.next(/Computer.* played/is);
      await room.ask(ADA, "Nf3", /played Nf3/);
    });

  test("a job on PostgreSQL", async (t) => {
    const postgres = await Postgres.start();
    const connection = postgres.fresh();
    const { daemon, room } = await club(t, { settings: { "storage.postgres": connection } });
    t.after(() => postgres.stop());
    await room.ask(ADA, "!chess play standard computer 1 black");
    await daemon.stop();
    daemon.env = faults("SIGBUS", { WORKER: "*" });
    room.say(ADA, "!chess ready");
    await crashesTwice(daemon.start(), "SIGBUS");
    await room.next(/stops the computer from moving/);
    await daemon.stop();
    postgres.sql(connection, "UPDATE set_aside SET version = '0.0.9'");
    daemon.env = {};
    daemon.start();
    await room.next(/Computer.* played/is);
  });

  test("a job whose result the database refuses is kept too", async () => {
    const host = new Console();
    await host.say("ada: !chess play standard @bo white");
    await host.say("bo: !chess accept");
    await host.say("ada: e4");
    sql(host, "CREATE TRIGGER refuse BEFORE INSERT ON outbox WHEN length(new.file) BEGIN SELECT RAISE(ABORT, 'no'); END");
    assert.match(await host.ask("ada: !chess replay"), /stopped me from making the replay of game #1/);
    await host.stop();
    assert.equal(kept(host), "job|replay");
  });

  test("a game whose picture crashes goes on in text", async (t) => {
    const { daemon, room } = await club(t);
    assert.equal((await startGame(room)).content.msgtype, "m.image");
    await infect(daemon, "SIGSEGV", { PICTURE: "*" });
    room.say(ADA, "e4");
    await crashesTwice(daemon);
    assert.match((await room.next(/played e4/)).content.body, /♜/);
    assert.match((await room.ask(BO, "e5", /played e5/)).content.body, /♜/);
  });

  for (const [where, places] of [
    ["it is sent", { WRITING_JSON: "*played*e4*" }],
    ["its receipt is stored", { SQL: "UPDATE game*" }],
  ])
    test(`a reply that crashes as ${where} holds up no other, and starts no clock`, async (t) => {
      const { daemon, room } = await club(t);
      await startGame(room, "10+0");
      await infect(daemon, "stall", { PICTURE: "*" });
      room.say(ADA, "e4");
      await daemon.logged(/stalling/);
      await daemon.kill();
      daemon.env = faults("SIGSEGV", places);
      await crashesTwice(daemon.start());
      await room.next(/may have kept a message about game #1/);
      await assertQuiet(room);
      assert.equal(kept(daemon), `reply|matrix:${room.id}`);
      assert.equal(sql(daemon, "SELECT is_prompt_shown FROM game"), "0");
      await upgrade(daemon);
      await until("the clock", () => sql(daemon, "SELECT is_prompt_shown FROM game") === "1");
      assert.equal(room.sent.filter(({ content }) => /played e4/.test(content.body)).length, 1);
    });

  test("the operator reads and releases a message, and then a reply", async (t) => {
    const { daemon, room } = await club(t);
    const heal = async () => {
      await daemon.stop();
      Object.assign(daemon, { env: {}, log: "" });
      await daemon.start().logged(/is ready/);
    };
    await startGame(room);
    await infect(daemon, "SIGSEGV", { SQL: "INSERT INTO record_part*" });
    room.say(ADA, "e4");
    await crashesTwice(daemon);
    await room.next(SET_ASIDE);
    await heal();
    const [message] = (await admin(daemon, "set-aside")).set_aside;
    assert.deepEqual([message.work, message.person, message.text], ["message", `matrix:${ADA}`, "e4"]);
    await admin(daemon, "release", message.number);
    await room.next(/played e4/);
    await refusedAdmin(daemon, /nothing numbered/, "release", message.number);

    await infect(daemon, "SIGSEGV", { WRITING_JSON: "*played*e5*" });
    room.say(BO, "e5");
    await crashesTwice(daemon);
    await room.next(/may have kept a message/);
    await heal();
    assert.equal((await admin(daemon, "outbox")).outbox[0].why, "it is set aside");
    await admin(daemon, "release", (await admin(daemon, "set-aside")).set_aside[0].number);
    await room.next(/played e5/);
    assert.equal(kept(daemon), "");
  });

  test("a notice that crashes is not answered with another", async (t) => {
    const { daemon, room } = await club(t);
    await room.ask(ADA, "!chess about");
    await infect(daemon, "SIGSEGV", { SQL: "INSERT INTO @(preference|outbox*crash)*" });
    room.say(ADA, "!chess set reminders dm");
    await crashesTwice(daemon);
    await crashesTwice(daemon);
    await assertQuiet(room);
    assert.match(kept(daemon), /^message\|[^\n]*$/);
  });

  test("a Matrix event that crashes the adapter", async (t) => {
    const { daemon, room } = await club(t);
    await room.ask(ADA, "!chess about");
    await infect(daemon, "SIGSEGV", { READING_JSON: "*poison*" });
    room.say(ADA, "!chess help poison");
    await crashesTwice(daemon);
    await room.next(SET_ASIDE);
    await assertQuiet(room);
  });

  test("a Discord message that crashes the adapter, and a reply that does", async (t) => {
    const { discord, daemon, channel, ada } = await openClub(t, { messageContent: true });
    const poisoner = discord.addUser("poison");
    await nextPost(channel, () => ada.say(channel, "!chess about"));
    await infect(daemon, "SIGSEGV", { READING_JSON: "poison", WRITING_JSON: "*Extreme*" });
    const twice = (text, notice) => nextPost(channel, () => (ada.say(channel, text), crashesTwice(daemon)), notice);
    await twice(`!chess play ${poisoner.mention}`, SET_ASIDE);
    await twice("!chess rules extreme", /may have kept one of my messages/);
    await nextPost(channel, () => ada.say(channel, "!chess rating"), /rat/);
  });

  test("a daemon that has not crashed leaves no folder of crashes", async () => {
    const host = new Console();
    await host.say("ada: !chess about");
    await host.stop();
    assert.ok(!existsSync(join(host.data, "crashes")));
  });
});
