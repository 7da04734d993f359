// What mk/bundle-page.mjs packs into the page beside its script.
export interface Assets {
  module: string;
  worker: string;
  /** Each language's .mo file, by its code. */
  languages: Record<string, string>;
}

let parsed: Assets | undefined;

export const assets = (): Assets =>
  (parsed ??= JSON.parse(document.getElementById("assets")?.textContent ?? "") as Assets);

/** The module and the languages are gzipped, and then in base64. */
export async function unpack(packed: string): Promise<Uint8Array<ArrayBuffer>> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
