// The server's half of RFC 6455, with the raw socket in reach so that tests can misbehave on it.
import { createHash } from "node:crypto";
import { EventEmitter } from "node:events";

const GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
export const OPCODE = { continuation: 0, text: 1, close: 8, ping: 9, pong: 10 };

export function frame(opcode, payload, final = true) {
  const size = payload.length;
  const head = Buffer.alloc(size < 126 ? 2 : size < 65536 ? 4 : 10);
  head[0] = (final ? 0x80 : 0) | opcode;
  head[1] = size < 126 ? size : size < 65536 ? 126 : 127;
  if (head.length === 4) head.writeUInt16BE(size, 2);
  if (head.length === 10) head.writeBigUInt64BE(BigInt(size), 2);
  return Buffer.concat([head, payload]);
}

/** What is wrong with an upgrade request, or null. */
export function upgradeFault({ headers }) {
  if (headers.upgrade?.toLowerCase() !== "websocket") return "no Upgrade: websocket";
  if (headers["sec-websocket-version"] !== "13") return "no Sec-WebSocket-Version: 13";
  if (Buffer.from(headers["sec-websocket-key"] ?? "", "base64").length !== 16) return "a bad Sec-WebSocket-Key";
  return headers.host ? null : "no Host";
}

function readFrame(bytes) {
  if (bytes.length < 2) return null;
  const masked = (bytes[1] & 0x80) !== 0;
  const short = bytes[1] & 0x7f;
  const maskAt = short === 126 ? 4 : short === 127 ? 10 : 2;
  const start = maskAt + (masked ? 4 : 0);
  if (bytes.length < start) return null;
  const size = short === 126 ? bytes.readUInt16BE(2) : short === 127 ? Number(bytes.readBigUInt64BE(2)) : short;
  if (bytes.length < start + size) return null;
  const payload = Buffer.from(bytes.subarray(start, start + size));
  for (let i = 0; masked && i < size; i++) payload[i] ^= bytes[maskAt + (i & 3)];
  return { final: (bytes[0] & 0x80) !== 0, opcode: bytes[0] & 0x0f, masked, payload, end: start + size };
}

/** Emits `text`, `pong`, `fault`, `closing` (with the peer's code) and `closed`. */
export class ServerSocket extends EventEmitter {
  answersClose = true;
  #unread = Buffer.alloc(0);
  #fragments = [];
  #closeSent = false;

  /** `greeting` goes in the same write as the 101, as Discord's Hello can. */
  constructor(request, socket, greeting) {
    super();
    this.socket = socket;
    const accept = createHash("sha1")
      .update(request.headers["sec-websocket-key"] + GUID)
      .digest("base64");
    const head = `HTTP/1.1 101 Switching Protocols\r\nupgrade: websocket\r\nconnection: upgrade\r\nsec-websocket-accept: ${accept}\r\n\r\n`;
    socket.setNoDelay(true);
    socket.write(
      Buffer.concat([Buffer.from(head), greeting ? frame(OPCODE.text, Buffer.from(greeting)) : Buffer.alloc(0)]),
    );
    socket.on("data", (bytes) => this.#read(bytes));
    socket.on("end", () => (this.answersClose ? socket.destroy() : this.emit("closed")));
    socket.on("error", () => socket.destroy());
    socket.on("close", () => this.emit("closed"));
  }

  send(opcode, payload, final) {
    if (this.socket.writable && !this.#closeSent) this.socket.write(frame(opcode, Buffer.from(payload), final));
  }

  close(code) {
    this.send(OPCODE.close, [code >> 8, code & 0xff]);
    this.#closeSent = true;
    this.socket.end();
  }

  #read(bytes) {
    this.#unread = Buffer.concat([this.#unread, bytes]);
    for (let next; (next = readFrame(this.#unread));) {
      this.#unread = this.#unread.subarray(next.end);
      this.#take(next);
    }
  }

  #take({ final, opcode, masked, payload }) {
    if (!masked) this.emit("fault", "a client frame was not masked");
    if (opcode === OPCODE.ping) return this.send(OPCODE.pong, payload);
    if (opcode === OPCODE.pong) return this.emit("pong", payload);
    if (opcode === OPCODE.close) {
      const code = payload.length >= 2 ? payload.readUInt16BE(0) : 1005;
      if (this.#closeSent) return undefined;
      this.emit("closing", code);
      return this.answersClose && this.close(code === 1005 ? 1000 : code);
    }
    this.#fragments.push(payload);
    return final && this.emit("text", Buffer.concat(this.#fragments.splice(0)));
  }
}
