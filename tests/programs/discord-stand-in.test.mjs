// The stand-in must refuse what Discord refuses, or passing against it would mean nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PERMISSION, startDiscord } from "../support/discord/stand-in.mjs";

async function open(t, options) {
  const discord = await startDiscord({ rateLimits: false, openApi: false, ...options });
  t.after(() => ((discord.violations = []), discord.close()));
  const channel = discord.addGuild().addChannel();
  const call = async (method, path, body, headers) => {
    const response = await fetch(discord.environment.CHANCELLOR_DISCORD_API + path, {
      method,
      body: JSON.stringify(body),
      headers: {
        authorization: `Bot ${discord.token}`,
        "user-agent": "DiscordBot (test, 1)",
        "content-type": "application/json",
        ...headers,
      },
    });
    return { status: response.status, ...(response.status !== 204 && (await response.json())) };
  };
  const post = (body, headers) =>
    call(
      "POST",
      `/channels/${channel.id}/messages`,
      { content: "x", allowed_mentions: { parse: [] }, ...body },
      headers,
    );
  return { discord, channel, call, post };
}

const button = (id) => ({ type: 2, style: 1, label: "x", custom_id: id });
const row = (...components) => ({ type: 1, components });
const times = (count, make) => Array.from({ length: count }, (_, i) => make(String(i)));

test("messages past Discord's limits are refused and recorded", async (t) => {
  const { discord, post } = await open(t);
  assert.equal((await post({ content: "😀".repeat(2000), components: times(5, (i) => row(button(i))) })).status, 200);
  const bodies = [
    { content: "x".repeat(2001) },
    { content: " " },
    { contents: "misspelt" },
    { nonce: "n".repeat(26) },
    { allowed_mentions: undefined },
    { allowed_mentions: { parse: ["users"], users: ["1"] } },
    { components: times(6, (i) => row(button(i))) },
    { components: [row(...times(6, button))] },
    { components: [row(button("a")), row(button("a"))] },
    { components: [row(button("a".repeat(101)))] },
    { components: [row({ type: 3, custom_id: "s", options: times(26, (i) => ({ label: i, value: i })) })] },
    { attachments: [{ id: "0" }] },
    { flags: 64 },
  ];
  for (const body of bodies) assert.equal((await post(body)).status, 400, JSON.stringify(body).slice(0, 80));
  assert.equal(discord.violations.length, bodies.length);
});

test("commands past Discord's limits are refused", async (t) => {
  const { discord, call } = await open(t);
  const put = (command) =>
    call("PUT", `/applications/${discord.applicationId}/commands`, [{ name: "a", description: "d", ...command }]);
  const option = (name, more) => ({ type: 3, name, description: "d", ...more });
  assert.equal((await put({ options: times(25, option) })).status, 200);
  const wordy = (name) => option(name, { choices: times(25, (i) => ({ name: i, value: "v".repeat(100) })) });
  const commands = [
    { name: "A B" },
    { options: times(26, option) },
    { options: [option("a"), option("b", { required: true })] },
    { options: [option("a", { type: 1, options: [option("b", { type: 1 })] })] },
    { options: times(4, wordy) },
  ];
  for (const command of commands) assert.equal((await put(command)).code, 50035);
});

test("the token, permissions, nonces and rate limits are enforced", async (t) => {
  const { discord, channel, post } = await open(t, { rateLimits: { perRoute: 3, routeMs: 600_000, perSecond: 50 } });
  assert.equal((await post({}, { authorization: "Bot wrong" })).status, 401);
  assert.equal((await post({}, { "user-agent": "curl" })).status, 403);
  const once = { nonce: "n", enforce_nonce: true };
  assert.equal((await post(once)).id, (await post(once)).id);
  channel.overwrite(discord.bot, { deny: PERMISSION.sendMessages });
  assert.equal((await post({})).code, 50013);
  assert.equal((await post({})).status, 429);
});

test("an interaction takes one callback, in time", async (t) => {
  const { discord, channel, call } = await open(t, { answerMs: 60_000 });
  discord.commands = [{ id: "1", name: "go" }];
  const ada = discord.addUser("ada");
  const answer = ({ id, token }, type) => call("POST", `/interactions/${id}/${token}/callback`, { type });
  const [prompt, slow] = [ada.slash(channel, "go"), ada.slash(channel, "go")];
  assert.equal((await answer(prompt, 6)).code, 50035);
  assert.equal((await answer(prompt, 5)).status, 204);
  assert.equal((await answer(prompt, 5)).code, 40060);
  slow.createdAt -= 60_001;
  assert.equal((await answer(slow, 5)).code, 10062);
  prompt.createdAt -= 15 * 60_000;
  assert.equal(
    (await call("DELETE", `/webhooks/${discord.applicationId}/${prompt.token}/messages/@original`)).code,
    50027,
  );
});

test("a request that does not fit the OpenAPI description is recorded", async (t) => {
  const { discord, post } = await open(t, { openApi: true });
  if (!discord.validate) return t.skip("no OpenAPI description");
  await post({ tts: false });
  assert.deepEqual(discord.violations, []);
  await post({ tts: "no" });
  return assert.match(discord.violations[0], /OpenAPI/);
});
