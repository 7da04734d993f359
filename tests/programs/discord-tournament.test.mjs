// A tournament on the Discord stand-in, by slash commands and buttons.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openClub } from "../support/discord/club.mjs";
import { PERMISSION } from "../support/discord/world.mjs";
import { unzip, verified } from "../support/tournament.mjs";

const answer = async (interaction) => (await interaction.answered()).message;

async function assertRefused(interaction, pattern) {
  const message = await answer(interaction);
  assert.match(message.content, pattern);
  assert.ok(message.viewer, "a refusal is private");
}

test("a Swiss runs from its Join button to its picture, across a kill", async (t) => {
  const { discord, daemon, guild, channel, ada, bo, cy } = await openClub(t);
  const [di, mod] = [discord.addUser("di", { globalName: "@everyone" }), discord.addUser("mod")];
  const players = [ada, bo, cy, di];
  guild.grant(mod, PERMISSION.manageGuild);
  const posted = (pattern, where = channel) =>
    discord.until(() => where.posts.find(({ content }) => pattern.test(content)), `a post like ${pattern}`);

  const terms = { name: "Friday Chaos", system: "swiss", clock: "10+5", game: "dice", rounds: 2, rated: true, break: "1s" };
  await assertRefused(ada.slash(channel, "tournament create", terms), /Only moderators/);
  const notice = await answer(mod.slash(channel, "tournament create", terms));
  assert.match(notice.content, /Friday Chaos\*\* is open[^]*Dice.*rated.*2 rounds/);
  for (const player of players) assert.match((await answer(player.tap(notice, "Join"))).content, /joins/);
  await assertRefused(ada.tap(notice, "Join"), /already/);
  await assertRefused(ada.tap(notice, "Start"), /Only .*mod.* and moderators/);
  await assertRefused(ada.slash(channel, "tournament remove", { player: bo }), /Only the arbiters/);
  await assertRefused(ada.slash(channel, "tournament cancel"), /and moderators/);
  const start = await mod.tap(notice, "Start").answered();

  for (const number of [1, 2, 3, 4]) {
    const call = await posted(new RegExp(`#${number}\\b.* has White against`));
    const thread = await discord.until(() => channel.threads.find(({ id }) => id === call.id), "the game's thread");
    const pair = players.filter(({ mention }) => call.content.includes(mention));
    assert.equal(call.pinged.length, 2);
    const ready = (player) => (number === 1 ? player.tap(call, "Ready") : player.slash(thread, "chess ready"));
    await Promise.all(pair.map((player) => ready(player).answered()));
    await posted(/begins/, thread);
    if (number === 2) {
      await daemon.kill();
      await discord.until(() => discord.gateway.live.length === 0, "the connection to drop");
      daemon.start();
      await discord.connected();
    }
    await pair[1].slash(thread, "chess resign").answered();
    await posted(/resigns/, thread);
  }

  const final = await posted(/🏆.* wins /);
  assert.ok(final.content.includes(ada.mention));
  assert.match(final.files[0].description, /Final standings.*1, ada, 2,/);
  assert.equal(channel.posts.filter(({ content }) => /White is named first/.test(content)).length, 2);
  await assertRefused(bo.slash(channel, "tournament correct", { number: 1, result: "draw" }), /moderators/);
  assert.match((await answer(mod.slash(channel, "tournament correct", { number: 1, result: "draw" }))).content, /corrects/);

  const earlier = channel.posts.length;
  bo.tap(final, "Export");
  const files = () => channel.posts.slice(earlier).flatMap((post) => post.files);
  await discord.until(() => files().length === 4, "four files");
  const [record, , , records] = files().map(({ bytes }) => bytes);
  assert.match(verified(record), /4 pairings/);
  assert.ok(record.includes(`\nseed discord:${start.id}\n`));
  for (const game of unzip(records).values()) verified(game);
});

test("whom the channel allows creates one, and manages only their own", async (t) => {
  const { discord, guild, channel, ada, bo } = await openClub(t);
  const mod = discord.addUser("mod");
  guild.grant(mod, PERMISSION.administrator);
  await mod.slash(channel, "moderate channel", { key: "organisers", value: "everyone" }).answered();
  const terms = { system: "knockout", clock: "3d", start: "2h", limit: 8, vacations: "off" };
  for (const [who, name] of [[ada, "First"], [bo, "Second"]])
    assert.match((await answer(who.slash(channel, "tournament create", { name, ...terms }))).content, /<t:\d+/);

  const { choices } = await ada.complete(channel, "tournament cancel", "name", { name: "sec" }).answered();
  await assertRefused(ada.slash(channel, "tournament cancel", { name: choices[0].value }), /Only .*bo/);
  const question = await answer(ada.slash(channel, "tournament cancel"));
  assert.match((await answer(ada.tap(question, "First"))).content, /has cancelled/);
});

test("a round is paired for the field as it is when the worker returns", async (t) => {
  const { discord, guild, channel, ada } = await openClub(t);
  guild.grant(ada, PERMISSION.administrator);
  const players = Array.from({ length: 12 }, (_, i) => discord.addUser(`p${i}`));
  const notice = await answer(ada.slash(channel, "tournament create", { name: "Cup", system: "swiss", clock: "1d" }));
  await Promise.all(players.slice(0, 8).map((player) => player.tap(notice, "Join").answered()));
  const rush = [ada.tap(notice, "Start"), players[0].tap(notice, "Leave"), ...players.slice(8).map((late) => late.tap(notice, "Join"))];
  await Promise.all(rush.map((interaction) => interaction.answered()));
  await discord.until(() => channel.posts.some(({ content }) => /White is named first/.test(content)), "the pairings");
  const exported = ada.slash(channel, "tournament export");
  const record = await discord.until(() => exported.messages.flatMap(({ files }) => files)[0], "the record");
  assert.match(verified(record.bytes), /Entrants: +12\n +Rounds: +1 of 4/);
});

test("one slash command makes a player ready for every game of a round robin", async (t) => {
  const { discord, guild, channel, ada, bo, cy } = await openClub(t);
  guild.grant(ada, PERMISSION.manageGuild);
  const terms = { name: "League", system: "roundrobin", clock: "2d", game: "standard", together: true };
  const notice = await answer(ada.slash(channel, "tournament create", terms));
  for (const player of [ada, bo, cy]) await player.tap(notice, "Join").answered();
  await ada.tap(notice, "Start").answered();
  await discord.until(() => channel.threads.length === 3, "a thread for each game");
  for (const player of [ada, bo, cy]) await player.slash(channel, "chess ready", { all: true }).answered();
  const hasBegun = (thread) => thread.posts.some(({ content }) => /Standard Chess\W* begins/.test(content));
  await discord.until(() => channel.threads.every(hasBegun), "every game to begin");
  await assertRefused(ada.slash(channel, "chess ready", { all: true }), /No tournament game here waits/);
});

test("a timed start is seeded by the bot's notice, and a match by the tap that accepts it", async (t) => {
  const { discord, guild, channel, ada, bo, cy } = await openClub(t);
  guild.grant(ada, PERMISSION.manageGuild);
  const posted = (pattern) => discord.until(() => channel.posts.find(({ content }) => pattern.test(content)), `a post like ${pattern}`);
  const seedOf = async (person, name) => {
    const earlier = channel.posts.length;
    person.slash(channel, "tournament export", { name });
    const file = await discord.until(() => channel.posts.slice(earlier).flatMap((post) => post.files).find(({ bytes }) => bytes.includes("chancellor tournament 2")), "the record");
    const record = file.bytes.toString();
    verified(record);
    return record.match(/^seed discord:(.*)$/m)[1];
  };

  const invitation = await answer(ada.slash(channel, "tournament create", { name: "Cup", system: "knockout", clock: "1d", games: 3, third: true, start: "3s" }));
  assert.match(invitation.content, /best of 3.*third place/);
  await Promise.all([bo, cy].map((player) => player.tap(invitation, "Join").answered()));
  const notice = await posted(/are closed, with 2 players/);
  await posted(/game 1 of 3/);
  assert.equal(await seedOf(ada, "Cup"), notice.id);

  const challenge = await answer(bo.slash(channel, "match", { player: cy, clock: "1d", games: 5 }));
  assert.equal(challenge.viewer, null, `the challenge should be public: ${challenge.content}`);
  await assertRefused(ada.tap(challenge, "Accept"), /someone else/);
  const tap = await cy.tap(challenge, "Accept").answered();
  await posted(/game 1 of 5/);
  assert.equal(await seedOf(bo, "Match 2"), tap.id);
});

test("a named arbiter who moderates nothing works by slash commands, and a reason pings nobody", async (t) => {
  const { discord, guild, channel, ada, bo, cy } = await openClub(t);
  const mod = discord.addUser("mod");
  guild.grant(mod, PERMISSION.manageGuild);
  const said = async (who, command, options) => (await answer(who.slash(channel, command, options))).content;
  await said(mod, "tournament create", { name: "Cup", system: "swiss", clock: "10+5" });
  await assertRefused(cy.slash(channel, "arbiter set", { ready: "10m" }), /Only the arbiters/);
  assert.match(await said(mod, "arbiter add", { name: "Cup", person: cy }), /an arbiter of/);
  const terms = { rounds: "1", review: "5m", points: "3-1-0", tiebreaks: "DE, wins", rating: "under 1600", reason: "as agreed" };
  assert.match(await said(cy, "arbiter set", terms), /as agreed[^]*up to 1599.*3-1-0.*DE,WIN/);
  for (const player of [ada, bo]) await said(player, "tournament join");
  await said(mod, "tournament start");
  const held = await discord.until(() => channel.posts.find(({ content }) => /under review/.test(content)), "the review");
  await assertRefused(ada.tap(held, "Open the games"), /Only the arbiters/);
  assert.match(await said(cy, "arbiter swap", { player: ada, other: bo }), /change places/);
  await cy.tap(held, "Open the games").answered();
  const dispute = await answer(ada.slash(channel, "tournament dispute", { number: 1, reason: "@everyone **look**" }));
  assert.doesNotMatch(dispute.content, /(?<!\\)\*\*look/);
  assert.equal(dispute.pinged.length, 4, "the players and the arbiters");
  await said(cy, "arbiter time", { number: 1, time: "2m", player: ada });
  await discord.until(() => channel.threads[0]?.posts.find(({ content }) => /2 minutes more/.test(content)), "the added time");
  assert.match(await said(cy, "arbiter rule", { number: 1, result: "1-0", reason: "plain" }), /rules in[^]*plain/);
  await discord.until(() => channel.posts.find(({ content }) => /wins \*\*Cup\*\*, with 3 points/.test(content)), "the winner");
});
