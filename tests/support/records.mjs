import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { run, scratch } from "./program.mjs";

/** What `chancellor verify` makes of a record. */
export function verifyRecord(bytes) {
  const path = join(scratch(), "record.txt");
  writeFileSync(path, bytes);
  return run(["verify", path]);
}
