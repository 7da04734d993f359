// Mutation testing: deletes the checks in some C files, one at a time, and lists those that no test misses.
// A check is the condition of an `if`, or one operand of && or || there or in a `return`.
// Each file is compiled once, with a switch on every check, so a mutant costs only the run of the tests.
// Run it through `make mutate`. FILE:LINE tries one line's mutants alone.
import { execSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const { CHANCELLOR_BUILD: build, MUTANT_COMPILE, MUTANT_LINK, MUTANT_LIBRARIES } = process.env;
const split = process.argv.indexOf("--");
const [targets, tests] = [process.argv.slice(2, split), process.argv.slice(split + 1)];
if (!MUTANT_COMPILE || !targets.length || !tests.length) {
  console.error("usage: make mutate FILES='FILE.c[:LINE]...' TESTS='NAME_test... FILE.test.mjs...'");
  process.exit(2);
}

/** The source with its comments, literals and preprocessor lines blanked out. Every offset stays the same. */
const codeOf = (source) =>
  source.replace(/\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|^#(?:\\\n|.)*/gm, (text) => text.replace(/./g, "_"));

/** Where `mark` first stands outside all brackets, or else where the enclosing bracket or the range ends. */
function find(code, mark, start, end = code.length) {
  for (let at = start, depth = 0; at < end; at++) {
    if (depth === 0 && code.startsWith(mark, at)) return at;
    depth += "([{".includes(code[at]) - ")]}".includes(code[at]);
    if (depth < 0) return at;
  }
  return end;
}

/** Each operand of the expression as `{ start, end, forced }`, where `forced` is the value that takes it out of play. */
function operandsOf(code, start, end, forced) {
  start += code.slice(start, end).search(/\S/);
  end = start + code.slice(start, end).trimEnd().length;
  if (find(code, "?", start, end) < end) return [];
  for (const operator of ["||", "&&"]) {
    if (find(code, operator, start, end) === end) continue;
    const parts = [];
    for (let at = start; at < end; at = parts.at(-1)[1] + 2) parts.push([at, find(code, operator, at, end)]);
    // In `good || fail(...)`, the check is deleted by making it good.
    const [lastStart] = parts.at(-1);
    if (operator === "||" && /^\s*\w*(fail|problem|refuse)\w*\(/.test(code.slice(lastStart, end)))
      return operandsOf(code, start, lastStart - 2, true).filter((operand) => operand.forced || parts.length > 2);
    return parts.flatMap((part) => operandsOf(code, ...part, operator === "&&"));
  }
  const isBracketed = code[start] === "(" && find(code, ")", start + 1) === end - 1;
  if (isBracketed) return operandsOf(code, start + 1, end - 1, forced);
  return forced === undefined || find(code, " = ", start, end) < end ? [] : [{ start, end, forced }];
}

function checksOf(source) {
  const code = codeOf(source);
  return [...code.matchAll(/\bif \(|\breturn /g)].flatMap(({ 0: keyword, index }) => {
    const start = index + keyword.length;
    if (keyword !== "return ") return operandsOf(code, start, find(code, ")", start), false);
    const end = find(code, ";", start);
    const question = find(code, "?", start, end);
    return operandsOf(code, start, question, question < end ? false : undefined);
  });
}

const folder = join(build, "mutants");
const chosen = join(folder, "chosen");
const mutants = [];

/** Compiles the file with its switches, adds its mutants to the list, and returns the object. */
function instrument(file) {
  const source = readFileSync(file, "utf8");
  let [text, done] = [`extern int chosen_mutant;\n#line 1 "${file}"\n`, 0];
  for (const { start, end, forced } of checksOf(source)) {
    const line = source.slice(0, start).split("\n").length;
    if (!targets.includes(file) && !targets.includes(`${file}:${line}`)) continue;
    const check = source.slice(start, end);
    const number = mutants.push(`${file}:${line}: ${check.replace(/\s+/g, " ")} -> ${forced}`);
    text += `${source.slice(done, start)}(chosen_mutant == ${number} ? ${Number(forced)} : !!(${check}))`;
    done = end;
  }
  return compile(file.replaceAll("/", "-"), text + source.slice(done));
}

function compile(name, text) {
  const path = join(folder, name);
  writeFileSync(path, text);
  execSync(`${MUTANT_COMPILE} -c -o ${path}.o ${path}`, { stdio: "inherit" });
  return `${path}.o`;
}

// The choice is read from a file, since tests start programs with an environment of their own.
const chooser = `#include <stdio.h>
int chosen_mutant;
__attribute__((constructor(101))) static void choose(void)
{
    FILE *file = fopen("${chosen}", "r");
    fscanf(file, "%d", &chosen_mutant);
    fclose(file);
}`;

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const files = [...new Set(targets.map((target) => target.split(":")[0]))];
const objects = [compile("chooser.c", chooser), ...files.map(instrument)].join(" ");
const link = (name, inputs) => execSync(`${MUTANT_LINK} -o ${join(folder, name)} ${objects} ${inputs} ${MUTANT_LIBRARIES}`, { stdio: "inherit" });
const isScript = (test) => test.endsWith(".mjs");
for (const test of tests.filter((test) => !isScript(test)))
  link(test, `${build}/objects/tests/unit/${test}.o ${build}/libsupport.a ${build}/libchancellor.a`);
if (tests.some(isScript))
  link("chancellor", `${build}/objects/daemon/cli/main.o -Wl,--whole-archive ${build}/libchancellor.a -Wl,--no-whole-archive`);

/** Whether the test passes in time. It is stopped at its first failure, with whatever it started. */
function passes(test, timeLimit) {
  const scratch = mkdtempSync(join(tmpdir(), "mutant-"));
  const env = { ...process.env, CHANCELLOR_BUILD: folder, CHANCELLOR_TEST_DATA: "", CMOCKA_MESSAGE_OUTPUT: "TAP", TMPDIR: scratch };
  const [program, ...args] = isScript(test) ? [process.execPath, test] : [join(folder, test)];
  const child = spawn(program, args, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const stop = () => child.exitCode === null && child.signalCode === null && process.kill(-child.pid, "SIGKILL");
  const timer = setTimeout(stop, timeLimit);
  child.stdout.on("data", (output) => /^\s*not ok /m.test(output) && stop());
  return new Promise((resolve) =>
    child.on("exit", (status) => {
      clearTimeout(timer);
      rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
      resolve(status === 0);
    }),
  );
}

writeFileSync(chosen, "0");
const runs = [];
for (const test of tests) {
  const start = Date.now();
  if (!(await passes(test, 600_000))) throw new Error(`${test} fails with no mutant`);
  runs.push({ test, time: Date.now() - start });
}
runs.sort((a, b) => a.time - b.time);

let survivors = 0;
mutants: for (const [index, mutant] of mutants.entries()) {
  writeFileSync(chosen, String(index + 1));
  for (const { test, time } of runs) if (!(await passes(test, 10 * time + 3000))) continue mutants;
  console.log(mutant);
  survivors++;
}
console.log(`${mutants.length} mutants: ${mutants.length - survivors} killed, ${survivors} survived`);
process.exitCode = survivors ? 1 : 0;
