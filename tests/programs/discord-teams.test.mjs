// Teams on the Discord stand-in, by slash commands and buttons.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openClub } from "../support/discord/club.mjs";
import { PERMISSION } from "../support/discord/world.mjs";

const answer = async (interaction) => (await interaction.answered()).message;

test("a team match runs from its buttons to its picture, and a team's name pings nobody", async (t) => {
  const { discord, guild, channel, ada, bo, cy } = await openClub(t);
  const posted = (pattern, where = channel) =>
    discord.until(() => where.posts.find(({ content }) => pattern.test(content)), `a post like ${pattern}`);

  await ada.slash(channel, "team create", { name: "Go @everyone **now**" }).answered();
  await bo.slash(channel, "team create", { name: "Knights" }).answered();
  const invitation = await answer(ada.slash(channel, "team invite", { player: cy }));
  assert.match((await answer(cy.tap(invitation, "Join the team"))).content, /It has 2 members/);
  const refusal = await answer(cy.slash(channel, "team disband", { team: "Knights" }));
  assert.ok(refusal.viewer, "a refusal is private");
  assert.match(refusal.content, /the captain of/);

  const challenge = await answer(ada.slash(channel, "team match", { team: "Knights", clock: "10+5", game: "standard", boards: 2, start: "1h" }));
  assert.match(challenge.content, /\\\*\\\*now\\\*\\\*.* challenges /);
  assert.match((await answer(cy.tap(challenge, "Accept"))).content, /the captain of/);
  assert.match((await answer(bo.tap(challenge, "Accept"))).content, /enters \*\*Knights/);
  for (const player of [ada, bo, cy]) assert.match((await answer(player.tap(challenge, "Join"))).content, /joins/);
  assert.match((await answer(ada.slash(channel, "tournament start"))).content, /starts at its set time/);
  const mod = discord.addUser("mod");
  guild.grant(mod, PERMISSION.manageGuild);
  await mod.slash(channel, "tournament start").answered();

  const call = await posted(/has White against/);
  const thread = await discord.until(() => channel.threads.find(({ id }) => id === call.id), "the game's thread");
  const players = [ada, bo, cy].filter(({ mention }) => call.content.includes(mention));
  await Promise.all(players.map((player) => player.tap(call, "Ready").answered()));
  await posted(/begins/, thread);
  await bo.slash(thread, "chess resign").answered();
  const final = await posted(/🏆.* beats \*\*Knights\*\* 2–0/);
  assert.match(final.files[0].description, /Final standings.*1, Go @everyone \*\*now\*\*, 2/);
  const people = [ada, bo, cy].map(({ id }) => id);
  for (const { pinged } of channel.posts) for (const who of pinged) assert.ok(people.includes(who), `${who} is pinged`);
});

test("an invitation looks the same to someone who is blocked, and notifies nobody", async (t) => {
  const { channel, ada, bo, cy } = await openClub(t);
  await ada.slash(channel, "team create", { name: "Rooks" }).answered();
  await bo.slash(channel, "player block", { person: ada }).answered();
  const silent = await answer(ada.slash(channel, "team invite", { player: bo }));
  const usual = await answer(ada.slash(channel, "team invite", { player: cy }));
  assert.equal(silent.content.replace(bo.mention, cy.mention), usual.content);
  assert.deepEqual([silent.pinged, usual.pinged], [[], [cy.id]]);
});
