// A daemon and its players on a real Synapse, for one test.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { after } from "node:test";
import { Daemon } from "./daemon.mjs";
import { DiceGame } from "./dice-game.mjs";
import { Player } from "./matrix-player.mjs";
import { verifyRecord } from "./records.mjs";
import { Synapse } from "./synapse.mjs";

export const synapse = await Synapse.start();
after(() => synapse.stop());

/** Everything ends with the test. `meet(name)` makes one more player. */
export async function realClub(t, { encryption = false, settings = {} } = {}) {
  const bot = await synapse.registerBot();
  const daemon = new Daemon({ ...bot.settings, ...settings }).start();
  const players = [];
  const keep = (player) => (players.push(player), player);
  const meet = async (name, options) => keep(await Player.create(synapse, name, { encryption, ...options }));
  t.after(() => (players.forEach((player) => player.stop()), daemon.stop()));
  const [ada, bo] = await Promise.all([meet("ada"), meet("bo"), daemon.logged(/signed in as/)]);
  return { bot, daemon, ada, bo, meet, keep };
}

/** A URL that leads to Synapse. `before(request)` is awaited before each request is passed on. */
export async function relay(t, before) {
  const server = createServer(async (incoming, outgoing) => {
    await before(incoming);
    const { method, headers, url } = incoming;
    const upstream = request(synapse.url + url, { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(upstream.on("error", () => outgoing.destroy()));
    outgoing.on("close", () => upstream.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => (server.close(), server.closeAllConnections()));
  return `http://127.0.0.1:${server.address().port}`;
}

/** The first player's room, once the bot and the others are in it. */
export async function gather(bot, [host, ...guests], options = {}) {
  const room = await host.createRoom({ invite: [bot.id], later: guests.map(({ id }) => id), ...options });
  for (const guest of guests) {
    await guest.join(room);
    await guest.sees(room, bot.id, "join");
    await host.sees(room, guest.id, "join");
  }
  return room;
}

/** Plays a game that has been accepted to its end. `seats` are White's and Black's { player, room }, and
 * `afterMove(turn)` runs while the bot's answer is still awaited. Returns the game and the last message. */
export async function playOut(seats, afterMove = () => {}) {
  const game = new DiceGame();
  const boards = () => Promise.all(seats.map(({ player, room }) => player.next(room, /rolled|wins|draw/i)));
  let [board] = await boards();
  await game.hear(board.content.body);
  while (!game.isOver) {
    const { player, room } = seats[game.state.player - 1];
    assert.deepEqual(board.content["m.mentions"].user_ids, [player.id]);
    await player.say(room, await game.act());
    await afterMove(game.turns);
    [board] = await boards();
    assert.equal(board.content.msgtype, "m.image");
    await game.hear(board.content.body);
  }
  return { game, board };
}

/** Downloads the last game's record, and checks it and that it holds the moves that were played. */
export async function assertRecordVerifies(player, room, game) {
  await player.say(room, "!chess proof");
  const record = await player.download(await player.next(room, /verify/));
  const { status, stdout, stderr } = verifyRecord(record);
  assert.equal(status, 0, stdout + stderr);
  const steps = game.events.filter((event) => !event.startsWith("roll"));
  assert.deepEqual(record.toString().match(/(?<=\s)[a-h][1-8][a-h][1-8][qrbn]?(?=\s)/g), steps);
}
