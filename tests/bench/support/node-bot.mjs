// The peer: discord.js, chess.js, sharp and SQLite, storing each move durably before it shows the board.
//
//     node-bot.mjs FOLDER [bare]     a bare one leaves out the buttons and alt text that Chancellor sends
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

const isBare = process.argv[3] === "bare";

/** A button for each piece that can move, and four more. SAN for one square at a time is much quicker than chess.js's verbose list. */
function controls(game, pieces) {
  const movable = pieces.filter(({ color, square }) => color === game.turn() && game.moves({ square }).length > 0);
  const picks = movable.map(({ type, square }) => ({ type: 2, style: 1, label: `${type} on ${square}`, custom_id: square }));
  const rows = Array.from({ length: Math.ceil(picks.length / 5) }, (_, row) => picks.slice(5 * row, 5 * row + 5));
  const buttons = ["Draw", "Take back", "Proof", "Resign"].map((label) => ({ type: 2, style: 2, label, custom_id: label }));
  return [...rows, buttons].map((components) => ({ type: 1, components }));
}

async function show(channel, game, move, next) {
  const picture = new AttachmentBuilder(await drawBoard(game, move), { name: "board.png" });
  const message = { content: `${move?.san ?? ""} <@${next}> to move.`, files: [picture], allowedMentions: { users: [next] } };
  if (!isBare) {
    const pieces = game.board().flat().filter(Boolean);
    picture.setDescription(pieces.map(({ color, type, square }) => `${color} ${type} ${square}`).join(", "));
    message.components = controls(game, pieces);
  }
  await channel.send(message);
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
