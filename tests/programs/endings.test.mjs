// Every way in which each game's rules can end it, played in chat. The dice cannot be chosen, so a game is set up
// near its ending and begun again until they allow it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { atTable, players, seededPicker } from "../support/table.mjs";

// The rarest ending, three 4s in a row, comes once in 216 games, so it is missed less than once in a billion runs.
const MOST_GAMES = 5000;

const checkmate = { fen: "7k/6pp/8/R7/8/8/8/K7 w - - 0 1", steps: "a5a8", says: /Checkmate\. @ada wins against @bo\./ };
const stalemate = { fen: "7k/8/5K2/6Q1/8/8/8/8 w - - 0 1", steps: "g5g6", says: /Stalemate\. .* draw\. bo has no legal move/ };
const material = { fen: "7k/8/8/8/8/8/1r6/K7 w - - 0 1", steps: "a1b2", says: /Insufficient material\. .* draw\./ };
const quiet = { fen: "4k3/7r/8/8/8/8/R7/4K3 w - - 149 1", says: /A quiet game\. .* draw\. 150 turns/ };
const repetition = {
  fen: "7k/8/8/3p4/3P4/8/8/K7 w - - 0 1",
  steps: "a1b1 b1a1 h8g8 g8h8 K@a1 K@b1 K@g8 K@h8",
  turns: 140,
  says: /Repetition\. .* draw\. The same position has come five times/,
};
const ordinary = { checkmate, stalemate, material, repetition, quiet };

const army = (name, piece, back) => ({
  name,
  text: `army ${name}\npiece A Ant: ${piece}\npiece K King: ${piece}; leader\nfront AAAAAAAA\nback ${back}\n`,
});
const standard = { name: "standard" };

const games = {
  standard: ordinary,
  dice: ordinary,
  "dice-classic": {
    ...ordinary,
    "king-captured": {
      fen: "7k/8/8/8/8/8/8/K6R b - - 0 1",
      steps: "h1h8",
      says: /King captured\. @ada wins against @bo\. bo's king was left in check/,
    },
  },
  extreme: { ...ordinary, checkmate: { ...checkmate, says: /No step on that roll answers the check\.\nCheckmate\. @ada wins/ } },
  chaos: {
    ...ordinary,
    checkmate: { ...checkmate, says: /Checkmate\./ },
    stalemate: { fen: "7k/8/8/8/8/1q6/8/K7 w - - 0 1", says: /Stalemate\. .* has no legal move/ },
    "mutual-check": { fen: "8/5k2/8/4P3/3p4/8/2K5/8 w - - 0 1", turns: 0, says: /March of Fate.*\nMutual check\. .* draw\./ },
    "no-refuge": {
      fen: "k6r/7r/7r/7r/7r/7r/PP5r/KB5r w - - 0 1",
      turns: 0,
      says: /every empty square is attacked\.\nNo refuge\. @bo wins against @ada/,
    },
  },
  sade: {
    sacrifice: { fen: "7k/8/8/8/8/r7/6PP/7K w - - 0 1", steps: "a3a1", says: /Sacrifice Accomplished\. @ada wins/ },
    mercy: { ...checkmate, fen: "7k/6pp/8/R7/8/8/8/K7 w - - 0 1", says: /The Libertine's Mercy\. @bo wins/ },
    nakedness: { fen: "7k/p7/8/8/8/8/P7/7K w - - 0 1", steps: "xa2", says: /Nakedness\. @\w+ wins/ },
    "sweet-stalemate": { fen: "k7/8/8/8/p7/P7/2P2q2/7K w - - 0 1", steps: "xc2", says: /Sweet Stalemate\. @ada wins/ },
    impossibility: { fen: "7k/p7/8/8/8/8/P7/7K w - - 0 1", turns: 0, says: /Victory Through Impossibility\. @\w+ wins/ },
  },
  evolved: {
    "leader-captured": { steps: "h5e8 d1h5 e2e4 f7f6 a7a6", turns: 5, says: /Leader captured\. @ada wins against @bo/ },
    stalemate: { armies: [army("Statues", "move backward 1", "AAAAKAAA"), standard], says: /Stalemate\. .* draw\./ },
    repetition: { ...repetition, fen: undefined, steps: "f3g1 f6g8 g1f3 g8f6" },
    quiet: { turns: 150, isPeaceful: true, says: /A quiet game\. .* draw\. 150 turns went by with no capture or change/ },
  },
};

function isEmpty(board, square) {
  const rank = board.split("/")[8 - Number(square[1])].replace(/\d/g, (count) => ".".repeat(Number(count)));
  return rank["abcdefgh".indexOf(square[0])] === ".";
}

function chooser({ steps: wanted = "", isPeaceful }, pick) {
  return ({ steps, board }) => {
    const harmless = isPeaceful ? steps.filter((step) => step.length === 4 && isEmpty(board, step.slice(2))) : steps;
    return wanted.split(" ").find((step) => steps.includes(step)) ?? pick(harmless.length > 0 ? harmless : steps);
  };
}

async function withTexts(table, armies) {
  if (!armies) return undefined;
  await table.host.say(`ada: !chess army save ${armies[0].text.trim()}`);
  const [text] = (await table.host.ask(`bo: !chess army text ${armies[1].name}`)).match(/^army [^]*^back \w+/m);
  return [armies[0], { ...armies[1], text }];
}

async function reach(table, variant, reason, scene) {
  const { fen, turns = 1 } = scene;
  const choose = chooser(scene, seededPicker(1));
  const armies = await withTexts(table, scene.armies);
  for (let game = 0; game < MOST_GAMES; game++) {
    await table.begin(variant, { fen, armies });
    for (let turn = 0; turn < turns && !table.state.result; turn++) await table.playTurn(choose);
    if (table.state.result?.reason === reason && scene.says.test(table.message.text)) return;
    // With another winner the words differ, but the ending's name must always be there.
    if (table.state.result?.reason === reason && game > 200) assert.match(table.message.text, scene.says);
    await table.abandon();
  }
  assert.fail(`${variant} never ended by ${reason}`);
}

/** So many games are needed that their lines are typed without waiting. Those that come too late are ignored. */
async function rewoundGame(host) {
  const attempt = ["ada: !chess play chaos @bo white fen 7k/8/8/8/8/8/8/K6r w - - 0 1", "bo: !chess accept"];
  attempt.push("ada: Ka2", "ada: Ka2", "ada: Ka2", "ada: !chess resign");
  for (let games = 0; games < MOST_GAMES; games += 20) {
    const replies = await Promise.all(Array(20).fill(attempt).flat().map((line) => host.say(line)));
    const ending = replies.flat().find(({ text }) => text.includes("A loop in time"));
    if (ending) return ending;
  }
  return assert.fail("no game ended by three Rewinds");
}

describe("every ending is told, and its record verifies", { concurrency: 2 }, () => {
  for (const [variant, endings] of Object.entries(games))
    it(variant, () =>
      atTable(async (table) => {
        for (const [reason, scene] of Object.entries(endings)) {
          await reach(table, variant, reason, scene);
          const winner = players[table.state.result.winner - 1];
          assert.match(table.message.text, winner ? new RegExp(`@${winner} wins`) : / draw\./);
          await table.verify();
          assert.match(await table.host.ask(`ada: !chess move #${table.game} e4`), /is over/);
        }
      }),
    );

  it("chaos, by three Rewinds", () =>
    atTable(async (table) => {
      const ending = await rewoundGame(table.host);
      assert.match(ending.text, /A loop in time\. @ada and @bo draw\. Rewind Time brought back the same check three times/);
      const before = table.host.messages.filter(({ game }) => game === ending.game).slice(2, 4);
      assert.match(before[0].text, /king goes back from a2 to a1\. That brings the check back, so the turn ends/);
      assert.match(before[1].text, /a second time\. A third is a draw/);
      table.game = ending.game;
      await table.verify();
    }));
});

/** No game lasts 2,000 turns by chance, and in sade the 4s use up the pieces, so the saved count is wound on. */
function windToLastTurn({ host, game }, variant) {
  const sql = (statement) => execFileSync("sqlite3", ["-cmd", ".timeout 5000", join(host.data, "chancellor.db"), statement], { encoding: "utf8" });
  const saved = Buffer.from(sql(`SELECT hex(state) FROM game WHERE number = ${game}`).trim(), "hex");
  // rules/save.c gives the layout.
  saved.writeUInt16LE(1999, 3 + variant.length + 9 * 8 + 13 + 2);
  sql(`UPDATE game SET state = x'${saved.toString("hex")}' WHERE number = ${game}`);
}

describe("the turn limit", { concurrency: 2 }, () => {
  for (const variant of Object.keys(games))
    it(variant === "sade" ? "makes sade void" : `draws ${variant}`, () =>
      atTable(async (table) => {
        await table.begin(variant, { isRated: true });
        windToLastTurn(table, variant);
        const steps = await table.chooseTurn(({ steps }) => steps[0]);
        const told = await table.host.ask(`${players[table.state.player - 1]}: ${steps.join(" ")}`);
        const pgn = readFileSync(await table.file("pgn"), "utf8");
        const rating = await table.host.ask("ada: !chess rating");
        assert.match(pgn, /\[Ending "length"\]/);
        if (variant === "sade") {
          assert.match(told, /The turn limit\. The game between @ada and @bo is void\. The game has reached 2,000 turns\./);
          assert.doesNotMatch(told, /draw|wins|Ratings/);
          assert.match(pgn, /\[Result "\*"\]/);
          assert.match(rating, /no rating here yet/);
        } else {
          assert.match(told, /The turn limit\. @ada and @bo draw\. The game has reached 2,000 turns\./);
          assert.match(pgn, /\[Result "1\/2-1\/2"\]/);
          assert.match(rating, /0 won, 1 drawn, 0 lost/);
        }
      }),
    );
});
