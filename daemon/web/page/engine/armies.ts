// Armies that are being built. The module prices and checks them; the scripts only join their text.
import type { Look } from "./game";
import { call } from "./module";

export interface KindDraft {
  letter: string;
  name: string;
  /** Each as it is written: "take only diagonal-forward 1". */
  abilities: string[];
}

/** An army that the rules may yet refuse. Its ranks hold letters, from the a-file. */
export interface ArmyDraft {
  name: string;
  kinds: KindDraft[];
  front: string[];
  back: string[];
}

export interface ArmyReading {
  /** Why `army save` would refuse it. */
  problem: string | null;
  /** Both are there unless the rules refuse it. The text is in the standard spelling. */
  text?: string;
  draft?: ArmyDraft;
}

export interface Reach {
  access: "move-or-take" | "move" | "take" | "first-move" | "in-danger" | "shot";
  meaning: string;
  /** Files toward h, and ranks toward the enemy. */
  squares: [number, number][];
}

export interface AbilityWords {
  keyword: string;
  name: string;
  meaning: string;
}

export interface KindReading {
  /** With a problem, there are no prices. */
  problem: string | null;
  price: number;
  prices: number[];
  look: Look;
  reach: Reach[];
  /** Every ability that there is, and what it means for this kind. */
  abilities: AbilityWords[];
}

export interface ArmyLimits {
  longestLeg: number;
  mostKinds: number;
  standardPrice: number;
}

let limits: ArmyLimits | undefined;
export const armyLimits = (): ArmyLimits => (limits ??= call<ArmyLimits>("army_limits"));

export const readKind = ({ name, abilities }: KindDraft): KindReading => call("read_kind", name, abilities.join("; "));

export const readArmy = (text: string): ArmyReading => call("read_army", text, 1);

export function readDraft({ name, kinds, front, back }: ArmyDraft): ArmyReading {
  const pieces = kinds.map((kind) => `piece ${kind.letter} ${kind.name}: ${kind.abilities.join("; ")}`);
  return call(
    "read_army",
    [`army ${name}`, ...pieces, `front ${front.join("")}`, `back ${back.join("")}`].join("\n"),
    0,
  );
}
