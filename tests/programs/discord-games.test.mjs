// Games on Discord by tapping alone, as on a phone.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { nextPost, openClub, startGame } from "../support/discord/club.mjs";
import { move, privateAnswer, publicAnswer, saying, tapThrough, verifiedProof } from "../support/discord/playing.mjs";
import { seededPicker } from "../support/table.mjs";

/** Nobody chooses the dice, so a game that has not ended by then is resigned. */
const MOST_TURNS = 80;
const HASTE = { "limits.commands_per_minute": 0 };
const WITCHES = `army Witches
piece P Pawn: move forward 1
piece W Witch: move all 1; house Hex 30 "Remove a pawn; once a game"
piece K King: move all 1; leader
front PPPPPPPP
back PPPWKPPP`;
const has = (message, wanted) => message.actions.some(({ label }) => label === wanted);
const toAct = (board) => board.mentioned.at(-1);
const leadsOn = ({ command, label }) => /^\d+:(move|pick) /.test(command) && label !== "Back";

/** Taps at random, but takes what it can, until the turn is out. Resolves to the turn's interaction. */
async function tapTurn(board, pickOne) {
  const player = toAct(board);
  for (let message = board; ; ) {
    const choices = message.actions.filter(leadsOn);
    assert.ok(choices.length > 0, `nothing to tap under: ${message.content}`);
    const keen = choices.filter(({ label }) => /^\S*[x#=]|×/.test(label));
    const tap = await player.tap(message, pickOne(keen.length ? keen : choices)).answered();
    message = tap.message;
    if (!message.viewer) return tap;
    assert.equal(message.viewer, player);
  }
}

async function resign(user, board) {
  const question = await privateAnswer(user.tap(board, "Resign"), /Resign game/);
  return publicAnswer(user.tap(question, "Yes, resign"), /resigns/);
}

describe("a whole game by components alone", { concurrency: 3 }, () => {
  for (const game of ["standard", "dice", "dice-classic", "extreme", "chaos", "sade", "evolved"]) {
    test(game, async (t) => {
      const { discord, daemon, channel, ada, bo } = await openClub(t, { tls: game === "dice", settings: HASTE });
      ada.slash(channel, "chess play", { game, opponent: bo });
      const challenge = await discord.until(() => channel.posts.find((post) => has(post, "Accept")));
      let board = await nextPost(channel, () => bo.tap(challenge, "Accept"), /begins/);
      const [pickOne, before, turns] = [seededPicker(game.length), channel.posts.length, []];
      while (!has(board, "Rematch") && turns.length < MOST_TURNS) {
        assert.deepEqual(board.pinged, [toAct(board).id]);
        assert.match(board.files[0].description, /White[^]*Black/);
        turns.push(await tapTurn(board, pickOne));
        board = turns.at(-1).message;
        assert.equal(board.interaction, turns.at(-1));
      }
      assert.equal(channel.posts.length - before, turns.length, "a turn costs the channel one message");
      t.diagnostic(`${turns.length} turns: ${board.content.split("\n").at(-2)}`);
      if (!has(board, "Rematch")) board = await resign(ada, board);

      // Anyone can match each turn of the record to the interaction that Discord shows beside its message.
      const record = await verifiedProof(bo, board);
      assert.equal(record.match(/^turn /gm)?.length ?? 0, turns.length);
      for (const { id } of turns) assert.ok(record.includes(`discord:${id}`));

      const offer = await nextPost(channel, () => ada.tap(board, "Rematch"), /Game #2/);
      await nextPost(channel, () => bo.tap(offer, "Accept"), /begins/);
      await discord.until(() => channel.messages.every(({ viewer, actions }) => !viewer || !actions.length), "the drafts to lose their buttons");
      assert.doesNotMatch(daemon.log, /warning|error/);
    });
  }
});

describe("the buttons", { concurrency: 3 }, () => {
  test("castling, promotion and mate are each a tap", async (t) => {
    const club = await openClub(t);
    const { ada, bo } = club;
    let board = await startGame(club, { fen: "7k/P5pp/8/1p6/8/8/8/4K2R w K - 0 1" });
    board = await tapThrough(ada, board, "King on e1", "O-O · castle");
    board = await tapThrough(bo, board, "Pawn b5→b4");
    const choice = await tapThrough(ada, board, "Pawn on a7");
    const promotions = choice.actions.filter(leadsOn).map(({ label }) => label);
    assert.deepEqual(promotions, ["a8=B · bishop", "a8=N · knight", "a8=Q# · queen", "a8=R# · rook"]);
    board = await publicAnswer(ada.tap(choice, /rook/), /a8=R#[^]*checkmate/i);
    assert.match(await verifiedProof(ada, board), /a7a8r/);
  });

  test("a position with few turns offers them whole", async (t) => {
    const club = await openClub(t);
    const board = await startGame(club, { fen: "k7/8/8/8/8/1p6/P7/K7 w - - 0 1" });
    const turns = ["King a1→b1", "King a1→b2", "Pawn a2→a3", "Pawn a2→a4", "Pawn a2×b3"];
    assert.deepEqual(board.actions.filter(leadsOn).map(({ label }) => label), turns);
    await publicAnswer(club.ada.tap(board, "Pawn a2×b3"), /played \*\*axb3/);
  });

  test("a move is never in a row with Resign", async (t) => {
    const club = await openClub(t);
    const board = await startGame(club, { fen: "k7/8/8/8/8/8/8/4K2R w K - 0 1" });
    assert.deepEqual(board.components[0].components.map(({ label }) => label), ["King on e1", "Rook on h1"]);
  });

  test("menus that a piece's moves overflow say which squares each holds", async (t) => {
    const club = await openClub(t);
    const board = await startGame(club, { fen: "8/7k/8/8/3Q4/8/8/7K w - - 0 1" });
    const draft = await tapThrough(club.ada, board, "Queen on d4");
    const menus = new Set(draft.actions.map(({ menu }) => menu));
    assert.deepEqual([...menus], ["Pick a move: a1 to g7", "Pick a move: h4 to h8", undefined]);
    await publicAnswer(club.ada.tap(draft, "Qh4+ · Queen from d4 to h4"), /Qh4/);
  });

  test("a draft is one private message, and Undo takes it back", async (t) => {
    const club = await openClub(t);
    const { channel, ada } = club;
    await ada.slash(channel, "player set", { key: "confirm", value: "on" }).answered();
    const board = await startGame(club);
    const draft = await tapThrough(ada, board, "Pawn on e2", "e4");
    assert.match(draft.content, /Preview.*e4/);
    assert.equal(await privateAnswer(ada.tap(draft, "Undo"), /Undone/), draft);
    assert.equal(await tapThrough(ada, draft, "Pawn on d2", "Back", "Knight on g1", "Nf3"), draft);
    assert.equal(draft.files.length, 1);
    assert.equal(channel.posts.at(-1), board);
    await publicAnswer(ada.tap(draft, "Confirm"), /played \*\*Nf3/);
  });

  test("a turn of several steps can be undone half way, and an undone step's button is refused", async (t) => {
    const club = await openClub(t);
    const pickOne = seededPicker(1);
    let board = await startGame(club, { game: "extreme" });
    const firstStep = ({ actions }) => actions.find(({ label }) => /^Pawn \w\d→\w\d$/.test(label));
    while (!/move [2-6] pieces/.test(board.content) || !firstStep(board)) board = (await tapTurn(board, pickOne)).message;
    const player = toAct(board);
    const draft = await privateAnswer(player.tap(board, firstStep(board)), /So far/);
    await privateAnswer(player.tap(board, firstStep(board)), /changed since that was offered/);
    assert.equal(await privateAnswer(player.tap(draft, "Undo"), /Undone/), draft);
    assert.equal(await privateAnswer(player.tap(draft, firstStep(draft)), /So far/), draft);
  });

  test("stale and strangers' presses are refused in private, and change nothing", async (t) => {
    const club = await openClub(t);
    const { channel, ada, bo, cy } = club;
    const first = await startGame(club);
    const [challenge] = channel.posts;
    const spare = await tapThrough(ada, first, "Pawn on d2");
    await privateAnswer(bo.tap(first, "Pawn on e2"), /not your turn/);
    for (const label of ["Pawn on e2", "Draw", "Abort", "Resign"])
      await privateAnswer(cy.tap(first, label), /between ada and bo/);
    await move(ada, channel, "e4");
    await move(bo, channel, "e5");
    const count = channel.posts.length;
    for (const label of ["Accept", "Decline", "Cancel"])
      for (const user of [ada, bo, cy]) await privateAnswer(user.tap(challenge, label));
    await privateAnswer(ada.tap(first, "Resign"), /earlier turn/);
    const refusal = await privateAnswer(ada.tap(spare, "d4"), /earlier turn/);
    assert.equal(channel.posts.length, count);
    assert.match((await tapThrough(ada, refusal, "Take my turn", "Knight on g1", "Nf3")).content, /played \*\*Nf3/);
  });

  test("a press that is stale, a stranger's or from another version offers the present board, in private", async (t) => {
    const club = await openClub(t, { settings: HASTE });
    const { channel, ada, bo, cy } = club;
    const first = await startGame(club);
    await move(ada, channel, "e4");
    const posts = [...channel.posts];
    const old = (id) => ({ component: { type: 2, custom_id: id } });
    for (const [user, message, button, why] of [
      [ada, first, "Pawn on d2", /earlier turn/],
      [ada, posts.at(-1), "Pawn on e7", /not your turn/],
      [cy, posts.at(-1), "Resign", /between ada and bo/],
      [bo, posts[0], "Accept", /begun/],
      [bo, first, old("castle/1"), /another version/],
      [cy, first, old("0:teleport #1 e4"), /another version/],
    ]) {
      const refusal = await privateAnswer(user.tap(message, button), why);
      const board = await privateAnswer(user.tap(refusal, "Show the board"), /with Black/);
      assert.equal(board.files.length, 1);
    }
    assert.deepEqual(channel.posts, posts);
  });

  test("a challenge's own buttons do not answer a later offer", async (t) => {
    const club = await openClub(t);
    const { channel, ada, bo } = club;
    const board = await startGame(club);
    await publicAnswer(ada.tap(board, "Draw"), /offers a draw/);
    await privateAnswer(bo.tap(channel.posts[0], "Accept"), /begun/);
    await privateAnswer(bo.tap(channel.posts[0], "Decline"), /begun/);
    await privateAnswer(ada.tap(channel.posts[0], "Cancel"), /begun/);
  });

  test("a double tap plays once", async (t) => {
    const club = await openClub(t);
    const { channel, ada } = club;
    const draft = await tapThrough(ada, await startGame(club), "Pawn on e2");
    const [once, twice] = [ada.tap(draft, "e4"), ada.tap(draft, "e4")];
    await publicAnswer(once, /e4/);
    await privateAnswer(twice, /earlier turn/);
    assert.equal(saying(channel, /played/).length, 1);
  });

  test("a double tap starts one game", async (t) => {
    const { channel, ada } = await openClub(t);
    const help = await privateAnswer(ada.slash(channel, "chess help"));
    const [once, twice] = [ada.tap(help, "Play the computer"), ada.tap(help, "Play the computer")];
    await publicAnswer(once, /Game #1/);
    await privateAnswer(twice, /first try/);
    assert.equal(channel.posts.length, 1);
  });

  test("a draw is offered, declined, offered back and agreed", async (t) => {
    const club = await openClub(t);
    const { ada, bo, cy } = club;
    const board = await startGame(club);
    const declined = await publicAnswer(ada.tap(board, "Draw"), /offers a draw/);
    await publicAnswer(bo.tap(declined, "Decline"), /declines/);
    const offer = await publicAnswer(bo.tap(board, "Draw"), /offers a draw/);
    await privateAnswer(ada.tap(declined, "Accept"), /earlier offer/);
    for (const user of [bo, cy]) await privateAnswer(user.tap(offer, "Accept"));
    await verifiedProof(cy, await publicAnswer(ada.tap(offer, "Accept"), /draw/i));
  });

  test("resigning is asked about first, and can be thought better of on either side's turn", async (t) => {
    const club = await openClub(t);
    const { ada, bo } = club;
    const board = await startGame(club);
    for (const user of [ada, bo]) {
      const question = await privateAnswer(user.tap(board, "Resign"), /Resign game #1/);
      assert.equal(await privateAnswer(user.tap(question, "Play on"), /goes on/), question);
      assert.ok(!has(question, "Yes, resign"));
    }
    assert.match((await resign(bo, board)).content, new RegExp(`${ada.mention} wins`));
  });

  test("a challenge is declined, and a takeback allowed", async (t) => {
    const club = await openClub(t);
    const { channel, ada, bo, cy } = club;
    const challenge = await publicAnswer(ada.slash(channel, "chess play", { opponent: cy }));
    await privateAnswer(bo.tap(challenge, "Decline"));
    await publicAnswer(cy.tap(challenge, "Decline"), /declines/);
    await startGame(club);
    await move(ada, channel, "e4");
    const request = await publicAnswer(bo.tap(await move(bo, channel, "f6"), "Take back"), /take back/);
    const board = await publicAnswer(ada.tap(request, "Accept"), /lets bo take back/);
    assert.match((await tapThrough(bo, board, "Pawn on f7", "f5")).content, /played \*\*f5/);
  });

  test("both armies are chosen, and a house ability refused and allowed", async (t) => {
    const { channel, ada, bo, cy } = await openClub(t);
    await publicAnswer(bo.submit(await bo.slash(channel, "army save").answered(), WITCHES), /Saved/);
    const help = await privateAnswer(ada.slash(channel, "chess help"));
    const siege = await tapThrough(ada, help, "The games", "Chess Evolved", "Choose an army", /Siege/);
    const challenge = await nextPost(channel, () => ada.tap(siege, "Play with it"), /Game #1/);

    await privateAnswer(ada.tap(challenge, "Accept with another army"), /your own challenge/);
    const choice = await privateAnswer(bo.tap(challenge, "Accept with another army"), /Which army/);
    const late = await privateAnswer(cy.tap(challenge, "Accept with another army"), /Which army/);
    assert.deepEqual([choice, late].map(({ actions }) => actions.length), [6, 5]);
    const setUp = await nextPost(channel, () => bo.tap(choice, /Witches/), /look it over/);
    await privateAnswer(cy.tap(late, /Siege/), /between ada and bo/);
    await publicAnswer(ada.tap(setUp, "Ready"), /bo leads _Witches_/);

    const propose = () => publicAnswer(bo.slash(channel, "chess house", { turn: "keep", changes: "xa2" }), /proposes/);
    const refused = await propose();
    await publicAnswer(ada.tap(refused, "Refuse"), /declines/);
    const allowed = await propose();
    await privateAnswer(ada.tap(refused, "Allow"), /earlier offer/);
    for (const user of [bo, cy]) await privateAnswer(user.tap(allowed, "Allow"));
    const board = await publicAnswer(ada.tap(allowed, "Allow"), /allows/);
    await tapTurn(board, seededPicker(1));
  });

  test("a house ability is put together in one private message, and proposed once", async (t) => {
    const { channel, ada, bo, cy } = await openClub(t, { settings: HASTE });
    await publicAnswer(ada.submit(await ada.slash(channel, "army save").answered(), WITCHES));
    const challenge = await nextPost(channel, () => ada.slash(channel, "chess play", { army: "witches", opponent: bo, colour: "white" }), /Game #1/);
    const board = await nextPost(channel, () => bo.tap(challenge, "Accept"), /begins/);
    await privateAnswer(cy.tap(board, "House ability"), /between ada and bo/);
    const draft = await tapThrough(ada, board, "House ability", "Remove a piece");
    assert.ok(!has(draft, "King on e8"), "a leader cannot be removed");
    const taps = ["Pawn on a7", "Move a piece", "Witch on d1", "d4", "Place a piece", "Back", "Place a piece", "Rook", "h5", "Undo", "Place a piece", "Witch", "a3"];
    assert.equal(await tapThrough(ada, draft, ...taps), draft);
    assert.equal(draft.files.length, 1);
    const propose = draft.actions.find(({ label }) => label === "Propose it as my turn");
    const proposal = await publicAnswer(ada.tap(draft, propose), /a7.*d1 to d4.*a3\. That uses up the turn/);
    await privateAnswer(ada.tap(draft, propose), /proposed that already/);
    assert.deepEqual((await publicAnswer(bo.tap(proposal, "Allow"), /allows/)).pinged, [bo.id]);
  });

  test("a saved army is played from its own message", async (t) => {
    const { channel, ada } = await openClub(t);
    const saved = await publicAnswer(ada.submit(await ada.slash(channel, "army save").answered(), WITCHES));
    const setUp = await nextPost(channel, () => ada.tap(saved, "Try it on the computer"), /Game #1/);
    await publicAnswer(ada.tap(setUp, "Ready"), /ada leads _Witches_/);
    const shown = await tapThrough(ada, await privateAnswer(ada.slash(channel, "army list")), "Witches");
    await nextPost(channel, () => ada.tap(shown, "Play with it"), /ada's army is \*\*Witches/);
  });

  test("a newcomer gets from help to a game with the computer, and buttons outlive a restart", async (t) => {
    const { discord, daemon, channel, ada } = await openClub(t);
    const help = await privateAnswer(ada.slash(channel, "chess help"));
    const setUp = await publicAnswer(ada.tap(help, "Play the computer"));
    await daemon.stop();
    daemon.start();
    await discord.connected();
    const asksAda = () => channel.posts.findLast((post) => has(post, "Resign"));
    ada.tap(setUp, "Ready");
    const board = await discord.until(asksAda);
    assert.doesNotMatch(board.content, /Type|reply to/, "nobody is told to type what the bot cannot read");
    await tapTurn(board, seededPicker(1));
    await discord.until(() => asksAda() !== board, "the computer's answer");
  });
});
