// Someone's encrypting device on the scripted homeserver. It talks only to the bot.
//
//     const ada = new Device(server, ADA);
//     const reply = await ada.ask(room, "!chess help");     // the decrypted content, or null
import { randomUUID } from "node:crypto";
import { MEGOLM } from "./homeserver-room.mjs";
import { KeyPair, MegolmWriter, OlmSession, megolmDecrypt } from "./olm.mjs";

export const OLM = "m.olm.v1.curve25519-aes-sha2";

export class Device {
  identity = new KeyPair();
  signer = new KeyPair("ed25519");
  /** The decrypted to-device events that it has had. */
  payloads = [];
  /** The content of each m.room_key.withheld that it has had. */
  withheld = [];
  #selfSigning;
  #oneTimeKeys = new Map();
  #sessions = new Map(); // the bot's key -> sessions, newest first
  #writers = new Map();

  constructor(server, user, { id = randomUUID().slice(0, 8), oneTimeKeys = 3 } = {}) {
    Object.assign(this, { server, user, id });
    const keys = { [`curve25519:${id}`]: this.identity.text, [`ed25519:${id}`]: this.signer.text };
    this.description = this.sign({ user_id: user, device_id: id, algorithms: [OLM, MEGOLM], keys });
    server.keys.upload(user, id, { device_keys: this.description });
    this.addOneTimeKeys(oneTimeKeys);
  }

  sign(object) {
    return this.signer.signJson(object, this.user, this.id);
  }

  addOneTimeKeys(count) {
    for (const key of Array.from({ length: count }, () => new KeyPair())) {
      this.#oneTimeKeys.set(key.text, key);
      const one_time_keys = { [`signed_curve25519:${randomUUID()}`]: this.sign({ key: key.text }) };
      this.server.keys.upload(this.user, this.id, { one_time_keys });
    }
  }

  /** Gives its user new cross-signing keys, which vouch for this device. */
  crossSign() {
    const [master, selfSigning] = [new KeyPair("ed25519"), new KeyPair("ed25519")];
    const describe = (usage, { text }) => ({ user_id: this.user, usage: [usage], keys: { [`ed25519:${text}`]: text } });
    this.server.keys.identities.set(this.user, {
      master_key: describe("master", master),
      self_signing_key: master.signJson(describe("self_signing", selfSigning), this.user),
    });
    this.#selfSigning = selfSigning;
    return this.verify(this);
  }

  /** Signs another of its user's devices, and returns that. */
  verify(device) {
    this.server.keys.upload(this.user, device.id, { device_keys: this.#selfSigning.signJson(device.description, this.user) });
    return device;
  }

  /** The bot's newest device. */
  get bot() {
    const [id, { keys }] = [...this.server.keys.devices(this.server.bot)].findLast(([, device]) => device.keys);
    return { id, curve25519: keys.keys[`curve25519:${id}`], ed25519: keys.keys[`ed25519:${id}`] };
  }

  #sessionsWith(key) {
    if (!this.#sessions.has(key)) this.#sessions.set(key, []);
    return this.#sessions.get(key);
  }

  openSession() {
    const { server, bot } = this;
    const claimed = server.keys.claim({ one_time_keys: { [server.bot]: { [bot.id]: "signed_curve25519" } } });
    const [{ key }] = Object.values(claimed.one_time_keys[server.bot][bot.id]);
    this.#sessionsWith(bot.curve25519).unshift(OlmSession.open(this.identity, bot.curve25519, key));
  }

  /** As after losing its storage. */
  forgetSessions() {
    this.#sessions.clear();
    this.payloads = [];
  }

  /** Writes to the bot through Olm. `forged` overrides fields of the payload, and `tamper` may change the envelope. */
  write(type, content, { forged = {}, tamper = (envelope) => envelope } = {}) {
    const { server, bot } = this;
    this.readToDevice();
    if (this.#sessionsWith(bot.curve25519).length === 0) this.openSession();
    const ends = { keys: { ed25519: this.signer.text }, recipient_keys: { ed25519: bot.ed25519 } };
    const payload = { type, content, sender: this.user, recipient: server.bot, ...ends, ...forged };
    const ciphertext = { [bot.curve25519]: this.#sessionsWith(bot.curve25519)[0].encrypt(payload) };
    const envelope = tamper({ algorithm: OLM, sender_key: this.identity.text, ciphertext });
    server.keys.send(this.user, "m.room.encrypted", { messages: { [server.bot]: { [bot.id]: envelope } } });
  }

  #open({ sender_key, ciphertext }) {
    const [message, sessions] = [ciphertext[this.identity.text], this.#sessionsWith(sender_key)];
    for (const session of sessions) {
      const payload = session.decrypt(message);
      if (payload) return payload;
    }
    const session = message.type === 0 && OlmSession.accept(this.identity, this.#oneTimeKeys, message.body);
    if (!session) return null;
    sessions.unshift(session);
    return session.decrypt(message);
  }

  readToDevice() {
    const inbox = this.server.keys.devices(this.user).get(this.id)?.inbox ?? [];
    for (const { event } of inbox.splice(0))
      if (event.type === "m.room_key.withheld") this.withheld.push(event.content);
      else this.payloads.push(this.#open(event.content) ?? { type: "unreadable" });
    return this.payloads;
  }

  /** Begins a new session in the room, whose key the bot does not have. */
  rotate(room) {
    this.#writers.set(room, new MegolmWriter());
    return this.#writers.get(room);
  }

  shareKey(room, { index = 0, ...options } = {}) {
    const writer = this.#writers.get(room);
    const content = { algorithm: MEGOLM, room_id: room.id, session_id: writer.id, session_key: writer.key(index) };
    this.write("m.room_key", content, options);
  }

  /** The content of an m.room.encrypted. The first one in a room shares the key. */
  encrypt(room, { "m.relates_to": relation, ...content }, payload = {}) {
    if (!this.#writers.has(room)) {
      this.rotate(room);
      this.shareKey(room);
    }
    const writer = this.#writers.get(room);
    const ciphertext = writer.encrypt({ type: "m.room.message", room_id: room.id, content, ...payload });
    const sender = { sender_key: this.identity.text, device_id: this.id };
    return { algorithm: MEGOLM, session_id: writer.id, ciphertext, ...sender, "m.relates_to": relation };
  }

  say(room, body, content = {}) {
    return room.emit(this.user, "m.room.encrypted", this.encrypt(room, { msgtype: "m.text", body, ...content }));
  }

  /** The content of one of the bot's events, or null without its key. */
  read({ content }) {
    const keys = this.readToDevice().filter((payload) => payload.content?.session_id === content.session_id);
    const payloads = keys.map((payload) => megolmDecrypt(payload.content.session_key, content.ciphertext));
    return payloads.find(Boolean)?.content ?? null;
  }

  async next(room) {
    return this.read(await room.next());
  }

  ask(room, body, content) {
    this.say(room, body, content);
    return this.next(room);
  }
}
