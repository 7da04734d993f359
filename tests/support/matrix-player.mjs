// A person on a real Matrix client (matrix-js-sdk), for tests against Synapse.
//
//     const ada = await Player.create(synapse, "ada");              // { encryption: true } for a strict client
//     const room = await ada.createRoom({ invite: [bot.id] });
//     const reply = await ada.ask(room, "!chess help", /play/);     // reply.content, .id, .sender
import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import * as sdk from "matrix-js-sdk";
import { AllDevicesIsolationMode, OnlySignedDevicesIsolationMode } from "matrix-js-sdk/lib/crypto-api/index.js";
import { logger } from "matrix-js-sdk/lib/logger.js";
import { decryptAttachment } from "./olm.mjs";
import { until } from "./program.mjs";

// Debian 12's Node has no such global.
globalThis.crypto ??= webcrypto;

// The library and its WebAssembly write thousands of lines a minute to the console.
if (!process.env.CHANCELLOR_TEST_VERBOSE) {
  logger.disableAll();
  for (const level of ["trace", "debug", "log", "info", "warn", "error"]) console[level] = () => {};
}

// It also leaves a timer behind for every long poll, which would keep a finished test alive for minutes.
const startTimer = globalThis.setTimeout;
globalThis.setTimeout = Object.assign((callback, delay, ...rest) => {
  const timer = startTimer(callback, delay, ...rest);
  return delay >= 5000 ? timer.unref() : timer;
}, startTimer);

export class Player {
  #read = new Map(); // room id -> how many messages `next` has passed
  #withheld = null;

  /** With `encryption` the client is strict: it deals only with cross-signed devices. With `keyless`, the
   * server gets no one-time or fallback key of it until `refillKeys`. */
  static async create(synapse, name, { encryption = false, keyless = false } = {}) {
    const player = new Player(synapse, await synapse.register(name));
    if (keyless) player.#withheld = {};
    if (encryption) {
      await player.#startEncryption();
      await player.crypto.bootstrapCrossSigning({ authUploadDeviceSigningKeys: (send) => send(null) });
    }
    return player.#startSync();
  }

  constructor(synapse, account) {
    Object.assign(this, { synapse, account, id: account.id });
    this.client = sdk.createClient({
      baseUrl: synapse.url,
      userId: account.id,
      deviceId: account.device,
      accessToken: account.token,
      fetchFn: (url, options) => fetch(url, this.#withheld ? this.#withholdKeys(url, options) : options),
    });
  }

  #withholdKeys(url, options) {
    if (!`${url}`.endsWith("/keys/upload")) return options;
    const { one_time_keys, device_keys } = JSON.parse(options.body);
    Object.assign(this.#withheld, one_time_keys);
    return { ...options, body: JSON.stringify({ device_keys }) };
  }

  /** Gives the server the one-time keys that it has not had so far. */
  async refillKeys() {
    const one_time_keys = this.#withheld;
    this.#withheld = null;
    await this.request("POST", "/keys/upload", { one_time_keys });
  }

  /** The same person on one more encrypting device, which nobody has cross-signed. */
  async addDevice() {
    const { id, password } = this.account;
    const body = { type: "m.login.password", identifier: { type: "m.id.user", user: id }, password };
    const login = await this.synapse.request("POST", "/_matrix/client/v3/login", { body });
    const other = new Player(this.synapse, { id, password, token: login.access_token, device: login.device_id });
    await other.#startEncryption();
    other.crypto.setDeviceIsolationMode(new AllDevicesIsolationMode(false)); // a strict client would refuse to send
    await other.#startSync();
    await until("the new device's keys", async () => {
      const counts = await other.request("POST", "/keys/upload", {});
      return counts.one_time_key_counts.signed_curve25519 > 0;
    });
    return other;
  }

  async #startEncryption() {
    await this.client.initRustCrypto({ useIndexedDB: false });
    this.crypto = this.client.getCrypto();
    this.crypto.setDeviceIsolationMode(new OnlySignedDevicesIsolationMode());
  }

  async #startSync() {
    await this.client.startClient({ initialSyncLimit: 100 });
    await until("the first sync", () => this.client.isInitialSyncComplete());
    return this;
  }

  stop() {
    this.client.stopClient();
  }

  request(method, path, body) {
    return this.synapse.request(method, `/_matrix/client/v3${path}`, { token: this.account.token, body });
  }

  /** Returns the room's id once every invited user who is not in `later` has joined, as the bot does by itself. */
  async createRoom({ invite = [], later = [], encrypted = false, ...options } = {}) {
    const encryption = { type: "m.room.encryption", state_key: "", content: { algorithm: "m.megolm.v1.aes-sha2" } };
    const { room_id } = await this.client.createRoom({
      invite: [...invite, ...later],
      initial_state: encrypted ? [encryption] : [],
      ...options,
    });
    for (const user of [this.id, ...invite]) await this.sees(room_id, user, "join");
    return room_id;
  }

  async join(room) {
    await this.client.joinRoom(room);
    await this.sees(room, this.id, "join");
  }

  async sees(room, user, membership) {
    await until(
      () => `${user} ${membership} ${room}`,
      () => this.client.getRoom(room)?.getMember(user)?.membership === membership,
    );
  }

  /** Returns the event's id. */
  async say(room, body, content = {}) {
    return (await this.client.sendMessage(room, { msgtype: "m.text", body, ...content })).event_id;
  }

  /** Everything that others have said here, oldest first. `content` is null for what cannot be decrypted. */
  messages(room) {
    const events = this.client.getRoom(room)?.getLiveTimeline().getEvents() ?? [];
    return events
      .filter((event) => ["m.room.message", "m.room.encrypted"].includes(event.getWireType()))
      .filter((event) => event.getSender() !== this.id)
      .map((event) => ({
        id: event.getId(),
        sender: event.getSender(),
        encrypted: event.isEncrypted(),
        content: event.isDecryptionFailure() || event.getType() !== "m.room.message" ? null : event.getOriginalContent(),
      }));
  }

  /** The next unread message whose body matches; those before it count as read. */
  next(room, pattern = /(?:)/) {
    const find = () => {
      const from = this.#read.get(room) ?? 0;
      const messages = this.messages(room);
      const at = messages.findIndex(({ content }, i) => i >= from && content && pattern.test(content.body));
      if (at >= 0) this.#read.set(room, at + 1);
      return messages[at];
    };
    const last = () => this.messages(room).slice(-4).map(({ content }) => content?.body ?? "(unreadable)");
    return until(() => `${pattern} as ${this.id}; the last messages were ${JSON.stringify(last())}`, find);
  }

  async ask(room, body, pattern, content) {
    await this.say(room, body, content);
    return this.next(room, pattern);
  }

  /** The bytes of a message's picture or file, decrypted if need be. */
  async download({ content }) {
    const id = (content.file?.url ?? content.url).slice("mxc://".length);
    const response = await fetch(`${this.synapse.url}/_matrix/client/v1/media/download/${id}`, {
      headers: { authorization: `Bearer ${this.account.token}` },
    });
    assert.equal(response.status, 200);
    const bytes = Buffer.from(await response.arrayBuffer());
    return content.file ? decryptAttachment(bytes, content.file) : bytes;
  }
}
