import assert from "node:assert/strict";
import { test } from "node:test";
import { Chess } from "chess.js";
import { exportedGames } from "../support/exported-games.mjs";

test("chess.js loads standard games strictly, and reaches the referee's position", async () => {
  for (const { pgn, board, plies } of await exportedGames()) {
    const chess = new Chess();
    chess.loadPgn(pgn, { strict: true });
    assert.equal(chess.fen().split(" ")[0], board);
    assert.equal(chess.history().length, plies);
    assert.deepEqual([chess.getHeaders().White, chess.getHeaders().Black], ["ada", "bo"]);
  }
});
