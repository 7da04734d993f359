// Every command's cost on a small host and on a large one, on SQLite and then on PostgreSQL. GAMES sets the larger number of games.
// FILLED names a folder in which to keep the two hosts from one run to the next, and DATABASE picks one of the two databases.
import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { Postgres } from "../support/postgres.mjs";
import { run, scratch } from "../support/program.mjs";
import { FastConsole, percentile, range, report } from "./support/load.mjs";

const SIZES = [{ games: 1000, entrants: 16 }, { games: Number(process.env.GAMES ?? 100_000), entrants: 1000 }];
const [REPEATS, LONGEST_HOLD] = [5, 20];
const ARMY = "army Mine\\\npiece P Pawn: move forward 1\\\npiece K King: move all 1; leader\\\nfront PPPPPPPP\\\nback PPPPKPPP";

/** From the command table, so that one which the visit below leaves out is still measured, with nothing after its name. */
const COMMANDS = [...run(["commands"]).stdout.matchAll(/^\| `([a-z]+(?: [a-z]+(?=[ `]))?)/gm)].map((match) => match[1]);
const commandOf = (words) => COMMANDS.filter((name) => `${words} `.startsWith(`${name} `)).sort((a, b) => b.length - a.length)[0];

/** Two newcomers use the commands in the busiest channel. Only a command's first use counts. #GAME is a game of Big's. */
function visit(name, repeat) {
  const [a, b, pair] = [`a${name}`, `b${name}`, `@e${2 * repeat} @e${2 * repeat + 1}`];
  const arbiter = [
    "list Big", `add Big @${b}`, `dismiss Big @${b}`, "time #GAME 1h", "pause Big", "resume Big", `apart Big ${pair}`, `allow Big ${pair}`,
    `set Big ready ${repeat + 20}h`, "result #GAME 1-0",
  ].map((words) => ["org", `arbiter ${words}`]);
  const said = [
    [a, `play standard @${b} white 3d rated`], [b, "accept"], [a, "move e4"], [b, "move e5"], [a, "moves"], [a, "board"], [a, "games"],
    [a, "next", `@${a}`], [a, "try Nf3 Nc6", `@${a}`], ["veteran", "games finished"], ["veteran", "pgn all"],
    [b, "if Nf3 then Nc6", `@${b}`], [a, "set confirm on"], [a, "move d4"], [a, "undo"], [a, "move d4"], [a, "confirm"], [a, "set confirm off"],
    [a, "takeback"], [b, "decline"], [a, "draw"], [a, "cancel"], [a, "history"], [a, "proof"], [a, "pgn"], [a, "replay"],
    [a, "vacation 5d"], [a, "vacation off"], [b, "resign"], [b, "resign confirm"], [a, "review"], [a, "rating @veteran"], [a, "top"], [a, "rematch"], [b, "accept"], [a, "abort"],
    [a, "play standard channel computer 1 white now", `poll${name}`], [b, "vote e4", `poll${name}`],
    [a, "play standard computer 1 white"], [a, "ready"], [a, "hint"], [a, "abort"],
    [a, "learn dice"], [a, "solve e4"], [a, "learn next"], [a, "puzzle standard"], [a, "solution"], [a, "puzzle rating"],
    [a, "puzzle daily on"], [a, "puzzle daily"], [a, "puzzle table"], [a, "solve stop"], [a, "puzzle daily off"],
    [a, `army save ${ARMY}`], [a, "army list"], [a, "army show Mine"], [a, "army text Mine"], [a, "army price Mine"], [a, "army edit Mine"],
    [a, "play evolved computer 1 white army Mine"], [a, "ready"], [a, "army sides"], [a, "piece e2"], [a, "abort"], [a, "army delete Mine"],
    [a, `tournament create T${name} knockout standard 3d`], [a, `tournament join Big`], [a, `tournament standings Big`], [a, "tournament pairings Big"],
    [a, "tournament export Big"], [a, "tournament bye Big round 5"], [a, "tournament leave Big"], [a, `tournament join Big`],
    ["org", `tournament remove Big @${a}`], ["org", `tournament readmit Big @${a}`], ...arbiter,
    ["org", "tournament correct #GAME +/-"], ["org", "arbiter rule #GAME -/+ absent"], ["org", "arbiter reopen #GAME present"],
    [a, `tournament join T${name}`], [b, `tournament join T${name}`], [a, `tournament start T${name}`], [a, "tournament list"], ["judge", `tournament cancel T${name}`],
    [a, `tournament create L${name} league standard 10+5`], [a, `tournament join L${name}`], [b, `tournament join L${name}`], [a, `tournament start L${name}`],
    [a, `league offer L${name} tomorrow 19:00`], [b, `league times L${name}`], [b, `league accept L${name}`], ["judge", `tournament cancel L${name}`],
    [a, `tournament create S${name} swiss standard 5+3 every friday 19:00`], [a, `series table S${name}`], [a, `series close S${name}`], [a, `series stop S${name}`],
    [a, `tournament cancel S${name}`], [`c${name}`, `match @d${name} standard 3d`], [`d${name}`, "decline"],
    [a, "ladder join"], [b, "ladder join"], ["judge", "ladder set standard"], [b, "ladder"], [b, `ladder challenge @${a}`], [a, "ladder leave"], [b, "ladder leave"],
    [b, "notify"], [a, "seek chaos 3d"], [b, "seeks"], [a, "seek off"], [b, "notify off"], [a, "ongoing"], [a, "follow #GAME"], [a, "unfollow"], [a, "profile @veteran"],
    [a, `team create A${name}`], [a, `team rename A${name}`], [a, "team open"], [a, "team close"], [a, `team invite @${b}`], [b, "team decline"], [b, `team join A${name}`], [a, `team remove @${b}`],
    [b, `team create B${name}`], [a, "team list"], [a, "team show"], [a, `team match B${name} standard 3d`], [b, "team enter"], [b, "team withdraw"],
    [b, "team leave"], [b, `team join A${name}`], [a, `team invite @${b}`], [a, `team captain @${b}`], [b, `team disband A${name}`],
    [a, `play standard @${b} white`], [b, "accept"], ["judge", `adjudicate @${a}`], [b, "forget"],
    [a, `block @${b}`], [a, `unblock @${b}`], ["judge", `void confirm @${a}`], ["judge", `ban @${a} 7d`], ["judge", "bans"], ["judge", `modlog @${a}`], ["judge", `unban @${a}`],
  ];
  const used = new Set(said.map(([, words]) => commandOf(words)));
  return [...said, ...COMMANDS.filter((command) => !used.has(command)).map((command) => [a, command])];
}

/** A tenth of the games are in #busy, rated and finished, and a tenth of those are one person's. The rest are in play. */
async function fill({ games, entrants }) {
  const data = join(process.env.FILLED ?? scratch(), `${games}`);
  if (existsSync(data)) return data;
  const host = new FastConsole(data);
  const lines = (game) => {
    const [channel, white] = game % 10 ? [`c${Math.floor(game / 10)}`, `w${game}`] : ["busy", game % 100 ? `w${game}` : "veteran"];
    const said = [[white, `play standard @x${game} white 3d rated`], [`x${game}`, "accept"]];
    if (channel === "busy") said.push([white, "move f3"], [`x${game}`, "move e5"], [white, "move g4"], [`x${game}`, "move Qh4"]);
    return said.map(([who, words]) => `#${channel} ${who}: !chess ${words}`);
  };
  for (let first = 0; first < games; first += 1000) await host.feed(range(1000, first).flatMap(lines));
  await host.feed(["#busy org: !chess tournament create Big swiss standard 3d rounds 9", ...range(entrants).map((i) => `#busy e${i}: !chess tournament join Big`)]);
  await host.feed(["#busy org: !chess tournament start Big"], `#${games + entrants / 2}`, null);
  await host.stop();
  return data;
}

/** The two sizes take turns, so that a change in the machine's load falls on both. */
async function measure(database, hosts, key) {
  const costs = new Map(COMMANDS.map((command) => [command, [[], []]]));
  for (const repeat of range(REPEATS)) {
    const seen = new Set();
    for (const [who, words, channel = "busy"] of visit(`${database}${repeat}`, repeat)) {
      const command = commandOf(words);
      for (const [side, host] of hosts.entries()) {
        const spent = await host.feed([`#${channel} ${who}: !chess ${words.replace("#GAME", `#${SIZES[side].games + 1 + repeat}`)}`]);
        const hold = host.longestTransaction();
        if (!seen.has(command)) costs.get(command)[side].push({ cost: spent[key] * 1000, size: spent.size, hold });
      }
      seen.add(command);
    }
  }
  for (const [command, sides] of costs) {
    assert.equal(sides[0].length, REPEATS);
    const [[few, many], [short, long], [, hold]] = ["cost", "size", "hold"].map((what) => sides.map((side) => percentile(side.map((each) => each[what]), 0.5)));
    const isLarger = long > 2 * short;
    report(`${database}: ${command}`, `${few.toFixed(2)} and ${many.toFixed(2)} ms: ${(many / few).toFixed(1)}x`, isLarger ? "(its answer is larger)" : "2x", isLarger || many <= 2 * few);
    if (hold) report("  its longest transaction", `${hold} ms`, `${LONGEST_HOLD} ms`, hold <= LONGEST_HOLD);
  }
  await Promise.all(hosts.map((host) => host.stop()));
}

const folders = await Promise.all(SIZES.map(fill));
console.log(`CPU, with ${SIZES.map(({ games, entrants }) => `${games} games and ${entrants} entrants`).join(", and with ")}`);
const copyOf = (data, copy = scratch()) => (cpSync(data, copy, { recursive: true }), copy);
const isWanted = (database) => (process.env.DATABASE ?? database).toLowerCase() === database.toLowerCase();
if (isWanted("SQLite")) await measure("SQLite", folders.map((data) => new FastConsole(copyOf(data), { logsTransactions: true })), "cpu");

if (isWanted("PostgreSQL")) {
  console.log("Time that passes, since the server does much of the work");
  const server = await Postgres.start({ durable: true });
  const copies = folders.map((filled) => {
    const [data, connection] = [copyOf(filled), server.fresh()];
    const env = { CHANCELLOR_STORAGE_POSTGRES: connection };
    assert.equal(run(["migrate", "--data", data], { env }).status, 0);
    server.sql(connection, "ANALYZE");
    return new FastConsole(data, { env, logsTransactions: true });
  });
  await measure("PostgreSQL", copies, "wall");
  await server.stop();
}
