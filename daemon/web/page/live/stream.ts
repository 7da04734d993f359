// Following one of the host's streams, for as long as the view is open and the tab can be seen.
import { setHostTime } from "./clocks";
import { noteConnection } from "./connection";
import type { GameList, HostedGame, Tournament } from "./protocol";
import { type Refusal, type Route, refusalOf, send, waitToRetry } from "./requests";

export interface StreamListener<Game> {
  game?(game: Game): void;
  me?(list: GameList): void;
  tournament?(tournament: Tournament): void;
  /** It is not opened again. */
  refused(refusal: Refusal): void;
}

/** The host sends the time every 15 seconds. */
const MOST_SILENCE_MS = 40000;

/** Makes each game's record whole. One serves one connection. */
class Records {
  readonly #lines = new Map<number, string[]>();

  complete<Game extends HostedGame>(game: Game): Game {
    const kept = this.#lines.get(game.game)?.slice(0, game.record_keeps) ?? [];
    const lines = kept.concat(game.record.match(/[^\n]*\n/g) ?? []);
    this.#lines.set(game.game, lines);
    return { ...game, record: lines.join("") };
  }
}

function deliver<Game extends HostedGame>(block: string, records: Records, listener: StreamListener<Game>): boolean {
  const [, name, json = "null"] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
  const data: unknown = JSON.parse(json);
  try {
    if (name === "time") setHostTime((data as { now: number }).now);
    if (name === "game") listener.game?.(records.complete(data as Game));
    if (name === "me") listener.me?.(data as GameList);
    if (name === "tournament") listener.tournament?.(data as Tournament);
  } catch (error) {
    // A fault of the page's must not pass for a lost connection.
    reportError(error);
  }
  return name !== "time";
}

/** Reads until the stream ends, fails or falls silent. `onState` hears each event that is more than the time. */
async function read<Game extends HostedGame>(
  route: Route,
  listener: StreamListener<Game>,
  connection: AbortController,
  onState: () => void,
): Promise<Refusal | null> {
  const watchForSilence = (): number => setTimeout(() => connection.abort(), MOST_SILENCE_MS);
  let watchdog = watchForSilence();
  try {
    const response = await send(route, connection.signal);
    if (!response.ok || !response.body) return await refusalOf(response);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    const records = new Records();
    for (let rest = ""; ;) {
      const { done, value } = await reader.read();
      if (done || connection.signal.aborted) return null;
      clearTimeout(watchdog);
      watchdog = watchForSilence();
      const blocks = (rest + value).split("\n\n");
      rest = blocks.pop() ?? "";
      for (const block of blocks) if (!connection.signal.aborted && deliver(block, records, listener)) onState();
    }
  } catch {
    return null;
  } finally {
    clearTimeout(watchdog);
  }
}

/** A hidden tab closes its streams: an open board tells the host that its player has seen the turn, and needs no ping. */
export function follow<Game extends HostedGame>(
  route: Route,
  listener: StreamListener<Game>,
  signal: AbortSignal,
): void {
  let connection: AbortController | undefined;
  let failures = 0;
  let isRefused = false;
  const onState = (): void => {
    failures = 0;
    noteConnection(route, "working");
  };
  const open = async (): Promise<void> => {
    connection?.abort();
    connection = undefined;
    if (signal.aborted || document.hidden || isRefused) return noteConnection(route, "closed");
    const own = (connection = new AbortController());
    const refusal = await read(route, listener, own, onState);
    if (own !== connection) return;
    // The host may be in trouble for a moment, but a link that it does not know will never work.
    isRefused = refusal !== null && refusal.status < 500;
    noteConnection(route, isRefused ? "closed" : "lost");
    if (refusal && isRefused) return listener.refused(refusal);
    await waitToRetry(failures++);
    if (own === connection) void open();
  };
  const reopen = (): void => void open();
  document.addEventListener("visibilitychange", reopen, { signal });
  // After a change of network, the old connection is dead but may never say so.
  addEventListener("online", reopen, { signal });
  addEventListener("offline", () => connection?.abort(), { signal });
  signal.addEventListener("abort", reopen);
  noteConnection(route, "working");
  reopen();
}
