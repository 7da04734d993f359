// A person on the stand-in, who can do only what Discord's own app would let them.
import assert from "node:assert/strict";
import { INTERACTION, Interaction } from "./interaction.mjs";
import { Channel, Message } from "./world.mjs";

function findCommand(commands, path) {
  const trail = [];
  for (const name of path.split(" ")) {
    const node = (trail.at(-1)?.options ?? commands).find((each) => each.name === name);
    assert.ok(node, `no slash command /${path}`);
    trail.push(node);
  }
  assert.ok(!trail.at(-1).options?.some((option) => option.type <= 2), `/${path} cannot be run bare`);
  return trail;
}

export class User {
  refusesDirect = false;
  #direct = null;

  constructor(discord, name, fields = {}) {
    Object.assign(this, { discord, name, id: discord.nextId(), bot: false }, fields);
    discord.users.set(this.id, this);
  }

  get mention() {
    return `<@${this.id}>`;
  }

  /** Their direct chat with the bot. */
  get direct() {
    return (this.#direct ??= new Channel(this.discord, { type: 1, recipient: this }));
  }

  /** Types a message. `file` is `{ filename, bytes }`. */
  say(channel, content, { replyTo, file } = {}) {
    const message = new Message(channel, this, {
      content,
      replyTo,
      files: file ? [{ id: this.discord.nextId(), ...file }] : [],
    });
    channel.add(message);
    return message;
  }

  /** Runs a registered command, such as "chess play". A value is a string, number, boolean, User or file. */
  slash(channel, path, values = {}) {
    return this.#interact(channel, INTERACTION.command, this.#commandData(channel, path, values));
  }

  /** The names of the commands that their app lists there, unless the server has changed who may use them. */
  commandsIn(channel) {
    const isListed = ({ contexts, default_member_permissions: needed }) =>
      contexts.includes(channel.guild ? 0 : 1) && (channel.permissions(this) & BigInt(needed ?? 0)) === BigInt(needed ?? 0);
    return this.discord.commands.filter(isListed).map(({ name }) => name);
  }

  /** Right-clicks a person, and picks a command under Apps. */
  rightClick(channel, person, name) {
    const command = this.discord.commands.find((each) => each.type === 2 && each.name === name);
    assert.ok(command, `no ${name} in a person's menu`);
    const resolved = {};
    const target = this.#optionValue({ type: 6 }, person, channel, resolved);
    return this.#interact(channel, INTERACTION.command, { id: command.id, name, type: 2, target_id: target, resolved });
  }

  /** Types into the option `focused`, and so asks for its choices. */
  complete(channel, path, focused, values) {
    return this.#interact(channel, INTERACTION.autocomplete, this.#commandData(channel, path, values, focused));
  }

  /** Taps a button or a menu's option: one of `message.actions`, or its label, or a pattern for its label. */
  tap(message, wanted) {
    assert.ok(!message.viewer || message.viewer === this, `${this.name} cannot see that message`);
    const fits = ({ label }) => (wanted instanceof RegExp ? wanted.test(label) : label === wanted);
    const action = wanted.component ? wanted : message.actions.find(fits);
    assert.ok(action, `no ${wanted} among [${message.actions.map(({ label }) => label)}] under: ${message.content}`);
    const { type, custom_id: id } = action.component;
    if (type === 3) {
      const menu = `${this.id} ${id}`;
      assert.notEqual(message.picked.get(menu), action.command, `${action.label} is still chosen, so nothing is sent`);
      message.picked.set(menu, action.command);
    }
    const data = { component_type: type, custom_id: id, ...(type === 3 && { values: [action.command] }) };
    return this.#interact(message.channel, INTERACTION.component, data, message);
  }

  /** Fills the fields of the modal that answered `opened`, in order. One with no text keeps what it was filled with. */
  submit(opened, ...texts) {
    const components = opened.modal.components.map(({ component }, i) => ({
      type: 18,
      id: 2 * i + 1,
      component: { type: 4, id: 2 * i + 2, custom_id: component.custom_id, value: texts[i] ?? component.value ?? "" },
    }));
    return this.#interact(opened.channel, INTERACTION.modal, { custom_id: opened.modal.custom_id, components });
  }

  #interact(channel, type, data, source) {
    const interaction = new Interaction(this, channel, type, data, source);
    this.discord.begin(interaction);
    return interaction;
  }

  #commandData(channel, path, values, focused) {
    assert.ok(!channel.archived, "an archived thread refuses slash commands");
    const [command, ...inner] = findCommand(this.discord.commands, path);
    const declared = (inner.at(-1) ?? command).options ?? [];
    for (const { name, required } of declared)
      assert.ok(!required || focused || name in values, `/${path} needs ${name}`);
    const resolved = {};
    const options = Object.entries(values).map(([name, value]) => {
      const option = declared.find((each) => each.name === name);
      assert.ok(option, `/${path} has no option ${name}`);
      assert.ok(name !== focused || option.autocomplete, `${name} does not autocomplete`);
      return {
        name,
        type: option.type,
        value: this.#optionValue(option, value, channel, resolved),
        focused: name === focused || undefined,
      };
    });
    const nested = inner.reduceRight((held, { name, type }) => [{ name, type, options: held }], options);
    return { id: command.id, name: command.name, type: 1, options: nested, resolved };
  }

  #optionValue(option, value, channel, resolved) {
    if (option.type === 6) {
      (resolved.users ??= {})[value.id] = value;
      if (channel.guild)
        (resolved.members ??= {})[value.id] = { ...channel.guild.member(value), user: undefined, permissions: "0" };
      return value.id;
    }
    if (option.type === 11) {
      const attachment = this.discord.publish({ id: this.discord.nextId(), ...value });
      (resolved.attachments ??= {})[attachment.id] = attachment;
      return attachment.id;
    }
    assert.equal(
      typeof value,
      { 3: "string", 4: "number", 5: "boolean", 10: "number" }[option.type],
      `the type of ${option.name}`,
    );
    assert.ok(
      !option.choices || option.choices.some((choice) => choice.value === value),
      `${value} is no choice of ${option.name}`,
    );
    assert.ok(!(value < option.min_value || value > option.max_value), `${option.name} is out of range`);
    return value;
  }

  toJSON() {
    return {
      id: this.id,
      username: this.name,
      global_name: this.globalName ?? null,
      discriminator: "0",
      avatar: null,
      bot: this.bot || undefined,
    };
  }
}
