// Calls that may take long, or that hash, run in a worker.
import { assets } from "./assets";
import { chosenLanguage } from "./language";
import { type Argument, compiledModule } from "./module";
import type { Message, Reply, Request } from "./worker";

let script: string | undefined;

export class Background {
  /** Hears `call_progress()`, a few times a second at most. */
  onProgress: (done: number) => void = () => {};
  #worker: Worker | null = null;
  #waiting: ((reply: Reply) => void)[] = [];

  /** As `call()`. Calls are answered in order. */
  call<Answer>(name: string, ...args: Argument[]): Promise<Answer> {
    return this.#send(this.#worker ?? this.#start(), { name, args });
  }

  /** Stops at once. Calls that were waiting never settle, and the next one starts a new worker. */
  cancel(): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = null;
    this.#waiting = [];
  }

  #start(): Worker {
    script ??= URL.createObjectURL(new Blob([assets().worker], { type: "text/javascript" }));
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<Message>): void =>
      "done" in data ? this.onProgress(data.done) : this.#waiting.shift()?.(data);
    worker.onerror = (event): void => {
      for (const settle of this.#waiting) settle({ error: event.message || "the worker could not start" });
      this.cancel();
    };
    void this.#send(worker, { module: compiledModule(), language: chosenLanguage() });
    return (this.#worker = worker);
  }

  #send<Answer>(worker: Worker, request: Request): Promise<Answer> {
    worker.postMessage(request);
    return new Promise((resolve, reject) => {
      this.#waiting.push((reply) =>
        "error" in reply ? reject(new Error(reply.error)) : resolve(reply.answer as Answer),
      );
    });
  }
}
