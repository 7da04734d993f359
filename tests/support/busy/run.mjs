// A busy daemon: games of every kind and tournaments, on Matrix and Discord at once, for as long as a test likes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tryAdmin } from "../admin.mjs";
import { Daemon } from "../daemon.mjs";
import { startDiscord } from "../discord/stand-in.mjs";
import { Homeserver } from "../homeserver.mjs";
import { run, until } from "../program.mjs";
import { Referee, seeded } from "../referee.mjs";
import { Crowd } from "./crowd.mjs";
import { discordVenue, matrixVenue } from "./venues.mjs";

export const PATIENT_DISCORD = { messageContent: true, rateLimits: false, identifyGapMs: 0, identifiesLeft: 1e6, answerMs: 600_000, openApi: false };
export const UNLIMITED = { "limits.games": 0, "limits.challenges": 0, "limits.commands_per_minute": 0, "discord.requests_per_second": 10_000 };

export class BusyRun {
  said = [];
  moves = [];
  games = new Map();
  journals = [];
  systems = 0;
  /** How many daemons have been started. */
  lives = 0;
  isEnding = false;
  isOver = false;
  referee = new Referee();
  #events = new EventEmitter();
  #venues = [];

  /** `options` are a Daemon's. */
  static async start(t, seed, options) {
    const busy = Object.assign(new BusyRun(), { below: seeded(seed) });
    const [matrix, discord] = await Promise.all([Homeserver.start(), startDiscord(PATIENT_DISCORD)]);
    busy.daemon = new Daemon({ ...matrix.settings, ...UNLIMITED }, { ...options, env: { ...discord.environment, ...options?.env } });
    t.after(async () => {
      busy.isOver = true;
      busy.referee.close();
      await busy.daemon.kill();
      await Promise.all([matrix.stop(), discord.close()]);
    });
    busy.#revive();
    await discord.connected();
    for (let i = 0; i < 2; i++) busy.#venues.push(await matrixVenue(matrix), discordVenue(discord));
    await busy.#begin();
    return busy;
  }

  /** On each network, one venue has three games going and another a tournament. */
  async #begin() {
    const crowds = this.#venues.map((venue) => new Crowd(this, venue));
    await Promise.all(crowds.map((crowd) => crowd.ask(crowd.venue.people[0], "about")));
    const repeat = async (play) => {
      do await play();
      while (!this.isEnding);
    };
    const games = crowds.slice(0, 2).flatMap((crowd) => {
      const [ada, bo, cy, di] = crowd.venue.people;
      return [[ada, bo], [bo, cy], [di]].map((pair) => repeat(() => crowd.playGame(...pair)));
    });
    const tournaments = crowds.slice(2).map((crowd) => repeat(() => crowd.playTournament()));
    this.#playing = Promise.all([...games, ...tournaments]);
    this.#playing.catch(() => {}); // whoever waits next is told
  }

  #playing;
  #died;
  #earlierLog;

  /** Whether the last daemon has reached Discord's Gateway. */
  get isUp() {
    return this.daemon.log.includes("shard 0: connected", this.#earlierLog);
  }

  #revive() {
    this.lives++;
    this.#earlierLog = this.daemon.log.length;
    const { exited } = this.daemon.start();
    this.#died = exited.then((status) => assert.equal(status, "SIGKILL", "the daemon ended by itself"));
    this.#died.catch(() => {});
  }

  answered() {
    this.#events.emit("answer");
  }

  /** Fails early if a player finds a fault, or the daemon dies. */
  async #unlessBroken(promise) {
    try {
      await Promise.race([promise, this.#playing, this.#died]);
    } catch (error) {
      error.message += `\n${this.daemon.log.slice(-3000)}`;
      throw error;
    }
  }

  /** Waits for so many more replies. */
  async replies(count) {
    for (let i = 0; i < count; i++) await this.#unlessBroken(once(this.#events, "answer"));
  }

  /** Kills the daemon and starts another: one time in four while it is starting, and else in the thick of play. */
  async killAtRandom() {
    const isEarly = this.below(4) === 0;
    await this.replies(isEarly ? 0 : 1 + this.below(30));
    await sleep(this.below(isEarly ? 120 : 8));
    await this.daemon.kill();
    await this.#died;
    this.#revive();
  }

  /** Until the run ends, an operator looks around, pauses, resumes and posts numbered notices. */
  async operate() {
    const notices = [];
    const attempt = async (...words) => {
      const { error, ...answer } = await tryAdmin(this.daemon, ...words);
      if (error) assert.match(error, /no daemon is running|hung up|paused already|not paused/);
      return { error, ...answer };
    };
    while (!this.isEnding && !this.isOver) {
      const text = `Notice-${notices.length}-end`;
      notices.push({ text, ...(await attempt("notice", text, "--all")) });
      await attempt(["pause", "resume", "games", "outbox", "people", "status"][notices.length % 6]);
      await sleep(100);
    }
    return notices;
  }

  /** After finish(): a notice was logged and posted once in each place, or neither. Returns how many were. */
  checkNotices(notices) {
    const logged = this.sql("SELECT command FROM admin_action").split("\n");
    return notices.filter(({ text, done, error }) => {
      const times = logged.filter((command) => command === `notice ${text}`).length;
      const posted = this.#venues.map((venue) => venue.posts.filter((post) => (post.content.body ?? post.content).replaceAll("\\", "").includes(text)).length);
      assert.ok((done ? [1] : /hung up/.test(error) ? [0, 1] : [0]).includes(times), `${text} was logged ${times} times`);
      const total = posted.reduce((sum, count) => sum + count);
      if (done || !times) assert.equal(total, done ? Number(done.match(/\d+/)) : 0, `${text} was posted ${posted} times`);
      return times;
    }).length;
  }

  sql(query) {
    const path = join(this.daemon.data, "chancellor.db");
    return execFileSync("sqlite3", ["-readonly", "-cmd", ".timeout 10000", path, query], { encoding: "utf8" }).trim();
  }

  /** Lets everything end, asks for every record again, and stops the daemon. */
  async finish() {
    this.isEnding = true;
    await this.#unlessBroken(this.#playing);
    for (const [game, { crowd }] of this.games) await crowd.record(game);
    await until("an empty outbox", () => this.sql("SELECT (SELECT count(*) FROM outbox) + (SELECT count(*) FROM job)") === "0");
    await this.daemon.stop();
  }

  /** After finish(). Returns figures for a report. */
  check() {
    for (const { game, line } of this.moves)
      assert.equal(this.games.get(game).record.turns.filter((turn) => turn === line).length, 1, line);
    for (const { command, replies } of this.said) {
      const texts = replies().map(({ text }) => text);
      assert.equal(new Set(texts).size, texts.length, `"${command}" was answered twice: ${texts}`);
    }
    const records = [...this.games.values()].map(({ record }) => record.text);
    for (const input of [...records, ...this.journals]) assert.equal(run(["verify", "-"], { input }).stderr, "", input);
    assert.equal(Number(this.sql("SELECT count(*) FROM game")), this.games.size, "a game was made twice");

    const queued = Number(this.sql("SELECT seq FROM sqlite_sequence WHERE name = 'outbox'"));
    const posted = this.#venues.flatMap((venue) => venue.posts).length;
    assert.ok(posted >= queued, `${queued} replies were queued, and only ${posted} arrived`);
    assert.doesNotMatch(this.daemon.log, /error/i);
    assert.equal(this.sql("PRAGMA integrity_check"), "ok");
    return { games: this.games.size, tournaments: this.journals.length, moves: this.moves.length, queued, posted };
  }
}
