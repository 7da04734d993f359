// The scripted homeserver's directory of device keys and its to-device events. It does no cryptography.
import { isDeepStrictEqual } from "node:util";
import { refusal } from "./homeserver-reply.mjs";

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

export class KeyServer {
  identities = new Map(); // user -> { master_key, self_signing_key, user_signing_key }
  approvalUrl = null; // as on a server with OAuth, where a new identity is approved in a browser
  isApproved = false;
  #users = new Map(); // user -> Map(device id -> device)
  #partings = new Map();
  #changes = new Map(); // user -> stream position

  constructor(server) {
    this.server = server;
  }

  devices(user) {
    if (!this.#users.has(user)) this.#users.set(user, new Map());
    return this.#users.get(user);
  }

  device(user, id) {
    const devices = this.devices(user);
    if (!devices.has(id)) devices.set(id, { oneTimeKeys: new Map(), inbox: [] });
    return devices.get(id);
  }

  /** The bot shares no encrypted room with this user any more. */
  listLeft(user) {
    this.#partings.set(user, this.server.advance());
  }

  listChanged(user) {
    this.#changes.set(user, this.server.advance());
  }

  removeDevice(user, id) {
    this.devices(user).delete(id);
    this.listChanged(user);
  }

  upload(user, id, { device_keys, one_time_keys = {}, fallback_keys = {} }) {
    const device = this.device(user, id);
    for (const [name, key] of Object.entries(one_time_keys)) {
      if (!isDeepStrictEqual(device.oneTimeKeys.get(name) ?? key, key)) return refusal(400, "M_UNKNOWN");
      device.oneTimeKeys.set(name, key);
    }
    if (Object.keys(fallback_keys).length) device.fallback = { keys: fallback_keys, used: false };
    if (device_keys) {
      device.keys = device_keys;
      this.listChanged(user);
    }
    return { one_time_key_counts: { signed_curve25519: device.oneTimeKeys.size } };
  }

  query({ device_keys }) {
    const published = (user) => [...this.devices(user)].filter(([, device]) => device.keys);
    const identity = (name) => mapValues(device_keys, (_, user) => this.identities.get(user)?.[name]);
    return {
      device_keys: mapValues(device_keys, (_, user) =>
        Object.fromEntries(published(user).map(([id, device]) => [id, device.keys])),
      ),
      master_keys: identity("master_key"),
      self_signing_keys: identity("self_signing_key"),
    };
  }

  claim({ one_time_keys }) {
    const claimAll = (devices, user) => mapValues(devices, (_, id) => this.#claimOne(this.device(user, id)));
    return { one_time_keys: mapValues(one_time_keys, claimAll) };
  }

  #claimOne(device) {
    for (const [name, key] of device.oneTimeKeys) {
      device.oneTimeKeys.delete(name);
      return { [name]: key };
    }
    if (device.fallback) device.fallback.used = true;
    return device.fallback?.keys;
  }

  uploadIdentity(user, { auth, ...identity }) {
    const unchanged = isDeepStrictEqual(this.identities.get(user) ?? identity, identity);
    if (!unchanged && this.approvalUrl && !this.isApproved)
      return refusal(401, undefined, { flows: [{ stages: ["m.oauth"] }], params: { "m.oauth": { url: this.approvalUrl } } });
    if (!unchanged && !this.isApproved && auth?.password !== this.server.password)
      return refusal(401, undefined, { flows: [{ stages: ["m.login.password"] }], session: "session" });
    this.identities.set(user, identity);
    return {};
  }

  uploadSignatures(users) {
    for (const [user, devices] of Object.entries(users))
      for (const [id, signed] of Object.entries(devices))
        Object.assign(this.device(user, id).keys.signatures[user], signed.signatures[user]);
    return { failures: {} };
  }

  send(sender, type, { messages }) {
    const position = this.server.advance();
    for (const [user, devices] of Object.entries(messages))
      for (const [id, content] of Object.entries(devices))
        this.device(user, id).inbox.push({ position, event: { sender, type, content } });
    return {};
  }

  /** Syncing from a position deletes the to-device events that came before it. */
  acknowledge(user, id, position) {
    const device = this.device(user, id);
    device.inbox = device.inbox.filter((message) => message.position > position);
  }

  sync(user, id, since) {
    const { inbox, oneTimeKeys, fallback } = this.device(user, id);
    const recent = (users) => [...users].filter(([, position]) => since !== null && position > since).map(([name]) => name);
    return {
      to_device: { events: inbox.map((message) => message.event) },
      device_lists: { changed: recent(this.#changes), left: recent(this.#partings) },
      device_one_time_keys_count: oneTimeKeys.size ? { signed_curve25519: oneTimeKeys.size } : {},
      device_unused_fallback_key_types: fallback && !fallback.used ? ["signed_curve25519"] : [],
    };
  }
}
