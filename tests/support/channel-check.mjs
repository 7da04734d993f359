// `chancellor verify --channel`, and a host that cheats in front of it.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { faces, header, links, signed } from "./forger.mjs";
import { chancellor, environment, scratch } from "./program.mjs";
import { Referee } from "./referee.mjs";

/** Resolves to `{ status, output }`, while the test's own servers go on answering. */
export function verifyInChannel(record, { channel, server, token }) {
  const [recordPath, tokenPath] = ["record.txt", "token"].map((name) => join(scratch(), name));
  writeFileSync(recordPath, record);
  writeFileSync(tokenPath, `${token}\r\n`);
  const args = ["verify", recordPath, "--channel", channel, "--token-file", tokenPath, ...(server ? ["--server", server] : [])];
  return new Promise((resolve) =>
    execFile(chancellor, args, { env: environment() }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    ),
  );
}

/** The exit statuses, besides 0, of a check that read the channel. */
export const [UNCONFIRMED, CONTRADICTED] = [3, 4];

/** Each has its status and its words. A gap could be an honest game's, so it only leaves the game unconfirmed.
 * Every game here has the same commitment, so in a shared channel the late one must come first. */
export const CHEATS = {
  "posts its commitment late": [UNCONFIRMED, /The commitment \w+ is not there before \S+ but only afterwards/],
  "makes up an id": [UNCONFIRMED, /Line \d+: .* is not there, as happens.* can confirm it/],
  "ignores a typed move": [CONTRADICTED, /typed a legal turn in \S+, and the host did not answer it/],
  "uses the opponent's message": [CONTRADICTED, /who was not to act/],
  "uses an earlier message": [CONTRADICTED, /was not sent after the message before it/],
};

/** Hosts three turns of Dice Chess, and returns a record that verifies. `say(who, text, replyTo)` posts as "host", "a"
 * or "b", and resolves to the message's id. `people` has the seats' ids. `cheat` is a key of CHEATS, or undefined. */
export async function hostGame(say, people, madeUpId, cheat) {
  const referee = new Referee();
  const commit = () => say("host", `Dice commitment: ${links[0]}`);
  const earlier = { a: await say("a", "hello"), b: await say("b", "hello") };
  if (cheat !== "posts its commitment late") await commit();
  let message = await say("b", "!chess accept");
  if (cheat === "posts its commitment late") await commit();
  const lines = [...header("dice"), `seat a ${people.a}`, `seat b ${people.b}`, `seed ${message}`];
  const events = [];
  for (let [turns, revealed, cause, hadChance] = [0, 0, message, false]; ; ) {
    const state = await referee.ask("dice", events);
    if (state.needs === "roll") {
      events.push(`roll ${faces(links[++revealed], message, 2)}`);
      lines.push(`${events.at(-1)} ${links[revealed]}`);
      continue;
    }
    await say("host", "Your move", cause);
    if (turns >= 3 && hadChance) break;
    const [mover, waiting] = state.player === 1 ? "ab" : "ba";
    // The dice may skip a turn, and a crowd's host must cheat on the crowd's.
    const isChance = ++turns >= 2 && !hadChance && (mover === "b" || !people.b.startsWith("crowd:"));
    const cheatNow = isChance ? cheat : undefined;
    hadChance ||= isChance;
    if (cheatNow === "ignores a typed move") await say(mover, `!chess move #7 ${state.steps[0]}`);
    await say(mover, "good roll!");
    message = cause = await say(mover, state.steps[0]);
    if (cheatNow === "makes up an id") message = madeUpId;
    if (cheatNow === "uses the opponent's message") message = await say(waiting, "nice");
    if (cheatNow === "uses an earlier message") message = earlier[mover];
    events.push(state.steps[0]);
    lines.push(`turn ${message} ${state.steps[0]}`);
  }
  referee.close();
  return signed([...lines, "result 1 resignation", "sign"]);
}
