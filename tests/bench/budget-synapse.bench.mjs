// How long turns wait on a Synapse with its stock limit: ten messages at once, and then one in five seconds.
import { setTimeout as sleep } from "node:timers/promises";
import { beginGames, matrixPost } from "../support/crowded.mjs";
import { Daemon } from "../support/daemon.mjs";
import { until } from "../support/program.mjs";
import { seeded } from "../support/referee.mjs";
import { Synapse } from "../support/synapse.mjs";
import { report } from "./support/load.mjs";

const CLIENT = "/_matrix/client/v3";
const synapse = await Synapse.start({ hasStockRate: true });
const bot = await synapse.registerBot();
const daemon = new Daemon(bot.settings).start();
await daemon.logged(/signed in as/);
const host = await synapse.register("host");
const { room_id } = await synapse.request("POST", `${CLIENT}/createRoom`, { token: host.token, body: { preset: "public_chat", invite: [bot.id] } });
const room = `${CLIENT}/rooms/${encodeURIComponent(room_id)}`;

const events = [];
let isOver = false;
async function listen() {
  for (let since = ""; !isOver; ) {
    const filter = encodeURIComponent('{"room":{"timeline":{"limit":100}}}');
    const answer = await synapse.request("GET", `${CLIENT}/sync?timeout=500&filter=${filter}${since}`, { token: host.token });
    events.push(...(answer.rooms?.join?.[room_id]?.timeline.events ?? []).filter(({ sender }) => sender === bot.id));
    since = `&since=${answer.next_batch}`;
  }
}
const listening = listen();
await until("the bot", () => events.length > 0);

let sent = 0;
const place = {
  async person(name) {
    const { id, token } = await synapse.register(name);
    await synapse.request("POST", `${room}/join`, { token, body: {} });
    return { id, token, mention: id };
  },
  say: ({ token }, body) => synapse.request("PUT", `${room}/send/m.room.message/${sent++}`, { token, body: { msgtype: "m.text", body } }),
  until: (probe, what) => until(what, probe),
  get posts() {
    return events.filter(({ type }) => type === "m.room.message").map(matrixPost);
  },
};

try {
  const [games, below, waits] = [await beginGames(place, 4), seeded(1), []];
  const play = async (game) => {
    while (game.turns < 8) {
      await sleep(below(4000));
      waits.push((await game.play()).ms);
    }
  };
  await Promise.all(games.map(play));
  for (const game of games) game.assertWhole();
  waits.sort((a, b) => a - b);
  const median = waits[waits.length / 2];
  report("Stock Synapse, 4 live games in a room: median", `${(median / 1000).toFixed(1)} s`, "5 s", median <= 5000);
  report("The same: worst", `${(waits.at(-1) / 1000).toFixed(1)} s`, "10 s", waits.at(-1) <= 10_000);
} finally {
  isOver = true;
  await listening;
  await daemon.stop();
  await synapse.stop();
}
