// A host that will sign anything, written from docs/contributors/record.md with node:crypto alone.
import { createHash, generateKeyPairSync, sign } from "node:crypto";

const sha256 = (data) => createHash("sha256").update(data).digest();
const { publicKey, privateKey } = generateKeyPairSync("ed25519");
export const hostKey = publicKey.export({ format: "der", type: "spki" }).subarray(-32).toString("hex");

/** Links 0 to 40 of one chain. A bare `commit` line skips to a later link, as good as the start of another chain. */
export const links = ["0".repeat(64)];
while (links.length <= 40) links.unshift(sha256(links[0]).toString("hex"));

export function faces(link, message, count) {
  const digest = sha256(`chancellor roll 1\n${link}\n${message}\n`);
  return [...digest]
    .filter((byte) => byte < 252)
    .slice(0, count)
    .map((byte) => (byte % 6) + 1)
    .join(" ");
}

/** Picks each MESSAGE so that the `lot` and `roll` lines after it are true, and gives those their links. */
export function withDice(lines) {
  const done = [];
  let [revealed, id] = [0, 0];
  for (const [index, line] of lines.entries()) {
    if (/^(lot|roll) /.test(line)) {
      done.push(`${line} ${links[++revealed]}`);
      continue;
    }
    if (line === "commit") {
      done.push(`commit ${links[(revealed += 2)]}`);
      continue;
    }
    const next = lines.findIndex((later, at) => at > index && (later.includes("MESSAGE") || later === "commit"));
    const wanted = lines
      .slice(index + 1, next < 0 ? undefined : next)
      .flatMap((later) => /^(?:lot|roll) (.*)/.exec(later)?.[1] ?? []);
    const fits = (want, n) => faces(links[revealed + 1 + n], `test:${id}`, want.split(" ").length) === want;
    if (line.includes("MESSAGE")) {
      do id++;
      while (!wanted.every(fits));
    }
    done.push(line.replace("MESSAGE", `test:${id}`));
  }
  return done;
}

/** Joins the lines, and turns each bare `sign` into a good signature over what precedes it. */
export function signed(lines) {
  let text = "";
  for (const line of lines)
    text += line === "sign" ? `sign ${sign(null, Buffer.from(text), privateKey).toString("hex")}\n` : `${line}\n`;
  return text;
}

export function header(variant, { first = "a", fen } = {}) {
  const commits = first === "lot" || !["standard", "evolved"].includes(variant);
  return [
    ...["chancellor record 1", `host ${hostKey}`, "game 7", `variant ${variant}`, "rules 1"],
    ...(fen ? [`fen ${fen}`] : []),
    `first ${first}`,
    ...(commits ? [`commit ${links[0]}`] : []),
    "sign",
  ];
}
