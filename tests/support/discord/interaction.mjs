// One interaction on the stand-in: its deadline, its one callback, and the webhook that its token opens.
import { randomBytes } from "node:crypto";
import { Refusal, checkChoices, checkMessage, checkModal } from "./forms.mjs";
import { FLAG, Message } from "./world.mjs";

export const INTERACTION = { command: 2, component: 3, autocomplete: 4, modal: 5 };
const CALLBACKS = { 2: [4, 5, 9], 3: [4, 5, 6, 7, 9], 4: [8], 5: [4, 5] };
const TOKEN_MS = 15 * 60_000;
const FOLLOW_UPS = 5;

export class Interaction {
  token = `aW50ZXJhY3Rpb246${randomBytes(60).toString("base64url")}`;
  createdAt = performance.now();
  /** The type of its callback, and how many milliseconds that took. */
  callback = null;
  delay = null;
  original = null;
  followUps = [];
  expired = false;

  constructor(user, channel, type, data, source = null) {
    Object.assign(this, { user, channel, type, data, source, discord: channel.discord, id: channel.discord.nextId() });
  }

  /** The finished messages that answer it. */
  get messages() {
    const all = this.leftSourceAsItWas && !this.completed ? this.followUps : [this.original, ...this.followUps];
    return all.filter((each) => each && !each.deleted && !each.isLoading);
  }

  get message() {
    return this.messages[0];
  }

  /** Resolves to itself once the person has something to look at. */
  async answered() {
    await this.discord.until(
      () => this.message || this.modal || this.choices,
      `an answer to ${JSON.stringify(this.data)}`,
    );
    return this;
  }

  answer({ type, data }, files) {
    if (this.callback) throw new Refusal(400, 40060, "Interaction has already been acknowledged.");
    const delay = performance.now() - this.createdAt;
    if (delay > this.discord.options.answerMs) {
      this.discord.late.push(this);
      throw new Refusal(404, 10062, "Unknown interaction");
    }
    if (!CALLBACKS[this.type].includes(type))
      throw new Refusal(400, 50035, `Invalid Form Body: callback ${type} to type ${this.type}`);
    this.#show(type, data, files);
    Object.assign(this, { callback: type, delay, leftSourceAsItWas: type === 6 || (type === 7 && data.content == null) });
  }

  #show(type, data, files) {
    if (type === 4) this.original = this.#post(data, files);
    if (type === 5) this.original = this.#add(data?.flags, (message) => (message.flags |= FLAG.loading));
    if (type === 6) this.original = this.source;
    if (type === 7) this.original = this.#edit(this.source, data, files);
    if (type === 8) checkChoices((this.choices = data.choices));
    if (type === 9) checkModal((this.modal = data));
  }

  checkToken() {
    if (!this.callback) throw new Refusal(404, 10015, "Unknown Webhook");
    if (this.expired || performance.now() - this.createdAt > TOKEN_MS)
      throw new Refusal(401, 50027, "Invalid Webhook Token");
  }

  find(id) {
    const message =
      id === "@original" ? this.original : [this.original, ...this.followUps].find((each) => each?.id === id);
    if (!message || message.deleted) throw new Refusal(404, 10008, "Unknown Message");
    return message;
  }

  edit(id, body, files) {
    this.completed = true;
    return this.#edit(this.find(id), body, files);
  }

  followUp(body, files) {
    // As on Discord, a follow-up fills a deferral that is still showing, and so cannot be more private than it.
    if (this.original?.isLoading && !this.original.deleted) return this.#edit(this.original, body, files);
    if (this.followUps.length >= FOLLOW_UPS) throw new Refusal(400, 40094, "Too many follow-up messages");
    this.followUps.push(this.#post(body, files));
    return this.followUps.at(-1);
  }

  #check(body, files, isEdit) {
    checkMessage(body, files, { isEdit, sizeLimit: this.discord.options.fileBytes });
    if (body.nonce != null) throw new Refusal(400, 50035, "Invalid Form Body: only Create Message has a nonce");
    if (files.length && this.discord.uploadsLimited)
      throw new Refusal(403, 400001, "Access to file uploads has been limited");
  }

  #edit(message, body, files) {
    this.#check(body, files, true);
    return message.edit(body, files);
  }

  #post(body, files) {
    this.#check(body, files, false);
    return this.#add(body.flags, (message) => message.write(body, files));
  }

  #add(flags, fill) {
    const hidden = flags & FLAG.ephemeral;
    const message = new Message(this.channel, this.discord.bot, {
      interaction: this,
      flags: hidden,
      viewer: hidden ? this.user : null,
    });
    fill(message);
    if (this.source) this.source.isReferredTo = true;
    this.channel.add(message);
    return message;
  }

  toJSON() {
    const { channel, discord, user } = this;
    const { guild } = channel;
    return {
      id: this.id,
      application_id: discord.applicationId,
      type: this.type,
      data: this.data,
      token: this.token,
      version: 1,
      channel_id: channel.id,
      channel,
      context: guild ? 0 : 1,
      locale: this.user.locale ?? "en-GB",
      app_permissions: String(channel.permissions(discord.bot)),
      attachment_size_limit: discord.options.fileBytes,
      entitlements: [],
      authorizing_integration_owners: { 0: guild?.id ?? "0" },
      ...(guild
        ? { guild_id: guild.id, member: { ...guild.member(user), permissions: String(channel.permissions(user)) } }
        : { user }),
      ...(this.source && { message: this.source }),
    };
  }
}
