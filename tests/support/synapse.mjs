// A real Synapse on loopback. `make e2e` starts one for the whole run and names it in the environment; a test
// that is run by itself gets its own.
import { execFileSync, spawn } from "node:child_process";
import { createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { freePort } from "./free-port.mjs";

const SCRIPT = fileURLToPath(new URL("synapse.sh", import.meta.url));
const SECRET = "test";
const START_LIMIT_MS = 300_000;

function configure(folder, port, hasStockRate) {
  const unlimited = { per_second: 1000, burst_count: 1000 };
  writeFileSync(join(folder, "key"), `ed25519 a ${randomBytes(32).toString("base64").replace(/=/g, "")}\n`);
  const settings = {
    server_name: "localhost",
    public_baseurl: `http://127.0.0.1:${port}/`,
    listeners: [{ port, bind_addresses: ["127.0.0.1"], type: "http", resources: [{ names: ["client"] }] }],
    signing_key_path: join(folder, "key"),
    media_store_path: join(folder, "media"),
    database: { name: "sqlite3", args: { database: ":memory:" } },
    default_room_version: "12",
    bcrypt_rounds: 4,
    registration_shared_secret: SECRET,
    macaroon_secret_key: SECRET,
    federation_domain_whitelist: [],
    trusted_key_servers: [],
    send_federation: false,
    report_stats: false,
    presence: { enabled: false },
    ...(!hasStockRate && { rc_message: unlimited }),
    rc_room_creation: unlimited,
    rc_joins_per_room: unlimited,
    rc_login: { address: unlimited, account: unlimited },
    rc_joins: { local: unlimited },
    rc_invites: { per_room: unlimited, per_user: unlimited, per_issuer: unlimited },
  };
  writeFileSync(join(folder, "homeserver.yaml"), JSON.stringify(settings));
}

export class Synapse {
  #child;
  #folder;

  constructor(url) {
    this.url = url;
  }

  /** The run's shared server if there is one, else a new one. Call `stop` either way.
   * With `hasStockRate` it is a new one, which limits each account's messages as Synapse does by default. */
  static async start({ hasStockRate = false } = {}) {
    if (process.env.CHANCELLOR_TEST_SYNAPSE && !hasStockRate) return new Synapse(process.env.CHANCELLOR_TEST_SYNAPSE);
    execFileSync(SCRIPT, ["install"], { stdio: ["ignore", "ignore", "inherit"] });
    const port = await freePort();
    const synapse = new Synapse(`http://127.0.0.1:${port}`);
    await synapse.#launch(port, hasStockRate);
    return synapse;
  }

  async #launch(port, hasStockRate) {
    this.#folder = mkdtempSync(join(tmpdir(), "chancellor-synapse-"));
    configure(this.#folder, port, hasStockRate);
    const log = openSync(join(this.#folder, "log"), "a");
    this.#child = spawn(SCRIPT, ["run", this.#folder], { stdio: ["ignore", log, log] });
    process.once("exit", () => this.#child.kill("SIGKILL"));
    const deadline = Date.now() + START_LIMIT_MS;
    while (!(await fetch(`${this.url}/health`).catch(() => null))?.ok) {
      if (this.#child.exitCode !== null || Date.now() > deadline)
        throw new Error(`Synapse did not start:\n${readFileSync(join(this.#folder, "log"), "utf8").slice(-3000)}`);
      await sleep(200);
    }
  }

  async stop() {
    if (!this.#child) return;
    if (this.#child.kill("SIGKILL")) await once(this.#child, "exit");
    rmSync(this.#folder, { recursive: true, force: true });
  }

  async request(method, path, { token, body } = {}) {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const response = await fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  /** A new account whose id starts with `name`, logged in on one device. */
  async register(name) {
    const username = `${name}-${randomBytes(3).toString("hex")}`;
    const password = `password of ${username}`;
    const path = "/_synapse/admin/v1/register";
    const { nonce } = await this.request("GET", path);
    const mac = createHmac("sha1", SECRET).update([nonce, username, password, "notadmin"].join("\0")).digest("hex");
    const login = await this.request("POST", path, { body: { nonce, username, password, mac, displayname: name } });
    return { id: login.user_id, password, token: login.access_token, device: login.device_id };
  }

  /** A new account for the daemon, with the settings that configure it. */
  async registerBot() {
    const { id, password, token } = await this.register("chess");
    await this.request("POST", "/_matrix/client/v3/logout", { token, body: {} });
    const settings = {
      "matrix.homeserver": this.url,
      "matrix.user": id,
      "matrix.password": password,
    };
    return { id, password, settings };
  }
}
