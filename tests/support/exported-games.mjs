// Standard games, exported as PGN, with what any reader of them must find.
import { readFileSync } from "node:fs";
import { atTable, seededPicker } from "./table.mjs";

const positions = [
  undefined,
  "r3k2r/pPp2ppp/8/3pP3/8/8/PpP2PPP/R3K2R w KQkq d6 0 1",
  "r3k2r/8/2n1n3/8/8/2N1N3/8/R3K2R b KQkq - 7 30",
];

/** Each is { pgn, board, plies }. The last goes on; the others are over. */
export async function exportedGames() {
  const games = [];
  await atTable(async (table) => {
    const pick = seededPicker(7);
    const special = /^(e5d6|e1g1|e8c8|....n)$/;
    for (const fen of positions) {
      await table.begin("standard", { fen });
      for (let turn = 0; turn < 80 && !table.state.result; turn++)
        await table.playTurn(({ steps }) => steps.find((step) => special.test(step)) ?? pick(steps));
      if (fen !== positions.at(-1)) await table.abandon();
      const pgn = readFileSync(await table.file("pgn"), "utf8");
      games.push({ pgn, board: table.state.board, plies: table.request.events.length });
    }
  });
  return games;
}
