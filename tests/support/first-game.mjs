// A short game through the console, for tests of what surrounds the games.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chancellor, environment } from "./program.mjs";

export const CHALLENGE = ["ada: !chess play standard @bo white", "bo: !chess accept"];
export const FOOLS_MATE = ["ada: f3", "bo: e5", "ada: g4", "bo: Qh4"];

/** Types the lines into a console on that data folder, and returns the replies. */
export function converse(data, lines, { program = chancellor, options = [], env } = {}) {
  const { status, stdout, stderr } = spawnSync(program, ["console", "--json", "--data", data, ...options], {
    input: `${lines.join("\n")}\n`,
    env: environment(env),
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  assert.equal(status, 0, stderr);
  const replies = stdout.trim().split("\n").map((line) => JSON.parse(line));
  return replies.filter((reply) => !reply.done);
}

/** The record of a game of Ada's, once `verify` has accepted it. */
export function verifiedRecord(data, game, { program = chancellor, ...options } = {}) {
  const replies = converse(data, [`ada: !chess proof #${game}`], { program, ...options });
  const path = replies.flatMap((reply) => reply.files).at(-1);
  assert.ok(path, JSON.stringify(replies));
  const { status, stderr } = spawnSync(program, ["verify", path], { encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return readFileSync(path, "utf8");
}
