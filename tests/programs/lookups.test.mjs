// A name lookup that takes half a minute holds up nothing else. The lookups are faked, and ask no name server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nextPost, prepareClub } from "../support/discord/club.mjs";
import { faults } from "../support/faults.mjs";
import { Postgres } from "../support/postgres.mjs";

const SLOW = faults("stall", { LOOKUP: "slow.invalid" });

test("one network's slow lookup stalls neither the other nor SIGTERM", async (t) => {
  const settings = { "matrix.homeserver": "https://slow.invalid", "matrix.user": "@bot:localhost", "matrix.password": "secret" };
  const { discord, daemon, channel, ada } = await prepareClub(t, { settings, messageContent: true });
  daemon.env = { ...daemon.env, ...SLOW };
  await daemon.start().logged(/stalling/);
  await discord.connected();
  await nextPost(channel, () => ada.say(channel, "!chess about"));
  await daemon.stop();
  assert.doesNotMatch(daemon.log, /the stall is over/);
});

test("nor does one for PostgreSQL stall SIGTERM", async (t) => {
  const server = await Postgres.start();
  const connection = server.fresh().replace(`host=${server.folder}`, `sslmode=disable host=${server.folder},slow.invalid`);
  const { discord, daemon } = await prepareClub(t, { settings: { "storage.postgres": connection } });
  daemon.env = { ...daemon.env, ...SLOW };
  daemon.start();
  await discord.connected();
  await server.stop();
  await daemon.logged(/stalling/);
  await daemon.stop();
  assert.doesNotMatch(daemon.log, /the stall is over/);
});
