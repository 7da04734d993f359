// The most CPU that one transaction takes from the host thread, for the heaviest lawful messages that are known.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chancellor, scratch } from "../support/program.mjs";
import { FastConsole, range, report } from "./support/load.mjs";

const GOAL = 20;
const data = scratch();
let host = new FastConsole(data, { logsTransactions: true });

/** One line at a time, so that none shares a transaction. The daemon logs those of 5 ms or more. */
async function hold(what, lines, words) {
  host.longestTransaction();
  for (const [index, line] of lines.entries()) await host.feed([line], index === lines.length - 1 && words, null);
  const longest = host.longestTransaction();
  report(what, longest ? `${longest} ms` : "under 5 ms", `${GOAL} ms`, longest <= GOAL);
}

const bends = (longest) => range(longest, 1).flatMap((one) => range(one, 1).map((other) => `L ${one}:${other}`)).join(", ");
const army = (name, piece) => `army ${name}\\\npiece A Heavy: ${piece}\\\npiece K King: move all 1; leader\\\nfront AAAAAAAA\\\nback AAAAKAAA`;
const GUNS = army("Guns", `move all 5, ${bends(5)}; leap all; ranged only all 7, ${bends(7)}`);
const COWARDS = army("Cowards", `move all 1; leap all; cowardice all 7, ${bends(7)}`);

/** Steps that capture nothing, from the referee, so that the board stays full. */
function quietGame(turns, start = [], choice = 0) {
  const armies = [GUNS, COWARDS].map((text) => text.replaceAll("\\", ""));
  const events = [...start];
  while (events.length < turns) {
    const answer = JSON.parse(execFileSync(chancellor, ["referee"], { input: `${JSON.stringify({ variant: "evolved", armies, events })}\n` }));
    const rows = answer.board.replace(/\d/g, (empty) => ".".repeat(empty)).split("/");
    const quiet = answer.steps.filter((step) => step.length === 4 && rows[8 - step[3]][step.charCodeAt(2) - 97] === ".");
    events.push(quiet[(events.length * 7919 + choice) % quiet.length]);
  }
  return events;
}

await hold("saving heavy armies", [`#a ada: !chess army save ${GUNS}`, `#a bo: !chess army save ${COWARDS}`], "Saved");
await hold("two heavy armies meet", ["#a ada: !chess play evolved army Guns white @bo 3d", "#a bo: !chess accept army Cowards", "#a ada: !chess ready"], "has White");
const steps = quietGame(96);
const turn = (index) => `#a ${["ada", "bo"][index % 2]}: !chess move ${steps[index]}`;
await hold("their turns", range(76).map(turn), "played");
await hold("`if`, with a line of 20 of their moves", [`#@bo bo: !chess if ${steps.slice(76).join(" then ")}`], "Your conditional moves");
const branches = range(20).map((choice) => quietGame(96, steps.slice(0, 76), choice));
const branch = branches.at(-1);
await hold("20 such lines", ["#@bo bo: !chess if clear", ...branches.map((line) => `#@bo bo: !chess if ${line.slice(76).join(" then ")}`), "#@bo bo: !chess if"], "Your conditional moves");
await hold("a turn that follows one of them", [`#a ada: !chess move ${branch[76]}`], "played");
await hold("`if any`", [`#@bo bo: !chess if clear`, `#@bo bo: !chess if any then ${branch[79]}`]);
await hold("a move as talk, which gets \"play it?\"", [`#a ada: I'll play ${branch[78]}`], "lay it?");
await hold("`try`, `next` and `piece` there", [`#@ada ada: !chess try ${branch.slice(78).join(" ")}`, "#@ada ada: !chess next", "#a ada: !chess piece a1"]);
await hold("`moves`, `history`, `pgn`, `proof` and `replay` of that game", ["moves", "history", "pgn", "proof", "replay"].map((words) => `#a ada: !chess ${words}`), "Replay of");

// The dice cannot be chosen, so many games are begun.
const CROWDED = "Q6b/R1Qn1r2/n1Q3Q1/1q2BR2/k1bR1PnR/n1Br2q1/Q1bNK1p1/r3Qrq1 w - - 0 1";
const crowded = (game) => [`x${game}: !chess play extreme @y${game} white fen ${CROWDED}`, `y${game}: !chess accept`, `x${game}: !chess moves`];
await hold("a costly board in Extreme Chess, 100 times", [...range(100).flatMap(crowded), "x99: !chess board"].map((line) => `#x ${line}`), "White) rolled");

await host.feed(range(100).flatMap((game) => [`#q many: !chess play evolved @q${game} white 3d`, `#q q${game}: !chess accept`]));
const { cpu } = await host.feed(range(200).map(() => "#q many: queen"));
report("someone with 100 games says `queen`", `${((cpu * 1000) / 200).toFixed(2)} ms`, "1 ms", cpu / 200 < 0.001);

await host.feed(["#t org: !chess tournament create Open swiss dice 1d rounds 9", ...range(1000).map((i) => `#t e${i}: !chess tournament join`)]);
await hold("starting a 1,000-player round", ["#t org: !chess tournament start"], "has White against");
await hold("its standings and pairings", ["#t e1: !chess tournament standings", "#t e1: !chess tournament pairings"]);
await hold("its export", ["#t e1: !chess tournament export"], "signed record");
await hold("nobody is ready, and 500 games are forfeited", ["@wait 1441m"]);
await host.feed(["#u org: !chess tournament create All roundrobin dice 1d double together", ...range(20).map((i) => `#u e${i}: !chess tournament join`)]);
await hold("a double round robin of 20 starts all its games at once", ["#u org: !chess tournament start"], "has White against");
await hold("`ready all`, for 38 games", ["#u e1: !chess ready all", "#u e2: !chess ready all"]);
await hold("that tournament is cancelled", ["#u org: !chess tournament cancel", "#u org: !chess tournament cancel confirm"]);
const finished = (game) => [`play standard @f${game} white`, "accept", "move f3", "move e5", "move g4", "move Qh4"].map((words, i) => `#f ${i === 1 || i === 3 || i === 5 ? `f${game}` : "many"}: !chess ${words}`);
await host.feed(range(2000).flatMap(finished));
await hold("`games finished` and `pgn all`, of 2,000", ["games finished", "games finished nobody", "pgn all"].map((words) => `#f many: !chess ${words}`), "PGN");
await hold("`next` and `games`, of 100", ["#@many many: !chess next", "#@many many: !chess games"]);
await hold("`profile`, of 2,100 games", ["#@many many: !chess profile"]);
await hold("`mydata`, of 2,100 games", ["#@many many: !chess mydata"]);
const rated = (game) => finished(game).map((line) => line.replace("#f", "#r").replace(" white", " white rated").replaceAll(/\bf(\d\d+)/g, "r$1"));
await host.feed(range(1000, 10).flatMap(rated));
await hold("`void`, of 1,000 rated games", ["#r judge: !chess void @many", "#r judge: !chess void confirm @many"]);
await host.feed(range(100).flatMap((game) => [`#b cheat: !chess play standard @b${game} white 3d`, `#b b${game}: !chess accept`]));
await hold("a vacation, with 100 games", ["#b cheat: !chess vacation 5d", "#b cheat: !chess vacation off"]);
await hold("a ban, with 100 games", ["#b judge: !chess ban @cheat"], "bans");
await hold("`forget`, with 3,100 games", ["#q many: !chess forget", "#q many: !chess forget confirm"]);
await host.stop();

const backup = join(scratch(), "backup");
const restored = scratch();
execFileSync(chancellor, ["backup", backup, "--data", data]);
execFileSync(chancellor, ["restore", backup, "--data", restored]);
host = new FastConsole(restored, { logsTransactions: true });
await hold("a restore, with some hundreds of open games", ["#a ada: !chess games", "@wait 1h", "#a ada: !chess games"]);
await host.stop();
