// Records, as the module reads and checks them.
import type { Background } from "./background";
import type { Game, Outcome } from "./game";
import { call } from "./module";

export interface GameRecord {
  number: number;
  /** The plays that stand: what was taken back is left out. */
  game: Game;
  /** The ids of players 1 and 2. */
  people: [string | null, string | null];
  notes: [string, string][];
  outcome?: Outcome;
}

export interface Roll {
  line: number;
  /** How many of the game's events there are once it is made: 0 for the lot. */
  after: number;
  link: string;
  linkBefore: string;
  message: string;
  digest: string;
  /** Those that were read. One with face 0 was skipped. */
  bytes: { value: number; face: number }[];
}

export interface Verdict {
  isGood: boolean;
  /** What `chancellor verify` prints, in English: its report, or the first fault. */
  report: string;
  text: string;
  rolls: Roll[];
}

/** Takes an unfinished or unsigned record too, and checks only its spelling. It throws on anything else. */
export const readRecord = (text: string): GameRecord => call("read_record", text);

export const isHostKey = (text: string): boolean => call<{ isKey: boolean }>("is_key", text).isKey;

/** `key` is empty, or passes `isHostKey()`. `onProgress` hears what part of it is done, from 0 to 1. */
export async function checkRecord(
  background: Background,
  file: File,
  key: string,
  onProgress: (part: number) => void,
): Promise<Verdict> {
  // One byte more than the limit is enough to be refused.
  const bytes = new Uint8Array(await file.slice(0, call<{ bytes: number }>("record_limit").bytes + 1).arrayBuffer());
  const { text, problem } = await background.call<{ text: string | null; problem: string }>(
    "decode_record",
    file.name,
    bytes,
  );
  if (text === null) return { isGood: false, report: problem, text: "", rolls: [] };
  // This also makes all of a game's hashes at once, which the check would ask for one by one.
  const { rolls } = await background.call<{ rolls: Roll[] }>("rolls", text);
  const lines = text.split("\n").length;
  background.onProgress = (line): void => onProgress(line / lines);
  return { ...(await background.call<{ isGood: boolean; report: string }>("check_record", text, key)), text, rolls };
}
