// Three daemons on one PostgreSQL database, with tournaments and games across networks in progress.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Crowd } from "../support/busy/crowd.mjs";
import { PATIENT_DISCORD, UNLIMITED } from "../support/busy/run.mjs";
import { discordVenue, matrixVenue } from "../support/busy/venues.mjs";
import { Daemon } from "../support/daemon.mjs";
import { startDiscord } from "../support/discord/stand-in.mjs";
import { Homeserver } from "../support/homeserver.mjs";
import { Postgres } from "../support/postgres.mjs";
import { run, until } from "../support/program.mjs";
import { Referee, seeded } from "../support/referee.mjs";

const TAKEOVER_MS = 15_000;

/** The first serves Discord, the second Matrix, and the third stands by for both. */
async function startDaemons(t, connection, discord, matrix) {
  const common = { ...UNLIMITED, "storage.postgres": connection };
  const daemons = [
    new Daemon(common, { env: discord.environment }),
    new Daemon({ ...common, ...matrix.settings }),
    new Daemon({ ...common, ...matrix.settings }, { env: discord.environment }),
  ];
  t.after(() => Promise.all(daemons.map((daemon) => daemon.child && daemon.kill())));
  for (const daemon of daemons) {
    if (daemon !== daemons[0]) copyFileSync(join(daemons[0].data, "keys"), join(daemon.data, "keys"));
    await daemon.start().logged(/is ready/);
  }
  assert.match(daemons[2].log, /discord: standing by[^]*matrix: standing by/);
  return daemons;
}

/** What a Crowd needs of its run. No slash commands are used, since nobody can answer one during a takeover. */
function newRun(t) {
  const play = { said: [], moves: [], games: new Map(), journals: [], systems: 0, below: seeded(1), referee: new Referee(), answered() {} };
  t.after(() => {
    play.isOver = true;
    play.referee.close();
  });
  return play;
}

function keepPlaying(play, venues) {
  const [here, there] = venues;
  const say = (person, text) => venues.find(({ people }) => people.includes(person)).say(person, text);
  const repeat = async (step) => {
    do await step();
    while (!play.isEnding);
  };
  const across = (one, other) => repeat(() => new Crowd(play, { people: [one, other], say }).playAcross(one, other));
  const crowds = venues.map(({ people }) => new Crowd(play, { people, say }));
  return Promise.all([
    across(here.people[1], there.people[1]),
    across(there.people[2], here.people[2]),
    repeat(() => crowds[0].playGame(here.people[0])),
    ...crowds.slice(2).map((crowd) => repeat(() => crowd.playTournament())),
  ]);
}

function checkNothingLostOrDoubled(play) {
  for (const { game, line } of play.moves) assert.equal(play.games.get(game).record.turns.filter((turn) => turn === line).length, 1, line);
  for (const { command, replies } of play.said) {
    const texts = replies().map(({ text }) => text);
    assert.equal(new Set(texts).size, texts.length, `"${command}" was answered twice: ${texts}`);
  }
  const records = [...play.games.values()].map(({ record }) => record.text);
  for (const input of [...records, ...play.journals]) assert.equal(run(["verify", "-"], { input }).status, 0, input);
  assert.ok(records.some((text) => text.includes(" discord:") && text.includes(" matrix:")) && play.journals.length >= 2);
}

test("a standby takes over within 15 seconds, and no move or roll is lost or doubled", async (t) => {
  const [server, matrix, discord] = await Promise.all([Postgres.start(), Homeserver.start(), startDiscord(PATIENT_DISCORD)]);
  const connection = server.fresh();
  const play = newRun(t);
  t.after(() => Promise.all([server.stop(), matrix.stop(), discord.close()]));
  const daemons = await startDaemons(t, connection, discord, matrix);
  await discord.connected();
  const venues = [discordVenue(discord), await matrixVenue(matrix), discordVenue(discord), await matrixVenue(matrix)];
  const askEverywhere = () => Promise.all(venues.map((venue) => new Crowd(play, venue).ask(venue.people[3], "about")));
  await askEverywhere();
  const playing = keepPlaying(play, venues);
  const whilePlaying = (promise) => Promise.race([promise, playing]);

  async function survive(what, fault) {
    const moves = play.moves.length + 10;
    await whilePlaying(until("more moves", () => play.moves.length >= moves));
    const began = performance.now();
    await fault();
    await whilePlaying(askEverywhere());
    const took = Math.round(performance.now() - began);
    t.diagnostic(`${what}: both networks answer after ${took} ms`);
    assert.ok(took < TAKEOVER_MS, `${what}: ${took} ms`);
  }

  const [first, second, third] = daemons;
  await survive("Discord's holder killed", () => first.kill());
  await first.start().logged(/discord: standing by/);
  await survive("Matrix's holder killed", () => second.kill());
  await second.start().logged(/matrix: standing by/);
  await survive("the holder of both frozen", () => third.child.kill("SIGSTOP"));
  third.child.kill("SIGCONT");
  await third.logged(/matrix: stopped, because the connection[^]*matrix: standing by/);
  await survive("PostgreSQL crashed and restarted", async () => {
    await server.stop();
    await until("the Gateway to be let go", () => discord.gateway.live.length === 0);
    await server.resume();
  });

  play.isEnding = true;
  await playing;
  for (const [game, { crowd }] of play.games) await crowd.record(game);
  await until("an empty outbox", () => server.sql(connection, "SELECT count(*) FROM outbox") === "0");
  checkNothingLostOrDoubled(play);
  assert.equal(Number(server.sql(connection, "SELECT count(*) FROM game")), play.games.size, "a game was made twice");
  for (const daemon of daemons) {
    await daemon.stop();
    assert.doesNotMatch(daemon.log, new RegExp(`${server.password}|could not be stored`));
  }
  t.diagnostic(`${play.games.size} games, ${play.moves.length} moves, ${play.journals.length} tournaments`);
});
