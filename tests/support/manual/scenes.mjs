// The scenes in which the manual's chat commands are tried. In each, `#12` becomes the last game that its lines
// mention, and the command is sent by `speaker`: Ada, unless it says otherwise.

export const GAME = ["ada: !chess play standard @bo white 3d", "bo: !chess accept"];
const moves = (text) => text.split(" ").map((move, index) => `${index % 2 ? "bo" : "ada"}: !chess move ${move}`);
const TWELVE_MOVES = moves("a3 a6 b3 b6 c3 c6 d3 d6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5 c4 c5 f4 f5 g4 g5");
export const ARMY = 'army Dragon Guard\npiece P Pawn: move forward 1\npiece K King: move all 1; leader; house Hex 1 "Hex."\nfront PPPPPPPP\nback PPPPKPPP';
const TEAMS = ["ada: !chess team create Rooks", "bo: !chess team create Knights"];

const entered = (terms, people = ["bo", "cy", "di", "ed"]) => [
  `ada: !chess tournament create Spring ${terms}`,
  ...people.map((person) => `${person}: !chess tournament join`),
];
const started = (...how) => [...entered(...how), "ada: !chess tournament start"];
const DUEL = started("roundrobin standard 3d double", ["bo", "cy"]);
const BEGUN = [...DUEL, "bo: !chess ready", "cy: !chess ready"];
const TOURNAMENT = /^(tournament (?!create)|arbiter|watch)/;

const from = (fen) => ({ for: /^move/, lines: [`ada: !chess play standard @bo ${fen.includes(" w ") ? "white" : "black"} fen ${fen}`, "bo: !chess accept"] });

export const SCENES = [
  { for: /^/, lines: [] },
  { for: /^(army|play)/, lines: [`ada: !chess army save ${ARMY}`] },
  { for: /^(move|resign|watch)/, lines: GAME },
  { for: /^(abort|adjudicate|watch|follow|arbiter (time|pause))/, speaker: "cy", lines: GAME },
  from("8/4P1k1/2n5/1B1p4/4P3/8/8/R3K2R w K - 0 1"),
  from("4k3/8/8/3pP3/8/8/8/R3K3 w Q d6 0 1"),
  from("4k3/8/8/8/p7/8/7q/R3K2R w - - 0 1"),
  from("4k1n1/p7/8/8/8/8/P7/4K3 b - - 0 12"),
  { for: /^vacation/, lines: [...GAME, "ada: !chess vacation 2d"] },
  { for: /^board/, lines: [...GAME, ...TWELVE_MOVES] },
  { for: /^draw/, speaker: "bo", lines: [...GAME, ...moves("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")] },
  { for: /^try/, isDirect: true, lines: GAME },
  { for: /^if/, isDirect: true, lines: [...GAME, "ada: !chess move e4"] },
  { for: /^if/, speaker: "bo", isDirect: true, lines: GAME },
  { for: /^(rematch|play again|review|pgn)/, lines: [...GAME, "ada: !chess move e4", "ada: !chess resign"] },
  { for: /^games/, lines: ["ada: !chess play dice @bo", "bo: !chess accept", "ada: !chess resign"] },
  { for: /^void/, lines: ["bo: !chess play standard @cy white rated", "cy: !chess accept", "bo: e4", "cy: e5", "bo: !chess resign"] },
  { for: /^(accept|decline)/, lines: ["bo: !chess play evolved @ada"] },
  { for: /^accept/, lines: ["#away bo: !chess play dice invite"] },
  { for: /^say/, lines: ["#away bo: !chess play dice 3d invite", "ada: !chess accept CODE"] },
  { for: /^(piece|army sides)/, lines: ["ada: !chess play evolved @bo white army siege", "bo: !chess accept"] },
  { for: /^ladder/, lines: ["cy", "di", "ed", "bo", "ada"].map((person) => `${person}: !chess ladder join`) },
  { for: /^vote/, lines: ["bo: !chess play standard channel black", "bo: !chess ready", "cy: !chess vote d4", "di: !chess vote c4", "ada: !chess vote a3"] },
  { for: /^solve/, lines: ["ada: !chess learn dice"] },
  { for: /^(unblock|unban)/, lines: ["ada: !chess block @bo", "ada: !chess ban @cy"] },
  { for: /^forget/, lines: ["ada: !chess forget"] },
  { for: /^team invite/, lines: [TEAMS[0]] },
  { for: /^team/, lines: [...TEAMS, "ada: !chess team invite @cy", "cy: !chess team join Rooks"] },
  { for: /^team/, lines: ["ada: !chess team create Rooks", "ada: !chess team open", "bo: !chess team join Rooks"] },
  { for: /^team/, speaker: "cy", lines: [...TEAMS, "bo: !chess team invite @cy"] },
  { for: /^(team|arbiter set)/, lines: [TEAMS[1], "ada: !chess tournament create Spring team-roundrobin 3d", "bo: !chess team enter"] },
  { for: TOURNAMENT, lines: [...entered("swiss standard 3d"), "ada: !chess arbiter add @judy"] },
  { for: /^arbiter (add|dismiss)/, lines: entered("swiss standard 3d", []) },
  { for: /^arbiter dismiss/, lines: [...entered("swiss standard 3d", []), "ada: !chess arbiter add @bo"] },
  { for: /^tournament join/, lines: entered("swiss evolved 3d") },
  { for: /^tournament (bye|leave)/, speaker: "bo", lines: started("swiss standard 3d") },
  { for: /^tournament bye/, speaker: "bo", lines: [...entered("swiss standard 3d"), "bo: !chess tournament bye"] },
  { for: /^tournament pause/, speaker: "bo", lines: started("arena standard 3+2") },
  { for: /^arbiter time/, lines: ["bo: !chess play standard @cy 10+5", "cy: !chess accept"] },
  { for: /^arbiter swap/, lines: started("swiss standard 3d review 10m") },
  { for: /^arbiter allow/, lines: [...entered("swiss standard 3d"), "ada: !chess arbiter apart @bo @cy"] },
  { for: TOURNAMENT, lines: BEGUN },
  { for: TOURNAMENT, lines: [...BEGUN, "bo: !chess draw", "cy: !chess draw"] },
  { for: /^arbiter (result|reopen)/, lines: [...DUEL, "ada: !chess arbiter rule #12 +/- late"] },
  { for: /^arbiter resume/, lines: [...BEGUN, "ada: !chess arbiter pause"] },
  { for: /^(dispute|ready)/, speaker: "bo", lines: DUEL },
  { for: /^arbiter rule/, lines: [...BEGUN, "bo: !chess dispute #12 lag"] },
  { for: /^arbiter rule/, lines: [...started("roundrobin standard 3d rated", ["bo", "cy"]), "bo: !chess ready", "cy: !chess ready", "bo: !chess resign"] },
  { for: /^tournament readmit/, lines: [...entered("swiss standard 3d"), "ada: !chess tournament remove @bo"] },
  { for: /^tournament export/, lines: [...BEGUN, "ada: !chess tournament cancel", "ada: !chess tournament list past"] },
  { for: /^series/, lines: [...started("knockout standard 3d every friday 19:30", ["bo", "cy"]), "bo: !chess ready", "cy: !chess ready", "bo: !chess resign"] },
  { for: /^league/, speaker: "bo", lines: [...started("league standard 45+45 round 30d", ["bo", "cy"]), "cy: !chess league offer in 2d"] },
];
