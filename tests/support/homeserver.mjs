// A scripted Matrix homeserver on loopback, for what a real one will not do on demand. The bot is its only
// client; tests act for everyone else by calling methods.
//
//     const server = await Homeserver.start();          // new Daemon(server.settings).start()
//     const room = await server.roomWithBot();
//     room.say("@ada:localhost", "!chess help");
//     const reply = await room.next(/play/);
//     server.intercept(/^PUT .*\/send\//, () => refusal(429, "M_LIMIT_EXCEEDED"));
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { KeyServer } from "./homeserver-keys.mjs";
import { Room } from "./homeserver-room.mjs";
import { Reply, refusal } from "./homeserver-reply.mjs";

export { Reply, refusal };

const CLIENT = "/_matrix/client/v3";
const PATIENCE_MS = 60_000;
const randomId = () => randomBytes(9).toString("base64url");

export class Homeserver {
  bot = "@chess:localhost";
  password = "bot password";
  timelineLimit = 50;
  longestPoll = null; // how long a sync that may wait does so, in place of what it asks
  hasStateAfter = false; // whether it knows use_state_after, from Matrix 1.16
  shortestPoll = 0; // how long an empty sync is held, even one that asks for no wait
  uploadLimit = 50 << 20;
  tokens = new Map(); // access token -> device id
  rooms = new Map();
  media = new Map(); // mxc URI -> { type, bytes }
  accountData = new Map();
  requests = []; // "METHOD /path", in order of arrival
  keys = new KeyServer(this);
  /** Emits "sent" (room, event) for each new message of the bot's, and "change" for anything at all. */
  events = new EventEmitter().setMaxListeners(0);
  #log = []; // the room, if any, that changed at each stream position
  #acknowledged = -1;
  #transactions = new Map();
  #intercepts = new Set();
  tls = null; // { key, cert }
  #http;

  static async start(options = {}) {
    const server = Object.assign(new Homeserver(), options);
    server.#http = server.tls ? createTlsServer(server.tls) : createServer();
    server.#http.on("request", (request, response) => server.#serve(request, response));
    await once(server.#http.listen(0, "127.0.0.1"), "listening");
    server.url = `${server.tls ? "https" : "http"}://127.0.0.1:${server.#http.address().port}`;
    return server;
  }

  async stop() {
    this.#http.close();
    this.#http.closeAllConnections();
    await once(this.#http, "close");
  }

  get settings() {
    return {
      "matrix.homeserver": this.url,
      "matrix.user": this.bot,
      "matrix.password": this.password,
    };
  }

  get position() {
    return this.#log.length;
  }

  /** Takes the next stream position, and wakes a waiting sync. */
  advance(room = null) {
    queueMicrotask(() => this.events.emit("change"));
    return this.#log.push(room);
  }

  createRoom(options) {
    const room = new Room(this, options);
    this.rooms.set(room.id, room);
    return room;
  }

  /** A new room that the bot was invited to and has joined. */
  async roomWithBot({ offersReaction, ...options } = {}) {
    const room = this.createRoom(options);
    await room.admitBot({ offersReaction });
    return room;
  }

  issueToken(device = randomId()) {
    const token = `secret_${randomId()}`;
    this.tokens.set(token, device);
    return token;
  }

  store(bytes, type = "application/octet-stream") {
    const uri = `mxc://localhost/${randomId()}`;
    this.media.set(uri, { type, bytes: Buffer.from(bytes) });
    return uri;
  }

  /** Lets `handler(request, proceed)` answer the next `times` requests that match "METHOD /path". It returns a
   * Reply or plain JSON; `proceed()` does what the server would have done. Returns a function that ends it. */
  intercept(pattern, handler, times = 1) {
    const intercept = { pattern, handler, times };
    this.#intercepts.add(intercept);
    return () => this.#intercepts.delete(intercept);
  }

  count(pattern) {
    return this.requests.filter((line) => pattern.test(line)).length;
  }

  /** Resolves with the first truthy value of `condition`, which is tried after every change. */
  until(condition, describe = () => String(condition), patienceMs = PATIENCE_MS) {
    return new Promise((resolve, reject) => {
      const finish = (settle, value) => {
        clearTimeout(timer);
        this.events.off("change", check);
        settle(value);
      };
      const check = () => {
        const value = condition();
        if (value) finish(resolve, value);
      };
      const timer = setTimeout(() => finish(reject, new Error(`never saw ${describe()}`)), patienceMs);
      this.events.on("change", check);
      check();
    });
  }

  /** Resolves once the bot has stored everything that has happened so far. */
  synced() {
    const position = this.position;
    return this.until(
      () => this.#acknowledged >= position,
      () => `a sync from ${position}`,
    );
  }

  async #serve(incoming, response) {
    const chunks = [];
    try {
      for await (const chunk of incoming) chunks.push(chunk);
    } catch {
      return; // the bot died while sending
    }
    const url = new URL(incoming.url, this.url);
    const bytes = Buffer.concat(chunks);
    const isJson = incoming.headers["content-type"] === "application/json" && !url.pathname.includes("/media/");
    const request = {
      line: `${incoming.method} ${url.pathname.replace(CLIENT, "")}`,
      query: url.searchParams,
      headers: incoming.headers,
      device: this.tokens.get(incoming.headers.authorization?.replace("Bearer ", "")),
      body: isJson ? JSON.parse(bytes) : undefined,
      bytes,
      response,
    };
    this.requests.push(request.line);
    const answer = await this.#answer(request);
    (answer instanceof Reply ? answer : new Reply(200, answer)).send(response);
    this.events.emit("change");
  }

  #answer(request) {
    const intercept = [...this.#intercepts].find(({ pattern }) => pattern.test(request.line));
    if (!intercept) return this.#route(request);
    if (--intercept.times === 0) this.#intercepts.delete(intercept);
    return intercept.handler(request, () => this.#route(request));
  }

  #open = [
    [/^GET \/\.well-known\/matrix\/client$/, () => ({ "m.homeserver": { base_url: `${this.url}/` } })],
    [/^GET \/_matrix\/client\/versions$/, () => ({ versions: ["v1.12"] })],
    [/^GET \/login$/, () => ({ flows: [{ type: "m.login.password" }] })],
    [/^POST \/login$/, (request) => this.#login(request.body)],
  ];

  #private = [
    [/^GET \/account\/whoami$/, ({ device }) => ({ user_id: this.bot, device_id: device })],
    [/^POST \/logout$/, ({ device }) => this.removeDevice(device)],
    [/^POST \/logout\/all$/, () => (new Set(this.tokens.values()).forEach((device) => this.removeDevice(device)), {})],
    [/^GET \/sync$/, (request) => this.#sync(request)],
    [/^POST \/join\/([^/]+)$/, (_, id) => this.rooms.get(id)?.serveJoin() ?? refusal(404, "M_NOT_FOUND")],
    [/^POST \/rooms\/([^/]+)\/leave$/, (_, id) => this.rooms.get(id).serveLeave()],
    [/^POST \/createRoom$/, ({ body }) => this.#createRoom(body)],
    [/^GET \/rooms\/([^/]+)\/messages$/, this.#inRoom((room, { query }) => room.serveMessages(query))],
    [/^GET \/rooms\/([^/]+)\/event\/([^/]+)$/, this.#inRoom((room, _, id) => room.event(id) ?? this.#missing())],
    [/^GET \/rooms\/([^/]+)\/state$/, this.#inRoom((room) => room.stateAt(this.position))],
    [/^GET \/rooms\/([^/]+)\/members$/, this.#inRoom((room) => ({ chunk: room.memberEvents() }))],
    [/^PUT \/rooms\/([^/]+)\/send\/([^/]+)\/[^/]+$/, this.#once(this.#inRoom(this.#send))],
    [/^PUT \/user\/[^/]+\/account_data\/([^/]+)$/, ({ body }, type) => (this.accountData.set(type, body), {})],
    [/^GET \/user\/[^/]+\/account_data\/([^/]+)$/, (_, type) => this.accountData.get(type) ?? this.#missing()],
    [/^GET \/_matrix\/client\/v1\/media\/config$/, () => ({ "m.upload.size": this.uploadLimit })],
    [/^POST \/_matrix\/media\/v3\/upload$/, (request) => this.#upload(request)],
    [/^GET \/_matrix\/client\/v1\/media\/download\/(.+)$/, (_, id) => this.#download(id)],
    [/^POST \/keys\/upload$/, ({ body, device }) => this.keys.upload(this.bot, device, body)],
    [/^POST \/keys\/query$/, ({ body }) => this.keys.query(body)],
    [/^POST \/keys\/claim$/, ({ body }) => this.keys.claim(body)],
    [/^POST \/keys\/device_signing\/upload$/, ({ body }) => this.keys.uploadIdentity(this.bot, body)],
    [/^POST \/keys\/signatures\/upload$/, ({ body }) => this.keys.uploadSignatures(body)],
    [/^PUT \/sendToDevice\/([^/]+)\/[^/]+$/, this.#once(({ body }, type) => this.keys.send(this.bot, type, body))],
  ];

  #route(request) {
    for (const routes of [this.#open, this.#private]) {
      if (routes === this.#private && !request.device) return refusal(401, "M_UNKNOWN_TOKEN");
      for (const [pattern, handler] of routes) {
        const match = pattern.exec(request.line);
        if (match) return handler(request, ...match.slice(1).map(decodeURIComponent));
      }
    }
    return refusal(404, "M_UNRECOGNIZED");
  }

  #missing() {
    return refusal(404, "M_NOT_FOUND");
  }

  #inRoom(handler) {
    return (request, id, ...rest) => {
      const room = this.rooms.get(id);
      if (room?.membership(this.bot) !== "join") return refusal(403, "M_FORBIDDEN");
      return handler.call(this, room, request, ...rest);
    };
  }

  /** The same path from the same device gets the first answer again. */
  #once(handler) {
    return (request, ...rest) => {
      const key = `${request.device} ${request.line}`;
      const answer = this.#transactions.get(key) ?? handler(request, ...rest);
      if (!(answer instanceof Reply)) this.#transactions.set(key, answer);
      return answer;
    };
  }

  #login({ identifier, password, device_id = randomId() }) {
    const known = identifier.user === this.bot || `@${identifier.user}:localhost` === this.bot;
    if (!known || password !== this.password) return refusal(403, "M_FORBIDDEN");
    return { user_id: this.bot, device_id, access_token: this.issueToken(device_id) };
  }

  removeDevice(device) {
    for (const [token, owner] of this.tokens) if (owner === device) this.tokens.delete(token);
    this.keys.removeDevice(this.bot, device);
    return {};
  }

  #createRoom({ invite = [], is_direct, initial_state = [] }) {
    const room = this.createRoom({ creator: this.bot, members: [] });
    for (const { type, content } of initial_state) room.setState(this.bot, type, "", content);
    for (const user of invite) room.setMember(user, "invite", { sender: this.bot, is_direct });
    return { room_id: room.id };
  }

  #send(room, { body, bytes }, type) {
    if (room.state("m.room.tombstone")) return refusal(403, "M_FORBIDDEN");
    if (bytes.length > 65_000) return refusal(413, "M_TOO_LARGE");
    const related = body["m.relates_to"]?.event_id;
    if (related && !room.has(related)) return refusal(400, "M_UNKNOWN");
    const event = room.emit(this.bot, type, body);
    (type === "m.reaction" ? room.reactions : room.sent).push(event);
    if (type !== "m.reaction") this.events.emit("sent", room, event);
    return { event_id: event.event_id };
  }

  #upload({ bytes, headers }) {
    if (bytes.length > this.uploadLimit) return refusal(413, "M_TOO_LARGE");
    return { content_uri: this.store(bytes, headers["content-type"]) };
  }

  #download(id) {
    const file = this.media.get(`mxc://${id}`);
    return file ? new Reply(200, file.bytes, { "content-type": file.type }) : this.#missing();
  }

  async #sync({ query, device, response }) {
    const since = query.has("since") ? Number(/^s(\d+)$/.exec(query.get("since"))?.[1]) : null;
    if (Number.isNaN(since)) return refusal(400, "M_UNKNOWN");
    if (since !== null) {
      this.#acknowledged = since;
      this.keys.acknowledge(this.bot, device, since);
      this.events.emit("change");
      await this.#longPoll(since, Number(query.get("timeout")), response);
    }
    if (![...this.tokens.values()].includes(device)) return refusal(401, "M_UNKNOWN_TOKEN");
    const usesStateAfter = this.hasStateAfter && query.get("use_state_after") === "true";
    const rooms = { join: {}, invite: {}, leave: {} };
    for (const room of new Set(this.#log.slice(since ?? 0))) room?.addToSync(rooms, since, usesStateAfter);
    return { next_batch: `s${this.position}`, rooms, ...this.keys.sync(this.bot, device, since) };
  }

  #longPoll(since, timeout, response) {
    return new Promise((resolve) => {
      const finish = () => {
        clearTimeout(timer);
        this.events.off("change", check);
        resolve();
      };
      const check = () => this.position > since && finish();
      const timer = setTimeout(finish, Math.max(this.shortestPoll, timeout && (this.longestPoll ?? timeout)));
      response.once("close", finish);
      this.events.on("change", check);
      check();
    });
  }
}
