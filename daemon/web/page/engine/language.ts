// The page speaks the first of the browser's languages that it has.
import { assets, unpack } from "./assets";
import { type Argument, call } from "./module";

let chosen: Argument[] | null = null;

/** The arguments of the `language` call, or null for English. */
export const chosenLanguage = (): Argument[] | null => chosen;

export async function startLanguage(): Promise<void> {
  const { languages } = assets();
  const wanted = navigator.languages.flatMap((tag) => [tag.replace("-", "_"), tag.replace(/-.*/, "")]);
  const code = wanted.find((each) => each === "en" || each in languages);
  const packed = code && languages[code];
  if (!packed) return;
  chosen = [code, await unpack(packed)];
  call("language", ...chosen);
  document.documentElement.lang = code.replace("_", "-");
}
