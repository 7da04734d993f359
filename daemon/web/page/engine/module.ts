// One instance of the WebAssembly module, and calls into it. wasm/call.h is the other side.
import { browserImports } from "./imports";

export type Argument = string | number | Uint8Array;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  add_argument(length: number): number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();
let exports: Exports;
let compiled: WebAssembly.Module;

export async function startModule(
  module: WebAssembly.Module,
  onProgress: (done: number) => void = () => {},
): Promise<void> {
  // The C library asks for files and the environment, and has none.
  const noSuchFile = 8;
  const wasi = new Proxy({}, { get: () => (): number => noSuchFile });
  const imports = {
    browser: browserImports(() => new Uint8Array(exports.memory.buffer), onProgress),
    wasi_snapshot_preview1: wasi,
  };
  exports = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  exports._initialize();
  compiled = module;
}

export const compiledModule = (): WebAssembly.Module => compiled;

/** Calls a `PAGE_CALL`. It throws if the answer is an error. */
export function call<Answer>(name: string, ...args: Argument[]): Answer {
  const run = (exports as unknown as Record<string, (() => number) | undefined>)[name];
  if (!run) throw new Error(`the module has no call named ${name}`);
  for (const argument of args) {
    const bytes = argument instanceof Uint8Array ? argument : encoder.encode(String(argument));
    const at = exports.add_argument(bytes.length);
    new Uint8Array(exports.memory.buffer).set(bytes, at);
  }
  const start = run();
  const memory = new Uint8Array(exports.memory.buffer);
  const answer = JSON.parse(decoder.decode(memory.subarray(start, memory.indexOf(0, start)))) as Answer & {
    error?: string;
  };
  if (answer.error !== undefined) throw new Error(answer.error);
  return answer;
}
