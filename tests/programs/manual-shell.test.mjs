// Everything that the manual tells people to type in a shell, or put in a file. docs/contributors/testing.md says
// how it is found.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { it } from "node:test";
import { Console } from "../support/console.mjs";
import { openClub } from "../support/discord/club.mjs";
import { SHELL, blocksOf } from "../support/manual/kinds.mjs";
import { faultsIn, spans } from "../support/manual/pages.mjs";
import { ARMY } from "../support/manual/scenes.mjs";
import { chancellor, environment, root, run, scratch } from "../support/program.mjs";

/** What is not run here, and why. The options of a `chancellor` command among them are still checked. */
const NOT_RUN = [
  [/^(systemctl|journalctl|systemd-\w+) /, "needs root and systemd; install.test.mjs checks the units, and `make roots` sets them up"],
  [/^apt (install|purge) /, "needs root and Debian's archive; `make roots` installs and purges the package"],
  [/^(mv|tee|install) .*\/(var|etc)\//, "needs root, and writes to the service's folders"],
  [/^-u postgres create(user|db) /, "needs root, and the system's PostgreSQL server"],
  [/^curl .*override_ratelimit/s, "needs the administrator's token of a real homeserver"],
  [/^chancellor verify .*--channel \S/, "needs a real network; verify-channel.test.mjs runs it on the stand-ins"],
  [/^chancellor migrate/, "needs PostgreSQL; postgres.test.mjs runs it"],
];

const read = (path) => readFileSync(join(root, path), "utf8");
const filesIn = (folder) => readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
  const path = join(folder, entry.name);
  return entry.name === "node_modules" ? [] : entry.isDirectory() ? filesIn(path) : [path];
});
const sources = ["common", "rules", "storage", "adapters", "daemon", "tests", "mk", "config", "docs"].flatMap(filesIn);
const textOf = (pattern) => sources.filter((path) => pattern.test(path)).map(read).join("\n");

const inBlocks = blocksOf("shell").flatMap((block) => block.text.split(/(?<!\\)\n| && /).map((text) => ({ ...block, text, isInBlock: true })));
const commands = [...inBlocks, ...spans.filter(({ text }) => SHELL.test(text))].map((command) => ({
  ...command,
  text: command.text.replace(/ +# .*/, "").replace(/^sudo /, "").replace(/^build\/(?=chancellor)/, ""),
}));
const programOf = ({ text }) => /^(?:[A-Z_]+=\S+ )*(\S+)/.exec(text)[1];
const isNotRun = ({ text }) => NOT_RUN.some(([pattern]) => pattern.test(text));

function bash(script, cwd, variables = {}) {
  const env = environment({ PATH: `${dirname(chancellor)}:${process.env.PATH}`, ...variables });
  return new Promise((resolve) => {
    const child = execFile("bash", ["-ec", script], { cwd, env }, (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }));
    child.stdin.on("error", () => {}).end();
  });
}

const otherBlock = (beginning) => blocksOf("other").find(({ text }) => text.startsWith(beginning)).text;
const exampleRecord = `${otherBlock("chancellor record 1")}\n`;

// Commands

const isRunHere = (command) => ["chancellor", "mkdir", "msgfmt"].includes(programOf(command)) && !isNotRun(command);
const isForBuilding = (command) => /^(make|node|build\/)/.test(programOf(command));

it("every command is run, checked against the makefiles, or listed with its reason", () => {
  assert.deepEqual(commands.filter((command) => !isRunHere(command) && !isForBuilding(command) && !isNotRun(command)), []);
  assert.deepEqual(NOT_RUN.filter(([pattern]) => !commands.some(({ text }) => pattern.test(text))), []);
});

const usages = new Map();
function faultOfUsage({ text }) {
  const [, subcommand, second] = text.split(" ");
  const question = subcommand === "admin" ? ["admin", "help"] : subcommand === "--version" ? ["--help"] : [subcommand, "--help"];
  if (!usages.has(subcommand)) usages.set(subcommand, run(question));
  const { status, stdout } = usages.get(subcommand);
  if (status !== 0 || (subcommand === "admin" && second && !stdout.includes(`\n  ${second} `))) return "there is no such command";
  return (text.match(/--[a-z-]+/g) ?? []).filter((option) => !new RegExp(`${option}\\b`).test(stdout)).join(", ");
}

it("every subcommand and option exists", async () => {
  const ofAdmin = spans.filter(({ text }) => /^admin [a-z]/.test(text)).map((span) => ({ ...span, text: `chancellor ${span.text}` }));
  assert.deepEqual(await faultsIn([...commands.filter((command) => programOf(command) === "chancellor"), ...ofAdmin], faultOfUsage), []);
  for (const text of ["chancellor bakup", "chancellor backup x --kep 3", "chancellor admin stop"]) assert.ok(faultOfUsage({ text }), text);
});

/** A folder with the files that the examples name. */
function workingFolder() {
  const folder = scratch();
  for (const name of ["game-7.txt", "game-12.txt"]) writeFileSync(join(folder, name), exampleRecord);
  writeFileSync(join(folder, "army.txt"), ARMY);
  copyFileSync(join(root, "tests/fixtures/0.1.0/tournament.txt"), join(folder, "spring-record.txt"));
  copyFileSync(join(root, "daemon/text/languages/de.po"), join(folder, "fr.po"));
  for (const path of ["root", "var/backups/chancellor", "docs/players"]) mkdirSync(join(folder, path), { recursive: true });
  return folder;
}

/** In a sentence, `chancellor verify` or `chancellor verify --channel` only names the command. */
const onlyNames = ({ text, isInBlock }) => !isInBlock && /^chancellor (verify|review|mine|admin|backup|restore|pair|standings|perft)( --\S+)?$/.test(text);

it("every `chancellor` command succeeds, on a host with games", async (t) => {
  const { daemon, channel, ada } = await openClub(t);
  for (let game = 1; game <= 12; game++) await ada.slash(channel, "chess play").answered();
  const folder = workingFolder();
  const blanks = { FILE: "army.txt", RECORD: "game-7.txt", BACKUP: "root/chancellor.backup", SPARE: "spare", ID: ada.id, N: 11, DEPTH: 2 };
  Object.assign(blanks, { FEN: "'4k3/8/8/8/8/8/4P3/4K3 w - -'", KEY: "$(sed -n 's/^host //p' $record)" });
  const lines = new Set(commands.filter((command) => isRunHere(command) && !onlyNames(command)).map(({ text }) => text));
  const faults = [];
  for (const line of lines) {
    // Every path is brought inside the folder, and one puzzle is mined in place of hundreds.
    const script = line.replace(/ \/|[[\]]/g, " ").replace(/--count \d+/, "--count 1 --seed 1").replace(/\b[A-Z]+\b/g, (blank) => blanks[blank] ?? blank);
    const ownData = /^chancellor (restore|console)/.test(line) && { CHANCELLOR_STORAGE_DATA: scratch() };
    const { status, stdout, stderr } = await bash(script, folder, { ...daemon.variables, ...ownData, record: /\S+\.txt/.exec(script)?.[0] });
    if (status !== 0) faults.push(`${line}: ${stdout}${stderr}`);
  }
  assert.ok(lines.size > 20);
  assert.deepEqual(faults, []);
});

it("after `$`, a command prints what is shown", async () => {
  const faults = await faultsIn(blocksOf("session"), async ({ text }) => {
    const folder = scratch();
    const steps = text.split(/^\$ /m).slice(1).map((step) => /^(.*)\n?([^]*)/.exec(step).slice(1));
    for (const [command, shown] of steps) if (command.startsWith("cat ")) writeFileSync(join(folder, command.slice(4)), shown);
    const { stdout, stderr } = await bash(steps.map(([command]) => command).join("\n"), folder);
    return stdout.trimEnd() !== steps.map(([, shown]) => shown).join("") && `it prints ${stdout}${stderr}`;
  });
  assert.deepEqual(faults, []);
});

const makefiles = read("Makefile") + textOf(/^mk\/.*\.mk$/);
const scripts = makefiles + textOf(/^(mk|tests)\/(?!programs\/manual|fixtures|fuzz\/seeds)/);
const keys = [...read("config/chancellor.conf.example").matchAll(/^\[(\w+)\]([^]*?)(?=^\[|(?![^]))/gm)].flatMap(([, section, lines]) =>
  [...lines.matchAll(/^;(\w+) =/gm)].map(([, key]) => `${section}.${key}`),
);

/** Running these would run the tests, or take hours. */
function faultOfBuilding({ text }) {
  const isKnown = (word) => {
    const [, variable, value] = /^([A-Z_]+)=(.*)/.exec(word) ?? [];
    if (variable === "ONLY") return sources.some((path) => new RegExp(`^tests/${text.includes("fuzz") ? "fuzz" : "bench"}/[^/]*${value}`).test(path));
    if (variable) return new RegExp(`\\b${variable}\\b`).test(scripts) || keys.some((key) => variable === `CHANCELLOR_${key.replace(".", "_").toUpperCase()}`);
    if (word.startsWith("build/")) return sources.some((path) => path.endsWith(`/${word.split("/").at(-1)}.c`));
    if (word.includes("/")) return sources.includes(word);
    return word === "make" || !text.includes("make ") || new RegExp(`^(\\S+ )*${word}( \\S+)*:`, "m").test(makefiles);
  };
  return text.replace(/'[^']*'/g, "").split(" ").filter((word) => !isKnown(word)).join(", ");
}

it("every make target, variable and benchmark exists", async () => {
  assert.deepEqual(await faultsIn(commands.filter(isForBuilding), faultOfBuilding), []);
  for (const text of ["make tset", "make bench ONLY=nothing", "make fuzz SECS=1", "node tests/ran.mjs"]) assert.ok(faultOfBuilding({ text }), text);
});

it("every slash command is registered", async (t) => {
  const { discord } = await openClub(t);
  const registered = discord.commands.flatMap(({ name, options = [] }) => [name, ...options.filter(({ type }) => type === 1).map((sub) => `${name} ${sub.name}`)]);
  const PATHS_AND_OTHERS = /^\/(home|root|healthz|metrics|sync|b|verify)\b/;
  const named = spans.filter(({ text }) => /^\/[a-z(][^/]*$/.test(text) && !PATHS_AND_OTHERS.test(text));
  assert.deepEqual(await faultsIn(named, ({ text }) => !registered.includes(text.slice(1).replace(/ \w+:.*/, "")) && "it is not registered"), []);
});

// Files

/** `admin` reads the configuration, and then finds no daemon. Unlike `doctor`, it never goes to the addresses in it. */
function faultOfConfiguration({ text }) {
  const path = join(scratch(), "chancellor.conf");
  writeFileSync(path, `${text.replaceAll("…", "secret")}\n`, { mode: 0o600 });
  const { stderr } = run(["admin", "status", "--config", path], { env: { CHANCELLOR_STORAGE_DATA: scratch() } });
  return !/^[^\n]*no daemon is running[^\n]*\n$/.test(stderr) && stderr;
}

it("every configuration is accepted, and every key exists", async () => {
  assert.deepEqual(await faultsIn(blocksOf("configuration"), faultOfConfiguration), []);
  assert.ok(faultOfConfiguration({ text: "[discord]\nshard = 8" }));
  const named = spans.filter(({ text }) => keys.some((key) => text.startsWith(`${key.split(".")[0]}.`)) && !/\/|\.(c|h|md|mjs)$/.test(text));
  assert.deepEqual(await faultsIn(named, ({ text }) => !keys.includes(text.split(" ")[0]) && "there is no such key"), []);
});

it("every ability and route of an army is read, and a published one means what its row says", async () => {
  const inColumn = (name) => spans.filter(({ page, heading }) => page.endsWith("armies.md") && heading === name);
  const priced = (army) => run(["army", "-"], { input: army });
  const own = (dragon, king) => `army A\npiece P Pawn: move n 1\npiece D Dragon: ${dragon}\npiece K King: ${king}\nfront PPPPPPPP\nback PPPDKPPP`;
  const published = (line) => {
    const [kind, ability, ranks] = / x1$/.test(line) ? [line, "", ""] : /Rank/.test(line) ? [null, "", line] : [null, line, ""];
    const pieces = ["Pawn x8", "Rook x2", "Knight x2", "Bishop x2"].map((each) => `${each}\nMove (Forward 1)`).join("\n");
    const lastKind = `${kind ?? "Dragon [D] x1"}\n${/^Move/.test(ability) ? "" : "Move (Backward 1)\n"}${ability}`;
    return `A\n${pieces}\nKing x1\nMove (Forward 1)\n${ability === "Leader" ? "" : "Leader"}\n${lastKind}\n${ranks && bothRanks}`;
  };
  const bothRanks = inColumn("Published").filter(({ text }) => /Rank/.test(text)).map(({ text }) => text).join("\n");
  const filled = (text) => text.replace("ROUTES", "forward 2").replace("NAME PRICE", "Hex 1");
  const faultOfOwn = ({ text, heading }) => {
    const ability = heading === "Written" ? `haste ${text}` : filled(text);
    const abilities = ability.startsWith("move") ? ability : `move n 1; ${ability}`;
    return priced(ability === "leader" ? own("move n 1", abilities) : own(abilities, "leader")).stderr;
  };
  assert.deepEqual(await faultsIn([...inColumn("Ability"), ...inColumn("Written")], faultOfOwn), []);
  const faultOfPublished = ({ text, keys }) => {
    const { status, stdout, stderr } = priced(published(text));
    const meaning = inColumn("Means").filter((span) => span.keys[0] === keys[0])[keys.indexOf(text)]?.text;
    return status !== 0 ? stderr : meaning && !/Rank/.test(text) && !stdout.includes(meaning) && stdout;
  };
  assert.deepEqual(await faultsIn(inColumn("Published"), faultOfPublished), []);
});

it("every source file and function that is named exists", async () => {
  const code = textOf(/^(?!tests).*\.(c|h|ts)$|^tests\/support\/.*\.mjs$/);
  const current = spans.filter(({ page }) => page !== "CHANGELOG.md");
  const BLANK_OR_MADE_LATER = /[A-Z]{2}|^(build|sealed|crashes|admin|files|credentials|languages)\/$/;
  const files = current.filter(({ text }) => /^[a-z][\w/.-]*(\.(c|h|ts|mjs|mk)|\/)$/.test(text) && !BLANK_OR_MADE_LATER.test(text));
  const isThere = (name) => sources.some((path) => (name.endsWith("/") ? `/${path}`.includes(`/${name}`) : `/${path}`.endsWith(`/${name}`)));
  assert.deepEqual(await faultsIn(files, ({ text }) => !isThere(text) && "there is no such file"), []);
  const callers = [...current.filter(({ text }) => /^\w+\(.*\)$/.test(text)), ...blocksOf("code")];
  const unknownIn = ({ text }) => [...text.matchAll(/(\w+)\(/g)].map(([, name]) => name).filter((name) => !code.includes(name)).join(", ");
  assert.deepEqual(await faultsIn(callers, unknownIn), []);
});

// Blocks of a kind of their own

async function consoleAfter(lines, options) {
  const host = new Console(options);
  for (const line of lines) await host.say(line);
  await host.stop();
  return host;
}

const verdictOn = (record) => run(["verify", "-"], { input: record });
const testedIn = (path, words) => () => assert.ok(read(path).includes(words), `${path} no longer tests it`);
const sameWords = (a, b) => assert.equal(a.replace(/\s+/g, " ").trim(), b.replace(/\s+/g, " ").trim());

/** By how each begins. */
const OTHERS = {
  "chancellor record 1": (text) => assert.equal(verdictOn(text).status, 0),
  "The record is good": (text) => assert.equal(verdictOn(exampleRecord).stdout, text),
  "chancellor: game-7.txt does not verify": (text) => {
    const folder = scratch();
    writeFileSync(join(folder, "game-7.txt"), exampleRecord.replace("roll 5 1", "roll 5 2"));
    const { stdout, stderr } = run(["verify", "game-7.txt"], { cwd: folder });
    sameWords(stdout + stderr, text);
  },
  "chancellor roll 1": testedIn("tests/support/forger.mjs", "chancellor roll 1\\n"),
  "chancellor commit 1": testedIn("tests/programs/restore.test.mjs", "chancellor commit 1"),
  "chancellor keys 1": async (text) => {
    const firstWords = (lines) => [...new Set(lines.match(/^\w+/gm))];
    assert.deepEqual(firstWords(readFileSync(join((await consoleAfter([])).data, "keys"), "utf8")), firstWords(text));
  },
  "Dragon Guard (268)": (text) => {
    const rest = "\nKnight x2\nMove (Fixed, 2:1 or 1:2 L Shape)\n\nBishop x3\nMove (All Diagonal up to 6)\n\nKing x1\nMove (All Directions 1)\nLeader\n";
    assert.equal(run(["army", "-"], { input: text + rest }).status, 0);
  },
  "RATING GOAL POSITION": async (text) => {
    const data = scratch();
    mkdirSync(join(data, "puzzles"));
    writeFileSync(join(data, "puzzles/standard.txt"), text);
    const { log } = await consoleAfter(["ada: !chess puzzle standard"], { data });
    assert.equal(log.trimEnd().split("\n").length, 1, `only the line of headings is refused: ${log}`);
    assert.match(log, /line 1\b|:1\b/);
  },
  '{"channel"': async (text) => {
    const { messages } = await consoleAfter(["ada: !chess play @bo"]);
    assert.deepEqual(Object.keys(messages[0]), Object.keys(JSON.parse(text.split("\n")[0])));
  },
  // Its rolls would come once in 20,000 games, so only its form is compared.
  "{roll 2 5} 1.": async (text) => {
    const { messages } = await consoleAfter(["ada: !chess play extreme computer 1 black", "ada: !chess ready", "ada: !chess pgn"]);
    for (const pgn of [text, readFileSync(messages.at(-1).files[0], "utf8")]) assert.match(pgn, /^\{roll \d \d\} 1\. \w+(,\w+)* /m);
  },
  "rule_files:": (text) => {
    const folder = scratch();
    writeFileSync(join(folder, "prometheus.yml"), text);
    copyFileSync(join(root, "docs/operators/prometheus-alerts.yml"), join(folder, "prometheus-alerts.yml"));
    assert.equal(spawnSync("promtool", ["check", "config", "prometheus.yml"], { cwd: folder }).status, 0);
  },
  "INSERT INTO network_state": testedIn("tests/programs/restore.test.mjs", "docs/operators/backups.md"),
  "server {": testedIn("tests/e2e/web-nginx.test.mjs", "docs/operators/web.md"),
  "cli → engine": (text) => assert.deepEqual(text.match(/\w+/g).filter((name) => ![name, `daemon/${name}`].some((path) => existsSync(join(root, path)))), []),
};

for (const { page, text } of blocksOf("other"))
  it(`${page}: ${text.split("\n")[0].slice(0, 40)}`, async () => {
    const check = OTHERS[Object.keys(OTHERS).find((beginning) => text.startsWith(beginning))];
    assert.ok(check, "no test knows a block of this kind: add one to OTHERS");
    await check(`${text}\n`);
  });
