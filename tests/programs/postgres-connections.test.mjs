// How PostgreSQL is reached: over TLS, through PgBouncer, and past a standby. All the servers are real.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { Console } from "../support/console.mjs";
import { Daemon } from "../support/daemon.mjs";
import { CHALLENGE, FOOLS_MATE, converse, verifiedRecord } from "../support/first-game.mjs";
import { Homeserver } from "../support/homeserver.mjs";
import { startPgBouncer } from "../support/pgbouncer.mjs";
import { Postgres, serverUser } from "../support/postgres.mjs";
import { run, scratch, until } from "../support/program.mjs";

const server = await Postgres.start();
const start = (connection, env = {}, data = scratch()) =>
  run(["console", "--data", data], { env: { CHANCELLOR_STORAGE_POSTGRES: connection, ...env } });

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  listener.close();
  return port;
}

function makeCertificate(name) {
  const args = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -keyout ${name}.key -out ${name}.crt`;
  const subject = ["-subj", "/CN=db.test", "-addext", "subjectAltName=DNS:db.test,IP:127.0.0.1"];
  execFileSync("openssl", [...args.split(" "), ...subject], { cwd: server.folder, stdio: "ignore", ...serverUser() });
  return join(server.folder, `${name}.crt`);
}

// This spelling of 127.0.0.1 is not recognised as loopback, so it stands for another machine.
const REMOTE = "127.1";

describe("connecting to PostgreSQL", () => {
  after(() => server.stop());

  async function listen(...settings) {
    await server.stop();
    server.port = await freePort();
    server.settings = ["listen_addresses=127.0.0.1", "log_connections=on", ...settings];
    await server.resume();
  }

  /** Runs a host whose connection string has `where` for a host, and gives "tls", "clear" or the refusal. */
  async function connect(where, env = {}) {
    const schema = server.fresh().split("=").at(-1);
    const rest = `port=${server.port} dbname=postgres user=chancellor password=${server.password} options=-csearch_path=${schema}`;
    const { status, stderr } = start(`${where} ${rest} application_name=${schema}`, { HOME: scratch(), ...env });
    if (status !== 0) return stderr;
    const [line] = await until("the server's log", () => server.log.match(new RegExp(`authorized.*application_name=${schema}\\b.*\n`)));
    return line.includes("SSL enabled") ? "tls" : "clear";
  }

  function serviceFile(...lines) {
    const path = join(scratch(), "services");
    writeFileSync(path, ["[games]", ...lines, ""].join("\n"));
    return { PGSERVICEFILE: path };
  }

  it("goes in clear only to this machine, or where the operator wrote an sslmode", async () => {
    await listen();
    const refused = [
      [`host=${REMOTE}`],
      [`host=localhost hostaddr=${REMOTE}`],
      [`host=${scratch()},${REMOTE}`],
      ["", { PGHOST: REMOTE }],
      ["host=localhost", { PGHOSTADDR: REMOTE }],
      ["service=games", serviceFile(`host=${REMOTE}`)],
      ["", { PGSERVICE: "games", ...serviceFile(`host=${REMOTE}`) }],
    ];
    for (const given of refused) assert.match(await connect(...given), /does not support SSL.*write an sslmode/, JSON.stringify(given));
    assert.match(start(`postgresql://chancellor:${server.password}@${REMOTE}:${server.port}/postgres`).stderr, /does not support SSL/);
    const allowed = [
      ["host=127.0.0.1"],
      ["host=localhost hostaddr=127.0.0.1"],
      ["host=db.test hostaddr=127.0.0.1"],
      [`host=${server.folder}`],
      [`host=${scratch()},127.0.0.1`],
      [`host=${REMOTE} sslmode=prefer`],
      [`host=${REMOTE}`, { PGSSLMODE: "disable" }],
      ["service=games", serviceFile(`host=${REMOTE}`, "sslmode=prefer")],
    ];
    for (const given of allowed) assert.equal(await connect(...given), "clear", JSON.stringify(given));
  });

  it("verifies another machine's certificate and name, by the system's authorities or the operator's", async () => {
    const [authority, stranger] = [makeCertificate("server"), makeCertificate("stranger")];
    await listen("ssl=on", "ssl_cert_file=../server.crt", "ssl_key_file=../server.key");
    const named = `host=db.test hostaddr=${REMOTE}`;
    const system = { SSL_CERT_FILE: authority };
    assert.match(await connect(named), /certificate verify failed.*sslrootcert=FILE/);
    assert.match(await connect(named, { SSL_CERT_FILE: stranger }), /certificate verify failed/);
    assert.match(await connect(`${named} sslrootcert=${stranger}`, system), /certificate verify failed/);
    assert.match(await connect(`host=other.test hostaddr=${REMOTE}`, system), /does not match host name/);
    assert.doesNotMatch(server.log, /authenticated.*\n.*authorized.*application_name=installation/);

    const home = scratch();
    mkdirSync(join(home, ".postgresql"));
    copyFileSync(authority, join(home, ".postgresql/root.crt"));
    const accepted = [
      [named, system],
      [`${named} sslmode=verify-full`, system],
      [`${named} sslrootcert=system`, system],
      [`${named} sslrootcert=${authority}`],
      [named, { PGSSLROOTCERT: authority }],
      [named, { HOME: home }],
      [`${named} sslmode=require`],
    ];
    for (const given of accepted) assert.equal(await connect(...given), "tls", JSON.stringify(given));
  });

  const SHARING_POOLS = [
    { pool_mode: "transaction" },
    { pool_mode: "transaction", default_pool_size: 1 },
    { pool_mode: "transaction", server_round_robin: 1, min_pool_size: 3 },
    { pool_mode: "statement" },
  ];
  for (const settings of SHARING_POOLS)
    it(`refuses PgBouncer with ${JSON.stringify(settings)}`, async (t) => {
      const { connection } = await startPgBouncer(t, server, settings);
      for (let attempt = 0; attempt < 3; attempt++) {
        const { status, stderr } = start(connection);
        assert.equal(status, 1);
        assert.match(stderr, /pool_mode to session/);
      }
    });

  it("has one active daemon behind PgBouncer in session mode, and the other takes over", async (t) => {
    const { connection } = await startPgBouncer(t, server, { pool_mode: "session" });
    const homeserver = await Homeserver.start();
    const [settings, data] = [{ ...homeserver.settings, "storage.postgres": connection }, scratch()];
    const first = new Daemon(settings, { data }).start();
    const room = await homeserver.roomWithBot();
    const second = new Daemon(settings, { data }).start();
    t.after(() => second.stop().finally(() => homeserver.stop()));
    await second.logged(/standing by/);
    await first.stop();
    await room.ask("@ada:localhost", "!chess help", /play/);
  });

  it("stops writing once a pool gives it another session", async (t) => {
    const { connection, admin } = await startPgBouncer(t, server, { pool_mode: "session" });
    const host = new Console({ settings: { "storage.postgres": connection } });
    t.after(() => host.kill());
    await host.say(CHALLENGE[0]);
    server.sql(admin, "SET pool_mode = 'transaction'");
    // Debian 13's PgBouncer loses our prepared statements at once, which stops the daemon sooner.
    const hasStopped = await host.say(CHALLENGE[1]).then(() => false, () => true);
    server.sql(connection, "RESET ALL");
    if (!hasStopped) host.say(FOOLS_MATE[0]).catch(() => {});
    const refusal = hasStopped ? /prepared statement[^]*connection to PostgreSQL was lost/ : /pool_mode to session/;
    await until(() => `a refusal in:\n${host.log}`, () => refusal.test(host.log));
    assert.equal(server.sql(connection, "SELECT count(*) FROM record_part WHERE lines LIKE '%f2f3%'"), "0");
  });

  it("passes over a standby in a list of hosts, until it is promoted", async (t) => {
    const [connection, data] = [server.fresh(), scratch()];
    const standby = await server.standby();
    t.after(() => standby.stop());
    const onStandby = `${connection} host=${standby.folder} port=${standby.port}`;
    const both = { env: { CHANCELLOR_STORAGE_POSTGRES: `${connection} host=${standby.folder},${server.folder} port=${standby.port},${server.port}` } };
    assert.match(start(onStandby).stderr, /read-only/);
    converse(data, [...CHALLENGE, ...FOOLS_MATE.slice(0, 2)], both);

    const written = server.sql(connection, "SELECT pg_current_wal_flush_lsn()");
    await until("the standby", () => standby.sql(onStandby, `SELECT pg_last_wal_replay_lsn() >= '${written}'`) === "t");
    await server.stop();
    standby.sql(onStandby, "SELECT pg_promote()");
    converse(data, FOOLS_MATE.slice(2), both);
    assert.match(verifiedRecord(data, 1, both), /^result 2 checkmate$/m);
  });
});
