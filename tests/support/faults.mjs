// Makes library calls fail inside the real program. tests/preload/faults.c lists the places and the faults.
import { join } from "node:path";
import { build } from "./program.mjs";

/** Environment variables, as in faults("SIGSEGV", { SQL: "INSERT INTO army*" }). */
export const faults = (fault, places) => ({
  LD_PRELOAD: join(build, "tests/faults.so"),
  // The sanitizer would insist on being loaded first, and would turn these signals into an exit status.
  ASAN_OPTIONS: "verify_asan_link_order=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0",
  FAULT: fault,
  ...Object.fromEntries(Object.entries(places).map(([place, pattern]) => [`FAULT_IN_${place}`, pattern])),
});
