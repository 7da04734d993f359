// The script of a worker: it has its own instance of the module, and answers calls one at a time.
import { type Argument, call, startModule } from "./module";
import { withCrypto } from "./web_crypto";

export type Request = { module: WebAssembly.Module; language: Argument[] | null } | { name: string; args: Argument[] };
export type Reply = { answer: unknown } | { error: string };
export type Message = Reply | { done: number };

const PROGRESS_EVERY_MS = 50;
let reportedAt = performance.now();

function reportProgress(done: number): void {
  if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
  reportedAt = performance.now();
  postMessage({ done } satisfies Message);
}

async function answer(request: Request): Promise<unknown> {
  if ("name" in request) return withCrypto(() => call(request.name, ...request.args));
  await startModule(request.module, reportProgress);
  return request.language && call("language", ...request.language);
}

let queue = Promise.resolve();
onmessage = ({ data }: MessageEvent<Request>): void => {
  queue = queue
    .then(() => answer(data))
    .then(
      (value) => postMessage({ answer: value } satisfies Reply),
      (error: unknown) => postMessage({ error: String(error) } satisfies Reply),
    );
};
