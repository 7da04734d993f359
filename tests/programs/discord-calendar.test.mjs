// A series and a league on the Discord stand-in, by slash commands and buttons.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openClub } from "../support/discord/club.mjs";
import { PERMISSION } from "../support/discord/world.mjs";

const answer = async (interaction) => (await interaction.answered()).message;

test("entrants check in and agree a time with buttons, and Discord shows the dates", async (t) => {
  const { discord, guild, channel, ada, bo } = await openClub(t);
  const mod = discord.addUser("mod");
  guild.grant(mod, PERMISSION.manageGuild);
  const terms = { name: "Friday", system: "swiss-league", clock: "45+45", round: "14d", "check-in": "2d", start: "every day 19:30 Europe/Berlin" };
  const notice = await answer(mod.slash(channel, "tournament create", terms));
  assert.match(notice.content, /starts by itself.*<t:\d+:\w>[^]*It repeats[^]*lasts 14 days/);
  for (const player of [ada, bo]) await player.tap(notice, "Join").answered();
  assert.ok((await answer(ada.slash(channel, "tournament checkin"))).viewer, "a check-in is answered in private");
  await mod.slash(channel, "tournament start").answered();
  const call = await discord.until(() => channel.posts.find(({ content }) => /ends on <t:/.test(content)), "the round's call");
  assert.equal(call.pinged.length, 2);

  const offer = await answer(ada.slash(channel, "league offer", { times: "saturday 23:59, in 9d" }));
  const [, second] = [...offer.content.matchAll(/<t:(\d+):[fF]>/g)].map(([, seconds]) => seconds);
  assert.match((await answer(ada.tap(offer, "Accept 2"))).content, /does not offer/);
  assert.match((await answer(bo.tap(offer, "Accept 2"))).content, new RegExp(`will play.*<t:${second}:`));
  assert.match((await answer(ada.slash(channel, "series stop"))).content, /Only /);
  assert.match((await answer(mod.slash(channel, "series stop"))).content, /has stopped/);
});
