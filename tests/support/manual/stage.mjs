// One console in which many examples are tried, each in a channel and by people of its own.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Console, textOf } from "../console.mjs";
import { scratch } from "../program.mjs";
import { webSettings } from "../web.mjs";

/** Every refusal is for its asker alone. The console does not show that, so a trigger marks such replies. */
const PRIVATE = "(private) ";
const MARK = `CREATE TRIGGER mark AFTER INSERT ON outbox WHEN NEW.is_private BEGIN UPDATE outbox SET words = '${PRIVATE}' || words WHERE number = NEW.number; END`;

/** The private answers that are no refusal. A new command that answers in private needs its words here. */
const GRANTED = [
  /setting is now|\nChange one with|I will (pass|send)|I was not going to|not seeking|are forgotten/,
  /\d (\w+ )?moves?\b.*:|#\d+ after \d|finished games, newest|Review of|Ordinary chess, with|To castle|^!chess help TOPIC/,
  /conditional moves in game|no conditional move|Scratch board|lesson \d|Puzzle for|✓/,
  /Change this as|^Deleted|\), of |, in Chess Evolved:/,
  /proposes|votes for|takes back their vote|says, in game/,
  /Take \d+ game|must play|The moderators' log|gets no more games/,
];

export const isRefusal = (reply) => reply === "" || (reply.includes(PRIVATE) && !GRANTED.some((pattern) => pattern.test(reply.replaceAll(PRIVATE, ""))));

/** A day from which the manual's dates lie ahead. */
const TODAY = Date.parse("2027-01-04T12:00Z");
const YEAR = 365 * 86400;

export async function openStage() {
  const data = scratch();
  await new Console({ data }).stop();
  execFileSync("sqlite3", [join(data, "chancellor.db"), MARK]);
  const stage = new Console({ data, settings: webSettings });
  // In steps, since one jump has a limit.
  for (let ahead = Math.round((Date.now() - TODAY) / 1000), step; ahead !== 0; ahead -= step) {
    step = Math.max(-YEAR, Math.min(YEAR, ahead));
    await stage.say(`@jump ${step > 0 ? "-" : "+"}${Math.abs(step)}s`);
  }
  return stage;
}

let takes = 0;

/** A fresh start on the stage. It gives its people and channels a suffix, and takes that off the replies. */
export class Take {
  #suffix = `_${takes++}x`;
  #values = {};

  constructor(stage) {
    this.stage = stage;
  }

  /** Types a line of the console's, such as `ada: e4`, and gives the replies' words. */
  async say(line) {
    const own = (line.startsWith("#") ? line : `#main ${line}`)
      .replace(/^#(?!@)\w+|\b(?:ada|bo|cy|di|ed|judy)\b/g, `$&${this.#suffix}`)
      .replace(/#12\b|=7\b|\bCODE\b|(?<=move )2(?= )/g, (mark) => this.#values[mark] ?? mark);
    const replies = await this.stage.say(own);
    const [text, game] = [textOf(replies), replies.findLast((reply) => reply.game)?.game];
    if (game) Object.assign(this.#values, { "#12": `#${game}`, 2: game });
    this.#values["=7"] ??= /=\d+/.exec(text)?.[0];
    this.#values.CODE ??= /accept ([\w-]{16,})/.exec(text)?.[1];
    return text.replaceAll(this.#suffix, "");
  }
}
