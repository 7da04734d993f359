// Games and floods in one place whose budget of messages is short.
//
// A place has `person(name)`, `say(person, text)`, `until(probe, what)` and `posts`, where each post is
// { text, pinged, raw }. A merged message holds several replies, with a blank line between them.
import assert from "node:assert/strict";
import { refusal } from "./homeserver.mjs";

/** Twelve legal turns of standard chess, all different. */
export const OPENING = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 a4 a5".split(" ");

export function discordPlace(discord, channel) {
  return {
    person: (name) => discord.addUser(name),
    say: (person, text) => person.say(channel, text),
    until: (probe, what) => discord.until(probe, what),
    get posts() {
      return channel.posts.map((raw) => ({ text: raw.content, pinged: raw.pinged, raw }));
    },
  };
}

export const matrixPost = (raw) => ({ text: raw.content.body ?? "", pinged: raw.content["m.mentions"]?.user_ids ?? [], raw });

export function matrixPlace(server, room) {
  return {
    person(name) {
      const id = `@${name}:localhost`;
      room.setMember(id, "join");
      return { id, mention: id };
    },
    say: ({ id }, text) => room.say(id, text),
    until: (probe, what) => server.until(probe, () => what),
    get posts() {
      return room.sent.filter(({ type }) => type === "m.room.message").map(matrixPost);
    },
  };
}

/** Gives the scripted homeserver a limit of Synapse's kind. Returns a function that lifts it. What is within
 * the limit goes through `around(request, proceed)`. */
export function limitMessages(server, { burst, intervalMs }, around = (request, proceed) => proceed()) {
  let fullAt = 0;
  const admit = (request, proceed) => {
    const now = performance.now();
    const wait = fullAt - (burst - 1) * intervalMs - now;
    if (wait > 0) return refusal(429, "M_LIMIT_EXCEEDED", { retry_after_ms: Math.ceil(wait) });
    fullAt = Math.max(fullAt, now) + intervalMs;
    return around(request, proceed);
  };
  return server.intercept(/^PUT .*\/send\//, admit, Infinity);
}

/** Every reply that matches, each with the `post` that holds it. */
export const replies = (place, pattern) =>
  place.posts.flatMap((post) => post.text.split("\n\n").filter((text) => pattern.test(text)).map((text) => ({ text, post })));

export class TypedGame {
  turns = 0;

  /** Resolves once the challenge has been shown. */
  static async offer(place, name, terms = "standard 60+60") {
    const game = Object.assign(new TypedGame(), { place, players: [await place.person(`w${name}x`), await place.person(`b${name}x`)] });
    await place.say(game.players[0], `!chess play ${terms} ${game.players[1].mention} white`);
    const challenge = await place.until(() => replies(place, new RegExp(`w${name}x challenges`))[0], `challenge ${name}`);
    game.number = Number(/#(\d+)/.exec(challenge.text)[1]);
    return game;
  }

  /** Resolves once the first board has been shown. */
  static async begin(place, name, terms) {
    const game = await TypedGame.offer(place, name, terms);
    await place.say(game.players[1], `!chess accept #${game.number}`);
    await place.until(() => game.saying(/begins/)[0], `the start of game ${game.number}`);
    return game;
  }

  saying(pattern) {
    return replies(this.place, new RegExp(`Game \\\\?#${this.number}\\b`)).filter(({ text }) => pattern.test(text));
  }

  /** Plays the opening's next turn. Resolves to its reply, with the `ms` that it took. */
  async play() {
    const began = performance.now();
    const turn = this.turns++;
    await this.place.say(this.players[turn % 2], OPENING[turn]);
    const reply = await this.place.until(() => this.saying(/played/)[turn], `turn ${turn} of game ${this.number}`);
    return { ...reply, ms: performance.now() - began };
  }

  /** Each turn was told once, in order, and notified the next player. */
  assertWhole() {
    const told = this.saying(/played/);
    assert.equal(told.length, this.turns, `game ${this.number}: ${told.map(({ text }) => text).join("\n")}`);
    for (const [turn, { text, post }] of told.entries()) {
      assert.ok(text.includes(OPENING[turn]), text);
      assert.ok(post.pinged.includes(this.players[(turn + 1) % 2].id), `nobody was notified of: ${text}`);
    }
  }
}

export const beginGames = (place, count, terms) =>
  Promise.all(Array.from({ length: count }, (_, i) => TypedGame.begin(place, i, terms)));
