// Offers that stand in a game, and the form that proposes a house ability.
import { button, element } from "../dom";
import { words, wordsIn } from "../engine/words";
import { type Offer, type OwnGame, otherSeat } from "./protocol";
import { seatName } from "./wording";

/** Asks the host for one of a game's actions, in the position that the player sees. */
export type Act = (action: string, members?: object) => void;

function offerWords(offer: Offer, player: string, proposal = ""): string {
  const changes = proposal.replace(/^\w+ /, "");
  switch (offer) {
    case "draw":
      return words("{player} offers a draw.", { player });
    case "takeback":
      return words("{player} asks to take a move back.", { player });
    case "abort":
      return words("{player} asks to call the game off.", { player });
    case "house":
      return proposal.startsWith("spend")
        ? words("{player} proposes a house ability that uses up the turn: {changes}", { player, changes })
        : words("{player} proposes a house ability that takes no turn: {changes}", { player, changes });
  }
}

export function standingOffers(game: OwnGame, act: Act): HTMLElement[] {
  const { you, offer_number } = game;
  return [otherSeat(you), you].flatMap((seat) =>
    game.seats[seat].offers.map((offer) => {
      const answer = (label: string, action: string, style?: string): HTMLElement =>
        button(label, () => act(`offer/${action}`, { offer, offer_number }), { class: style });
      const answers =
        seat === you
          ? [answer(wordsIn("an offer, on the page", "Withdraw"), "withdraw")]
          : [
              answer(wordsIn("an offer, on the page", "Agree"), "agree", "main"),
              answer(wordsIn("an offer, on the page", "Decline"), "decline"),
            ];
      return element(
        "div",
        { class: "offer", "data-number": offer_number },
        element("p", {}, offerWords(offer, seatName(game, seat), game.proposal)),
        element("div", { class: "actions" }, ...answers),
      );
    }),
  );
}

export function houseForm(act: Act, onClose: () => void): HTMLElement {
  const changes = element("input", { required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const spends = element("input", { type: "checkbox" });
  const help = words("c3c6 moves a piece, xd7 removes one, and N@f3 or n@f6 places one for White or Black.");
  const form = element(
    "form",
    { class: "offer" },
    element("label", { class: "field" }, words("What the house ability changes"), changes, element("small", {}, help)),
    element("label", { class: "choice-line" }, spends, words("It uses up my turn")),
    element(
      "div",
      { class: "actions" },
      element("button", { class: "main" }, wordsIn("a house ability", "Propose")),
      button(wordsIn("on the page", "Cancel"), onClose),
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act("house", { steps: changes.value.match(/[^\s,]+/g) ?? [], spends_turn: spends.checked });
  });
  return form;
}
