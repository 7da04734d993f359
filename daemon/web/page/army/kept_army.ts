// The army that is being built, as it is kept in the browser.
import { type ArmyDraft, readDraft } from "../engine/armies";
import { recall, remember } from "../storage";

export const ARMY_NAME = "army";

/** For a browser that stores nothing: then the army lasts until a reload. */
let unsaved: ArmyDraft | null = null;

/** False if the browser would not keep it. */
export function keepArmy(draft: ArmyDraft): boolean {
  const isKept = remember(ARMY_NAME, draft);
  unsaved = isKept ? null : draft;
  return isKept;
}

/** Null if there is none, or if what was kept has another shape. */
export function keptArmy(): ArmyDraft | null {
  try {
    const draft = unsaved ?? (recall(ARMY_NAME) as ArmyDraft);
    const { name, kinds, front, back } = draft;
    const texts = [name, ...kinds.flatMap((kind) => [kind.letter, kind.name, ...kind.abilities.values()])];
    const isPlaced = (rank: string[]): boolean =>
      rank.length === 8 && rank.every((letter) => kinds.some((kind) => kind.letter === letter));
    return texts.every((text) => typeof text === "string") && isPlaced(front) && isPlaced(back) ? draft : null;
  } catch {
    return null;
  }
}

/** The kept army, if the rules accept it. */
export function playableArmy(): { name: string; text: string } | null {
  const draft = keptArmy();
  const text = draft && readDraft(draft).text;
  return text ? { name: draft.name, text } : null;
}
