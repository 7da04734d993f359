// What mk/bundle-page.mjs packs into the page beside its script.
export interface Assets {
  module: string;
  worker: string;
  /** The catalogue's keys, and by each language's code its translations of them, in the same order. */
  keys: string;
  languages: Record<string, string>;
}

let parsed: Assets | undefined;

export const assets = (): Assets =>
  (parsed ??= JSON.parse(document.getElementById("assets")?.textContent ?? "") as Assets);

/** All but the worker are gzipped, and then in base64. */
export async function unpack(packed: string): Promise<Uint8Array<ArrayBuffer>> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  // A Blob would go by way of the browser's main process, which is busy while a page opens.
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
