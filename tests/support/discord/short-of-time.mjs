// A live game on the stand-in whose clocks can be read exactly, and set lower than any that can be typed.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { nextPost, openClub } from "./club.mjs";
import { nextConnection } from "./playing.mjs";

/**
 * It is rated, both have moved, and Ada is to play Nf3. Bo plays from `away`, which is another server's channel
 * if `isGuest`, and has `blackMs`. Other options are openClub's.
 */
export async function blackShortOfTime(t, blackMs, { isGuest = false, ...options } = {}) {
  const club = await openClub(t, { messageContent: true, ...options });
  const { discord, daemon, channel, ada, bo } = club;
  const away = isGuest ? discord.addGuild().addChannel() : channel;
  const database = join(daemon.data, "chancellor.db");
  const sql = (statement) => execFileSync("sqlite3", ["-cmd", ".timeout 10000", database, statement], { encoding: "utf8" }).trim();
  const type = (user, where, words, pattern) => nextPost(where, () => user.say(where, words), pattern);

  const { content } = await type(ada, channel, "!chess play standard white 60+0 rated invite", /accept/);
  await type(bo, away, `!chess accept ${content.match(/\w{4}(-\w{4}){3}/)[0]}`, /begins/);
  await type(ada, channel, "e4", /played/);
  await type(bo, away, "e5", /played \*\*e5/);
  await nextConnection(discord, async () => {
    await daemon.stop();
    sql(`UPDATE game SET time_b = ${blackMs}`);
    daemon.start();
  });
  await type(ada, channel, "!chess about", /Chancellor/);
  /** What Bo has been charged, once he has moved. */
  const charged = () => blackMs - Number(sql("SELECT time_b FROM game"));
  return { ...club, away, type, sql, charged };
}
