// Staying connected to Discord's Gateway, and never spending the token.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { openClub, prepareClub, startGame } from "../support/discord/club.mjs";
import { INTENT } from "../support/discord/gateway.mjs";
import { isListening, move, nextConnection, publicAnswer, saying } from "../support/discord/playing.mjs";
import { OPCODE } from "../support/discord/websocket.mjs";
import { ADA } from "../support/homeserver-room.mjs";
import { Homeserver } from "../support/homeserver.mjs";
import { runBeside } from "../support/matrix-club.mjs";
import { scratch, until } from "../support/program.mjs";

describe("the Gateway", { concurrency: 16 }, () => {
  for (const [codes, path, identifies] of [
    [[4008], "/resume", 1],
    [[4003], "/", 2],
    [[4007], "/", 2],
    [[4009], "/", 2],
    [[4000, 4001, 4002], "/resume", 1],
    [[4005, 1001, 4999], "/resume", 1],
  ]) {
    test(`after close code ${codes.join(", ")} it ${identifies > 1 ? "identifies" : "resumes"}`, async (t) => {
      const { discord, channel, ada } = await openClub(t, { identifyGapMs: 5000 });
      for (const code of codes) {
        const closedAt = performance.now();
        const next = await nextConnection(discord, (live) => live.close(code));
        assert.equal(next.path, path);
        assert.ok(code !== 4008 || next.openedAt - closedAt >= 5000);
        await isListening(ada, channel);
      }
      assert.equal(discord.gateway.identifies.length, identifies);
    });
  }

  for (const [code, cure] of [
    [4004, /Reset Token/],
    [4010, /discord\.shards/],
    [4011, /discord\.shards/],
    [4012, /upgrade/],
    [4013, /upgrade/],
    [4014, /Bot page/],
  ]) {
    test(`after close code ${code} it stops, and names the cure`, async (t) => {
      const { discord, daemon } = await openClub(t);
      discord.gateway.live[0].close(code);
      assert.equal(await daemon.exited, 78);
      assert.match(daemon.log.match(/error: discord: stopped.*/)[0], cure);
      assert.equal(discord.gateway.connections.length, 1);
    });
  }

  test("it asks for no privileged intent, unless Message Content is on; and does without if that is taken away", async (t) => {
    const plain = await openClub(t);
    assert.equal(plain.discord.gateway.identifies[0].intents, 4609);
    const { discord, daemon, channel, ada } = await openClub(t, { messageContent: true });
    discord.options.messageContent = false;
    await nextConnection(discord, (live) => live.close(4014));
    assert.deepEqual(discord.gateway.identifies.map(({ intents }) => intents), [4609 | INTENT.content, 4609]);
    await daemon.logged(/Message Content Intent is off/);
    await isListening(ada, channel);
  });

  test("heartbeats carry the last sequence number, and a zombie is resumed with nothing lost", async (t) => {
    const club = await openClub(t, { heartbeatMs: 400 });
    const { discord, channel, ada } = club;
    await startGame(club);
    const live = await discord.until(() => discord.gateway.live.find((each) => each.lastBeat === each.session.sequence));
    discord.options.heartbeatMs = 41_250;
    live.playDead();
    await move(ada, channel, "e4");
    assert.deepEqual([discord.gateway.live[0].path, discord.gateway.identifies.length], ["/resume", 1]);
  });

  test("Invalid Session is obeyed both ways, and Reconnect may come in place of Hello", async (t) => {
    const { discord, channel, ada } = await openClub(t);
    discord.gateway.greetings.push({ op: 7, d: null });
    assert.equal((await nextConnection(discord, (live) => live.send(9, true))).path, "/resume");
    assert.equal((await nextConnection(discord, (live) => live.send(9, false))).path, "/");
    await isListening(ada, channel);
  });

  test("an event that comes twice counts once, and what is unknown or malformed is ignored", async (t) => {
    const club = await openClub(t, { messageContent: true });
    const { discord, guild, channel, ada, bo } = club;
    const [live] = discord.gateway.live;
    await startGame(club);
    for (const text of ["", "[]", "{", '{"op":99,"d":{}}', '{"op":0,"t":7,"d":[]}']) live.sendText(text);
    for (const event of ["NEWS", "MESSAGE_CREATE", "INTERACTION_CREATE", "GUILD_CREATE", "CHANNEL_UPDATE"])
      for (const data of [null, {}, { id: 5, guild_id: guild.id, type: 99, data: "x" }])
        discord.gateway.dispatch(event, guild.id, data);
    const press = ada.slash(channel, "move", { steps: "e4" });
    discord.gateway.dispatch("INTERACTION_CREATE", guild.id, { ...press.toJSON(), novelty: { a: [1] } });
    await publicAnswer(press, /e4/);
    bo.say(channel, "!chess draw").announce("MESSAGE_CREATE");
    bo.say(channel, "e5");
    await discord.until(() => saying(channel, /played \*\*e5/)[0]);
    assert.equal(channel.messages.filter(({ author }) => author.bot).length, 5);
    assert.deepEqual(discord.gateway.connections, [live]);
  });

  test("a guild of two megabytes is read from fragments with a ping among them, over TLS", async (t) => {
    const { discord, guild, channel, ada } = await openClub(t, { tls: true });
    const [{ peer }] = discord.gateway.live;
    const event = JSON.stringify({ op: 0, t: "GUILD_CREATE", d: { ...guild.toJSON(), about: "x".repeat(2 ** 21) } });
    const ponged = once(peer, "pong");
    peer.send(OPCODE.text, event.slice(0, 70_000), false);
    peer.send(OPCODE.ping, "there?");
    peer.send(0, event.slice(70_000));
    assert.equal(`${await ponged}`, "there?");
    await isListening(ada, channel);
    assert.equal(discord.gateway.connections.length, 1);
  });

  test("a crash loop never uses up the day's Identifies", async (t) => {
    const { discord, daemon } = await prepareClub(t, { identifiesLeft: 224 });
    const isHeldBack = () => /would reset the token; waiting/.test(daemon.log);
    for (let crashes = 0; crashes < 8; crashes++) {
      const before = discord.gateway.identifies.length;
      daemon.log = "";
      daemon.start();
      await until("an Identify or a wait", () => discord.gateway.identifies.length > before || isHeldBack());
      await daemon.kill();
    }
    assert.deepEqual([discord.gateway.identifies.length, isHeldBack()], [5, true]);
    assert.match((await runBeside(daemon, "doctor")).output, /219 of today's Gateway sessions.*\n.*keeps restarting/);
  });

  test("with only the reserve left, it connects when the budget is renewed", async (t) => {
    const { discord } = await openClub(t, { identifiesLeft: 20, identifyResetMs: 2000 });
    assert.equal(discord.gateway.identifiesLeft, 999);
  });

  test("shards start within max_concurrency, each serves its own guilds, and one resumes alone", async (t) => {
    const club = await prepareClub(t, { shards: 4, maxConcurrency: 2, identifyGapMs: 5000 });
    const { discord, daemon, ada } = club;
    const channels = [0n, 1n, 2n, 3n].map((n) => discord.addGuild({ id: `${(4000n + n) << 22n}` }).addChannel());
    daemon.start();
    await discord.connected();
    const order = discord.gateway.identifies.map(({ shard }) => `${shard}`);
    assert.deepEqual([order.slice(0, 2).sort(), order.slice(2).sort()], [["0,4", "1,4"], ["2,4", "3,4"]]);
    discord.gateway.live.find(({ session }) => session.shard[0] === 3).close(4000);
    for (const channel of [...channels, ada.direct]) await isListening(ada, channel);
    assert.deepEqual([discord.gateway.identifies.length, discord.gateway.resumes.length], [4, 1]);
  });

  test("it waits for a Discord that is down at the start", async (t) => {
    const { discord, daemon, channel, ada } = await prepareClub(t);
    for (const route of [/applications\/@me/, /gateway\/bot/, /^PUT .*commands/])
      discord.intercept(route, () => ({ status: 503, body: "upstream connect error" }));
    daemon.start();
    await discord.connected();
    await isListening(ada, channel);
  });

  test("a refused token stops Discord, and leaves Matrix running", async (t) => {
    const server = await Homeserver.start();
    const { discord, daemon } = await prepareClub(t, { settings: server.settings });
    t.after(() => server.stop());
    discord.token = "another.token";
    await daemon.start().logged(/error: discord: stopped, because Discord refuses the token.*Reset Token/);
    await (await server.roomWithBot()).ask(ADA, "!chess about", /Chancellor/);
    assert.equal(discord.requests.length, 1);
  });

  test("a reply that a reset token held up is sent once the new one is in", async (t) => {
    const club = await openClub(t, { messageContent: true });
    const { discord, daemon, channel, ada } = club;
    await startGame(club);
    discord.token = "another.token";
    ada.say(channel, "e4");
    assert.equal(await daemon.exited, 78);
    daemon.env = discord.environment;
    daemon.start();
    await discord.until(() => saying(channel, /played \*\*e4/)[0]);
  });

  test("a certificate that is not trusted is never sent the token", async (t) => {
    const { discord, daemon } = await prepareClub(t, { tls: true });
    delete daemon.env.CHANCELLOR_DISCORD_CA_FILE;
    await daemon.start().logged(/cannot reach Discord.*certificate.*discord\.ca_file/i);
    assert.deepEqual(discord.requests, []);
  });

  test("ca_file may be a folder, of which only the hashed certificates are trusted", async (t) => {
    const { discord, daemon, channel, ada } = await prepareClub(t, { tls: true });
    const folder = (daemon.env.CHANCELLOR_DISCORD_CA_FILE = scratch());
    writeFileSync(join(folder, "stand-in.pem"), discord.certificate.cert);
    await daemon.start().logged(/cannot reach Discord.*certificate/i);
    await daemon.stop();
    assert.deepEqual(discord.requests, []);
    execFileSync("openssl", ["rehash", folder]);
    daemon.start();
    await discord.connected();
    await isListening(ada, channel);
  });

  test("a ca_file that is not there stops the start", async (t) => {
    const { daemon } = await prepareClub(t, { tls: true });
    daemon.env.CHANCELLOR_DISCORD_CA_FILE += ".mistyped";
    assert.equal(await daemon.start().exited, 1);
    assert.match(daemon.log, /discord\.ca_file must be a file of certificates/);
  });
});

describe("doctor", { concurrency: 3 }, () => {
  const examine = async (t, options, prepare = () => {}) => {
    const club = await prepareClub(t, options);
    prepare(club);
    const { status, output } = await runBeside(club.daemon, "doctor");
    assert.ok(!output.includes(club.discord.token));
    assert.deepEqual(club.discord.gateway.connections, []);
    return { ...club, status, output };
  };

  test("names the bot and its intent, and prints an invite link with all that a game needs", async (t) => {
    const { discord, status, output } = await examine(t, { tls: true });
    assert.equal(status, 0, output);
    assert.match(output, /token is that of Chancellor[^]*Message Content Intent is off/);
    const link = new URL(output.match(/invite link: (\S+)/)[1]).searchParams;
    assert.equal(link.get("client_id"), discord.applicationId);
    assert.equal(BigInt(link.get("permissions")), [10n, 11n, 15n, 16n, 35n, 38n].reduce((sum, n) => sum | (1n << n), 0n));
  });

  test("says that the bot is in no server", async (t) => {
    const { output } = await examine(t, { messageContent: true }, ({ guild }) => guild.removeBot());
    assert.match(output, /Message Content Intent is on[^]*in no server yet/);
  });

  test("finds a refused token, and an endpoint that would take the interactions away", async (t) => {
    const refused = await examine(t, {}, ({ discord }) => (discord.token = "another.token"));
    const diverted = await examine(t, { interactionsUrl: "https://bot.example/hook" });
    assert.deepEqual([refused.status, diverted.status], [1, 1]);
    assert.match(refused.output, /refuses the token\n.*Reset Token/);
    assert.match(diverted.output, /clear Interactions Endpoint URL/);
  });
});
