// `chancellor admin`, run beside a daemon while the scripted servers go on answering.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { chancellor, environment } from "./program.mjs";

/** Resolves to { status, stdout, stderr }. */
export const runAdmin = ({ data }, words, options = {}, program = chancellor) =>
  new Promise((resolve) =>
    execFile(program, ["admin", ...words.map(String), "--data", data], { env: environment({ SUDO_USER: "olga" }), ...options }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );

/** Resolves to the answer, which may have an `error`. */
export async function tryAdmin(daemon, ...words) {
  const { status, stdout, stderr } = await runAdmin(daemon, [...words, "--json"]);
  const answer = JSON.parse(stdout || assert.fail(stderr));
  assert.equal(status, answer.error ? 1 : 0, stderr);
  return answer;
}

export async function admin(daemon, ...words) {
  const answer = await tryAdmin(daemon, ...words);
  assert.equal(answer.error, undefined, `admin ${words.join(" ")}: ${answer.error}`);
  return answer;
}

export const refusedAdmin = async (daemon, pattern, ...words) => assert.match((await tryAdmin(daemon, ...words)).error ?? "done", pattern);
