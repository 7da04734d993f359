// Discord's documented limits on request bodies, which its OpenAPI description does not hold.
// Each check throws a Refusal that names the field.

export class Refusal extends Error {
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

function need(holds, field, what) {
  if (!holds) throw new Refusal(400, 50035, `Invalid Form Body: ${field} ${what}`);
}

const length = (text) => [...(text ?? "")].length;

function text(value, field, least, most) {
  if (value == null && least === 0) return;
  need(
    typeof value === "string" && length(value) >= least && length(value) <= most,
    field,
    `must be ${least} to ${most} characters`,
  );
}

/** Discord makes an invitation of such an address wherever it stands, with or without a scheme or backslashes. */
function noInvitation(value, field) {
  const address = /discord(app)?\.(gg|com\/invite)\/\w/i;
  need(!address.test((value ?? "").replaceAll("\\", "")), field, `holds an invitation: ${value}`);
}

function list(value, field, least, most) {
  const items = value ?? [];
  need(
    Array.isArray(items) && items.length >= least && items.length <= most,
    field,
    `must have ${least} to ${most} items`,
  );
  return items;
}

function unique(values, field) {
  need(new Set(values).size === values.length, field, "must not repeat");
}

function only(object, field, names) {
  for (const name of Object.keys(object)) need(names.split(" ").includes(name), field, `has no field ${name}`);
}

function checkButton(button) {
  only(button, "button", "type id style label custom_id disabled emoji url");
  need([1, 2, 3, 4].includes(button.style), "button.style", "must be 1 to 4");
  text(button.label, "button.label", 1, 80);
  noInvitation(button.label, "button.label");
}

function checkSelect(select) {
  only(select, "select", "type id custom_id placeholder options min_values max_values disabled");
  text(select.placeholder, "select.placeholder", 0, 150);
  for (const option of list(select.options, "select.options", 1, 25)) {
    only(option, "option", "label value description emoji default");
    text(option.label, "option.label", 1, 100);
    noInvitation(option.label, "option.label");
    text(option.value, "option.value", 1, 100);
    text(option.description, "option.description", 0, 100);
  }
  unique(
    select.options.map((option) => option.value),
    "option.value",
  );
}

function checkRows(rows) {
  for (const row of list(rows, "components", 0, 5)) {
    need(row.type === 1, "components", "must be action rows");
    for (const component of list(row.components, "row", 1, 5)) {
      text(component.custom_id, "custom_id", 1, 100);
      need(
        component.type === 2 || (component.type === 3 && row.components.length === 1),
        "row",
        "holds buttons or one select",
      );
      (component.type === 2 ? checkButton : checkSelect)(component);
    }
  }
  unique(
    (rows ?? []).flatMap((row) => row.components.map((component) => component.custom_id)),
    "custom_id",
  );
  unique((rows ?? []).flatMap((row) => [row, ...row.components]).map(({ id }) => id).filter(Boolean), "id");
}

function checkEmbeds(embeds) {
  let total = 0;
  for (const embed of list(embeds, "embeds", 0, 10)) {
    const parts = [
      [embed.title, 256],
      [embed.description, 4096],
      [embed.footer?.text, 2048],
    ];
    for (const field of list(embed.fields, "embed.fields", 0, 25)) parts.push([field.name, 256], [field.value, 1024]);
    for (const [value, most] of parts) {
      text(value, "embed", 0, most);
      total += length(value);
    }
  }
  need(total <= 6000, "embeds", "must be at most 6000 characters in all");
}

function checkMentions(allowed) {
  need(allowed, "allowed_mentions", "is missing, so this message could ping anyone");
  only(allowed, "allowed_mentions", "parse users roles replied_user");
  const users = list(allowed.users, "allowed_mentions.users", 0, 100);
  unique(users, "allowed_mentions.users");
  need(!(allowed.parse?.includes("users") && users.length), "allowed_mentions", "has both parse: users and users");
}

function checkFiles(attachments, files, sizeLimit) {
  for (const file of list(files, "files", 0, 10)) {
    if (file.bytes.length > sizeLimit) throw new Refusal(413, 40005, "Request entity too large");
    need(file.filename && file.bytes.length > 0, file.field, "needs a name and some bytes");
  }
  for (const attachment of list(attachments, "attachments", 0, 10)) {
    text(attachment.description, "attachment.description", 0, 1024);
    noInvitation(attachment.description, "attachment.description");
    const isUpload = String(attachment.id).length < 3;
    need(!isUpload || files.some((file) => file.field === `files[${attachment.id}]`), "attachments", "names no file");
  }
}

export function checkMessage(body, files, { isEdit = false, sizeLimit }) {
  need(body && typeof body === "object", "body", "must be an object");
  only(
    body,
    "message",
    "content embeds components attachments allowed_mentions flags nonce enforce_nonce message_reference tts",
  );
  text(body.content, "content", 0, 2000);
  noInvitation(body.content, "content");
  text(body.nonce == null ? null : String(body.nonce), "nonce", 0, 25);
  need(((body.flags ?? 0) & ~(4 | 64 | 4096)) === 0, "flags", "has a bit that cannot be set");
  checkRows(body.components);
  checkEmbeds(body.embeds);
  checkMentions(body.allowed_mentions);
  checkFiles(body.attachments, files, sizeLimit);
  const empty = !body.content?.trim() && !body.embeds?.length && !body.components?.length && !files.length;
  if (empty && !isEdit) throw new Refusal(400, 50006, "Cannot send an empty message");
}

export function checkChoices(choices) {
  for (const choice of list(choices, "choices", 0, 25)) {
    text(choice.name, "choice.name", 1, 100);
    if (typeof choice.value !== "number") text(choice.value, "choice.value", 1, 100);
  }
}

export function checkModal(modal) {
  text(modal.custom_id, "modal.custom_id", 1, 100);
  text(modal.title, "modal.title", 1, 45);
  for (const { type, label, description, component } of list(modal.components, "modal.components", 1, 5)) {
    need(type === 18 && component?.type === 4, "modal.components", "must be labels around text inputs");
    text(label, "label", 1, 45);
    text(description, "label.description", 0, 100);
    text(component.custom_id, "custom_id", 1, 100);
    text(component.value, "text input", 0, component.max_length ?? 4000);
    need([1, 2].includes(component.style) && (component.max_length ?? 0) <= 4000, "text input", "is out of range");
  }
}

export function checkThread({ name, auto_archive_duration: minutes }) {
  text(name, "name", 1, 100);
  noInvitation(name, "name");
  need([undefined, 60, 1440, 4320, 10080].includes(minutes), "auto_archive_duration", "is not allowed");
}

const LOCALES = `id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th
  zh-CN ja zh-TW ko`.split(/\s+/);

/** A field in English and in each other language. */
function formsOf(node, field) {
  const localised = node[`${field}_localizations`] ?? {};
  for (const locale of Object.keys(localised)) need(LOCALES.includes(locale), `${node.name}.${field}`, `has no locale ${locale}`);
  return [node[field], ...Object.values(localised)];
}

const longest = (node, field) => Math.max(...formsOf(node, field).map(length));

function uniqueNames(nodes, field) {
  for (const locale of ["", ...LOCALES]) unique(nodes.map((node) => node.name_localizations?.[locale] ?? node.name), field);
}

/** Returns the characters that count toward a command's 8000. `holds` lists the types allowed one level down. */
function checkNode(node, holds) {
  for (const name of formsOf(node, "name"))
    need(/^[-_'\p{Ll}\p{Lo}\p{N}]{1,32}$/u.test(name ?? ""), `name ${name}`, "must be 1 to 32 lower-case characters");
  for (const description of formsOf(node, "description")) text(description, `${node.name}.description`, 1, 100);
  checkChoices(node.choices);
  need(
    !node.autocomplete || ([3, 4, 10].includes(node.type) && !node.choices?.length),
    node.name,
    "cannot autocomplete",
  );
  need((node.max_length ?? 0) <= 6000, node.name, "has a max_length over 6000");
  const options = list(node.options, `${node.name}.options`, 0, 25);
  uniqueNames(options, `${node.name}.options`);
  need(new Set(options.map((option) => option.type <= 2)).size <= 1, node.name, "mixes subcommands and options");
  need(
    options.every((option, i) => !option.required || i === 0 || options[i - 1].required),
    node.name,
    "must list required options first",
  );
  let total = longest(node, "name") + longest(node, "description");
  for (const choice of node.choices ?? []) total += length(choice.name) + length(String(choice.value));
  for (const option of options) {
    need(holds.includes(option.type), `${node.name} ${option.name}`, "is nested too deep");
    total += checkNode(option, option.type === 2 ? [1] : option.type === 1 ? VALUE_TYPES : []);
  }
  return total;
}

const VALUE_TYPES = [3, 4, 5, 6, 7, 8, 9, 10, 11];

export function checkCommands(commands) {
  for (const command of list(commands, "commands", 0, 100)) {
    if ([2, 3].includes(command.type)) {
      for (const name of formsOf(command, "name")) text(name, "name", 1, 32);
      need(!command.description && !command.options, command.name, "is in a menu, so has no description or options");
    } else {
      need(checkNode(command, [1, 2, ...VALUE_TYPES]) <= 8000, command.name, "is over 8000 characters");
    }
  }
  uniqueNames(commands, "commands");
}

function splitParts(bytes, boundary) {
  const mark = Buffer.from(`--${boundary}`);
  const parts = [];
  for (let at = bytes.indexOf(mark), next; (next = bytes.indexOf(mark, at + mark.length)) >= 0; at = next) {
    const bodyAt = bytes.indexOf("\r\n\r\n", at) + 4;
    const head = bytes.toString("utf8", at, bodyAt);
    parts.push({
      field: /[ ;]name="([^"]*)"/.exec(head)?.[1],
      filename: /filename="([^"]*)"/.exec(head)?.[1],
      type: /content-type: *([^\r]*)/i.exec(head)?.[1],
      bytes: bytes.subarray(bodyAt, next - 2),
    });
  }
  return parts;
}

function parseJson(bytes) {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new Refusal(400, 50109, "The request body contains invalid JSON.");
  }
}

export function readBody(contentType = "", bytes) {
  if (bytes.length === 0) return { body: undefined, files: [] };
  if (bytes.length > 25 * 2 ** 20) throw new Refusal(413, 40005, "Request entity too large");
  if (contentType.startsWith("application/json")) return { body: parseJson(bytes), files: [] };
  const boundary = /^multipart\/form-data;.*boundary="?([^";]+)/.exec(contentType)?.[1];
  need(boundary, "Content-Type", `cannot be "${contentType}"`);
  const parts = splitParts(bytes, boundary);
  const payload = parts.find((part) => part.field === "payload_json");
  const files = parts.filter((part) => part !== payload);
  for (const file of files) need(/^files\[\d\]$/.test(file.field), file.field, "is not a known part");
  return { body: payload ? parseJson(payload.bytes) : {}, files };
}
