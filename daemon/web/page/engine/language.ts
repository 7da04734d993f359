// The page speaks the first of the browser's languages that it has.
import { assets, unpack } from "./assets";
import { type Argument, call } from "./module";

let chosen: Argument[] | null = null;

/** The arguments of the `language` call, or null for English. */
export const chosenLanguage = (): Argument[] | null => chosen;

const END_OF_STRING = 0x1e;
const MO_MAGIC = 0x950412de;
const MO_HEADER_BYTES = 20;

/** Joins two of the page's lists as the .mo file that the module reads. An empty translation is a missing one. */
function moFile(keys: Uint8Array, translations: Uint8Array): Uint8Array {
  const strings = new Uint8Array(keys.length + translations.length);
  strings.set(keys);
  strings.set(translations, keys.length);
  const all: { at: number; length: number }[] = [];
  for (let at = 0, end; (end = strings.indexOf(END_OF_STRING, at)) >= 0; at = end + 1) {
    strings[end] = 0;
    all.push({ at, length: end - at });
  }
  const half = all.length / 2;
  const rows = all.filter((_, index) => all[half + (index % half)]?.length);
  const stringsAt = MO_HEADER_BYTES + 8 * rows.length;
  const file = new Uint8Array(stringsAt + strings.length);
  const header = [MO_MAGIC, 0, rows.length / 2, MO_HEADER_BYTES, MO_HEADER_BYTES + 4 * rows.length];
  const numbers = Uint32Array.from([...header, ...rows.flatMap(({ at, length }) => [length, stringsAt + at])]);
  file.set(new Uint8Array(numbers.buffer));
  file.set(strings, stringsAt);
  return file;
}

/** Does nothing for English. It unpacks the language while the module starts. */
export async function startLanguage(moduleStarted: Promise<void>): Promise<void> {
  const { keys, languages } = assets();
  const wanted = navigator.languages.flatMap((tag) => [tag.replace("-", "_"), tag.replace(/-.*/, "")]);
  const code = wanted.find((each) => each === "en" || each in languages);
  const packed = code && languages[code];
  if (!packed) return;
  chosen = [code, moFile(...(await Promise.all([unpack(keys), unpack(packed)])))];
  await moduleStarted;
  call("language", ...chosen);
  document.documentElement.lang = code.replace("_", "-");
}
