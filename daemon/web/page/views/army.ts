// Building a Chess Evolved army.
import { Builder } from "../army/builder";
import { ARMY_NAME, keptArmy } from "../army/kept_army";
import { fill } from "../dom";
import { type ArmyDraft, readArmy } from "../engine/armies";
import { offerings } from "../engine/game";
import { words } from "../engine/words";
import { watch } from "../storage";
import type { Visit } from "./view";

const firstArmy = (): ArmyDraft => ({
  ...(readArmy(offerings().armies[0]?.text ?? "").draft as ArmyDraft),
  name: words("My army"),
});

export function openArmy(root: HTMLElement, { signal }: Visit): void {
  const open = (): void => fill(root, new Builder(keptArmy() ?? firstArmy()).node);
  // Two tabs must not write over each other's changes.
  watch(ARMY_NAME, signal, open);
  open();
}
