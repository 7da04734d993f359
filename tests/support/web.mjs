// A client of the routes in docs/contributors/web.md, over real connections.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { scratch, until } from "./program.mjs";

export const POLICY = "default-src 'none'; connect-src 'self'";
const page = join(scratch(), "page.html");
writeFileSync(page, `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><title>A page</title>`);

/** The routes need no particular page, and the real one needs tools that `make test` lacks. */
export const webSettings = { "web.listen": "127.0.0.1:0", "web.page": page, "log.level": "info" };

/** The port of the latest start of a Daemon or a Console that has been started `count` times. */
export async function portOf(host, count = 1) {
  const starts = () => [...host.log.matchAll(/web: the page is at \S+, from port (\d+)/g)];
  await until(() => `the page in the log:\n${host.log}`, () => starts().length >= count, 30000);
  return Number(starts().at(-1)[1]);
}

export const newId = () => randomBytes(16).toString("hex");
export const secretIn = (text) => /#play=([0-9a-f]{32})/.exec(text)[1];
export const tokenIn = (text) => /#(?:watch|proof)=([gt]\d+-[0-9a-f]{32})/.exec(text)[1];

class Stream {
  /** Every event but `time`, as { event, data }. A game's `data.record` is made whole; `data.added` is what came. */
  events = [];
  hasEnded = false;
  onEvent = () => {};
  #records = new Map();
  #read = 0;

  constructor(response) {
    Object.assign(this, { response, status: response.statusCode });
    let rest = "";
    response.setEncoding("utf8").on("data", (text) => {
      const blocks = (rest + text).split("\n\n");
      rest = blocks.pop();
      for (const block of blocks) this.#take(block);
    });
    response.on("error", () => {}).on("close", () => (this.hasEnded = true));
  }

  #take(block) {
    const [, event, json] = /^event: (\w+)\ndata: (.*)$/s.exec(block);
    const data = JSON.parse(json);
    if (event === "time") return;
    if (event === "game") {
      const known = this.#records.get(data.game) ?? [];
      assert.ok(data.record_keeps <= known.length, "the stream assumes lines that it never sent");
      const lines = [...known.slice(0, data.record_keeps), ...(data.record.match(/[^\n]*\n/g) ?? [])];
      this.#records.set(data.game, lines);
      Object.assign(data, { added: data.record, record: lines.join("") });
    }
    this.events.push({ event, data });
    this.onEvent(data);
  }

  /** The next event of that name that passes the test. Those before it are passed over. */
  next(name, test = () => true) {
    return until(() => `${name} with ${test}, after ${JSON.stringify(this.events.at(-1))}`, () => {
      while (this.#read < this.events.length) {
        const { event, data } = this.events[this.#read++];
        if (event === name && test(data)) return data;
      }
      return null;
    }, 30000);
  }

  ended() {
    return until("the end of the stream", () => this.hasEnded, 30000);
  }

  close() {
    this.response.destroy();
  }
}

export class WebClient {
  constructor(port, secret, options = {}) {
    Object.assign(this, { port, secret, options });
  }

  open(method, path, { body, headers } = {}) {
    const all = { ...(this.secret && { authorization: `Bearer ${this.secret}` }), ...this.options.headers, ...headers };
    const { send = request, ...options } = this.options;
    return new Promise((resolve, reject) =>
      send({ host: "127.0.0.1", port: this.port, agent: false, ...options, method, path, headers: all }, resolve).on("error", reject).end(body),
    );
  }

  /** { status, headers, bytes, text, json } */
  async send(method, path, options) {
    const response = await this.open(method, path, options);
    const chunks = [];
    for await (const chunk of response) chunks.push(chunk);
    const { statusCode: status, headers } = response;
    const bytes = Buffer.concat(chunks);
    const isJson = headers["content-type"] === "application/json" && method !== "HEAD";
    return { status, headers, bytes, text: `${bytes}`, json: isJson ? JSON.parse(bytes) : null };
  }

  get(path, headers) {
    return this.send("GET", path, { headers });
  }

  post(path, fields) {
    return this.send("POST", path, { body: JSON.stringify({ id: newId(), ...fields }) });
  }

  /** It must be carried out. */
  async act(game, action, fields) {
    const { status, json } = await this.post(`/api/games/${game}/${action}`, fields);
    assert.equal(status, 200, `${action}: ${JSON.stringify(json)}`);
    return json;
  }

  async stream(method, path) {
    const response = await this.open(method, path);
    assert.equal(response.statusCode, 200, path);
    return new Stream(response);
  }

  board(game) {
    return this.stream("POST", `/api/games/${game}/board`);
  }

  watch(token) {
    return this.stream("GET", `/api/watch/${token}/events`);
  }
}

export const isMyTurn = ({ stage, seats, you }) => stage === "playing" && seats[you].awaited;

/** Waits for the player's turn on that board, and plays it. */
export async function playTurn(client, board, ...steps) {
  const { game, revision } = await board.next("game", (it) => isMyTurn(it) && it.revision !== board.played);
  board.played = revision;
  return client.act(game, "turn", { revision, steps });
}
