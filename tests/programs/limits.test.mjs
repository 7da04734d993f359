// Each row of docs/operators/limits.md that a file or a line can pass: the refusal names the limit, and comes
// within a cap on memory and processor time.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chancellor, environment, isSanitized, root, scratch } from "../support/program.mjs";

const CAPS = isSanitized ? ["--cpu=60"] : ["--cpu=3", `--data=${256 << 20}`];
const manual = readFileSync(join(root, "docs/operators/limits.md"), "utf8");
const seed = (path) => readFileSync(join(root, "tests/fuzz/seeds", path), "utf8");
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

function file(text) {
  const path = join(scratch(), "input");
  writeFileSync(path, text);
  return path;
}

/** `attempt` gives the arguments, and any standard input and environment. */
function limit(row, figure, refusal, attempt, { status = 1 } = {}) {
  test(`${row}: past ${figure}`, () => {
    const line = manual.split("\n").find((each) => each.startsWith(`| ${row} |`));
    assert.ok(line?.includes(figure), `the manual does not give ${figure} for ${row}`);
    const { args, input, env } = attempt();
    const ran = spawnSync("prlimit", [...CAPS, chancellor, ...args], { input, env: environment(env), encoding: "utf8", maxBuffer: 1 << 28 });
    assert.equal(ran.signal ?? ran.status, status, ran.stderr);
    assert.match((ran.stdout + ran.stderr).slice(-600), refusal);
  });
}

const endless = (...args) => () => ({ args: [...args, "/dev/zero"] });
const reading = (command, make) => () => ({ args: [...command.split(" "), file(make())] });

limit("Configuration file", "256 KiB", /too large.* 262144 bytes/, endless("serve", "--config"));
limit("Configuration file", "8,189 bytes", /line 2.* longer than 8189/, reading("serve --config", () => `[storage]\ndata = ${"x".repeat(9000)}`));

const record = seed("record/standard");
const withLines = (lines) => record.replace(/^turn /m, `${lines}turn `);
limit("Record", "16 MiB", /too large.* 16777216 bytes/, endless("verify"));
limit("Record", "200,000 lines", /limit is 200000/, reading("verify", () => withLines("note a b\n".repeat(1_000_000))));
limit("Record", "128 steps", /128/, reading("verify", () => withLines(`turn a:1${" e2e4".repeat(1_000_000)}\n`)));

const trf = seed("trf/club");
limit("TRF file", "24 MiB", /too large.* 25165824 bytes/, endless("pair"));
limit("TRF file", "100,000 lines", /limit is 100000/, reading("pair", () => "\n".repeat(20_000_000)));
limit("TRF file", "9,999 players", /9999/, reading("standings", () => trf.replace("001    5 ", "001 10000")));
limit("TRF file", "200 rounds", /line 10.* 200 rounds/, reading("standings", () => trf.trimEnd() + "  0000 - Z".repeat(1_000_000)));

const army = seed("army/standard");
const rook = (abilities) => reading("army", () => army.replace("move cardinal 7\n", `move cardinal 7${abilities}\n`));
const upwards = (number) => many(6, (step) => ["n", "ne", "nw"][Math.floor(number / 3 ** step) % 3]).join(" ");
limit("Army text", "16 KiB", /16384 bytes/, reading("army", () => army + "\n".repeat(20_000)));
limit("Army text", "16 KiB", /too large/, endless("army"));
limit("Army text", "60 characters", /60 characters/, reading("army", () => army.replace("Warfare", "W".repeat(5000))));
limit("Army routes", "14 steps", /14 steps/, rook(`, path${" n".repeat(5000)}`));
limit("Army routes", "512", /512/, rook(many(600, (i) => `, path ${upwards(i)}`).join("")));
limit("House abilities", "8", /Keep it to 8/, rook(many(9, (i) => `; house H${i} 1 "Waits."`).join("")));
limit("House abilities", "500 characters", /500 characters/, rook(`; house H 1 "${"x".repeat(501)}"`));

const request = (line) => () => ({ args: ["referee"], input: `${line()}\n{"variant":"standard"}\n` });
const goesOn = (refusal) => new RegExp(`${refusal}.*\n.*"needs":"step"`);
limit("Referee's request", "1 MiB", goesOn("1048576 bytes"), request(() => "x".repeat(30_000_000)), { status: 0 });
limit("JSON nesting", "1,024", goesOn("too deep"), request(() => "[".repeat(1_000_000)), { status: 0 });
limit("`perft` depth", "40", /0 to 40/, () => ({ args: ["perft", "startpos", "41"] }));

/** Lines for the console, which applies a limit of the configuration only if its `key` is set. */
function said(row, figure, refusal, lines, key) {
  const env = key ? { [`CHANCELLOR_LIMITS_${key}`]: figure } : {};
  const attempt = () => ({ args: ["console", "--simulated-time", "--data", scratch()], input: `${lines().flat().join("\n")}\n`, env });
  limit(row, figure, refusal, attempt, { status: 0 });
}

const ada = (command) => `ada: !chess ${command}`;
const opening = [ada("play standard @bo white"), "bo: !chess accept"];
const entries = (terms, count) => [ada(`tournament create Open ${terms} 3d`), many(count, (i) => `p${i}: !chess tournament join`)];

said("Command", "16 KiB", /16 KiB/, () => [ada(`play ${"x".repeat(20_000)}`)]);
said("Console line", "64 KiB", /64 KiB|65536/, () => [ada("x".repeat(30_000_000))]);
said("Attachment", "64 KiB", /65536 bytes/, () => [ada("army save </dev/zero")]);
said("Commands", "120", /more than 120 commands/, () => many(5000, () => ada("games")), "COMMANDS_PER_MINUTE");
said("Open challenges", "20", /20 /, () => many(21, (i) => ada(`play standard white @p${i}`)), "CHALLENGES");
said("Open games", "100", /100 (open )?games/, () => many(101, (i) => [`#c${i} ${ada(`play standard white @p${i}`)}`, `#c${i} p${i}: !chess accept`]).flat().slice(0, -1), "GAMES");
said("Saved armies", "100", /100 (saved )?armies/, () => many(101, (i) => ada(`army save <${file(army.replace("Traditional Warfare", `Army${i}`))}`)));
said("Clock", "180 minutes", /180/, () => [ada("play 181+0")]);
said("Clock", "14 days", /14 ?d/, () => [ada("play 15d")]);
said("Conditional moves", "20 moves", /20 /, () => [opening, "ada: e4", `#@ada ${ada(`if ${many(6, () => "Nf6 then Nf3 Ng8 then Ng1").join(" ")}`)}`]);
said("Tournaments", "20", /20 /, () => many(21, (i) => ada(`tournament create T${i} swiss 3d`)));
said("Tournaments", "40 characters", /40 characters/, () => [ada(`tournament create ${"x ".repeat(25)} swiss 3d`)]);
said("Swiss rounds", "30", /30/, () => [ada("tournament create Open swiss 3d rounds 31")]);
const started = [...entries("swiss", 4), ada("tournament start")].flat();
said("Returns to a tournament", "50", /p0 has been brought back into Open 50 times/, () => [started, many(51, () => "p0: !chess tournament leave\np0: !chess tournament join")]);
said("Corrections", "1,000", /Open has had 1000 corrections/, () => [started, ada("adjudicate #1 void"), many(1001, (i) => ada(`tournament correct #1 ${i % 2 ? "1-0" : "0-1"}`))]);
said("Entrants", "40", /full/, () => entries("roundrobin", 41));
said("Entrants", "1,024", /full/, () => entries("swiss", 1025));
