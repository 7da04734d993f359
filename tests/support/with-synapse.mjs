// Runs a command with one Synapse, which every test that the command starts will share.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Synapse } from "./synapse.mjs";

const [command, ...words] = process.argv.slice(2);
const synapse = await Synapse.start();
const child = spawn(command, words, { stdio: "inherit", env: { ...process.env, CHANCELLOR_TEST_SYNAPSE: synapse.url } });
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
const [status] = await once(child, "exit");
await synapse.stop();
process.exitCode = status ?? 1;
