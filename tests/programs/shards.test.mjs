// Discord's shards divided between daemons on one PostgreSQL database.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Daemon } from "../support/daemon.mjs";
import { prepareClub, startGame } from "../support/discord/club.mjs";
import { answerTo, isListening, move, posted, saying, verifiedProof } from "../support/discord/playing.mjs";
import { Homeserver } from "../support/homeserver.mjs";
import { Postgres } from "../support/postgres.mjs";
import { until } from "../support/program.mjs";

const server = await Postgres.start();

/** Three shards. One daemon has shard 0 and `channels[0]`, and another has the rest. */
async function dividedClub(t) {
  const connection = server.fresh();
  const common = { "storage.postgres": connection, "discord.shards": 3, "discord.requests_per_second": 10_000 };
  const others = [];
  t.after(() => Promise.all(others.map((daemon) => daemon.kill())));
  const club = await prepareClub(t, { shards: 3, messageContent: true, settings: { ...common, "discord.own_shards": "0" } });
  const { discord, daemon: keeper } = club;
  const channels = [0n, 1n, 2n].map((n) => discord.addGuild({ id: `${(3000n + n) << 22n}` }).addChannel());
  await keeper.start().logged(/holds shards 0-0 of 3/);
  const another = (settings, env) => {
    const daemon = new Daemon({ ...common, ...settings }, { env: { ...discord.environment, ...env } });
    copyFileSync(join(keeper.data, "keys"), join(daemon.data, "keys"));
    others.push(daemon);
    return daemon.start();
  };
  const second = another({ "discord.own_shards": "1 - 2" });
  await discord.connected();
  const clock = () => Number(server.sql(connection, "SELECT coalesce(max(reading), 0) FROM clock WHERE name = 'discord'"));
  return { ...club, channels, keeper, second, another, clock, sql: (query) => server.sql(connection, query) };
}

describe("divided shards", { concurrency: 3 }, () => {
  after(() => server.stop());

  test("each daemon sends its own servers' replies, once, and a game crosses between them", async (t) => {
    const { discord, channels, ada, bo, keeper, sql } = await dividedClub(t);
    assert.deepEqual(discord.gateway.identifies.map(({ shard }) => `${shard}`).sort(), ["0,3", "1,3", "2,3"]);
    const [here, , there] = channels;
    ada.say(here, "!chess play standard white invite");
    bo.say(there, `!chess ${(await posted(here, /accept [\w-]{10,}/)).content.match(/accept [\w-]{10,}/)[0]}`);
    await posted(here, /to move/);
    for (const [index, step] of ["f3", "e5", "g4"].entries()) {
      await move(...(index % 2 ? [bo, there] : [ada, here]), step);
      await posted(index % 2 ? here : there, new RegExp(`played \\*\\*${step}`));
    }

    await until("an empty outbox", () => sql("SELECT count(*) FROM outbox") === "0");
    await keeper.stop();
    await verifiedProof(bo, await move(bo, there, "Qh4"));
    assert.deepEqual(saying(here, /Qh4/), []);
    keeper.start();
    await posted(here, /Qh4/);
    for (const channel of [here, there])
      for (const step of ["f3", "e5", "g4", "Qh4"]) assert.equal(saying(channel, new RegExp(`played \\*\\*${step}`)).length, 1, step);
  });

  test("a standby takes a range over, and reads what was missed; an overlapping range waits", async (t) => {
    const club = await dividedClub(t);
    const { discord, channels, ada, second, another } = club;
    const overlapping = another({});
    const standby = another({ "discord.own_shards": "1-2" });
    await Promise.all([overlapping, standby].map((daemon) => daemon.logged(/discord: standing by/)));
    await startGame(club, {}, channels[1]);
    await second.kill();
    ada.say(channels[1], "e4");
    await standby.logged(/holds shards 1-2 of 3/);
    await posted(channels[1], /played \*\*e4/);
    await discord.connected();
    for (const channel of [...channels, ada.direct]) await isListening(ada, channel);
    assert.doesNotMatch(overlapping.log, /now holds/);
  });

  test("time stands still while another daemon's shard is down, and then runs out", async (t) => {
    const club = await dividedClub(t);
    const { discord, channels, ada, bo, second, clock, sql } = club;
    const channel = channels[2];
    await startGame(club, { clock: "1+0" }, channel);
    await move(ada, channel, "e4");
    await move(bo, channel, "e5");
    await until("an empty outbox", () => sql("SELECT count(*) FROM outbox") === "0");
    const connections = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() AND application_name <> 'psql'";
    const before = Number(sql(connections));
    await second.kill();
    // Its last answer to a round may still be on its way. The keeper has taken that once the connection has gone and it has replied twice.
    await until("its connection to close", () => Number(sql(connections)) < before);
    for (let i = 0; i < 2; i++) await isListening(ada, channels[0]);
    const stopped = clock();
    sql(`UPDATE game SET time_a = ${stopped} + 1500 - began, time_b = ${stopped} + 1500 - began, alarm = ${stopped} + 1500;
         UPDATE timer SET due = ${stopped} + 1500 WHERE clock = 'discord'`);
    await sleep(4000);
    assert.equal(clock(), stopped);
    assert.equal(sql("SELECT count(*) FROM game WHERE reason IS NOT NULL"), "0");

    const restarted = performance.now();
    second.start();
    assert.match((await posted(channel, /wins/)).content, new RegExp(`^(?=.*${bo.mention} wins).*time`, "i"));
    const gained = clock() - stopped;
    assert.ok(gained >= 1500 && gained <= performance.now() - restarted, `${gained} ms`);
    await discord.connected();
  });

  test("a daemon that does not keep the clock charges a move's time all the same", async (t) => {
    const club = await dividedClub(t);
    const { channels, ada, bo } = club;
    await startGame(club, { clock: "10+0" }, channels[1]);
    await move(ada, channels[1], "e4");
    await move(bo, channels[1], "e5");
    const secondsLeft = async () => {
      const [, minutes, seconds] = (await answerTo(ada.slash(channels[1], "chess board"))).content.match(/ada (\d+):(\d+)/);
      return 60 * minutes + Number(seconds);
    };
    await until("the clock to run", () => sleep(500).then(async () => (await secondsLeft()) <= 597));
    const [, minutes, seconds] = (await move(ada, channels[1], "Nf3")).content.match(/ada (\d+):(\d+)/);
    assert.ok(60 * minutes + Number(seconds) <= 598);
  });

  test("a daemon with another number of shards, bot or Matrix account refuses to start", async (t) => {
    const { another } = await dividedClub(t);
    const matrix = await Homeserver.start();
    t.after(() => matrix.stop());
    await another(matrix.settings).logged(/matrix: this daemon now holds it/);
    const cases = [
      [/discord: .* another number of shards/, { "discord.shards": 4, "discord.own_shards": "3" }],
      [/discord: .* another account/, {}, { CHANCELLOR_DISCORD_TOKEN: "another.bot.token" }],
      [/matrix: .* another account/, { ...matrix.settings, "matrix.user": "@other:localhost" }],
    ];
    for (const [cause, settings, env] of cases) {
      const daemon = another(settings, env);
      assert.equal(await daemon.exited, 1);
      assert.match(daemon.log, cause);
    }
  });

  test("a range that cannot work is refused, with the cause", async (t) => {
    const { discord } = await prepareClub(t);
    for (const [shards, own, cause] of [
      [4, "0-1", /needs storage\.postgres/],
      [0, "0", /needs discord\.shards/],
      [4, "2-4", /from 0 to 3/],
      [4, "3-1", /a range such as 0-3/],
    ]) {
      const daemon = new Daemon({ "discord.shards": shards, "discord.own_shards": own }, { env: discord.environment }).start();
      assert.notEqual(await daemon.exited, 0);
      assert.match(daemon.log, cause);
    }
  });
});
