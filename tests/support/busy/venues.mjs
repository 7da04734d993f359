// One face for a Matrix room and a Discord channel on the stand-ins.
//
// A venue has `people` ({ id, mention }), `posts` (all that the bot has sent) and `say(person, text)`, which gives
// { id, replies() }. A reply is { text, file, fileName }. The first person moderates.
import { PERMISSION } from "../discord/stand-in.mjs";

const NAMES = ["ada", "bo", "cy", "di"];

export async function matrixVenue(server) {
  const users = NAMES.map((name) => `@${name}:localhost`);
  const room = await server.roomWithBot({ creator: users[0], members: users.slice(1) });
  const asReply = ({ content }) => ({
    text: content.body,
    file: content.msgtype === "m.file" && server.media.get(content.url).bytes,
    fileName: content.filename,
  });
  return {
    people: users.map((user) => ({ id: `matrix:${user}`, mention: user })),
    get posts() {
      return [room.welcome, ...room.sent];
    },
    say({ mention }, text) {
      const from = room.sent.length;
      const { event_id } = room.say(mention, text);
      const answers = ({ content }) => content["m.relates_to"]?.["m.in_reply_to"]?.event_id === event_id;
      return { id: `matrix:${event_id}`, replies: () => room.sent.slice(from).filter(answers).map(asReply) };
    },
  };
}

/** It also has `slash(person, command, options)` and `threadOf(game)`, where what names that game is said. */
export function discordVenue(discord) {
  const users = NAMES.map((name) => discord.addUser(name));
  const guild = discord.addGuild();
  guild.grant(users[0], PERMISSION.manageChannels);
  const channel = guild.addChannel();
  const asReply = ({ content, files: [file] }) => ({
    text: content,
    file: file && !file.type.startsWith("image/") && file.bytes,
    fileName: file?.filename,
  });
  const threadOf = (game) => channel.threads.find(({ name }) => name.startsWith(`Game ${game}:`));
  const posts = () => [channel, ...channel.threads].flatMap((each) => each.messages.filter(({ author }) => author.bot));
  return {
    people: users.map((user) => ({ id: `discord:${user.id}`, mention: user.mention, user })),
    get posts() {
      return posts();
    },
    say({ user }, text) {
      const place = threadOf(/#(\d+)/.exec(text)?.[1]) ?? channel;
      const from = place.messages.length;
      const message = user.say(place, text);
      const replies = () => place.messages.slice(from).filter(({ replyTo }) => replyTo === message);
      return { id: `discord:${message.id}`, replies: () => replies().map(asReply) };
    },
    threadOf,
    slash({ user }, command, options) {
      const interaction = user.slash(threadOf(options.number) ?? channel, command, options);
      // A bare ping is no answer, and after a kill it is sent again sooner than lost.
      const answers = () => interaction.messages.filter(({ content }) => !/^🔔( <@\d+>)+$/.test(content));
      return { id: `discord:${interaction.id}`, replies: () => answers().map(asReply) };
    },
  };
}
