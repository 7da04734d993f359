// The daemon under what happens to a service: signals, a failing disk, and networks that stall.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { nextPost, prepareClub } from "../support/discord/club.mjs";
import { tooManyRequests } from "../support/discord/stand-in.mjs";
import { run, scratch, until } from "../support/program.mjs";

async function open(t, prepare = () => {}) {
  const club = await prepareClub(t, { messageContent: true, settings: { "daemon.metrics_port": 0 } });
  const { daemon, discord, channel } = club;
  prepare(club);
  daemon.start();
  await discord.connected();
  const [origin] = await daemon.logged(/http:\/\/127[.\d:]+(?=\/metrics)/);
  const page = async (path) => {
    const response = await fetch(origin + path, { headers: { connection: "close" } });
    return `${response.status} ${await response.text()}`;
  };
  const health = (pattern) => until(`health like ${pattern}`, async () => pattern.test(await page("/healthz")));
  const say = (user, words, pattern, where = channel) => nextPost(where, () => user.say(where, words), pattern);
  const sql = (statement) => execFileSync("sqlite3", [join(daemon.data, "chancellor.db"), statement], { encoding: "utf8" }).trim();
  await health(/^200 ok/);
  return { ...club, page, health, say, sql };
}

async function beginGame({ say, ada, bo }, clock = "") {
  await say(ada, `!chess play standard ${bo.mention} white ${clock}`);
  await say(bo, "!chess accept", new RegExp(ada.id));
}

const sendsTo = (channel) => new RegExp(`^POST /channels/${channel.id}/messages`);
const forever = () => new Promise(() => {});
const saying = (channel, pattern) => channel.posts.filter(({ content }) => pattern.test(content));

/** A move that is sent while the database fails gets no answer until it has been stored, and then one. */
async function survives(club, breakIt, cause) {
  const { ada, bo, channel, daemon, health, say } = club;
  await beginGame(club);
  const mend = await breakIt();
  ada.say(channel, "e4");
  await daemon.logged(cause);
  await health(/^503 the database is failing/);
  assert.equal(saying(channel, /e4/).length, 0);
  await nextPost(channel, mend, /e4/);
  await say(bo, "e5", /e5/);
  assert.equal(saying(channel, /e4/).length, 1);
  await daemon.logged(/the database works again/);
}

describe("the service", { concurrency: 3 }, () => {
  it("counts what it does in /metrics", async (t) => {
    const { page, say, ada } = await open(t);
    await say(ada, "!chess about");
    await until("the count", async () => /^chancellor_replies_sent_total\{network="discord"\} 1$/m.test(await page("/metrics")));
    assert.match(await page("/metrics"), /^chancellor_messages_total\{network="discord"\} 1$/m);
    assert.match(await page("/other"), /^404/);
  });

  it("outlasts a locked database", async (t) => {
    const club = await open(t);
    const lock = async () => {
      const holder = spawn("sqlite3", [join(club.daemon.data, "chancellor.db")]);
      t.after(() => holder.kill());
      holder.stdin.write(".timeout 60000\nBEGIN IMMEDIATE; SELECT 'held';\n");
      await once(holder.stdout, "data");
      return () => holder.stdin.end();
    };
    await survives(club, lock, /error: cannot use the database: database is locked/);
  });

  it("outlasts a disk that takes no more", async (t) => {
    const club = await open(t);
    const limit = (bytes) => execFileSync("prlimit", [`--pid=${club.daemon.child.pid}`, `--fsize=${bytes}:`]);
    await survives(club, () => (limit(0), () => limit("unlimited")), /error: cannot use the database: .*disk/);
  });

  it("lets no stalled channel hold up another, and keeps the stalled one in order", async (t) => {
    const { discord, guild, channel, ada, bo, say } = await open(t);
    let release;
    const stalled = new Promise((resolve) => (release = resolve));
    discord.intercept(sendsTo(channel), (_, serve) => stalled.then(serve));
    for (const words of ["!chess about", "!chess rules chaos"]) ada.say(channel, words);
    await say(bo, "!chess about", /Chancellor/, guild.addChannel());
    assert.equal(channel.posts.length, 0);
    release();
    await discord.until(() => channel.posts.length === 2);
    assert.match(channel.posts[1].content, /chaos/i);
  });

  it("is not held up by scores of stalled channels either", async (t) => {
    const { discord, guild, channel, ada, say } = await open(t);
    const stalled = Array.from({ length: 70 }, () => guild.addChannel());
    for (const each of stalled) {
      discord.intercept(sendsTo(each), forever);
      discord.addUser("fan").say(each, "!chess about");
    }
    await until("every send", () => stalled.every((each) => discord.requestsTo(sendsTo(each)).length === 1));
    await say(ada, "!chess about", /Chancellor/, channel);
  });

  it("stops within seconds though a send hangs, and sends it once after the next start", async (t) => {
    const { discord, daemon, channel, ada, say } = await open(t);
    discord.intercept(sendsTo(channel), (_, serve) => (serve(), forever()));
    ada.say(channel, "!chess about");
    await until("the send", () => channel.posts.length);
    await daemon.stop();
    assert.match(daemon.log, /sent after the next start/);
    daemon.start();
    await say(ada, "!chess rules chaos", /chaos/i);
    assert.equal(discord.requestsTo(sendsTo(channel)).length, 3);
    assert.equal(channel.posts.length, 2);
  });

  it("puts off a reply that must wait long, and does not wait for it to stop", async (t) => {
    const { discord, daemon, channel, ada, page } = await open(t);
    discord.intercept(sendsTo(channel), () => tooManyRequests(600));
    ada.say(channel, "!chess about");
    await until("the reply to be put off", async () => /put_off_total\S+ 1/.test(await page("/metrics")));
    await daemon.stop();
    assert.doesNotMatch(daemon.log, /sent after the next start/);
    await nextPost(channel, () => daemon.start());
  });

  it("stops the clocks while the network is lost", async (t) => {
    const club = await open(t);
    const { discord, health, sql, say, ada, bo, channel } = club;
    await beginGame(club, "1+0");
    await say(ada, "e4", /e4/);
    const reading = () => Number(sql("SELECT reading FROM clock WHERE name = 'discord'"));
    for (const path of ["/", "/resume"]) discord.gateway.refusals.set(path, 503);
    discord.gateway.live[0].cutMidFrame();
    await health(/^503 discord cannot be heard/);
    const before = reading();
    await discord.until(() => discord.gateway.refused > 0);
    await nextPost(channel, () => (bo.say(channel, "e5"), discord.gateway.refusals.clear()), /e5/);
    await health(/^200/);
    assert.equal(reading(), before);
  });

  it("takes new keys and settings on SIGHUP, and keeps the old ones after a mistake", async (t) => {
    const config = join(scratch(), "chancellor.conf");
    writeFileSync(config, "");
    const { daemon, say, ada } = await open(t, (club) => (club.daemon.env.CHANCELLOR_CONFIG = config));
    const [key] = run(["rotate-key"], { env: daemon.variables }).stdout.match(/[0-9a-f]{64}/);
    writeFileSync(config, "[log]\nlevel = loud\n");
    daemon.child.kill("SIGHUP");
    await daemon.logged(/stays as it was: .*line 2[^]*signed with key 2/);
    await say(ada, "!chess about", new RegExp(key));

    writeFileSync(config, "[games]\ndefault = chaos\n");
    daemon.child.kill("SIGHUP");
    await daemon.logged(/reloaded[^]*reloaded/);
    assert.match((await say(ada, "!chess play")).content, /chaos/i);
  });

  it("exits when its only network refuses it", async (t) => {
    const { daemon } = await prepareClub(t);
    daemon.env = { ...daemon.env, CHANCELLOR_DISCORD_TOKEN: "stand-in.wrong.token" };
    assert.equal(await daemon.start().exited, 78);
    assert.match(daemon.log, /refuses the token[^]*no network is left/);
  });
});
