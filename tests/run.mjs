// Runs cmocka programs and node:test files side by side, shows what failed or was skipped, and adds them up.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename } from "node:path";

const LIMIT_MS = 15 * 60 * 1000;
// A failed test may leave a daemon running, which would keep its file from ending.
const SILENCE_AFTER_FAILURE_MS = 90 * 1000;

function execute(path) {
  const [command, ...args] = path.endsWith(".mjs") ? [process.execPath, "--test-reporter=tap", path] : [path];
  const env = { ...process.env, CMOCKA_MESSAGE_OUTPUT: "tap" };
  const child = spawn(command, args, { env, stdio: ["ignore", "pipe", "pipe"], timeout: LIMIT_MS });
  const chunks = [];
  let silence;
  child.stdout.on("data", (chunk) => {
    chunks.push(chunk);
    if (silence) silence.refresh();
    else if (chunk.includes("not ok ")) silence = setTimeout(() => child.kill(), SILENCE_AFTER_FAILURE_MS).unref();
  });
  child.stderr.on("data", (chunk) => chunks.push(chunk));
  return new Promise((resolve) => {
    child.on("error", (error) => resolve({ status: error.message, output: "" }));
    child.on("close", (code, signal) => resolve({ status: signal ?? code, output: `${Buffer.concat(chunks)}` }));
  });
}

function tally({ status, output }) {
  // A suite's own line repeats its tests' results.
  const verdicts = [...output.matchAll(/^ *(?:not )?ok \d+.*$(?!\n *---\n.*\n *type: 'suite')/gm)].map(([line]) => line.trim());
  const skips = verdicts.filter((line) => /# SKIP/i.test(line));
  const ran = verdicts.filter((line) => !skips.includes(line));
  const failed = ran.filter((line) => line.startsWith("not ok")).length;
  const broken = failed === 0 && (status !== 0 || verdicts.length === 0);
  return { passed: ran.length - failed, failed: broken ? 1 : failed, skips };
}

const total = { passed: 0, failed: 0, skipped: 0 };

async function runOne(path) {
  const started = Date.now();
  const result = await execute(path);
  const { passed, failed, skips } = tally(result);
  const seconds = ((Date.now() - started) / 1000).toFixed(1);
  if (failed > 0) console.log(`${result.output}\n(exit: ${result.status})`);
  console.log(`${failed > 0 ? "FAIL" : "ok  "} ${basename(path)} (${passed} of ${passed + failed}, ${seconds} s)`);
  for (const line of skips) console.log(`     SKIPPED: ${line.replace(/^(not )?ok \d+ (- )?/, "")}`);
  total.passed += passed;
  total.failed += failed;
  total.skipped += skips.length;
}

// Scripts take longest, so they start first.
const waiting = process.argv.slice(2);
await Promise.all(
  Array.from({ length: availableParallelism() + 1 }, async () => {
    while (waiting.length > 0) await runOne(waiting.pop());
  }),
);

if (process.env.CHANCELLOR_TALLY) {
  appendFileSync(process.env.CHANCELLOR_TALLY, `${total.passed} ${total.failed} ${total.skipped}\n`);
}
console.log(`${total.passed} passed, ${total.failed} failed${total.skipped > 0 ? `, ${total.skipped} skipped` : ""}`);
process.exitCode = total.failed > 0 || total.passed === 0 ? 1 : 0;
