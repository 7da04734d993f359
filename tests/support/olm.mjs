// Olm and Megolm on node:crypto, written from their specifications, so that tests can play other devices and
// forge what no real client would send. It handles only messages that arrive in order. For tests alone.
import assert from "node:assert/strict";
import * as crypto from "node:crypto";

export const encode = (bytes) => Buffer.from(bytes).toString("base64").replace(/=/g, "");
const decode = (text) => Buffer.from(text, "base64");
const hmac = (key, data) => crypto.createHmac("sha256", key).update(data).digest();
const hkdf = (salt, secret, info, length) => Buffer.from(crypto.hkdfSync("sha256", secret, salt, info, length));
const publicKey = (crv, bytes) =>
  crypto.createPublicKey({ format: "jwk", key: { kty: "OKP", crv, x: bytes.toString("base64url") } });

export class KeyPair {
  constructor(type = "x25519") {
    const pair = crypto.generateKeyPairSync(type);
    this.secret = pair.privateKey;
    this.bytes = pair.publicKey.export({ format: "der", type: "spki" }).subarray(-32);
    this.text = encode(this.bytes);
  }

  agree(theirs) {
    return crypto.diffieHellman({ privateKey: this.secret, publicKey: publicKey("X25519", theirs) });
  }

  sign(bytes) {
    return crypto.sign(null, bytes, this.secret);
  }

  /** Returns the object with one more signature. */
  signJson(object, user, keyId = this.text) {
    const own = { ...object.signatures?.[user], [`ed25519:${keyId}`]: encode(this.sign(signedPart(object))) };
    return { ...object, signatures: { [user]: own } };
  }
}

const sorted = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
const signedPart = (object) =>
  Buffer.from(JSON.stringify({ ...object, signatures: undefined, unsigned: undefined }, sorted));
const verify = (key, bytes, signature) => crypto.verify(null, bytes, publicKey("Ed25519", key), signature);

export function isSigned(object, user, key, keyId = key) {
  const signature = object.signatures?.[user]?.[`ed25519:${keyId}`];
  return Boolean(signature) && verify(decode(key), signedPart(object), decode(signature));
}

const varint = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...varint(number >> 7)]);

/** A version byte, then numbers and byte strings, each after its tag. */
function pack(fields) {
  const parts = fields.map(([tag, value]) =>
    Buffer.from(typeof value === "number" ? [tag, ...varint(value)] : [tag, ...varint(value.length), ...value]),
  );
  return Buffer.concat([Buffer.of(3), ...parts]);
}

function unpack(bytes) {
  const fields = {};
  let at = 1;
  const number = () => (bytes[at] < 128 ? bytes[at++] : (bytes[at++] & 127) + 128 * number());
  while (at < bytes.length) {
    const [tag, value] = [bytes[at++], number()];
    fields[tag] = tag & 2 ? bytes.subarray(at, (at += value)) : value;
  }
  return fields;
}

function seal(secret, info, plain, frame) {
  const keys = hkdf("", secret, info, 80);
  const cipher = crypto.createCipheriv("aes-256-cbc", keys.subarray(0, 32), keys.subarray(64));
  const message = frame(Buffer.concat([cipher.update(JSON.stringify(plain)), cipher.final()]));
  return Buffer.concat([message, hmac(keys.subarray(32, 64), message).subarray(0, 8)]);
}

function open(secret, info, message, ciphertext) {
  const keys = hkdf("", secret, info, 80);
  if (!hmac(keys.subarray(32, 64), message.subarray(0, -8)).subarray(0, 8).equals(message.subarray(-8))) return null;
  const cipher = crypto.createDecipheriv("aes-256-cbc", keys.subarray(0, 32), keys.subarray(64));
  return JSON.parse(Buffer.concat([cipher.update(ciphertext), cipher.final()]));
}

const advance = (key, steps, byte) => (steps ? advance(hmac(key, Buffer.of(byte)), steps - 1, byte) : key);
const messageKey = (chain, index) => hmac(advance(chain, index, 2), Buffer.of(1));
const split = (bytes) => [bytes.subarray(0, 32), bytes.subarray(32)];

export class OlmSession {
  static open(identity, theirIdentity, oneTimeKey) {
    const [session, base, theirs] = [new OlmSession(), new KeyPair(), decode(oneTimeKey)];
    const secret = Buffer.concat([identity.agree(theirs), base.agree(decode(theirIdentity)), base.agree(theirs)]);
    [session.root, session.sending] = split(hkdf("", secret, "OLM_ROOT", 64));
    const greeting = [
      [0x0a, theirs],
      [0x12, base.bytes],
      [0x1a, identity.bytes],
    ];
    return Object.assign(session, { ratchet: new KeyPair(), sent: 0, greeting });
  }

  /** `oneTimeKeys` maps public keys to their pairs. Null if the message names none of them. */
  static accept(identity, oneTimeKeys, body) {
    const { 0x0a: ours, 0x12: base, 0x1a: theirs, 0x22: message } = unpack(decode(body));
    const [session, key] = [new OlmSession(), oneTimeKeys.get(encode(ours))];
    if (!key) return null;
    const secret = Buffer.concat([key.agree(theirs), identity.agree(base), key.agree(base)]);
    [session.root, session.receiving] = split(hkdf("", secret, "OLM_ROOT", 64));
    return Object.assign(session, { theirRatchet: unpack(message.subarray(0, -8))[0x0a] });
  }

  #turn(theirs) {
    return split(hkdf(this.root, this.ratchet.agree(theirs), "OLM_RATCHET", 64));
  }

  encrypt(plain) {
    if (!this.ratchet) {
      Object.assign(this, { ratchet: new KeyPair(), sent: 0 });
      [this.root, this.sending] = this.#turn(this.theirRatchet);
    }
    const header = [
      [0x0a, this.ratchet.bytes],
      [0x10, this.sent],
    ];
    const message = seal(messageKey(this.sending, this.sent++), "OLM_KEYS", plain, (text) => pack([...header, [0x22, text]]));
    if (!this.greeting) return { type: 1, body: encode(message) };
    return { type: 0, body: encode(pack([...this.greeting, [0x22, message]])) };
  }

  /** Null if the message is not of this session. */
  decrypt({ type, body }) {
    const message = type === 0 ? unpack(decode(body))[0x22] : decode(body);
    const { 0x0a: theirs, 0x10: index, 0x22: ciphertext } = unpack(message.subarray(0, -8));
    const turns = !this.theirRatchet?.equals(theirs);
    if (turns && !this.ratchet) return null;
    const [root, receiving] = turns ? this.#turn(theirs) : [this.root, this.receiving];
    const plain = open(messageKey(receiving, index), "OLM_KEYS", message, ciphertext);
    if (plain && turns) Object.assign(this, { root, receiving, theirRatchet: theirs, ratchet: null, greeting: null });
    return plain;
  }
}

/** Within its first 256 messages, only the last quarter of a Megolm ratchet moves. */
function megolmAt(ratchet, from, to) {
  assert.ok(to < 256);
  return Buffer.concat([ratchet.subarray(0, 96), advance(ratchet.subarray(96), to - from, 3)]);
}

export class MegolmWriter {
  index = 0;
  #ratchet = crypto.randomBytes(128);
  #signer = new KeyPair("ed25519");
  id = this.#signer.text;

  #signed(bytes) {
    return encode(Buffer.concat([bytes, this.#signer.sign(bytes)]));
  }

  key(index = this.index) {
    return this.#signed(Buffer.of(2, 0, 0, 0, index, ...megolmAt(this.#ratchet, 0, index), ...this.#signer.bytes));
  }

  encrypt(plain) {
    const index = this.index++;
    const frame = (text) =>
      pack([
        [0x08, index],
        [0x12, text],
      ]);
    return this.#signed(seal(megolmAt(this.#ratchet, 0, index), "MEGOLM_KEYS", plain, frame));
  }
}

/** Null if the key begins after the message. */
export function megolmDecrypt(sessionKey, ciphertext) {
  const [key, bytes] = [decode(sessionKey), decode(ciphertext)];
  const message = bytes.subarray(0, -64);
  assert.ok(verify(key.subarray(133, 165), message, bytes.subarray(-64)));
  const { 0x08: index, 0x12: text } = unpack(message.subarray(0, -8));
  const first = key.readUInt32BE(1);
  return index < first ? null : open(megolmAt(key.subarray(5, 133), first, index), "MEGOLM_KEYS", message, text);
}

export function encryptAttachment(bytes) {
  const [key, iv] = [crypto.randomBytes(32), Buffer.concat([crypto.randomBytes(8), Buffer.alloc(8)])];
  const ciphertext = crypto.createCipheriv("aes-256-ctr", key, iv).update(bytes);
  const hashes = { sha256: encode(crypto.createHash("sha256").update(ciphertext).digest()) };
  const webKey = { kty: "oct", alg: "A256CTR", k: key.toString("base64url") };
  return { ciphertext, file: { v: "v2", iv: encode(iv), hashes, key: webKey } };
}

export function decryptAttachment(bytes, { key, iv, hashes }) {
  assert.deepEqual(crypto.createHash("sha256").update(bytes).digest(), decode(hashes.sha256));
  return crypto.createDecipheriv("aes-256-ctr", Buffer.from(key.k, "base64url"), decode(iv)).update(bytes);
}
