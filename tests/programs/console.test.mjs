// The console's own lines and output, and the data folder under it. Transcripts cover the games.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, copyFileSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Console, textOf } from "../support/console.mjs";
import { chancellor, environment, run, scratch, until } from "../support/program.mjs";

const GAME = "ada: !chess play standard @bo white\nbo: !chess accept\n";
const sql = (data, statement) => execFileSync("sqlite3", [join(data, "chancellor.db"), statement], { encoding: "utf8" }).trim();

function play(input, { data = scratch(), args = [] } = {}) {
  const result = run(["console", "--json", "--data", data, ...args], { input });
  const lines = result.stdout.split("\n").filter(Boolean).map((line) => JSON.parse(line));
  return { ...result, data, lines, messages: lines.filter(({ done }) => !done), shape: lines.map(({ done }) => done ?? "m").join("") };
}

test("each line is done after all that it caused, however the lines arrive", () => {
  const { shape, messages, status } = play(`${GAME}\nada: hello\nada: e4\n@wait 1m\nbo: !chess move \\\ne5`, { args: ["--simulated-time"] });
  assert.equal(status, 0);
  assert.match(shape, /^m1m+234m567m8$/);
  const { text, ...rest } = messages.at(-1);
  assert.deepEqual(rest, { channel: "#main", game: 1, mentions: ["ada"], files: [] });
  assert.match(text, /e5[^]*♔/);
});

test("a byte-order mark, CRLF, capitals and spaces change nothing, from a file as from a pipe", () => {
  const path = join(scratch(), "lines");
  writeFileSync(path, "\uFEFFAda : !chess play standard @BO, white\r\n  #Main   bo:!chess accept \r\nADA: e4\r\n");
  const input = openSync(path);
  const { stdout, stderr } = spawnSync(chancellor, ["console", "--data", scratch()], { stdio: [input], env: environment(), encoding: "utf8" });
  closeSync(input);
  assert.equal(stderr, "");
  assert.match(stdout, /e4[^]*@bo/i);
});

test("a wrong line is named, and the rest go on", () => {
  const wrong = ["e4", "#club/x ada: e4", "#@bo ada: !chess games", "@wait 1h", `ada: ${"x".repeat(70_000)}`, "#@ ada: hi"];
  const { stderr, shape } = play(`${wrong.join("\n")}\nada: !chess about\n`);
  assert.equal(shape, "123456m7");
  for (const pattern of [/line 1 .*who speaks/, /line 2 .*thread/, /line 3 .*direct chat/, /line 4 .*--simulated-time/, /line 5 .*64 KiB/, /line 6 .*name/])
    assert.match(stderr, pattern);
});

test("channels, threads and direct chats are answered where they spoke", () => {
  const { messages } = play("#club ada: !chess play standard @bo white\n#club bo: !chess accept\n#club/1 ada: !chess moves\n#@cy cy: !chess games\n");
  assert.deepEqual(messages.slice(-2).map(({ channel, thread }) => [channel, thread]), [["#club", "#club/1"], ["#@cy", undefined]]);
});

test("pictures and files are saved, and named by their paths", () => {
  const { messages } = play(`${GAME}ada: !chess resign\nada: !chess proof\n`, { args: ["--boards", "picture"] });
  const files = messages.flatMap((message) => message.files);
  assert.equal(readFileSync(files[0]).subarray(1, 4).toString(), "PNG");
  assert.doesNotMatch(textOf(messages), /♖.*♘.*♗/);
  assert.equal(run(["verify", files.at(-1)]).status, 0);
});

test("at a terminal there is a greeting and colour, and no name or prefix is needed", async () => {
  const command = `'${chancellor}' start`;
  const env = environment({ CHANCELLOR_STORAGE_DATA: scratch(), TERM: "xterm", NO_COLOR: "" });
  const terminal = spawn("script", ["-qec", command, "/dev/null"], { env });
  let screen = "";
  terminal.stdout.setEncoding("utf8").on("data", (text) => (screen += text));
  // The prompt does not wait for replies, which are printed above it.
  const sees = (pattern) => until(() => `${pattern} and a prompt in\n${screen}`, () => pattern.test(screen) && screen.endsWith("> "));
  const type = (line) => {
    screen = "";
    terminal.stdin.write(`${line}\n`);
  };
  try {
    await sees(/play dice computer/);
    for (const [line, answer] of [["ada: play standard @bo white", /challenges/], ["bo: accept", /begins/], ["e4", /played[^]*e4[^]*@bo/], ["e5", /played[^]*e5[^]*@ada/]]) {
      type(line);
      await sees(answer);
    }
    assert.ok(screen.includes("\x1b[1m"), screen);
    type("quit");
    assert.deepEqual(await once(terminal, "exit"), [0, null]);
  } finally {
    terminal.kill();
  }
});

test("a reply that could not be shown is shown after the next start, and its move counts once", async () => {
  const { data } = play(GAME);
  const full = openSync("/dev/full", "w");
  const broken = spawnSync(chancellor, ["console", "--data", data], { input: "ada: e4\n", stdio: ["pipe", full], env: environment(), encoding: "utf8" });
  closeSync(full);
  assert.equal(broken.status, 1);
  assert.match(broken.stderr, /cannot write the output/);
  const { messages } = play("bo: e5\n", { data });
  assert.deepEqual(messages.map(({ mentions }) => mentions), [["bo"], ["ada"]]);
  assert.equal(play("", { data }).stdout, "");
});

test("without simulated time a clock runs by itself", async () => {
  const host = new Console({ args: [] });
  await host.say("ada: !chess play standard @bo white 1+0");
  for (const line of ["bo: !chess accept", "ada: e4", "bo: e5"]) await host.say(line);
  await host.stop();
  sql(host.data, "REPLACE INTO clock SELECT clock, due - 300 FROM timer");
  host.start();
  await until("the flag", () => /bo wins/.test(host.messages.at(-1).text));
  await host.stop();
});

test("a second host on the same folder is refused", async () => {
  const first = new Console();
  await first.say("ada: !chess about");
  const second = play("", { data: first.data });
  await first.stop();
  assert.equal(second.status, 1);
  assert.match(second.stderr, /already in use/);
});

test("keys are made once, and never replaced", () => {
  const { data } = play(GAME);
  const keys = join(data, "keys");
  assert.equal(statSync(keys).mode & 0o777, 0o600);
  rmSync(keys);
  assert.match(play("", { data }).stderr, /keys is missing/);
  assert.ok(!existsSync(keys));
  copyFileSync(join(play("").data, "keys"), keys);
  assert.match(play("", { data }).stderr, /does not hold the keys/);
});

test("a database that is damaged, or from a newer version, is reported and left untouched", () => {
  const { data } = play(GAME);
  const path = join(data, "chancellor.db");
  const sound = readFileSync(path);
  const [page, size] = sql(data, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'game'").split("|");
  const cases = [
    [Buffer.from(sound).fill(7, 0, 50), /damaged/],
    [Buffer.from(sound).fill(7, (page - 1) * size, page * size), /damaged/],
    [Buffer.from(sound).fill(7, 61, 62), /newer/],
  ];
  for (const [bytes, pattern] of cases) {
    writeFileSync(path, bytes);
    const { status, stderr, messages } = play("ada: e4\n", { data });
    assert.deepEqual([status, messages], [1, []]);
    assert.match(stderr, pattern);
    assert.ok(readFileSync(path).equals(bytes));
  }
});

test("old messages and delivered replies leave the database", () => {
  const args = ["--simulated-time"];
  const { data } = play(`${"ada: !chess about\n".repeat(600)}@wait 15d\nada: !chess about\n`, { args });
  play("", { data, args });
  assert.equal(sql(data, "SELECT (SELECT count(*) FROM inbox), (SELECT count(*) FROM outbox)"), "1|0");
});

test("the configuration is looked for in order, and a mistake names its line", () => {
  const cwd = scratch();
  mkdirSync(join(cwd, "config"));
  const complaint = (args, named = "") => run(["serve", ...args], { cwd, env: { CHANCELLOR_CONFIG: named } }).stderr;
  const spoil = (name) => writeFileSync(join(cwd, name), "[log]\n\nlevel = loud\n");
  ["config/chancellor.conf", "named", "given"].forEach(spoil);
  assert.match(complaint([]), /config\/chancellor.conf, line 3: log.level must be/);
  spoil("chancellor.conf");
  assert.match(complaint([]), /: chancellor.conf, line 3/);
  assert.match(complaint([], "named"), /named, line 3/);
  assert.match(complaint(["--config", "given"], "named"), /given, line 3/);
  assert.match(complaint([], "/dev/null"), /no network is configured/);
});

test("a message or a timer that the database refuses changes nothing, and stops nothing else", async () => {
  const host = new Console();
  for (const channel of ["#a", "#b"]) {
    await host.say(`${channel} ada: !chess play standard @bo white 1h`);
    await host.say(`${channel} bo: !chess accept`);
    for (const move of ["ada: !chess move e4", "bo: !chess move e5"]) await host.say(`${channel} ${move}`);
  }
  // After the reply has been stored, so that there is something to undo.
  sql(host.data, "CREATE TRIGGER spoil AFTER INSERT ON outbox WHEN new.game = 1 BEGIN SELECT RAISE(ABORT, 'spoilt'); END");
  const [refused, played] = await Promise.all([host.ask("#a ada: !chess move Nf3"), host.ask("#b ada: !chess move Nf3")]);
  assert.match(refused, /nothing has changed/);
  assert.match(played, /Nf3/);
  const rung = await host.say("@wait 61m");
  assert.deepEqual([...new Set(rung.map(({ game }) => game))], [2]);
  assert.match(host.log, /could not be stored, and has changed nothing: spoilt[^]*the timer .* is put off for an hour: spoilt/);

  sql(host.data, "DROP TRIGGER spoil");
  assert.doesNotMatch(await host.ask("#a ada: !chess history"), /Nf3/);
  assert.match(await host.ask("@wait 2h"), /time/);
  await host.stop();
});

test("a refusal after a reply was queued does not hold up the next line", async () => {
  const host = new Console();
  await host.say("ada: !chess play standard @bo white");
  await host.say("bo: !chess accept");
  sql(host.data, "CREATE TRIGGER spoil BEFORE UPDATE ON game BEGIN SELECT RAISE(ABORT, 'spoilt'); END");
  const answers = await Promise.all(["ada: !chess about", "ada: e4", "bo: !chess about"].map((line) => host.ask(line)));
  assert.deepEqual(answers.map((text) => /nothing has changed/.test(text)), [false, true, false]);
  await host.stop();
});
