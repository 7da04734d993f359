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
export function serverUser() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}

/** A scratch folder that a server can write to. */
export function serverFolder() {
  const [folder, { uid, gid }] = [scratch(), serverUser()];
  if (uid) chownSync(folder, uid, gid);
  return folder;
}

export class Postgres {
  password = "pawn-to-king-four";
  folder = serverFolder();
  port = 5432;
  /** More of the server's settings, for the next resume(). */
  settings = [];
  #made = 0;

  /** Unless `durable`, it syncs nothing to disk, which only a crash of the machine would show. */
  static async start({ durable = false } = {}) {
    const server = Object.assign(new Postgres(), { durable });
    const { folder, password } = server;
    writeFileSync(join(folder, "password"), password, { mode: 0o644 });
    const args = "-D db -U chancellor -A password --pwfile password -E UTF8 --locale C.UTF-8 --no-sync --wal-segsize 1";
    execFileSync(tool("initdb"), args.split(" "), { ...server.#options, stdio: ["ignore", "ignore", "inherit"] });
    process.on("exit", () => server.child.kill("SIGQUIT"));
    return server.resume();
  }

  get #options() {
    const env = Object.entries(environment()).filter(([name]) => !name.startsWith("PG"));
    return { cwd: this.folder, env: { ...Object.fromEntries(env), LC_ALL: "C" }, ...serverUser() };
  }

  async resume() {
    const settings = ["listen_addresses=", "shared_buffers=32MB", `fsync=${this.durable}`, ...this.settings];
    const args = ["-D", "db", "-k", this.folder, "-p", `${this.port}`, ...settings.flatMap((setting) => ["-c", setting])];
    this.child = spawn(tool("postgres"), args, { ...this.#options, stdio: ["ignore", "ignore", "pipe"] });
    this.exited = once(this.child, "exit");
    this.log = "";
    this.child.stderr.setEncoding("utf8").on("data", (text) => (this.log += text));
    await until(() => `PostgreSQL:\n${this.log}`, () => this.log.includes("ready to accept"));
    return this;
  }

  /** A new server that follows this one by streaming replication. */
  standby() {
    const standby = new Postgres();
    const args = ["-D", "db", "-d", this.connectionTo("public"), "--write-recovery-conf", "--checkpoint=fast", "--no-sync"];
    execFileSync(tool("pg_basebackup"), args, standby.#options);
    process.on("exit", () => standby.child.kill("SIGQUIT"));
    return Object.assign(standby, { durable: false }).resume();
  }

  /** At once, as in a crash. */
  async stop() {
    this.child.kill("SIGQUIT");
    await this.exited;
  }

  connectionTo(schema) {
    return `host=${this.folder} port=${this.port} dbname=postgres user=chancellor password=${this.password} options=-csearch_path=${schema}`;
  }

  /** The connection string of a new, empty schema, which costs far less than a database. */
  fresh() {
    const schema = `installation${++this.#made}`;
    this.sql(this.connectionTo("public"), `CREATE SCHEMA ${schema}`);
    return this.connectionTo(schema);
  }

  /** The name of a new, empty database. */
  freshDatabase() {
    const name = `database${++this.#made}`;
    this.sql(this.connectionTo("public"), `CREATE DATABASE ${name}`);
    return name;
  }

  sql(connection, statement) {
    return execFileSync(tool("psql"), ["-XAtq", "-c", statement, connection], { ...this.#options, encoding: "utf8" }).trim();
  }
}
