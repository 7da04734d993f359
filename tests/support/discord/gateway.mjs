// The stand-in's Gateway: sessions, replay, heartbeats, shards and the Identify limits.
import { randomUUID } from "node:crypto";
import { OPCODE, ServerSocket, frame, upgradeFault } from "./websocket.mjs";

export const INTENT = {
  guilds: 1,
  members: 2,
  presences: 256,
  guildMessages: 512,
  directMessages: 4096,
  content: 32768,
};
const PAYLOAD_BYTES = 4096;
const PAYLOADS_A_MINUTE = 120;
const REPLAY_KEPT = 5000;
const ABANDONED_KEPT = 4;

class Session {
  id = randomUUID().replaceAll("-", "");
  sequence = 0;
  history = [];
  connection = null;

  constructor(intents, shard) {
    this.intents = intents;
    this.shard = shard;
  }

  holds(guildId) {
    const [number, count] = this.shard;
    return (guildId ? Number((BigInt(guildId) >> 22n) % BigInt(count)) : 0) === number;
  }

  dispatch(t, d) {
    const text = JSON.stringify({ t, s: ++this.sequence, op: 0, d });
    this.history.push({ s: this.sequence, text });
    if (this.history.length > 2 * REPLAY_KEPT) this.history.splice(0, REPLAY_KEPT);
    this.connection?.sendText(text);
  }
}

class Connection {
  session = null;
  open = true;
  acknowledges = true;
  beats = 0;
  closeCode = null;
  openedAt = performance.now();
  #sentAt = [];

  constructor(gateway, request, socket) {
    this.gateway = gateway;
    this.path = new URL(request.url, "ws://localhost").pathname;
    const hello = { op: 10, d: { heartbeat_interval: gateway.options.heartbeatMs }, s: null, t: null };
    this.peer = new ServerSocket(request, socket, JSON.stringify(gateway.greetings.shift() ?? hello));
    this.peer.on("text", (bytes) => this.#receive(bytes));
    this.peer.on("fault", (why) => this.#punish(1002, why));
    this.peer.on("closing", (code) => this.#ended(code));
    this.peer.on("closed", () => this.#ended(null));
  }

  sendText(text) {
    this.peer.send(OPCODE.text, text);
  }

  send(op, d = null) {
    this.sendText(JSON.stringify({ op, d, s: null, t: null }));
  }

  close(code) {
    if ([4003, 4004, 4007, 4009].includes(code)) this.gateway.sessions.delete(this.session);
    this.peer.close(code);
    this.#ended(null);
  }

  /** From now on nothing comes out of it: no event, no ACK, and no answer to a close. */
  playDead() {
    this.peer.answersClose = false;
    this.sendText = () => {};
  }

  /** Sends half of a frame, then drops the connection with no goodbye from WebSocket or TLS. */
  cutMidFrame() {
    const whole = frame(OPCODE.text, Buffer.from(JSON.stringify({ op: 11, d: "x".repeat(200) })));
    this.peer.socket.write(whole.subarray(0, 100), () => this.peer.socket.destroy());
    this.#ended(null);
  }

  #ended(code) {
    if (!this.open) return;
    this.open = false;
    this.closeCode = code;
    if (this.session?.connection === this) this.session.connection = null;
    if (code === 1000 || code === 1001) this.gateway.sessions.delete(this.session);
    this.gateway.discord.changed();
  }

  #punish(code, why) {
    this.gateway.discord.violation(`Gateway: ${why}`);
    this.close(code);
  }

  #receive(bytes) {
    if (!this.open) return;
    const now = performance.now();
    this.#sentAt = [...this.#sentAt.filter((at) => now - at < 60_000), now];
    // A test that shortens the heartbeat interval would trip this limit by obeying it.
    const allowed = PAYLOADS_A_MINUTE + Math.floor(60_000 / this.gateway.options.heartbeatMs) - 1;
    if (this.#sentAt.length > allowed) return this.#punish(4008, "over 120 payloads in a minute");
    if (bytes.length > PAYLOAD_BYTES) return this.#punish(4002, "a payload over 4096 bytes");
    let payload;
    try {
      payload = JSON.parse(bytes);
    } catch {
      return this.#punish(4002, "a payload that is not JSON");
    }
    this.#obey(payload);
    this.gateway.discord.changed();
  }

  #obey({ op, d }) {
    if (op === 1) return this.#beat(d);
    if ((op === 2 || op === 6) && this.session) return this.#punish(4005, "a second Identify or Resume");
    if (op === 2) return this.#identify(d);
    if (op === 6) return this.#resume(d);
    if (![3, 4, 8, 31, 43].includes(op)) return this.#punish(4001, `unknown opcode ${op}`);
    return this.session || this.#punish(4003, `opcode ${op} before Identify`);
  }

  #beat(sequence) {
    if (sequence !== null && !Number.isInteger(sequence)) return this.#punish(4002, "a heartbeat without d");
    this.beats++;
    this.lastBeat = sequence;
    return this.acknowledges && this.send(11);
  }

  #identify({ token, intents, properties, shard = [0, 1] }) {
    const { discord, options } = this.gateway;
    this.gateway.identifies.push({ at: performance.now(), intents, shard });
    if (token !== discord.token) return this.close(4004);
    if (!properties?.os || !properties.browser || !properties.device) return this.#punish(4002, "no properties");
    if (!Number.isInteger(intents) || intents < 0 || intents >= 2 ** 26) return this.#punish(4013, "bad intents");
    if (intents & (INTENT.members | INTENT.presences)) return this.close(4014);
    if (intents & INTENT.content && !options.messageContent) return this.close(4014);
    if (!(shard[0] >= 0 && shard[0] < shard[1])) return this.#punish(4010, "a bad shard");
    if (shard[1] < options.shards) return this.close(4011);
    if (!this.gateway.spendIdentify(shard[0])) return this.send(9, false);
    this.#attach(new Session(intents, shard));
    this.gateway.sessions.add(this.session);
    // Each killed bot leaves a session behind, which would collect events for ever.
    const abandoned = [...this.gateway.sessions].filter(({ connection }) => !connection);
    for (const session of abandoned.slice(0, -ABANDONED_KEPT)) this.gateway.sessions.delete(session);
    return this.#welcome();
  }

  #welcome() {
    const { session, gateway } = this;
    const guilds = [...gateway.discord.guilds.values()].filter((guild) => session.holds(guild.id));
    session.dispatch("READY", {
      v: 10,
      user: gateway.discord.bot.toJSON(),
      guilds: guilds.map(({ id }) => ({ id, unavailable: true })),
      session_id: session.id,
      resume_gateway_url: `${gateway.url}/resume`,
      shard: session.shard,
      application: { id: gateway.discord.applicationId, flags: gateway.discord.applicationFlags },
    });
    if (session.intents & INTENT.guilds) for (const guild of guilds) session.dispatch("GUILD_CREATE", guild);
  }

  #resume({ token, session_id: id, seq }) {
    this.gateway.resumes.push({ at: performance.now(), path: this.path, seq });
    if (token !== this.gateway.discord.token) return this.close(4004);
    const session = [...this.gateway.sessions].find((each) => each.id === id);
    if (!session) return this.send(9, false);
    if (!Number.isInteger(seq) || seq > session.sequence) return this.#punish(4007, `Resume from ${seq}`);
    this.#attach(session);
    for (const { s, text } of session.history) if (s > seq) this.sendText(text);
    return session.dispatch("RESUMED", {});
  }

  #attach(session) {
    this.session = session;
    session.connection = this;
  }
}

export class Gateway {
  sessions = new Set();
  connections = [];
  identifies = [];
  resumes = [];
  /** Payloads that the next connections get in place of Hello. */
  greetings = [];
  /** HTTP status by path ("/" or "/resume") with which upgrades are turned away. */
  refusals = new Map();
  refused = 0;
  #identifiedAt = new Map();

  constructor(discord) {
    this.discord = discord;
    this.options = discord.options;
    this.identifiesLeft = discord.options.identifiesLeft;
    this.resetAt = Date.now() + discord.options.identifyResetMs;
  }

  get url() {
    return this.discord.origin.replace("http", "ws");
  }

  /** The open connections that hold a session. */
  get live() {
    return this.connections.filter((each) => each.open && each.session?.connection === each);
  }

  describe() {
    this.#renewBudget();
    const limit = {
      total: 1000,
      remaining: this.identifiesLeft,
      reset_after: this.resetAt - Date.now(),
      max_concurrency: this.options.maxConcurrency,
    };
    return { url: this.url, shards: this.options.shards, session_start_limit: limit };
  }

  upgrade(request, socket) {
    const { pathname, searchParams } = new URL(request.url, "ws://localhost");
    const versioned = searchParams.get("v") === "10" && searchParams.get("encoding") === "json";
    const fault = upgradeFault(request) ?? (versioned ? null : "no ?v=10&encoding=json");
    if (fault) this.discord.violation(`Gateway upgrade with ${fault}`);
    const status = fault ? 400 : this.refusals.get(pathname);
    if (status) {
      this.refused++;
      socket.on("error", () => socket.destroy());
      socket.end(`HTTP/1.1 ${status} Refused\r\ncontent-length: 0\r\n\r\n`);
    } else {
      this.connections.push(new Connection(this, request, socket));
    }
    this.discord.changed();
  }

  /** `data` is the event, or a function that makes it for a session. */
  dispatch(name, guildId, data, intent = 0) {
    for (const session of this.sessions) {
      if (!session.holds(guildId) || (session.intents & intent) !== intent) continue;
      session.dispatch(name, typeof data === "function" ? data(session) : data);
    }
  }

  spendIdentify(shard) {
    this.#renewBudget();
    if (this.identifiesLeft === 0) return this.discord.violation("Identify limit reached: the token is reset");
    this.identifiesLeft--;
    const key = shard % this.options.maxConcurrency;
    const early = performance.now() - (this.#identifiedAt.get(key) ?? -Infinity) < this.options.identifyGapMs;
    if (early) return this.discord.violation("Identify sooner than max_concurrency allows");
    this.#identifiedAt.set(key, performance.now());
    return true;
  }

  #renewBudget() {
    if (Date.now() < this.resetAt) return;
    this.identifiesLeft = 1000;
    this.resetAt = Date.now() + 86_400_000;
  }
}
