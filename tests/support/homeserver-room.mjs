// A room of the scripted homeserver.
import { randomBytes } from "node:crypto";
import { refusal } from "./homeserver-reply.mjs";

export const [ADA, BO, CY] = ["ada", "bo", "cy"].map((name) => `@${name}:localhost`);
export const MEGOLM = "m.megolm.v1.aes-sha2";

const hash = () => randomBytes(32).toString("base64url");
const stateKey = (type, key) => `${type}\n${key}`;

export class Room {
  /** What the bot has sent here, oldest first, but for its reactions and the welcome that admitBot() waits for. */
  sent = [];
  reactions = [];
  welcome = null;
  #timeline = []; // { position, event }
  #stateChanges = [];
  #state = new Map();
  #read = 0;

  constructor(server, { creator = ADA, members = [BO], version = "12", encrypted = false, create = {} } = {}) {
    this.server = server;
    this.creator = creator;
    this.id = version === "12" ? `!${hash()}` : `!${hash().slice(0, 18)}:localhost`;
    this.setState(creator, "m.room.create", "", { room_version: version, ...create });
    this.setMember(creator, "join");
    this.setState(creator, "m.room.power_levels", "", { users: version === "12" ? {} : { [creator]: 100 } });
    if (encrypted) this.setState(creator, "m.room.encryption", "", { algorithm: MEGOLM });
    for (const member of members) this.setMember(member, "join");
  }

  /** Appends any event. `fields` overrides its top level. */
  emit(sender, type, content, fields = {}) {
    const event = { event_id: `$${hash()}`, sender, type, content, origin_server_ts: Date.now(), ...fields };
    const entry = { position: this.server.advance(this), event };
    this.#timeline.push(entry);
    if (typeof event.state_key === "string") {
      this.#stateChanges.push(entry);
      this.#state.set(stateKey(type, event.state_key), event);
    }
    return event;
  }

  /** A state event that shows in the timeline, but has lost state resolution. */
  emitRejectedState(sender, type, content) {
    const event = { event_id: `$${hash()}`, sender, type, content, state_key: "" };
    this.#timeline.push({ position: this.server.advance(this), event });
  }

  say(sender, body, content = {}) {
    return this.emit(sender, "m.room.message", { msgtype: "m.text", body, ...content });
  }

  setState(sender, type, key, content) {
    const before = this.state(type, key);
    return this.emit(sender, type, content, { state_key: key, unsigned: before ? { prev_content: before } : {} });
  }

  setMember(user, membership, { sender = user, ...content } = {}) {
    const displayname = user.slice(1, user.indexOf(":"));
    this.server.keys.listChanged(user);
    return this.setState(sender, "m.room.member", user, { membership, displayname, ...content });
  }

  state(type, key = "") {
    return this.#state.get(stateKey(type, key))?.content;
  }

  event(eventId) {
    return this.#timeline.findLast(({ event }) => event.event_id === eventId)?.event;
  }

  has(eventId) {
    return this.event(eventId) !== undefined;
  }

  membership(user) {
    return this.state("m.room.member", user)?.membership;
  }

  inviteBot(options = {}) {
    return this.setMember(this.server.bot, "invite", { sender: this.creator, ...options });
  }

  async admitBot({ offersReaction = true, ...options } = {}) {
    this.inviteBot(options);
    await this.server.until(() => this.membership(this.server.bot) === "join");
    await this.server.synced();
    if (this.welcome || this.state("m.room.create").predecessor) return;
    await this.server.until(() => this.sent.length > 0, () => "the welcome");
    this.welcome = this.sent.shift();
    if (offersReaction) await this.offered(this.welcome, 1);
    await this.server.synced();
  }

  react(sender, { event_id }, key) {
    return this.emit(sender, "m.reaction", { "m.relates_to": { rel_type: "m.annotation", event_id, key } });
  }

  /** The symbols that the bot has put on a message, once there are `count`. */
  offered({ event_id }, count) {
    const keys = () =>
      this.reactions.map(({ content }) => content["m.relates_to"]).filter((it) => it.event_id === event_id).map((it) => it.key);
    return this.server.until(() => keys().length >= count && keys(), () => `${count} reactions, only ${keys()}`);
  }

  /** The bot's next unread event whose body matches; those before it count as read. */
  next(pattern = /(?:)/, patienceMs) {
    const find = () => {
      while (this.#read < this.sent.length) {
        const event = this.sent[this.#read++];
        if (pattern.test(event.content.body ?? "")) return event;
      }
      return undefined;
    };
    const bodies = () => JSON.stringify(this.sent.slice(-5).map((event) => event.content.body));
    return this.server.until(find, () => `${pattern}; the last messages were ${bodies()}`, patienceMs);
  }

  /** Says something, and returns the bot's next event that matches. */
  ask(sender, body, pattern, content) {
    this.say(sender, body, content);
    return this.next(pattern);
  }

  /** The bot's events that are replies to this one. */
  answersTo({ event_id }) {
    return this.sent.filter(({ content }) => content["m.relates_to"]?.["m.in_reply_to"]?.event_id === event_id);
  }

  /** Replaces this room, and returns the new one. */
  upgrade({ isPublic = true } = {}) {
    const next = this.server.createRoom({ create: { predecessor: { room_id: this.id } } });
    if (isPublic) next.setState(this.creator, "m.room.join_rules", "", { join_rule: "public" });
    this.setState(this.creator, "m.room.tombstone", "", { replacement_room: next.id });
    return next;
  }

  stateAt(position) {
    const past = this.#stateChanges.filter((entry) => entry.position <= position);
    return [...new Map(past.map(({ event }) => [stateKey(event.type, event.state_key), event])).values()];
  }

  memberEvents(position = this.server.position) {
    return this.stateAt(position).filter((event) => event.type === "m.room.member");
  }

  #botEventAt(position) {
    return this.#stateChanges.findLast(
      ({ position: at, event }) =>
        at <= position && event.type === "m.room.member" && event.state_key === this.server.bot,
    )?.event;
  }

  #between(after, upTo) {
    const start = this.#timeline.findLastIndex((entry) => entry.position <= after) + 1;
    return this.#timeline.slice(start).filter((entry) => entry.position <= upTo);
  }

  /** As with a real server, the first sync after a join also holds what came before it. */
  #section(since, known, usesStateAfter) {
    const entries = this.#between(known ? since : 0, Infinity);
    const timeline = entries.slice(-this.server.timelineLimit);
    const start = timeline[0].position - 1;
    const skipped = new Set(entries.slice(0, -timeline.length).map((entry) => entry.event));
    const changed = new Set(entries.map((entry) => entry.event));
    return {
      ...(usesStateAfter
        ? { state_after: { events: this.stateAt(Infinity).filter((event) => changed.has(event)) } }
        : { state: { events: skipped.size ? this.stateAt(start).filter((event) => skipped.has(event)) : [] } }),
      timeline: { events: timeline.map((entry) => entry.event), limited: skipped.size > 0, prev_batch: `s${start}` },
    };
  }

  addToSync(rooms, since, usesStateAfter) {
    const before = this.#botEventAt(since ?? 0);
    const now = this.#botEventAt(Infinity);
    const membership = now?.content.membership;
    if (membership === "join") rooms.join[this.id] = this.#section(since, before?.content.membership === "join", usesStateAfter);
    else if (now === before) return;
    else if (membership === "invite") rooms.invite[this.id] = { invite_state: { events: this.stateAt(Infinity) } };
    else if (since !== null) rooms.leave[this.id] = { timeline: { events: [now] } };
  }

  serveJoin() {
    const membership = this.membership(this.server.bot);
    const open = this.state("m.room.join_rules")?.join_rule === "public" && membership !== "ban";
    if (membership === "invite" || (open && membership !== "join")) this.setMember(this.server.bot, "join");
    else if (membership !== "join") return refusal(403, "M_FORBIDDEN");
    return { room_id: this.id };
  }

  serveLeave() {
    this.setMember(this.server.bot, "leave");
    return {};
  }

  serveMessages(query) {
    if (query.get("dir") === "b") {
      const earlier = this.#between(0, Number(query.get("from").slice(1))).slice(-Number(query.get("limit")));
      return { chunk: earlier.map((entry) => entry.event).reverse() };
    }
    const [from, to] = ["from", "to"].map((name) => Number(query.get(name).slice(1)));
    const page = this.#between(from, to).slice(0, Number(query.get("limit")));
    return { chunk: page.map((entry) => entry.event), end: page.length ? `s${page.at(-1).position}` : undefined };
  }
}
