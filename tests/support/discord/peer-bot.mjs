// A small, ordinary discord.js bot. It shows that a real client accepts the stand-in, and is the yardstick for memory.
import {
  ActionRowBuilder,
  AttachmentBuilder,
  ButtonBuilder,
  ButtonStyle,
  Client,
  Events,
  GatewayIntentBits,
  LabelBuilder,
  MessageFlags,
  ModalBuilder,
  Partials,
  SlashCommandBuilder,
  StringSelectMenuBuilder,
  TextInputBuilder,
  TextInputStyle,
} from "discord.js";

const { origin, hostname } = new URL(process.env.CHANCELLOR_DISCORD_API);
if (hostname !== "127.0.0.1") throw new Error("this bot runs only against the stand-in on loopback");

const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
const client = new Client({
  intents: [Guilds, GuildMessages, DirectMessages, MessageContent],
  partials: [Partials.Channel],
  allowedMentions: { parse: [] },
  rest: { api: `${origin}/api`, cdn: origin, mediaProxy: origin },
});

const command = new SlashCommandBuilder()
  .setName("peer")
  .setDescription("Exercises the stand-in")
  .addSubcommand((board) =>
    board
      .setName("board")
      .setDescription("Posts a file with components")
      .addUserOption((option) => option.setName("opponent").setDescription("Whom to name"))
      .addStringOption((option) => option.setName("step").setDescription("A step").setAutocomplete(true)),
  )
  .addSubcommand((form) => form.setName("form").setDescription("Opens a modal"))
  .addSubcommand((slow) => slow.setName("slow").setDescription("Defers, then refuses in private"));

const row = (component) => new ActionRowBuilder().addComponents(component);
const picture = () => new AttachmentBuilder(Buffer.from("pixels"), { name: "board.png", description: "A board" });

const subcommands = {
  board: (interaction) =>
    interaction.reply({
      content: `Against ${interaction.options.getUser("opponent")?.username}`,
      files: [picture()],
      components: [
        row(new ButtonBuilder().setCustomId("accept").setLabel("Accept").setStyle(ButtonStyle.Success)),
        row(new StringSelectMenuBuilder().setCustomId("squares").addOptions({ label: "e4", value: "e2e4" })),
      ],
    }),
  form: (interaction) => {
    const input = new TextInputBuilder().setCustomId("text").setStyle(TextInputStyle.Paragraph);
    const label = new LabelBuilder().setLabel("Army").setTextInputComponent(input);
    return interaction.showModal(new ModalBuilder().setCustomId("army").setTitle("Army").addLabelComponents(label));
  },
  slow: async (interaction) => {
    await interaction.deferReply();
    await interaction.deleteReply();
    await interaction.followUp({ content: "No.", flags: MessageFlags.Ephemeral });
  },
};

client.on(Events.InteractionCreate, async (interaction) => {
  if (interaction.isAutocomplete())
    return interaction.respond([{ name: `${interaction.options.getFocused()}4`, value: "e2e4" }]);
  if (interaction.isModalSubmit()) return interaction.reply(`Saved ${interaction.fields.getTextInputValue("text")}`);
  if (interaction.isStringSelectMenu()) return interaction.update({ content: `Played ${interaction.values[0]}` });
  if (interaction.isChatInputCommand()) return subcommands[interaction.options.getSubcommand()](interaction);
  await interaction.deferReply();
  return interaction.editReply({ content: `Accepted by ${interaction.user.username}`, files: [picture()] });
});

client.on(Events.MessageCreate, async (message) => {
  if (message.author.bot) return;
  if (message.content === "thread") await (await message.startThread({ name: "Game 1" })).send("In the thread");
  else if (message.content === "whisper") await message.author.send("In private");
  else if (message.content === "moderator?")
    await message.reply(`${message.member.permissionsIn(message.channel).has("ManageMessages")}`);
  else await message.reply(`Heard ${message.content}`);
});

client.once(Events.ClientReady, () => client.application.commands.set([command]));
await client.login(process.env.CHANCELLOR_DISCORD_TOKEN);
