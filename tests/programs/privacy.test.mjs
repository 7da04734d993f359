// What is stored about people, their own export, and the retention periods.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { admin } from "../support/admin.mjs";
import { Console } from "../support/console.mjs";
import { nextPost, openClub, startGame as startOnDiscord } from "../support/discord/club.mjs";
import { answerTo, posted, privateAnswer } from "../support/discord/playing.mjs";
import { ADA, BO } from "../support/homeserver-room.mjs";
import { club, startGame } from "../support/matrix-club.mjs";
import { Postgres } from "../support/postgres.mjs";
import { root, until } from "../support/program.mjs";

const sqlite = ({ data }, statement) =>
  execFileSync("sqlite3", ["-cmd", ".timeout 20000", join(data, "chancellor.db"), statement], { encoding: "utf8" }).trim();
const tablesWith = (host, condition) =>
  sqlite(host, `SELECT DISTINCT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' AND ${condition} ORDER BY 1`).split("\n");

describe("privacy", { concurrency: 3 }, () => {
  test("the manual lists every table, and `mydata` has each that can hold a person", async (t) => {
    const it = await openClub(t, { messageContent: true, settings: { "privacy.policy": "https://example.org/our_policy" } });
    const { daemon, channel, ada, bo } = it;
    await answerTo(ada.slash(channel, "chess about"), /Privacy policy: <https:\/\/example\.org\/our_policy>/);
    await startOnDiscord(it);
    const data = JSON.parse((await privateAnswer(ada.slash(channel, "player mydata"))).files[0].bytes);
    assert.deepEqual([data.person, data.seat.map(({ name }) => name)], [`discord:${ada.id}`, ["ada"]]);
    await privateAnswer(ada.slash(channel, "player mydata"), /in a minute/);

    const page = readFileSync(join(root, "docs/operators/privacy.md"), "utf8");
    const rows = [...page.matchAll(/^\| `(\w+)` \|.*\| (yes|no) \|$/gm)];
    assert.deepEqual(rows.map(([, name]) => name).sort(), tablesWith(daemon, "1"), "docs/operators/privacy.md must list every table");
    const exported = Object.keys(data).filter((key) => key !== "person").sort();
    assert.deepEqual(exported, rows.filter(([, , has]) => has === "yes").map(([, name]) => name).sort());
    const personal = tablesWith(daemon, "c.type = 'TEXT' AND c.name IN ('person', 'owner', 'organiser', 'author', 'opponent', 'names', 'subject')");
    assert.deepEqual(personal.filter((name) => !exported.includes(name)), [], "add these to storage/tables/personal_data.c");

    const note = await nextPost(channel, () => bo.say(channel, "!chess mydata"), /directly/);
    assert.deepEqual(note.files, []);
    assert.equal(JSON.parse((await posted(bo.direct, /what I hold on you/)).files[0].bytes).person, `discord:${bo.id}`);
  });

  test("`mydata` never goes to the channel, even once its slash command has expired", async (t) => {
    const { discord, daemon, channel, ada, cy } = await openClub(t);
    await answerTo(cy.slash(channel, "chess about"));
    discord.intercept(/^POST \/(webhooks|interactions)\//, () => ({ status: 404, body: { code: 10062, message: "Unknown interaction" } }), Infinity);
    discord.intercept(/^(GET|PATCH|DELETE) \/webhooks\//, () => ({ status: 404, body: { code: 10015, message: "Unknown Webhook" } }), Infinity);
    ada.slash(channel, "player mydata");
    await daemon.logged(/a private answer is dropped/);
    assert.deepEqual(channel.posts.filter(({ files }) => files.length), []);
  });

  for (const database of ["SQLite", "PostgreSQL"]) {
    async function open() {
      if (database === "SQLite") return { settings: {}, sql: sqlite };
      const postgres = await Postgres.start();
      const connection = postgres.fresh();
      return { settings: { "storage.postgres": connection }, sql: (_, statement) => postgres.sql(connection, statement), close: () => postgres.stop() };
    }

    test(`on ${database}, finished games go only once a period is set, and whole`, async (t) => {
      const { settings, sql, close } = await open();
      const host = new Console({ settings });
      t.after(() => host.kill().then(close));
      const play = async (...lines) => {
        for (const line of lines) await host.say(line);
      };
      await play("ada: !chess play standard @bo white rated", "bo: !chess accept", "ada: e4", "bo: e5", "ada: Nf3", "bo: !chess resign");
      await play("ada: !chess tournament create Cup roundrobin standard 1d", "ada: !chess tournament join", "bo: !chess tournament join", "ada: !chess tournament start");
      await play("ada: !chess ready", "bo: !chess ready", "bo: !chess resign", "bo: !chess resign confirm");
      await play("cy: !chess play standard @di white", "di: !chess accept", "cy: e4", "di: e5", "@wait 40d");
      await play("ada: !chess play standard @bo white", "bo: !chess accept", "ada: e4", "bo: e5", "bo: !chess resign", "@wait 1d");
      assert.equal(sql(host, "SELECT stage FROM game ORDER BY number"), "3\n3\n2\n3");
      assert.equal(sql(host, "SELECT stage FROM tournament"), "4");

      host.settings = { ...settings, "privacy.finished_games_days": 30 };
      await host.restart({ kill: false });
      await until("the deletions", () => sql(host, "SELECT number FROM game ORDER BY number") === "3\n4", 20_000);
      for (const table of ["seat", "record_part", "game_view", "rated_result", "posted"])
        assert.equal(sql(host, `SELECT count(*) FROM ${table} WHERE game < 3`), "0", table);
      const blank = new Console();
      await blank.stop();
      for (const table of tablesWith(blank, "c.name = 'tournament' AND t.name <> 'game'")) {
        assert.match(readFileSync(join(root, "storage/tables/retention.c"), "utf8"), new RegExp(`DELETE FROM ${table} WHERE`));
        assert.equal(sql(host, `SELECT count(*) FROM ${table}`), "0", table);
      }
      assert.equal(sql(host, "SELECT count(*) FROM rating"), "2");
      const left = sql(host, "SELECT person, wins, draws, losses FROM result_total ORDER BY person");
      assert.equal(left, "console:ada|1|0|0\nconsole:bo|0|0|1");
      assert.match(await host.ask("ada: !chess profile"), /has 1 result in/);
      assert.match(await host.ask("#@ada ada: !chess mydata"), /what I hold on you/);
      assert.match(await host.ask("cy: Nf3"), /played/);
      assert.match(await host.ask("ada: !chess proof #4"), /record/);
      for (const command of ["proof #1", "games finished", "rating", "tournament list"]) assert.ok(await host.ask(`ada: !chess ${command}`), command);
      assert.doesNotMatch(host.log, /error/);
    });

    test(`on ${database}, a community goes that long after it removed the bot, and no other`, async (t) => {
      const { settings, sql, close } = await open();
      const { server, daemon, room } = await club(t, { settings: { ...settings, "privacy.removed_communities_days": 30 } });
      if (close) t.after(close);
      const rooms = [room, await server.roomWithBot(), await server.roomWithBot()];
      for (const each of rooms) {
        await startGame(each, "rated");
        for (const [who, words] of [[ADA, "e4"], [BO, "e5"], [BO, "!chess resign"], [ADA, "!chess channel game dice"]]) await each.ask(who, words);
      }
      for (const each of rooms.slice(0, 2)) each.setMember(server.bot, "leave", { sender: ADA });
      await until("the marks", async () => (await admin(daemon, "marks")).marks.length === 2, 20_000);
      await daemon.stop();
      sql(daemon, `UPDATE access_mark SET date = date - 2678400000 WHERE subject = 'matrix:${room.id}'`);
      daemon.start();
      await until("the deletions", () => sql(daemon, "SELECT count(*) FROM access_mark") === "1", 20_000);
      assert.equal(sql(daemon, "SELECT number FROM game ORDER BY number"), "2\n3");
      for (const [table, column] of [["rating", "community"], ["rating_total", "community"], ["rating_band", "community"], ["rated_result", "community"], ["preference", "owner"]])
        assert.deepEqual(rooms.map(({ id }) => sql(daemon, `SELECT count(*) FROM ${table} WHERE ${column} = 'matrix:${id}'`) !== "0"), [false, true, true], table);
    });
  }
});
