// The built program, scratch folders and patience, for every test script.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const root = resolve(fileURLToPath(import.meta.url), "../../..");
export const build = process.env.CHANCELLOR_BUILD ?? join(root, "build");
export const chancellor = join(build, "chancellor");
/** Such a build needs vast address space, and is slow. */
export const isSanitized = /sanitized$/.test(build);

const outside = process.env.CHANCELLOR_TEST_DATA;
/** The folder of outside test data, or null. Give `needsData` to a test as its options. */
export const testData = outside && existsSync(outside) ? outside : null;
export const needsData = { skip: testData ? false : "CHANCELLOR_TEST_DATA names no folder" };

const folders = [];
process.on("exit", () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A new folder that goes when the script ends. */
export function scratch() {
  folders.push(mkdtempSync(join(tmpdir(), "chancellor-")));
  return folders.at(-1);
}

/** The environment without the developer's own settings, which could point a test at a real network. */
export function environment(extra = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^CHANCELLOR_|_proxy$/i.test(name));
  return { ...Object.fromEntries(inherited), CHANCELLOR_CONFIG: "/dev/null", ...extra };
}

/** Configuration keys and their values, as the environment gives them. */
export const variablesFor = (settings) =>
  Object.fromEntries(Object.entries(settings).map(([key, value]) => [`CHANCELLOR_${key.replace(".", "_").toUpperCase()}`, `${value}`]));

const running = new Set();
process.on("exit", () => running.forEach((child) => child.kill("SIGKILL")));

/** Waits for a child's signal or exit code. The child is killed if the script ends first. */
export async function endOf(child) {
  running.add(child);
  const [code, signal] = await once(child, "close");
  running.delete(child);
  return signal ?? code;
}

/** Runs a subcommand to its end: { status, stdout, stderr }. */
export function run(args, { input = "", env = {}, cwd } = {}) {
  return spawnSync(chancellor, args, { input, cwd, env: environment(env), encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Waits for `probe` to give something truthy, and returns that. */
export async function until(what, probe, limitMs = 60000) {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await sleep(10)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${typeof what === "function" ? what() : what}`);
}
