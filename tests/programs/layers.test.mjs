// mk/check-layers.mjs, which `make lint` runs: each of its checks must fail on a copy of the source with one fault.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { root } from "../support/program.mjs";

const call = (name) => `void planted(void)\n{\n    ${name}(0);\n}\n`;
const include = (path) => `#include "${path}"\n`;

describe("the check of layers", () => {
  const copy = mkdtempSync(join(tmpdir(), "layers-"));
  before(() => {
    for (const folder of ["common", "rules", "storage", "adapters", "daemon"]) cpSync(join(root, folder), join(copy, folder), { recursive: true });
  });
  after(() => rmSync(copy, { recursive: true }));

  function checkWith(path, text) {
    const file = join(copy, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    const result = spawnSync(process.execPath, [join(root, "mk/check-layers.mjs"), copy], { encoding: "utf8" });
    rmSync(file);
    return result;
  }

  it("passes the source, and a front end that calls a use case", () => {
    const { status, stderr } = checkWith("daemon/chat/planted.c", `/* Not game_store(). */\n${call("host_resign")}`);
    assert.equal(stderr, "");
    assert.equal(status, 0);
  });

  for (const [fault, path, text, expected] of [
    ["chat storing a game", "daemon/chat/planted.c", call("game_store"), /planted\.c: uses game_store/],
    ["chat storing a rating", "daemon/chat/commands/planted.c", call("rating_store"), /planted\.c: uses rating_store/],
    ["chat storing a tournament", "daemon/chat/output/planted.c", call("tournament_store"), /planted\.c: uses tournament_store/],
    ["chat calling a step of a use case", "daemon/chat/planted.c", call("game_conclude"), /planted\.c: uses game_conclude/],
    ["chat with SQL of its own", "daemon/chat/planted.c", call("QUERY"), /planted\.c: uses QUERY/],
    ["the host drawing", "daemon/host/planted.c", include("daemon/render/scene.h"), /daemon\/host may not depend on daemon\/render/],
    ["an adapter knowing the rules", "adapters/planted.c", include("rules/game.h"), /adapters may not depend on rules/],
    ["two folders including each other", "daemon/chat/output/planted.c", include("daemon/chat/input/request.h"), /loop of folders.*planted\.c/],
    ["a longer loop", "daemon/host/people/planted.c", include("daemon/host/dispatch/schedule.h"), /loop of folders.*planted\.c/],
    ["a folder with no place", "daemon/planted/planted.c", "", /planted\.c: its folder has no row/],
  ])
    it(`fails on ${fault}`, () => {
      const { status, stderr } = checkWith(path, text);
      assert.match(stderr, expected);
      assert.equal(status, 1);
    });
});
