// `chancellor serve` as a child process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chancellor, environment, scratch, until } from "./program.mjs";

const running = new Set();
process.on("exit", () => running.forEach((child) => child.kill("SIGKILL")));

export class Daemon {
  log = "";

  /** `settings` maps configuration keys to values, as in { "matrix.user": "@bot:localhost" }. */
  constructor(settings, { data = scratch(), program = chancellor, env = {} } = {}) {
    Object.assign(this, { settings, data, program, env });
  }

  get variables() {
    const settings = Object.entries({ "storage.data": this.data, ...this.settings });
    const named = settings.map(([key, value]) => [`CHANCELLOR_${key.replace(".", "_").toUpperCase()}`, `${value}`]);
    return { ...Object.fromEntries(named), ...this.env };
  }

  start() {
    const child = spawn(this.program, ["serve"], { env: environment(this.variables), stdio: ["ignore", "ignore", "pipe"] });
    child.stderr.setEncoding("utf8").on("data", (text) => (this.log += text));
    running.add(child);
    this.child = child;
    this.exited = once(child, "close").then(([code, signal]) => (running.delete(child), signal ?? code));
    return this;
  }

  /** Waits for a line of the log. */
  logged(pattern) {
    return until(() => `${pattern} in the log:\n${this.log}`, () => this.log.match(pattern));
  }

  /** `kill -9`. */
  kill() {
    this.child.kill("SIGKILL");
    return this.exited;
  }

  /** SIGTERM, which must end in a clean exit: the sanitizers report through the status. */
  async stop() {
    this.child.kill("SIGTERM");
    const status = await this.exited;
    if (status !== 0) throw new Error(`the daemon ended with ${status}:\n${this.log}`);
  }
}
