// The peer: discord.js, chess.js, sharp and SQLite, storing each move durably before it shows the board.
import { join } from "node:path";
import { Chess } from "chess.js";
import { AttachmentBuilder, Client, Events, GatewayIntentBits, SlashCommandBuilder } from "discord.js";
import sqlite from "node-sqlite3-wasm";
import { drawBoard } from "./node-board.mjs";

const { origin, hostname } = new URL(process.env.CHANCELLOR_DISCORD_API);
if (hostname !== "127.0.0.1") throw new Error("this bot runs only against the stand-in on loopback");

const db = new sqlite.Database(join(process.argv[2], "games.db"));
db.exec(`PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
  CREATE TABLE game (channel TEXT PRIMARY KEY, white TEXT, black TEXT, fen TEXT, moves TEXT)`);
const add = db.prepare("INSERT INTO game VALUES (?, ?, ?, ?, '')");
const find = db.prepare("SELECT white, black, fen FROM game WHERE channel = ?");
const store = db.prepare("UPDATE game SET fen = ?, moves = moves || ' ' || ? WHERE channel = ?");

const { Guilds, GuildMessages, MessageContent } = GatewayIntentBits;
const client = new Client({
  intents: [Guilds, GuildMessages, MessageContent],
  allowedMentions: { parse: [] },
  rest: { api: `${origin}/api`, globalRequestsPerSecond: 100_000 },
});

async function show(channel, game, move, next) {
  const picture = new AttachmentBuilder(await drawBoard(game, move), { name: "board.png" });
  await channel.send({ content: `${move?.san ?? ""} <@${next}> to move.`, files: [picture], allowedMentions: { users: [next] } });
}

client.on(Events.MessageCreate, async ({ author, channel, content, mentions }) => {
  if (author.bot) return;
  if (content.startsWith("!chess play")) {
    add.run([channel.id, author.id, mentions.users.first().id, new Chess().fen()]);
    await channel.send("Accept?");
    return;
  }
  const [{ white, black, fen }] = find.all([channel.id]);
  const game = new Chess(fen);
  const next = () => (game.turn() === "w" ? white : black);
  const move = author.id === next() ? game.move(content) : null;
  if (move) store.run([game.fen(), move.san, channel.id]);
  await show(channel, game, move, next());
});

client.once(Events.ClientReady, () => client.application.commands.set([new SlashCommandBuilder().setName("move").setDescription("Move")]));
await client.login(process.env.CHANCELLOR_DISCORD_TOKEN);
