// The console on a real pseudo-terminal. tmux presses the keys, and shows the screen as a person would see it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chancellor, environment, scratch, until } from "../support/program.mjs";

async function open(t, folder = scratch()) {
  const socket = join(scratch(), "tmux");
  const tmux = (...args) => execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...args], { encoding: "utf8", env: environment() });
  const script = `trap : INT; before=$(stty -g); '${chancellor}' console --data '${folder}'; echo "status $?"; [ "$before" = "$(stty -g)" ] && echo restored; cat`;
  tmux("new-session", "-d", "-x", "60", "-y", "200", "sh", "-c", script);
  t.after(() => tmux("kill-server"));
  const screen = () => tmux("capture-pane", "-p").trimEnd();
  const sees = (pattern) => until(`${pattern}`, () => pattern.test(screen()), 30000).catch(() => assert.match(screen(), pattern));
  const press = (...keys) => tmux("send-keys", ...keys);
  await sees(/finds[^]*\n>$/);
  return { screen, sees, press };
}

test("a line can be edited, and history lasts from one run to the next", async (t) => {
  const folder = scratch();
  const first = await open(t, folder);
  first.press("zoë: hlp clocksé", "BSpace", "C-a", ...Array(6).fill("Right"), "e", "Enter");
  await first.sees(/> zoë: help clocks\n+Clocks\n[^]*\n>$/);
  first.press("C-d");
  await first.sees(/status 0\nrestored$/);
  assert.equal(statSync(join(folder, "console-history")).mode & 0o077, 0);

  const second = await open(t, folder);
  second.press("Up");
  await second.sees(/\n> zoë: help clocks$/);
  second.press("C-u", "quit", "Enter");
  await second.sees(/> quit\nstatus 0\nrestored$/);
});

test("forget erases the history, on disk and in the running console", async (t) => {
  const folder = scratch();
  const { sees, press } = await open(t, folder);
  press("ada: forget", "Enter");
  await sees(/cannot be undone[^]*\n>$/);
  assert.match(readFileSync(join(folder, "console-history"), "utf8"), /ada/);
  press("ada: forget confirm", "Enter");
  await sees(/are forgotten[^]*\n>$/);
  press("Up", "bo: games", "Enter");
  await sees(/\n> bo: games\n[^]*\n>$/);
  press("C-d");
  await sees(/status 0/);
  const path = join(folder, "console-history");
  assert.doesNotMatch(existsSync(path) ? readFileSync(path, "utf8") : "", /ada/);
});

test("Tab completes commands, options and legal moves", async (t) => {
  const { sees, press } = await open(t);
  press("ada: pla", "Tab", "sta", "Tab", "@bo wh", "Tab");
  await sees(/\n> ada: play standard @bo white$/);
  press("Enter", "bo: accept", "Enter");
  await sees(/begins[^]*\n>$/);
  press("Nf", "Tab");
  await sees(/\n> Nf3$/);
  press("Enter");
  await sees(/played Ng1-f3[^]*\n>$|played Nf3[^]*\n>$/);
  press("move N", "Tab");
  await sees(/\nNa6 {2}Nc6 {2}Nf6 {2}Nh6\n> move N$/);
  press("C-u", "army show si", "Tab");
  await sees(/\n> army show siege$/);
  press("C-c");
  await sees(/status 0\nrestored$/);
});

test("a reply that arrives while a long line is being typed leaves it whole", async (t) => {
  const { screen, sees, press } = await open(t);
  press("play standard computer 4 black", "Enter");
  await sees(/ready[^]*\n>$/i);
  const typed = "q".repeat(70);
  press("ready", "Enter", typed);
  await sees(/played[^]*\n> q{58}\nq{12}$/);
  assert.equal(screen().match(/qq+/g).join(""), typed);
});
