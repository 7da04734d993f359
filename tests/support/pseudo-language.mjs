// Writes the pseudo-language's .po file, given the template file: every letter accented, and slots in reverse
// order. Code and commands must stay as they are typed, so they are set between ⟦ and ⟧ for tests to skip.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ACCENTED = "áḃçďéḟğĥíĵķĺṁñóṕɋŕšťúṽŵẋýžÁḂÇĎÉḞĞĤÍĴĶĹṀÑÓṔɊŔŠŤÚṼŴẊÝŽ";

const accent = (text) => text.replace(/[a-z]/gi, (letter) => ACCENTED[PLAIN.indexOf(letter)]);
export const unaccent = (text) => text.replace(/[^ -~]/g, (letter) => PLAIN[ACCENTED.indexOf(letter)] ?? letter);

/** A piece of code moves as a whole, with any slots in it. */
export function pseudoTranslate(template) {
  const parts = template.match(/\\.|`[^`]*`|<[^>]*>|\{\w+\}|[^]/g);
  const hasSlot = (part) => /\{\w+\}/.test(part);
  const slots = parts.filter(hasSlot);
  return parts
    .map((part) => (hasSlot(part) ? slots.pop() : part))
    .map((part) => (/^[`<]./.test(part) ? `⟦${part}⟧` : hasSlot(part) ? part : accent(part)))
    .join("");
}

/** The entries of a .pot file, but for its header: { msgctxt, msgid, msgid_plural }. */
export function readTemplateFile(path) {
  const entries = readFileSync(path, "utf8").replaceAll('"\n"', "").split("\n\n");
  const fields = (entry) => [...entry.matchAll(/^(msgctxt|msgid|msgid_plural) (".*")$/gm)];
  return entries
    .map((entry) => Object.fromEntries(fields(entry).map(([, name, text]) => [name, JSON.parse(text)])))
    .filter(({ msgid }) => msgid);
}

function translatedEntry(entry) {
  const { msgid, msgid_plural: plural } = entry;
  const translations = plural
    ? { "msgstr[0]": pseudoTranslate(msgid), "msgstr[1]": pseudoTranslate(plural) }
    : { msgstr: pseudoTranslate(msgid) };
  return Object.entries({ ...entry, ...translations })
    .map(([name, text]) => `${name} ${JSON.stringify(text)}\n`)
    .join("");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const header = "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=n != 1;\n";
  const entries = readTemplateFile(process.argv[2]).map(translatedEntry);
  console.log([`msgid ""\nmsgstr ${JSON.stringify(header)}\n`, ...entries].join("\n"));
}
