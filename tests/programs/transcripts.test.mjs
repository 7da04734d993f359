// Plays each tests/transcripts/*.txt through `chancellor console --json --simulated-time`, on a fresh data
// folder. TRANSCRIPT=clock plays only those whose name holds that word.
//
// A line at the margin is typed into the console as it stands (`ada: !chess play`, `#club bo: e4`, `@wait 3d`,
// `@jump -2h`), and goes on in the next if it ends in a backslash. Except:
//
//     # a comment                with a space after the mark
//     @set games.default = dice  a configuration key, for the whole transcript
//     @restart                   stop cleanly, and start again on the same data
//     @kill                      the same, by kill -9
//
// An indented line says what the last typed line must have caused:
//
//     Your move                  the replies hold these words
//     /rolled [⚀-⚅]/i            or match this; a group (?<code>\w+) can be used later as ${code}
//     [not] WORDS or /PATTERN/   they do not
//     [in] #@bo WORDS            a reply in that channel does; the words are optional
//     [nothing]                  there was no reply
//     [count] 1                  there were so many
//     [mentions] bo              one notifies that person
//     [game] 12                  all are about that game, or `null`
//     [file] WORDS or /PATTERN/  the last file that they sent holds this
//     [verifies]                 `chancellor verify` accepts that file
//
// ${HERE} is the transcripts' folder, for attachments. Anything on standard error fails the transcript.
import { basename } from "node:path";
import { describe, it } from "node:test";
import { playTranscript, transcripts } from "../support/transcript.mjs";

describe("transcripts", { concurrency: 3 }, () => {
  for (const path of transcripts()) it(basename(path), () => playTranscript(path));
});
