// Every face of the dice, in every game that has them, is told as it fell and with what it means.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { atTable, glyphs, seededPicker } from "../support/table.mjs";

const faces = [1, 2, 3, 4, 5, 6];
const pairs = faces.flatMap((low) => faces.filter((high) => high >= low).map((high) => `${low}${high}`));
// The rarest roll comes once in 36, so the chance of not meeting it in this many is far below one in a billion.
const MOST_TURNS = 2000;
const TURNS_A_GAME = 30;

const kindsNamed = (kinds) => (roll) => roll.map((face) => new RegExp(`\\b${kinds[face - 1]}\\b|any piece`));

function extremeWords([low, high], told) {
  if (/can take no more|passes|answers the check/.test(told)) return [];
  const pieces = low === 1 ? "1 piece" : `${low} pieces`;
  const squares = high === 1 ? "1 square" : low === high ? "1 square each" : `${high} squares${low > 1 ? " in all" : ""}`;
  return [new RegExp(`move ${pieces}, ${squares}\\.`)];
}

const spells = [
  /March of Fate\. .*(advances?|No piece has room)/,
  /Resonance\. (Place a new (white|black) \w+ on an empty square in your half|Nothing happens: )/,
  /Inversion of Destiny\. Colours swap: (ada now holds White, and bo|bo now holds White, and ada) Black/,
  /Rewind Time\. (The last move is undone\. The (white|black) \w+ goes back from \w\d to \w\d|Nothing happens: )/,
  /Phantom Mirror\. (A (white|black) \w+ appears on \w\d|Nothing happens: )/,
  /Will of the Gods\. (Send your king|The king must flee)/,
];

const series = (count) => new RegExp(`move ${count} of your (opponent's|own) pieces|piece.? can make`);
const demands = [
  series(1),
  series(2),
  series(3),
  /remove one of your own pieces|none may go/,
  /put your opponent's captured \w+ back|no captured piece to put back/,
  /away from your king|next to your king/,
];

const games = {
  dice: { rolls: pairs, words: kindsNamed(["king", "rook", "bishop", "knight", "pawn", "queen"]) },
  "dice-classic": { rolls: pairs, words: kindsNamed(["pawn", "knight", "bishop", "rook", "queen", "king"]) },
  extreme: { rolls: pairs, words: extremeWords },
  chaos: { rolls: faces.map(String), words: ([face]) => [spells[face - 1]] },
  sade: { rolls: faces.map(String), words: ([face]) => [demands[face - 1]] },
};

/** Returns the rolls that were told in full. A long run of passes shares one line. */
function checkTelling({ message, rolls }, words) {
  const text = message.text;
  const shown = [...text].filter((character) => glyphs.indexOf(character) > 0);
  assert.deepEqual(shown.map((glyph) => glyphs.indexOf(glyph)), rolls.flat(), text);
  return [...text.matchAll(/ rolled ([⚀-⚅](?: [⚀-⚅])?)(.*)/g)].map(([, dice, told]) => {
    const roll = dice.split(" ").map((glyph) => glyphs.indexOf(glyph)).sort();
    for (const pattern of words(roll, told)) assert.match(told, pattern);
    return roll.join("");
  });
}

describe("every roll is told", { concurrency: 2 }, () => {
  for (const [variant, { rolls, words }] of Object.entries(games))
    it(variant, () =>
      atTable(async (table) => {
        const pick = seededPicker(1);
        const unmet = new Set(rolls);
        await table.begin(variant);
        for (let turn = 1; ; turn++) {
          for (const roll of checkTelling(table, words)) unmet.delete(roll);
          if (unmet.size === 0 && turn > TURNS_A_GAME) break;
          assert.ok(turn < MOST_TURNS, `never met: ${[...unmet]}`);
          if (table.state.result || turn % TURNS_A_GAME === 0) {
            await table.abandon();
            await table.verify();
            await table.begin(variant);
          } else {
            await table.playTurn(({ steps }) => pick(steps), { stepByStep: turn % 3 === 0 });
          }
        }
      }),
    );
});
