// `chancellor serve` as a child process.
import { spawn } from "node:child_process";
import { chancellor, endOf, environment, scratch, until, variablesFor } from "./program.mjs";

export class Daemon {
  log = "";

  /** `settings` maps configuration keys to values, as in { "matrix.user": "@bot:localhost" }. */
  constructor(settings, { data = scratch(), program = chancellor, env = {} } = {}) {
    Object.assign(this, { settings, data, program, env });
  }

  get variables() {
    return { ...variablesFor({ "storage.data": this.data, ...this.settings }), ...this.env };
  }

  start() {
    const child = spawn(this.program, ["serve"], { env: environment(this.variables), stdio: ["ignore", "ignore", "pipe"] });
    child.stderr.setEncoding("utf8").on("data", (text) => (this.log += text));
    this.child = child;
    this.exited = endOf(child);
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
