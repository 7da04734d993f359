// A strict Discord on loopback: REST, Gateway and file downloads on one port, with or without TLS.
//
//     const discord = await startDiscord({ messageContent: true });
//     const channel = discord.addGuild().addChannel();
//     const [ada, bo] = [discord.addUser("ada"), discord.addUser("bo")];
//     ... start a bot with `discord.environment` ...
//     await discord.connected();
//     const { message } = await ada.slash(channel, "chess play", { opponent: bo }).answered();
//     await bo.tap(message, "Accept").answered();
//     await discord.close(); // fails if the bot broke a rule
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Refusal, readBody } from "./forms.mjs";
import { Gateway } from "./gateway.mjs";
import { Limits } from "./limits.mjs";
import { loadOpenApi } from "./openapi.mjs";
import { ROUTES } from "./routes.mjs";
import { User } from "./user.mjs";
import { Guild } from "./world.mjs";

export { tooManyRequests } from "./limits.mjs";
export { PERMISSION } from "./world.mjs";

const DEFAULTS = {
  tls: false,
  messageContent: false,
  interactionsUrl: null,
  shards: 1,
  maxConcurrency: 1,
  heartbeatMs: 41_250,
  identifiesLeft: 1000,
  identifyResetMs: 86_400_000,
  identifyGapMs: 5000,
  answerMs: 3000,
  /** New ids are dated so long ago. A test may lower it as it goes. */
  idAgeMs: 0,
  fileBytes: 10 * 2 ** 20,
  /** False lifts them. */
  rateLimits: { perRoute: 5, routeMs: 5000, perSecond: 50 },
  openApi: true,
  /** How many requests, nonces, interactions, and messages in a channel are remembered. Benchmarks lower it. */
  keep: 100_000,
  patienceMs: 60_000,
};
const EPOCH = 1420070400000;
const BASE = "/api/v10";
/** Error codes that only a faulty client earns. */
const CLIENT_FAULTS = [0, 50005, 50006, 50035, 50109];

function makeCertificate() {
  const folder = mkdtempSync(join(tmpdir(), "discord-tls-"));
  const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  return { folder, file: cert, key: readFileSync(key), cert: readFileSync(cert) };
}

class Discord {
  token = "stand-in.bot-token.not-a-secret";
  guilds = new Map();
  channels = new Map();
  users = new Map();
  interactions = new Map();
  nonces = new Map();
  commands = [];
  /** `{ method, path, query, headers, body, files, at, status }` */
  requests = [];
  violations = [];
  /** Interactions whose callback missed its deadline. */
  late = [];
  uploadsLimited = false;
  /** Called with each request once it has been served. */
  onRequest = null;
  #files = new Map();
  #interceptors = [];
  #waiters = new Set();
  #sockets = new Set();
  #lastId = 0n;

  constructor(options, validate) {
    this.options = options;
    this.validate = validate;
    this.bot = new User(this, "Chancellor", { bot: true });
    this.applicationId = this.nextId();
    this.gateway = new Gateway(this);
    this.limits = new Limits(options.rateLimits);
    this.certificate = options.tls ? makeCertificate() : null;
  }

  async listen() {
    const serve = (request, response) => this.#receive(request, response);
    // Like Discord it offers HTTP/2 first, but it cannot speak it.
    const secure = this.certificate && { ...this.certificate, ALPNProtocols: ["h2", "http/1.1"] };
    this.server = secure ? https.createServer(secure, serve) : http.createServer(serve);
    this.server.keepAliveTimeout = 120_000;
    this.server.on("upgrade", (request, socket) => this.gateway.upgrade(request, socket));
    this.server.on("connection", (socket) => this.#sockets.add(socket.on("close", () => this.#sockets.delete(socket))));
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.origin = `${this.certificate ? "https" : "http"}://127.0.0.1:${this.server.address().port}`;
  }

  /** Stops, and fails if the bot broke any rule. */
  async close() {
    for (const socket of this.#sockets) socket.destroy();
    await new Promise((resolve) => this.server.close(resolve));
    if (this.certificate) rmSync(this.certificate.folder, { recursive: true, force: true });
    assert.deepEqual(this.violations, []);
  }

  /** What points Chancellor here. */
  get environment() {
    const trust = this.certificate && { CHANCELLOR_DISCORD_CA_FILE: this.certificate.file };
    return { CHANCELLOR_DISCORD_API: this.origin + BASE, CHANCELLOR_DISCORD_TOKEN: this.token, ...trust };
  }

  get applicationFlags() {
    return this.options.messageContent ? 1 << 19 : 0;
  }

  nextId() {
    const id = BigInt(Date.now() - this.options.idAgeMs - EPOCH) << 22n;
    this.#lastId = id > this.#lastId ? id : this.#lastId + 1n;
    return String(this.#lastId);
  }

  addGuild(fields) {
    const guild = new Guild(this, fields);
    guild.inviteBot();
    return guild;
  }

  addUser(name, fields) {
    return new User(this, name, fields);
  }

  /** Resolves to the first truthy value of `look`, which is asked again whenever the bot does something. */
  until(look, what = String(look)) {
    const found = look();
    if (found) return Promise.resolve(found);
    return new Promise((resolve, reject) => {
      const finish = (settle, value) => {
        this.#waiters.delete(waiter);
        clearTimeout(timer);
        settle(value);
      };
      const waiter = () => {
        const value = look();
        if (value) finish(resolve, value);
      };
      const giveUp = () => finish(reject, new Error([`waited in vain for ${what}`, ...this.violations].join("\n")));
      const timer = setTimeout(giveUp, this.options.patienceMs).unref();
      this.#waiters.add(waiter);
    });
  }

  /** Resolves once every shard has a session and the commands are registered. */
  connected() {
    return this.until(
      () => this.gateway.live.length >= this.options.shards && this.commands.length > 0,
      "the bot to connect",
    );
  }

  /**
   * Hands the next `times` requests that match `pattern` (tested on "METHOD /path") to `handler(request, serve)`.
   * It returns, or resolves to, `{ status, headers, body }`, or "reset" to drop the connection.
   */
  intercept(pattern, handler, times = 1) {
    this.#interceptors.push({ pattern, handler, times });
  }

  requestsTo(pattern) {
    return this.requests.filter(({ method, path }) => pattern.test(`${method} ${path}`));
  }

  changed() {
    for (const waiter of [...this.#waiters]) waiter();
  }

  violation(what) {
    this.violations.push(what);
  }

  remember(map, key, value) {
    map.set(key, value);
    if (map.size > this.options.keep) map.delete(map.keys().next().value);
  }

  begin(interaction) {
    this.remember(this.interactions, interaction.token, interaction);
    this.gateway.dispatch("INTERACTION_CREATE", interaction.channel.guild?.id, interaction);
  }

  /** Offers a file for download, and returns its attachment object. */
  publish({ id, filename, description, type, bytes }) {
    const path = `/attachments/${id}/${encodeURIComponent(filename)}`;
    this.remember(this.#files, path, Buffer.from(bytes));
    const url = `${this.origin}${path}?ex=1&hm=signed`;
    return { id, filename, description, content_type: type, size: Buffer.byteLength(bytes), url, proxy_url: url };
  }

  #receive(incoming, response) {
    const chunks = [];
    incoming.on("data", (chunk) => chunks.push(chunk));
    incoming.on("end", async () => {
      const answer = await this.#answer(incoming, Buffer.concat(chunks));
      if (answer === "reset") {
        incoming.socket.destroy();
      } else {
        const isRaw = answer.body === undefined || typeof answer.body === "string" || Buffer.isBuffer(answer.body);
        const bytes = isRaw ? answer.body : JSON.stringify(answer.body);
        const type = bytes !== undefined && {
          "content-type": isRaw ? "text/html" : "application/json",
          "content-length": Buffer.byteLength(bytes),
        };
        response.writeHead(answer.status, { ...type, ...answer.headers }).end(bytes);
      }
      this.changed();
    });
  }

  async #answer({ method, url, headers }, bytes) {
    const { pathname, searchParams: query } = new URL(url, this.origin);
    const path = pathname.startsWith(BASE) ? pathname.slice(BASE.length).replace("%40", "@") : pathname;
    const request = { method, path, query, headers, at: performance.now(), files: [] };
    if (this.requests.push(request) > 2 * this.options.keep) this.requests.splice(0, this.options.keep);
    const unreadable = this.#catching(
      request,
      () => void Object.assign(request, readBody(headers["content-type"], bytes)),
    );
    const serve = () =>
      unreadable ?? this.#catching(request, () => (path === pathname ? this.#download(request) : this.#serve(request)));
    const interceptor = this.#interceptors.find(({ pattern, times }) => times > 0 && pattern.test(`${method} ${path}`));
    if (interceptor) interceptor.times--;
    const answer = interceptor ? await interceptor.handler(request, serve) : serve();
    request.status = answer.status;
    this.onRequest?.(request);
    return answer;
  }

  #catching({ method, path }, work) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (CLIENT_FAULTS.includes(error.code) && error.status !== 401)
        this.violation(`${method} ${path}: ${error.message}`);
      return { status: error.status, body: { code: error.code, message: error.message } };
    }
  }

  #download({ path, headers }) {
    if (headers.authorization) this.violation("the bot's token was sent with a download");
    if (!this.#files.has(path)) throw new Refusal(404, 0, "404: Not Found");
    return { status: 200, body: this.#files.get(path) };
  }

  #serve(request) {
    const line = `${request.method} ${request.path}`;
    const route = ROUTES.find(({ pattern }) => pattern.test(line));
    if (!route) throw new Refusal(404, 0, "404: Not Found");
    if (!/^DiscordBot \(\S+, \S+\)/.test(request.headers["user-agent"] ?? ""))
      throw new Refusal(403, 0, "a bad User-Agent");
    if (!route.byToken && request.headers.authorization !== `Bot ${this.token}`)
      throw new Refusal(401, 0, "401: Unauthorized");
    const fault = this.validate?.(request);
    if (fault) this.violation(`${line} does not fit the OpenAPI description: ${fault}`);
    const parameters = route.pattern.exec(line).slice(1);
    const { refusal, headers } = this.limits.admit(route.bucket, parameters[route.byToken ? 1 : 0], route.byToken);
    if (refusal) return refusal;
    const answer = this.#catching(request, () => {
      const body = route.handle(this, request, ...parameters);
      return { status: body === undefined ? 204 : route.status, body };
    });
    return { ...answer, headers };
  }
}

export async function startDiscord(options = {}) {
  const all = { ...DEFAULTS, ...options };
  const discord = new Discord(all, all.openApi ? await loadOpenApi() : null);
  await discord.listen();
  return discord;
}
