// The page's WebAssembly, run in Node through the page's own bindings.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build, root } from "./program.mjs";

const input = ["armies", "exercises", "game", "module", "records", "reviews"]
  .map((name) => `export * from "./${name}";`)
  .join("");
const bindings = execFileSync("esbuild", ["--bundle", "--format=esm"], {
  input,
  cwd: join(root, "daemon/web/page/engine"),
});

export const engine = await import(`data:text/javascript;base64,${bindings.toString("base64")}`);
await engine.startModule(await WebAssembly.compile(readFileSync(join(build, "page.wasm"))));

/** Stands in for a worker. */
export const foreground = { call: engine.call };
