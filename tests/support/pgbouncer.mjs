// Debian's PgBouncer in front of a test's PostgreSQL server, reached through a socket in a scratch folder.
import { spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serverFolder, serverUser } from "./postgres.mjs";
import { endOf, until } from "./program.mjs";

const program = existsSync("/usr/sbin/pgbouncer") ? "/usr/sbin/pgbouncer" : "pgbouncer";

/** Pools a new, empty database until the test ends. Gives connection strings to it and to the pool's console. */
export async function startPgBouncer(t, server, settings) {
  const folder = serverFolder();
  const all = { unix_socket_dir: folder, auth_type: "plain", auth_file: "users", admin_users: "chancellor", ...settings };
  const lines = Object.entries(all).map(([key, value]) => `${key} = ${value}`);
  const database = `games = host=${server.folder} port=${server.port} dbname=${server.freshDatabase()}`;
  writeFileSync(join(folder, "pgbouncer.ini"), ["[databases]", database, "[pgbouncer]", ...lines, ""].join("\n"), { mode: 0o644 });
  writeFileSync(join(folder, "users"), `"chancellor" "${server.password}"\n`, { mode: 0o644 });
  const child = spawn(program, ["pgbouncer.ini"], { cwd: folder, stdio: ["ignore", "ignore", "pipe"], ...serverUser() });
  const exited = endOf(child);
  t.after(() => child.kill("SIGKILL") && exited);
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (log += text));
  await until(() => `PgBouncer:\n${log}`, () => log.includes("process up"));
  const to = (name) => `host=${folder} port=6432 dbname=${name} user=chancellor password=${server.password}`;
  return { connection: to("games"), admin: to("pgbouncer") };
}
