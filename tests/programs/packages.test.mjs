// What mk/install-packages asks for on a machine that has nothing.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, scratch } from "../support/program.mjs";

/** The path has neither sudo nor apt, so the script can only name what is missing. */
function missing(group, programs = []) {
  const folder = scratch();
  for (const name of ["dpkg-query", "id", ...programs]) writeFileSync(join(folder, name), "#!/bin/sh\n", { mode: 0o755 });
  const { stderr } = spawnSync(join(root, "mk/install-packages"), [group], { env: { PATH: folder }, encoding: "utf8" });
  return (/apt-get install (.*)/.exec(stderr) ?? assert.fail(stderr))[1].split(" ");
}

test("the tests get clang's sanitizers only where clang is installed", () => {
  assert.ok(missing("test", ["clang"]).includes("libclang-rt-dev"));
  assert.ok(!missing("test").includes("libclang-rt-dev"));
});
