// Checks that the templates in a C file match the slots that they are given.

const TOKENS = /\/\*[^]*?\*\/|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\w+|\S/g;
/** For each macro, which of its arguments are templates, and where its slots begin. */
const MACROS = new Map([
  ["WORDS", { templates: [0], slots: 1 }],
  ["WORDS_IN", { templates: [1], slots: 2 }],
  ["PLURAL", { templates: [0, 1], slots: 3 }],
  ["UNWORDED", { templates: [0], slots: 1 }],
  ["UNWORDED_IN", { templates: [1], slots: 2 }],
  ["TEMPLATE", { templates: [0], slots: 1 }],
  ["WORDS_FROM", { templates: [], slots: 1 }],
]);

/** The arguments, each a list of tokens, of the call whose bracket is at `open`. */
function argumentsAt(tokens, open) {
  const found = [[]];
  for (let [at, depth] = [open + 1, 0]; depth > 0 || tokens[at] !== ")"; at++) {
    depth += "([{".includes(tokens[at]) - ")]}".includes(tokens[at]);
    if (depth === 0 && tokens[at] === ",") found.push([]);
    else found.at(-1).push(tokens[at]);
  }
  return found;
}

const literal = (tokens) => (tokens.every((token) => token[0] === '"') ? tokens.map((token) => token.slice(1, -1)).join("") : null);
const unescaped = (template) => template.replace(/\\\\./g, "");
const slotsOf = (template) => [...unescaped(template).matchAll(/\{([^}]*)\}/g)].map(([, name]) => name.toLowerCase());

/** Macros that stand for a slot with a fixed name, as in `#define NAME_OF(it) TEXT("name", ...)`. */
export const slotMacrosIn = (source) => [...source.matchAll(/^#define (\w+)\([^)]*\)[\s\\]+[A-Z_]+\("(\w+)",/gm)].map(([, macro, name]) => [macro, name]);

function callsIn(source, slotMacros) {
  const matches = [...source.matchAll(TOKENS)].filter(([token]) => !token.startsWith("/*"));
  const tokens = matches.map(([token]) => token);
  return tokens.flatMap((macro, at) => {
    if (!MACROS.has(macro) || tokens[at + 1] !== "(") return [];
    const { templates, slots } = MACROS.get(macro);
    const given = argumentsAt(tokens, at + 1);
    return {
      macro,
      line: source.slice(0, matches[at].index).split("\n").length,
      templates: templates.map((index) => literal(given[index])),
      names: given.slice(slots).map((slot) => slotMacros.get(slot[0]) ?? literal(slot.slice(2, 3))),
    };
  });
}

function isBalanced(template) {
  const outside = unescaped(template).replace(/\{\w+\}/g, "").replace(/`[^`{}]*`|<[^>{}]*>/g, "");
  return !/[`<{}]/.test(outside) && ["*", "_"].every((mark) => outside.split(mark).length % 2 === 1);
}

function faultsOfCall({ macro, templates, names }, namesForTables) {
  if (templates.includes(null)) return ["its template is not a string literal, so xgettext cannot see it"];
  if (names.includes(null) || names.includes("")) return ['a slot is not written as TYPE("name", ...)'];
  const used = templates.flatMap(slotsOf);
  const filled = macro === "TEMPLATE" ? namesForTables : macro === "PLURAL" ? [...names, "count"] : names;
  return [
    ...templates.filter((template) => !isBalanced(template)).map(() => "a brace or a style is never closed"),
    ...used.filter((name) => !filled.includes(name)).map((name) => `nothing fills {${name}}`),
    ...names.filter((name) => macro !== "WORDS_FROM" && !used.includes(name)).map((name) => `there is no {${name}} to fill`),
    ...filled.filter((name, at) => macro !== "TEMPLATE" && filled.indexOf(name) < at).map((name) => `{${name}} is filled twice`),
  ];
}

/** As "LINE: fault". A TEMPLATE() may use any slot that a WORDS_FROM() in the same file fills. */
export function templateFaults(source, slotMacros = new Map()) {
  const calls = callsIn(source, slotMacros);
  const namesForTables = calls.filter(({ macro }) => macro === "WORDS_FROM").flatMap(({ names }) => names);
  return calls.flatMap((call) => [...new Set(faultsOfCall(call, namesForTables))].map((fault) => `${call.line}: ${fault}`));
}
