// The REST routes that the stand-in serves. A handler returns the answer's body, or nothing for a 204.
import { Refusal, checkCommands, checkMessage, checkThread } from "./forms.mjs";
import { FLAG, Message, PERMISSION } from "./world.mjs";

function channelOf(discord, id) {
  const channel = discord.channels.get(id);
  if (!channel) throw new Refusal(404, 10003, "Unknown Channel");
  channel.demand(0n);
  return channel;
}

function messageOf(channel, id) {
  const message = channel.messages.find((each) => each.id === id && !each.viewer);
  if (!message) throw new Refusal(404, 10008, "Unknown Message");
  return message;
}

function checkPost(discord, channel, { body, files }, isEdit) {
  checkMessage(body, files, { isEdit, sizeLimit: discord.options.fileBytes });
  if (body.flags & FLAG.ephemeral)
    throw new Refusal(400, 50035, "Invalid Form Body: a channel message cannot be ephemeral");
  if (channel.recipient?.refusesDirect) throw new Refusal(403, 50007, "Cannot send messages to this user");
  if ([15, 16].includes(channel.type)) throw new Refusal(400, 50008, "Cannot send messages in a non-text channel");
  if (channel.locked) throw new Refusal(403, 160005, "Thread is locked");
  if (channel.archived && isEdit) throw new Refusal(400, 50083, "Thread is archived");
  channel.demand(
    (channel.parent ? PERMISSION.sendInThreads : PERMISSION.sendMessages) |
      (files.length ? PERMISSION.attachFiles : 0n),
  );
  if (files.length && discord.uploadsLimited) throw new Refusal(403, 400001, "Access to file uploads has been limited");
  if (body.message_reference && !(channel.permissions(discord.bot) & PERMISSION.readHistory)) {
    throw new Refusal(403, 160002, "Cannot reply without permission to read message history");
  }
}

function createMessage(discord, request, channelId) {
  const channel = channelOf(discord, channelId);
  const { body, files } = request;
  checkPost(discord, channel, request, false);
  const earlier = body.enforce_nonce && discord.nonces.get(String(body.nonce));
  if (earlier) return messageOf(earlier.channel, earlier.id);
  const reference = body.message_reference;
  const replyTo = reference && channel.messages.find((each) => each.id === reference.message_id);
  if (reference && !replyTo && reference.fail_if_not_exists !== false)
    throw new Refusal(400, 50035, "Invalid Form Body: unknown message_reference");
  const message = new Message(channel, discord.bot, { nonce: body.nonce, replyTo }).write(body, files);
  if (body.nonce != null) discord.remember(discord.nonces, String(body.nonce), message);
  channel.add(message);
  return message;
}

function editMessage(discord, request, channelId, messageId) {
  const channel = channelOf(discord, channelId);
  const message = messageOf(channel, messageId);
  if (message.author !== discord.bot) throw new Refusal(403, 50005, "Cannot edit a message authored by another user");
  checkPost(discord, channel, request, true);
  return message.edit(request.body, request.files);
}

function listMessages(discord, { query }, channelId) {
  const channel = channelOf(discord, channelId);
  const limit = Number(query.get("limit") ?? 50);
  if (!(limit >= 1 && limit <= 100)) throw new Refusal(400, 50035, "Invalid Form Body: limit must be 1 to 100");
  if (!(channel.permissions(discord.bot) & PERMISSION.readHistory)) return [];
  const all = channel.visibleTo(null);
  const page = query.has("after")
    ? all.filter(({ id }) => BigInt(id) > BigInt(query.get("after"))).slice(0, limit)
    : all.filter(({ id }) => !query.has("before") || BigInt(id) < BigInt(query.get("before"))).slice(-limit);
  return page.reverse().map((message) => message.readBy(discord.options.messageContent));
}

function createThread(discord, { body }, channelId, messageId) {
  const channel = channelOf(discord, channelId);
  checkThread(body);
  if (![0, 5].includes(channel.type)) throw new Refusal(400, 50024, "Cannot execute action on this channel type");
  channel.demand(PERMISSION.createThreads);
  if (channel.guild.threadsFull) throw new Refusal(400, 160006, "Maximum number of active threads reached");
  if (!messageId && body.type !== 11) throw new Refusal(403, 50013, "Missing Permissions");
  if (messageId && discord.channels.has(messageId))
    throw new Refusal(400, 160004, "A thread has already been created for this message");
  return channel.addThread(body.name, messageId && messageOf(channel, messageId).id);
}

function editThread(discord, { body }, channelId) {
  const thread = channelOf(discord, channelId);
  if (!thread.parent || thread.locked) throw new Refusal(403, 50013, "Missing Permissions");
  thread.setArchived(body.archived ?? thread.archived);
  return thread;
}

function openDirect(discord, { body }) {
  const user = discord.users.get(body.recipient_id);
  if (!user) throw new Refusal(400, 50033, "Invalid Recipient(s)");
  return user.direct;
}

function getMember(discord, _, guildId, userId) {
  const [guild, user] = [discord.guilds.get(guildId), discord.users.get(userId)];
  if (!guild) throw new Refusal(404, 10004, "Unknown Guild");
  if (!user) throw new Refusal(404, 10007, "Unknown Member");
  return guild.member(user);
}

function leaveGuild(discord, _, guildId) {
  if (!discord.guilds.has(guildId)) throw new Refusal(404, 10004, "Unknown Guild");
  discord.guilds.get(guildId).removeBot();
}

function putCommands(discord, { body }, applicationId) {
  if (applicationId !== discord.applicationId) throw new Refusal(403, 50001, "Missing Access");
  checkCommands(body);
  const isEntryPoint = ({ type }) => type === 4;
  if (discord.commands.some(isEntryPoint) && !body.some(isEntryPoint))
    throw new Refusal(400, 50240, "You cannot remove this app's Entry Point command in a bulk update operation");
  const idOf = (name) => discord.commands.find((each) => each.name === name)?.id ?? discord.nextId();
  discord.commands = body.map((command) => ({
    type: 1,
    ...command,
    id: idOf(command.name),
    application_id: applicationId,
    version: "1",
  }));
  return discord.commands;
}

function describeApplication(discord) {
  const { applicationId: id, applicationFlags: flags, bot, options } = discord;
  return {
    id,
    name: bot.name,
    bot,
    flags,
    bot_public: true,
    interactions_endpoint_url: options.interactionsUrl,
    approximate_guild_count: discord.guilds.size,
  };
}

function callBack(discord, { body, files, query }, id, token) {
  const interaction = discord.interactions.get(token);
  if (interaction?.id !== id) throw new Refusal(404, 10062, "Unknown interaction");
  interaction.answer(body, files);
  if (query.get("with_response") !== "true") return undefined;
  const message = [4, 5, 7].includes(body.type) ? interaction.original : undefined;
  return {
    interaction: { id, type: interaction.type, response_message_id: message?.id },
    resource: { type: body.type, message },
  };
}

const webhook = (act) => (discord, request, applicationId, token, messageId) => {
  const interaction = discord.interactions.get(token);
  if (!interaction || applicationId !== discord.applicationId) throw new Refusal(404, 10015, "Unknown Webhook");
  interaction.checkToken();
  return act(interaction, request, messageId);
};

/** `byToken` routes need no Authorization and are free of the global limit. */
export const ROUTES = [
  ["GET /gateway/bot", (discord) => discord.gateway.describe(), { bucket: null }],
  ["GET /users/@me", (discord) => discord.bot],
  ["GET /applications/@me", describeApplication, { bucket: null }],
  ["GET /applications/:/commands", (discord) => discord.commands],
  ["PUT /applications/:/commands", putCommands],
  ["DELETE /users/@me/guilds/:", leaveGuild],
  ["POST /users/@me/channels", openDirect],
  ["GET /guilds/:/members/:", getMember],
  ["GET /channels/:", (discord, _, id) => channelOf(discord, id)],
  ["PATCH /channels/:", editThread],
  ["GET /channels/:/messages", listMessages],
  ["POST /channels/:/messages", createMessage],
  ["PATCH /channels/:/messages/:", editMessage],
  ["DELETE /channels/:/messages/:", (discord, _, channel, id) => messageOf(channelOf(discord, channel), id).delete()],
  ["POST /channels/:/messages/:/threads", createThread, { status: 201 }],
  ["POST /channels/:/threads", createThread, { status: 201 }],
  ["POST /interactions/:/:/callback", callBack, { byToken: true, bucket: null }],
  [
    "POST /webhooks/:/:",
    webhook((interaction, { body, files }) => interaction.followUp(body, files)),
    { byToken: true },
  ],
  ["GET /webhooks/:/:/messages/:", webhook((interaction, _, id) => interaction.find(id)), { byToken: true }],
  [
    "PATCH /webhooks/:/:/messages/:",
    webhook((interaction, { body, files }, id) => interaction.edit(id, body, files)),
    { byToken: true },
  ],
  [
    "DELETE /webhooks/:/:/messages/:",
    webhook((interaction, _, id) => interaction.find(id).delete()),
    { byToken: true },
  ],
].map(([name, handle, more]) => ({
  pattern: new RegExp(`^${name.replaceAll(":", "([^/]+)")}$`),
  handle,
  bucket: name,
  status: 200,
  ...more,
}));
