// `chancellor console --json --simulated-time` as a child process.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { chancellor, endOf, environment, scratch, variablesFor } from "./program.mjs";

/** The words of some messages, as one text. */
export const textOf = (messages) => messages.map(({ text }) => text).join("\n");

export class Console {
  /** Every message so far, over all runs: { channel, game, text, mentions, files }. */
  messages = [];
  /** Standard error. */
  log = "";

  /** It starts at once. `settings` maps configuration keys to values, as in { "games.default": "dice" }. */
  constructor({ data = scratch(), settings = {}, args = ["--simulated-time"], program = chancellor, env = {} } = {}) {
    Object.assign(this, { data, settings, args, program, env });
    this.start();
  }

  start() {
    const env = environment({ ...variablesFor(this.settings), ...this.env });
    const child = spawn(this.program, ["console", "--json", "--data", this.data, ...this.args], { env });
    const waiting = new Map();
    let caused = [];
    Object.assign(this, { child, waiting, lines: 0 });
    child.stdin.on("error", () => {});
    child.stderr.setEncoding("utf8").on("data", (text) => (this.log += text));
    createInterface({ input: child.stdout }).on("line", (line) => {
      // A kill can cut a line short.
      if (child.killed && !line.endsWith("}")) return;
      const message = JSON.parse(line);
      if (!message.done) {
        caused.push(message);
        this.messages.push(message);
      } else if (waiting.has(message.done)) {
        waiting.get(message.done).resolve(caused);
        waiting.delete(message.done);
        caused = [];
      }
    });
    this.exited = endOf(child).then((status) => {
      for (const { reject } of waiting.values()) reject(new Error(`the console ended with ${status}:\n${this.log}`));
      return status;
    });
    return this;
  }

  /** Types a line, and gives the messages that it caused. Line feeds in it are typed as continuations. */
  say(line) {
    const parts = line.split("\n");
    this.lines += parts.length;
    this.child.stdin.write(`${parts.join("\\\n")}\n`);
    return new Promise((resolve, reject) => this.waiting.set(this.lines, { resolve, reject }));
  }

  /** The same, as one text. */
  async ask(line) {
    return textOf(await this.say(line));
  }

  /** `kill -9`. */
  kill() {
    this.child.kill("SIGKILL");
    return this.exited;
  }

  /** Ends the input, which must lead to a clean exit: the sanitizers report through the status. */
  async stop() {
    this.child.stdin.end();
    const status = await this.exited;
    if (status !== 0) throw new Error(`the console ended with ${status}:\n${this.log}`);
  }

  /** On the same data, after `kill -9` or else a clean stop. */
  async restart({ kill = true } = {}) {
    await (kill ? this.kill() : this.stop());
    return this.start();
  }
}
