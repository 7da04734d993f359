// The package meets Debian's policy.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { chancellor, root, scratch } from "../support/program.mjs";

test("lintian finds no error and no warning in the package", () => {
  const path = execFileSync("mk/packaging/make-deb", [chancellor, scratch()], { cwd: root, encoding: "utf8" }).trim();
  const { status, stdout } = spawnSync("lintian", ["--fail-on", "error,warning", path], { encoding: "utf8" });
  assert.deepEqual([stdout, status], ["", 0]);
});
