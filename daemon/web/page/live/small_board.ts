// One of a tournament's games, in small. It is drawn only while it is in sight, since a round may have hundreds.
import { PieceLayer } from "../board/piece_layer";
import { element, fill, setAttributes, svgElement } from "../dom";
import { type Player, positionOf } from "../engine/game";
import { readRecord } from "../engine/records";
import { words } from "../engine/words";
import { clockOf } from "./clocks";
import { seatOf } from "./game_screen";
import type { HostedGame, Pairing } from "./protocol";

const SCORES: Record<string, string | undefined> = {
  "1/2-1/2": "½ ½",
  "+/-": "+ −",
  "-/+": "− +",
  "-/-": "− −",
  "1-0": "1 0",
  "0-1": "0 1",
};

/** Each rank is a dashed line, and every other one begins off the board. */
function darkSquares(): SVGElement {
  const ranks = Array.from({ length: 8 }, (_, row) => `M${(row % 2) - 1} ${row + 0.5}H8`);
  return svgElement("svg", { viewBox: "0 0 8 8", "aria-hidden": "true" }, svgElement("path", { d: ranks.join("") }));
}

export class SmallBoard {
  readonly node = element("a", { class: "small-board" });
  readonly #pieces = new PieceLayer();
  readonly #strips = { 1: element("div", { class: "strip" }), 2: element("div", { class: "strip" }) };
  readonly #note = element("small");
  readonly #tournamentToken: string;
  #pairing: Pairing | undefined;
  #names: [string, string] = ["", ""];
  #hosted: HostedGame | undefined;
  #drawnRecord = "";
  #isInSight = false;

  constructor(tournamentToken: string) {
    this.#tournamentToken = tournamentToken;
    this.node.append(
      this.#strips[2],
      element("div", { class: "squares" }, darkSquares(), this.#pieces.node),
      this.#strips[1],
      this.#note,
    );
  }

  /** `names` are White's and Black's. */
  showPairing(pairing: Pairing, names: [string, string]): void {
    const isSame = JSON.stringify([pairing, names]) === JSON.stringify([this.#pairing, this.#names]);
    this.#pairing = pairing;
    this.#names = names;
    if (!isSame) this.#draw();
  }

  showGame(hosted: HostedGame): void {
    this.#hosted = hosted;
    setAttributes(this.node, { href: `#watch=${hosted.watch}&in=${this.#tournamentToken}` });
    this.#draw();
  }

  setInSight(isInSight: boolean): void {
    this.#isInSight = isInSight;
    this.#drawPosition();
  }

  #draw(): void {
    const hosted = this.#hosted;
    const scores = SCORES[this.#pairing?.result ?? ""]?.split(" ");
    this.#names.forEach((name, index) => {
      const player = (index + 1) as Player;
      const end = scores
        ? element("strong", {}, scores[index])
        : hosted?.player_one && clockOf(hosted, seatOf(hosted, player));
      fill(this.#strips[player], element("bdi", {}, name), end);
    });
    this.#drawPosition();
  }

  #drawPosition(): void {
    const hosted = this.#hosted;
    if (!hosted || !this.#isInSight || hosted.record === this.#drawnRecord) return;
    this.#drawnRecord = hosted.record;
    const { game, outcome } = readRecord(hosted.record);
    const position = positionOf(game, this.#names, outcome);
    this.#pieces.show(position, position.whitePlayer !== 1, false);
    const last = position.seats[position.featuredPlayer === 1 ? 1 : 0].lastPlay;
    fill(this.#note, position.isOver ? position.note : hosted.player_one ? last : words("Not begun yet"));
  }
}
