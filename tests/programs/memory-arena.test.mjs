// The fuzzers and sanitized tests see an overrun inside an arena only if it gives each allocation its own block.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { root, scratch } from "../support/program.mjs";

const source = `
#include <stdlib.h>
#include "common/arena.h"
int main(int argc, char **argv)
{
    struct arena arena = {0};
    arena_allocate(&arena, 1, 8);
    volatile char *bytes = arena_allocate(&arena, 1, 5);
    arena_allocate(&arena, 1, 8);
    bytes[atoi(argv[argc - 1])] = 1;
    arena_free(&arena);
}`;

for (const compiler of ["gcc", "clang"]) {
  const skip = spawnSync(compiler, ["--version"]).error && `${compiler} is not installed (mk/install-packages fuzz)`;
  test(`${compiler}'s AddressSanitizer catches one byte past an arena allocation`, { skip }, () => {
    const program = join(scratch(), "overrun");
    const flags = ["-std=c17", "-D_GNU_SOURCE", "-I.", "-fsanitize=address", "-o", program];
    const files = ["common/arena.c", "common/buffer.c", "common/memory.c", "-xc", "-"];
    const built = spawnSync(compiler, [...flags, ...files], { cwd: root, input: source, encoding: "utf8" });
    assert.equal(built.status, 0, built.stderr);
    // Without address randomisation, which older sanitizers cannot cope with on newer kernels.
    const write = (index) => spawnSync("setarch", ["-R", program, index], { encoding: "utf8" });
    assert.equal(write("4").status, 0);
    assert.match(write("5").stderr, /heap-buffer-overflow/);
  });
}
