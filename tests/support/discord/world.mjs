// What exists on the stand-in: guilds, channels and messages, each of which serialises as Discord sends it.
import { Refusal } from "./forms.mjs";
import { INTENT } from "./gateway.mjs";

const bit = (n) => 1n << BigInt(n);
export const PERMISSION = {
  administrator: bit(3),
  manageChannels: bit(4),
  manageGuild: bit(5),
  viewChannel: bit(10),
  sendMessages: bit(11),
  manageMessages: bit(13),
  embedLinks: bit(14),
  attachFiles: bit(15),
  readHistory: bit(16),
  manageThreads: bit(34),
  createThreads: bit(35),
  sendInThreads: bit(38),
};
const EVERYTHING = bit(52) - 1n;
const ORDINARY = 309237763072n;
export const FLAG = { ephemeral: 64, loading: 128, silent: 4096 };
const JOINED = "2024-01-01T00:00:00.000000+00:00";

export class Guild {
  channels = new Set();
  /** Whether it has reached its cap on active threads. */
  threadsFull = false;
  #roles = new Map();
  #memberRoles = new Map();
  #managed = new Map();

  constructor(discord, { name = "Club", id = discord.nextId(), owner } = {}) {
    Object.assign(this, { discord, name, id, ownerId: owner?.id ?? discord.nextId() });
    this.#roles.set(id, ORDINARY);
  }

  announce(event, data) {
    if (this.discord.guilds.has(this.id)) this.discord.gateway.dispatch(event, this.id, data, INTENT.guilds);
  }

  addChannel(name = "chess", more = {}) {
    const channel = new Channel(this.discord, { guild: this, name, type: 0, ...more });
    this.announce(channel.parent ? "THREAD_CREATE" : "CHANNEL_CREATE", channel);
    return channel;
  }

  /** Gives a person a new role that has these permissions, and returns its id. */
  grant(user, permissions, { isManaged = false } = {}) {
    const id = this.discord.nextId();
    if (isManaged) this.#managed.set(id, { bot_id: user.id });
    this.#roles.set(id, permissions);
    this.#memberRoles.set(user, [...this.#rolesOf(user), id]);
    this.announce("GUILD_ROLE_CREATE", { guild_id: this.id, role: this.#role(id) });
    if (user.bot) this.announce("GUILD_MEMBER_UPDATE", { guild_id: this.id, ...this.member(user) });
    return id;
  }

  deleteRole(id) {
    this.#roles.delete(id);
    this.announce("GUILD_ROLE_DELETE", { guild_id: this.id, role_id: id });
  }

  removeBot() {
    this.announce("GUILD_DELETE", { id: this.id });
    this.discord.guilds.delete(this.id);
  }

  inviteBot() {
    this.joinedAt = new Date(Date.now() - this.discord.options.idAgeMs).toISOString().replace("Z", "000+00:00");
    this.discord.guilds.set(this.id, this);
    this.announce("GUILD_CREATE", this);
  }

  permissions(user, overwrites) {
    const roles = this.#rolesOf(user);
    let held = [this.id, ...roles].reduce((sum, id) => sum | (this.#roles.get(id) ?? 0n), 0n);
    if (user.id === this.ownerId || held & PERMISSION.administrator) return EVERYTHING;
    for (const ids of [[this.id], roles, [user.id]]) {
      const level = ids.map((id) => overwrites.get(id)).filter(Boolean);
      for (const { deny } of level) held &= ~deny;
      for (const { allow } of level) held |= allow;
    }
    return held;
  }

  member(user) {
    return {
      user,
      nick: user.nick ?? null,
      roles: this.#rolesOf(user),
      joined_at: JOINED,
      deaf: false,
      mute: false,
      flags: 0,
    };
  }

  #rolesOf(user) {
    return this.#memberRoles.get(user) ?? [];
  }

  #role(id) {
    return {
      id,
      name: id === this.id ? "@everyone" : "role",
      permissions: String(this.#roles.get(id)),
      position: 0,
      flags: 0,
      tags: this.#managed.get(id),
    };
  }

  toJSON() {
    const channels = [...this.channels];
    return {
      id: this.id,
      name: this.name,
      owner_id: this.ownerId,
      unavailable: false,
      joined_at: this.joinedAt,
      system_channel_id: this.systemChannel?.id ?? null,
      member_count: 3,
      roles: [...this.#roles.keys()].map((id) => this.#role(id)),
      members: [this.member(this.discord.bot)],
      channels: channels.filter((each) => !each.parent),
      threads: channels.filter((each) => each.parent && !each.archived && !each.isHidden),
      emojis: [],
      features: [],
    };
  }
}

export class Channel {
  /** Oldest first, ephemeral ones included. */
  messages = [];
  overwrites = new Map();
  archived = false;
  locked = false;

  constructor(discord, fields) {
    Object.assign(this, { discord, id: discord.nextId() }, fields);
    discord.channels.set(this.id, this);
    this.guild?.channels.add(this);
  }

  /** The bot's finished messages that everyone here can see. */
  get posts() {
    return this.messages.filter((each) => each.author.bot && !each.viewer && !each.isLoading);
  }

  get threads() {
    return [...this.guild.channels].filter((each) => each.parent === this);
  }

  visibleTo(user) {
    return this.messages.filter((each) => !each.viewer || each.viewer === user);
  }

  permissions(user) {
    return this.guild?.permissions(user, (this.parent ?? this).overwrites) ?? ORDINARY;
  }

  overwrite(user, { allow = 0n, deny = 0n }) {
    this.overwrites.set(user.id, { allow, deny });
    this.guild.announce("CHANNEL_UPDATE", this);
  }

  addThread(name, id = this.discord.nextId()) {
    return this.guild.addChannel(name, { id, type: 11, parent: this });
  }

  /** The bot can see into it only once it has joined, but people there can use its slash commands. */
  addPrivateThread(name, { hasBot = true } = {}) {
    const fields = { name, type: 12, parent: this, isHidden: !hasBot };
    return hasBot ? this.guild.addChannel(name, fields) : new Channel(this.discord, { guild: this.guild, ...fields });
  }

  setArchived(archived, locked = false) {
    Object.assign(this, { archived, locked });
    this.guild.announce("THREAD_UPDATE", this);
  }

  delete() {
    this.guild.announce(this.parent ? "THREAD_DELETE" : "CHANNEL_DELETE", this);
    this.guild.channels.delete(this);
    this.discord.channels.delete(this.id);
  }

  /** Refuses as Discord would unless the bot has all of `permissions` here. */
  demand(permissions) {
    const held = this.permissions(this.discord.bot);
    const isMember = !this.isHidden && (!this.guild || this.discord.guilds.has(this.guild.id));
    if (!isMember || !(held & PERMISSION.viewChannel)) throw new Refusal(403, 50001, "Missing Access");
    if ((held & permissions) !== permissions) throw new Refusal(403, 50013, "Missing Permissions");
  }

  add(message) {
    this.messages.push(message);
    if (this.messages.length > this.discord.options.keep) this.messages.shift();
    if (message.viewer) return;
    if (this.archived) this.setArchived(false);
    this.lastMessageId = message.id;
    message.announce("MESSAGE_CREATE");
  }

  toJSON() {
    const common = { id: this.id, type: this.type, last_message_id: this.lastMessageId ?? null, flags: 0 };
    if (!this.guild) return { ...common, recipients: [this.recipient] };
    const placed = { ...common, guild_id: this.guild.id, name: this.name, parent_id: this.parent?.id ?? null };
    const { archived, locked } = this;
    if (this.parent)
      return {
        ...placed,
        thread_metadata: { archived, locked, auto_archive_duration: 10080, archive_timestamp: JOINED },
      };
    const overwrites = [...this.overwrites].map(([id, { allow, deny }]) => ({
      id,
      type: this.discord.users.has(id) ? 1 : 0,
      allow: String(allow),
      deny: String(deny),
    }));
    return { ...placed, position: 0, permission_overwrites: overwrites };
  }
}

const MENTION = /(?<!\\)<@!?(\d+)>/g;

export class Message {
  content = "";
  components = [];
  embeds = [];
  /** `{ id, filename, description, type, bytes }` */
  files = [];
  flags = 0;
  edits = 0;
  deleted = false;
  /** What each person last picked in each menu. Their app shows it as chosen until the message is edited. */
  picked = new Map();
  /** Whether an answer to a press is shown as a reply to it. */
  isReferredTo = false;

  /** `fields` may give `viewer` (the one person who sees it), `interaction`, `replyTo` and `nonce`. */
  constructor(channel, author, fields = {}) {
    Object.assign(this, { channel, author, id: channel.discord.nextId(), createdAt: new Date() }, fields);
  }

  get isLoading() {
    return (this.flags & FLAG.loading) !== 0;
  }

  /** It makes no sound or banner, even for those who follow every message or are mentioned. */
  get isSilent() {
    return (this.flags & FLAG.silent) !== 0;
  }

  get mentioned() {
    const ids = new Set([...this.content.matchAll(MENTION)].map((match) => match[1]));
    return [...ids].map((id) => this.channel.discord.users.get(id)).filter(Boolean);
  }

  /** Who was notified: user ids, and "everyone". */
  get pinged() {
    const { parse = [], users = [] } = this.allowedMentions ?? { parse: ["users", "everyone"] };
    const ids = this.mentioned.map(({ id }) => id).filter((id) => parse.includes("users") || users.includes(id));
    return parse.includes("everyone") && /@(everyone|here)/.test(this.content) ? [...ids, "everyone"] : ids;
  }

  /** Everything that can be tapped: `{ label, command, component }`, and `menu` (its placeholder) in a select. */
  get actions() {
    return this.components
      .flatMap((row) => row.components)
      .flatMap((component) =>
        component.type === 2
          ? [{ label: component.label, command: component.custom_id, component }]
          : component.options.map(({ label, value }) => ({
              label,
              command: value,
              menu: component.placeholder ?? "",
              component,
            })),
      );
  }

  /** Applies the body of a send or an edit. */
  write(body, uploads) {
    for (const field of ["content", "components", "embeds"]) this[field] = body[field] ?? this[field];
    this.content = this.content.trim();
    this.flags = (this.flags & (FLAG.ephemeral | FLAG.silent)) | (body.flags ?? 0);
    if (body.content != null) this.allowedMentions = body.allowed_mentions;
    const listed = (id) => body.attachments?.find((each) => String(each.id) === id);
    if (body.attachments) this.files = this.files.filter((file) => listed(file.id));
    for (const { field, filename, type, bytes } of uploads) {
      const { description, filename: renamed } = listed(field.slice(6, -1)) ?? {};
      this.files.push({ id: this.channel.discord.nextId(), filename: renamed ?? filename, description, type, bytes });
    }
    return this;
  }

  edit(body, uploads) {
    this.edits++;
    this.editedAt = new Date(Date.now() - this.channel.discord.options.idAgeMs);
    this.picked.clear();
    this.write({ ...body, flags: (body.flags ?? 0) & ~(FLAG.ephemeral | FLAG.silent) }, uploads);
    if (!this.viewer) this.announce("MESSAGE_UPDATE");
    return this;
  }

  delete() {
    if (this.isReferredTo && this.author.bot)
      this.channel.discord.violation(`an answer now shows "Original message was deleted" for: ${this.content}`);
    this.deleted = true;
    this.channel.messages = this.channel.messages.filter((each) => each !== this);
  }

  announce(event) {
    const { discord, guild, type } = this.channel;
    const place = guild ? { guild_id: guild.id, member: { ...guild.member(this.author), user: undefined } } : {};
    const visible =
      !guild || (discord.guilds.has(guild.id) && this.channel.permissions(discord.bot) & PERMISSION.viewChannel);
    const data = (session) => ({ ...this.readBy(session.intents & INTENT.content), ...place, channel_type: type });
    if (visible && !this.channel.isHidden)
      discord.gateway.dispatch(event, guild?.id, data, guild ? INTENT.guildMessages : INTENT.directMessages);
  }

  /** The message as the bot gets it, with or without the Message Content intent. */
  readBy(hasContent) {
    const { bot } = this.channel.discord;
    const pingsBot = this.mentioned.includes(bot) || (this.replyTo?.author === bot && !this.replyTo.interaction);
    const readable = hasContent || !this.channel.guild || this.author === bot || pingsBot;
    return readable ? this.toJSON() : { ...this.toJSON(), content: "", attachments: [], embeds: [], components: [] };
  }

  toJSON() {
    const { channel, interaction, replyTo } = this;
    return {
      id: this.id,
      type: replyTo ? 19 : interaction?.type === 2 ? 20 : 0,
      channel_id: channel.id,
      author: this.author,
      content: this.content,
      timestamp: this.createdAt.toISOString(),
      edited_timestamp: this.editedAt?.toISOString() ?? null,
      tts: false,
      pinned: false,
      mention_everyone: false,
      mentions: [...new Set([...this.mentioned, ...(replyTo ? [replyTo.author] : [])])],
      mention_roles: [],
      attachments: this.files.map((file) => channel.discord.publish(file)),
      embeds: this.embeds,
      components: this.components,
      flags: this.flags,
      nonce: this.nonce,
      ...(replyTo && { message_reference: { type: 0, message_id: replyTo.id, channel_id: channel.id } }),
      ...(interaction && {
        webhook_id: channel.discord.applicationId,
        interaction_metadata: {
          id: interaction.id,
          type: interaction.type,
          user: interaction.user,
          authorizing_integration_owners: {},
        },
      }),
    };
  }
}
