// Games on the Discord stand-in, one to a channel, played by typed moves against whichever bot is connected.
import assert from "node:assert/strict";
import { setImmediate as nextTick, setTimeout as sleep } from "node:timers/promises";
import { Daemon } from "../../support/daemon.mjs";
import { startDiscord } from "../../support/discord/stand-in.mjs";
import { longGame, range } from "./load.mjs";

const moves = longGame(500);

export async function startQuickDiscord() {
  const discord = await startDiscord({ messageContent: true, rateLimits: false, openApi: false, identifyGapMs: 0, keep: 50 });
  const waiting = new Map();
  discord.onRequest = (request) => {
    const id = request.method === "POST" && request.path.match(/^\/channels\/(\d+)\/messages$/)?.[1];
    waiting.get(id)?.(request);
  };
  /** Resolves to the request that posts the bot's next message there. */
  discord.ask = (user, channel, words) =>
    new Promise((resolve) => {
      waiting.set(channel.id, resolve);
      user.say(channel, words);
    });
  return discord;
}

export function daemonFor(discord, data) {
  const settings = { "discord.requests_per_second": 10_000, "limits.commands_per_minute": 0, "limits.community_games": 0 };
  return new Daemon(settings, { env: discord.environment, data });
}

class Game {
  turn = 0;

  constructor(discord, guild) {
    Object.assign(this, { discord, channel: guild.addChannel(), players: [discord.addUser("white"), discord.addUser("black")] });
  }

  async begin() {
    const [white, black] = this.players;
    await this.discord.ask(white, this.channel, `!chess play standard ${black.mention} white`);
    await this.discord.ask(black, this.channel, "!chess accept");
    return this;
  }

  /** Milliseconds from the event to the request that holds the next board. */
  async play() {
    const began = performance.now();
    const { files, at } = await this.discord.ask(this.players[this.turn % 2], this.channel, moves[this.turn++]);
    assert.equal(files.length, 1, "a turn's message had no picture");
    this.channel.messages.length = 0;
    return at - began;
  }
}

export function openGames(discord, count) {
  const guild = discord.addGuild();
  return Promise.all(range(count).map(() => new Game(discord, guild).begin()));
}

/** Each game moves as soon as it has its board. Gives the number of turns, and the seconds that they took. */
export async function playFlatOut(games, seconds) {
  const began = performance.now();
  let turns = 0;
  const play = async (game) => {
    for (; performance.now() - began < seconds * 1000 && game.turn < moves.length; turns++) await game.play();
  };
  await Promise.all(games.map(play));
  return { turns, seconds: (performance.now() - began) / 1000 };
}

/** Moves come at a fixed rate, whatever the bot does, and a move that is made late counts from when it was due. */
export async function playSteadily(games, rate, seconds) {
  const began = performance.now();
  const [latencies, last] = [[], games.map(() => null)];
  for (const index of range(Math.floor(rate * seconds))) {
    const due = began + (index * 1000) / rate;
    while (performance.now() < due) await (due - performance.now() > 0.5 ? sleep(1) : nextTick());
    const slot = index % games.length;
    last[slot] = Promise.resolve(last[slot]).then(async () => {
      const late = performance.now() - due;
      latencies.push(late + (await games[slot].play()));
    });
  }
  await Promise.all(last);
  return latencies;
}
