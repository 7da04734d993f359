// After a restore, only turns that the bot's own replies confirm are replayed.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { DiceGame } from "../support/dice-game.mjs";
import { Device } from "../support/homeserver-device.mjs";
import { ADA, BO } from "../support/homeserver-room.mjs";
import { Reply } from "../support/homeserver.mjs";
import { club, runBeside } from "../support/matrix-club.mjs";
import { decryptAttachment } from "../support/olm.mjs";
import { scratch } from "../support/program.mjs";

const edit = (sender) => (room, { message }) =>
  room.say(sender, "* e4", { "m.new_content": {}, "m.relates_to": { rel_type: "m.replace", event_id: message.event_id } });

/** Plays three turns after a backup, restores it, and counts the turns that are back. `spoil` gets the second. */
async function turnsAfterRestore(t, { encrypted = false, timelineLimit = 50, spoil = () => {} }) {
  const { server, daemon, room } = await club(t, { timelineLimit, room: { encrypted } });
  const devices = new Map([ADA, BO].map((user) => [user, new Device(server, user)]));
  const read = (event) => (encrypted ? devices.get(ADA).read(event) : event.content);
  const ask = async (user, body) => {
    const message = encrypted ? devices.get(user).say(room, body) : room.say(user, body);
    const reply = await server.until(() => room.answersTo(message)[0]);
    return { message, reply, content: read(reply) };
  };
  const [game, backup, turns] = [new DiceGame(), join(scratch(), "backup"), []];
  await ask(ADA, `!chess play dice ${BO} white`);
  await game.hear((await ask(BO, "!chess accept")).content.body);
  await ask(BO, "!chess about");
  assert.equal((await runBeside(daemon, "backup", backup)).status, 0);
  while (turns.length < 3) {
    turns.push(await ask([ADA, BO][game.state.player - 1], await game.act()));
    await game.hear(turns.at(-1).content.body);
  }
  await daemon.kill();
  spoil(room, turns[1]);
  daemon.data = scratch();
  assert.equal((await runBeside(daemon, "restore", backup)).status, 0);

  // A crash before the first sync must not end the rereading.
  await new Promise((resolve) => {
    server.intercept(/^GET \/sync/, async () => (resolve(await daemon.kill()), Reply.hangUp));
    daemon.start();
  });
  daemon.start();
  await server.until(() => room.sent.some((event) => /restored from a backup/.test(read(event)?.body)));
  const { url, file } = (await ask(ADA, "!chess proof")).content;
  const { bytes } = server.media.get(url ?? file.url);
  return `${file ? decryptAttachment(bytes, file) : bytes}`.match(/^turn \S+ [a-h]\d[a-h]\d/gm)?.length;
}

describe("the replay", { concurrency: 4 }, () => {
  for (const [name, options, expected] of [
    ["takes every confirmed turn", {}, 3],
    ["takes them in an encrypted room", { encrypted: true }, 3],
    ["finds a reply beyond a gap", { timelineLimit: 1 }, 3],
    ["passes over someone else's edit", { spoil: edit("@cy:localhost") }, 3],
    ["stops at an edited turn", { spoil: (room, turn) => edit(turn.message.sender)(room, turn) }, 1],
    ["stops at a turn whose reply was redacted", { spoil: (_, { reply }) => (reply.content = {}) }, 1],
    ["stops at a turn that someone else confirms", { spoil: (_, { reply }) => (reply.sender = "@cy:localhost") }, 1],
  ])
    test(name, async (t) => assert.equal(await turnsAfterRestore(t, options), expected));
});
