// Every command that a reply suggests works as written. Each transcript is played, and each new shape of
// suggestion is typed into a copy of the data as it stood, in the place where it was suggested.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, it } from "node:test";
import { Console } from "../support/console.mjs";
import { run, scratch } from "../support/program.mjs";
import { playTranscript, transcripts } from "../support/transcript.mjs";

const NOT_UNDERSTOOD =
  /no command|do not know what|^Use: |There is no (game [^#]|setting)|no help on|cannot be .*It can be|cannot tell who|Something went wrong|no army called|No tournament here is called/m;
/** A suggestion that names its game must also reach it, and be possible there for someone it was shown to. */
const MISDIRECTED = /There is no game #|Which game|is between|not your turn|has not begun|is no longer open|is over\.|No such offer/;

const NAMES = new Set([...run(["commands"]).stdout.matchAll(/^\| `([a-z]+(?: [a-z]+)?)(?=[` ])/gm)].map(([, name]) => name));
const sql = (data, statement) => execFileSync("sqlite3", [join(data, "chancellor.db"), ".timeout 60000", statement], { encoding: "utf8" });

/** The console does not show where a command ends, but the outbox does. This keeps a copy of what passes through. */
async function dataWithCopyOfReplies() {
  const data = scratch();
  await new Console({ data }).stop();
  sql(data, "CREATE TABLE said (words TEXT); CREATE TRIGGER copy AFTER INSERT ON outbox BEGIN INSERT INTO said VALUES (NEW.words); END");
  return data;
}

// eslint-disable-next-line no-control-regex -- the marks of common/styled.c
const commandsSaid = (data) => new Set([...sql(data, "SELECT words FROM said").matchAll(/\x01!([^\x02]*)\x02/g)].map(([, command]) => command));

/** What is wrong with it, or null. */
async function faultOf(command, { data, settings, place, people }) {
  // One with blanks to fill, or a name that is only mentioned, must at least be a command.
  const isPattern = /\b[A-Z]{3,}\b|\[/.test(command);
  const name = [...NAMES].filter((each) => `${command} `.startsWith(`${each} `)).at(-1);
  if (isPattern) return name ? null : "it is no command";
  if (NAMES.has(command)) return null;
  const copy = scratch();
  cpSync(data, copy, { recursive: true, filter: (path) => !/\/files$|-shm$|lock$/.test(path) });
  const host = new Console({ data: copy, settings });
  try {
    let answer;
    for (const person of people) {
      answer = await host.ask(`${place} ${person}: !chess ${command}`);
      if (answer && !NOT_UNDERSTOOD.test(answer) && !(/#\d/.test(command) && MISDIRECTED.test(answer))) return null;
    }
    return answer || "it got no answer";
  } finally {
    await host.kill();
  }
}

const tried = new Set();

async function checkSuggestions(path) {
  const data = await dataWithCopyOfReplies();
  const faults = [];
  const speakers = new Set();
  async function afterLine(line, replies, settings) {
    const speaker = line.match(/^(?:#\S+ +)?([^\s:@#]+):/)?.[1];
    if (speaker) speakers.add(speaker);
    // While time passes, what one reply suggests may be overtaken by the next.
    for (const { channel, thread, text, mentions } of line.startsWith("@wait") ? replies.slice(-1) : replies) {
      const shapeOf = (at) => text.slice(Math.max(0, at - 15), at + 30).replace(/\d+/g, "N");
      const fresh = [...text.matchAll(/!chess /g)].map(({ index }) => index).filter((at) => !tried.has(shapeOf(at)));
      const known = fresh.length > 0 ? [...commandsSaid(data)].sort((a, b) => b.length - a.length) : [];
      for (const at of fresh) {
        const command = known.find((each) => text.startsWith(each, at + "!chess ".length));
        tried.add(shapeOf(at));
        if (!command) continue; // somebody's own words, quoted
        const people = channel.startsWith("#@") ? [channel.slice(2)] : new Set([...mentions, speaker, ...speakers].filter(Boolean));
        const fault = await faultOf(command, { data, settings, place: thread ?? channel, people });
        if (fault) faults.push(`after "${line}", "${command}" gives: ${fault}`);
      }
    }
  }
  await playTranscript(path, {}, { data, afterLine });
  assert.deepEqual(faults, []);
}

describe("suggested commands", { concurrency: 2 }, () => {
  it("are known to be wrong when they are", async () => {
    const data = await dataWithCopyOfReplies();
    for (const command of ["plya dice", "board #9", "games of chance", "frobnicate MOVE"])
      assert.ok(await faultOf(command, { data, settings: {}, place: "#main", people: ["ada"] }), command);
  });
  for (const path of transcripts()) it(basename(path), () => checkSuggestions(path));
});
