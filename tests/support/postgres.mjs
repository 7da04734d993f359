// Debian's PostgreSQL server in a scratch folder, reached through a socket there.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { environment, scratch, until } from "./program.mjs";

const VERSIONS = "/usr/lib/postgresql";
const newest = existsSync(VERSIONS) && readdirSync(VERSIONS).sort((a, b) => a - b).at(-1);
const tool = (name) => (newest ? join(VERSIONS, newest, "bin", name) : name);

/** The server refuses to run as root. */
function owner() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}

export class Postgres {
  password = "pawn-to-king-four";
  folder = scratch();
  #schemas = 0;

  /** Unless `durable`, it syncs nothing to disk, which only a crash of the machine would show. */
  static async start({ durable = false } = {}) {
    const server = Object.assign(new Postgres(), { durable });
    const { folder, password } = server;
    const { uid, gid } = owner();
    if (uid) chownSync(folder, uid, gid);
    writeFileSync(join(folder, "password"), password, { mode: 0o644 });
    const args = "-D db -U chancellor -A password --pwfile password -E UTF8 --locale C.UTF-8 --no-sync --wal-segsize 1";
    execFileSync(tool("initdb"), args.split(" "), { ...server.#options, stdio: ["ignore", "ignore", "inherit"] });
    process.on("exit", () => server.child.kill("SIGQUIT"));
    return server.resume();
  }

  get #options() {
    const env = Object.entries(environment()).filter(([name]) => !name.startsWith("PG"));
    return { cwd: this.folder, env: { ...Object.fromEntries(env), LC_ALL: "C" }, ...owner() };
  }

  async resume() {
    const settings = ["listen_addresses=", "shared_buffers=32MB", `fsync=${this.durable}`];
    const args = ["-D", "db", "-k", this.folder, "-p", "5432", ...settings.flatMap((setting) => ["-c", setting])];
    this.child = spawn(tool("postgres"), args, { ...this.#options, stdio: ["ignore", "ignore", "pipe"] });
    this.exited = once(this.child, "exit");
    this.log = "";
    this.child.stderr.setEncoding("utf8").on("data", (text) => (this.log += text));
    await until(() => `PostgreSQL:\n${this.log}`, () => this.log.includes("ready to accept connections"));
    return this;
  }

  /** At once, as in a crash. */
  async stop() {
    this.child.kill("SIGQUIT");
    await this.exited;
  }

  connectionTo(schema) {
    return `host=${this.folder} port=5432 dbname=postgres user=chancellor password=${this.password} options=-csearch_path=${schema}`;
  }

  /** The connection string of a new, empty schema, which costs far less than a database. */
  fresh() {
    const schema = `installation${++this.#schemas}`;
    this.sql(this.connectionTo("public"), `CREATE SCHEMA ${schema}`);
    return this.connectionTo(schema);
  }

  sql(connection, statement) {
    return execFileSync(tool("psql"), ["-XAtq", "-c", statement, connection], { ...this.#options, encoding: "utf8" }).trim();
  }
}
