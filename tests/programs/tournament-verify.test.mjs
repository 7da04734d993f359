// `chancellor verify` on tournament records that a dishonest host has signed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { faces, hostKey, links, signed } from "../support/forger.mjs";
import { run } from "../support/program.mjs";

// A seed for which the first lot is 1, so that White is the first colour, and the second is 2.
let seedNumber = 0;
while ([1, 2].some((lot) => faces(links[lot], `c:${seedNumber}`, 1) !== String(lot))) seedNumber++;

const entrants = (count) => Array.from({ length: count }, (_, i) => `entrant c:${i < 26 ? String.fromCharCode(97 + i) : i} ${2000 - i}`);
const header = (system) =>
  ["chancellor tournament 1", `host ${hostKey}`, "tournament 7", "name Spring open", `system ${system}`, "variant dice", `commit ${links[0]}`, "sign"];
const start = (players, rounds) => [...entrants(players), `seed c:${seedNumber}`, `lot 1 ${links[1]}`, `rounds ${rounds}`];
const lines = (text) => text.split("; ");
const record = (system, ...body) => [...header(system), ...body.flat(), "sign"].join("\n");

const swiss = record(
  "swiss",
  "note clock 3d",
  start(5, 3),
  lines("round 1; pair 1 c:a c:c 1; pair 2 c:d c:b 2; bye 3 c:e; result 1 1-0; result 2 -/+; withdraw c:d absent"),
  lines("entrant c:f 1500; return c:d; correct 1 1/2-1/2 c:m; end cancelled"),
);
const knockout = record(
  "knockout",
  start(3, 2),
  lines("round 1; bye 1 c:a; pair 2 c:c c:b 1; result 2 1/2-1/2; replay 2; pair 3 c:b c:c 2; result 3 void"),
  lines(`replay 3; pair 4 c:c c:b 3; result 4 1/2-1/2; tie 4 2 ${links[2]}`),
  lines("round 2; pair 5 c:b c:a 4; result 5 1-0; end complete; correct 5 0-1 c:m; note by c:m"),
);
const together = record(
  "roundrobin",
  start(3, 3),
  lines("round 1; pair 1 c:b c:c 1; bye 2 c:a; round 2; pair 3 c:a c:b 2; bye 4 c:c; round 3; pair 5 c:c c:a 3; bye 6 c:b"),
  lines("result 1 1-0; result 3 1-0; result 5 0-1; end complete"),
);
const firstRound = [...start(3, 3), ...lines("round 1; pair 1 c:a c:b 1; bye 2 c:c; result 1 1-0; withdraw c:c left")];
const unpairable = record("swiss", firstRound, "end no-pairing");
const deserted = record("swiss", firstRound, "withdraw c:b left", "end too-few");
const neverStarted = record("knockout", "entrant c:a 1500", "end too-few");

const verifySigned = (input, ...args) => run(["verify", "-", ...args], { input });
const verify = (text, ...args) => verifySigned(signed(text.split("\n")), ...args);

function report(text, ...args) {
  const { status, stdout, stderr } = verify(text, ...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

function assertForged({ status, stdout, stderr }, cause) {
  assert.match(stderr, cause);
  assert.deepEqual([status, stdout], [1, ""]);
}

/** Each forgery is a record, a part of it, what to put in its place, and the cause that must be given. */
function assertAllForged(forgeries) {
  for (const [text, part, forged, cause] of forgeries) {
    assert.notEqual(text.replace(part, forged), text, String(part));
    assertForged(verify(text.replace(part, forged)), cause);
  }
}

test("an honest record's report says what was checked, and what was not", () => {
  const ofSwiss = report(swiss);
  assert.match(ofSwiss, /tournament 7, Spring open\.[^]*swiss, of dice\n.*6\n.*1 of 3 paired\n.*cancelled/);
  assert.match(ofSwiss, /1\. c:. \(1\)[^]*Both signatures\.[^]*The lot[^]*3 pairings: each[^]*--key[^]*seed's[^]*The results[^]*1 correction,/);
  assert.doesNotMatch(ofSwiss, /tied match/);
  assert.match(report(knockout, "--key", hostKey), /1\. c:a\n +2\. c:b\n +3\. c:c\n[^]*key that you gave[^]*1 lot for a tied[^]*where you got it/);
  assert.match(report(together), /places:\n +1\. c:a \(2\)\n +2\. c:b \(1\)\n +3\. c:c \(0\)\n\n/);
  assert.match(report(unpairable), /no-pairing[^]*2\. c:b \(0\)\n\n/);
  assert.match(report(deserted), /too-few/);
  assert.doesNotMatch(report(deserted.replace("end too", "withdraw c:a removed\nend too")), /places/);
  assert.doesNotMatch(report(neverStarted), /places|The lot|pairing|seed's|The results|correction/);
  assert.match(report(record("swiss", start(2, 1))), /none yet/);
  const boards = ["round 1", ...Array.from({ length: 6 }, (_, i) => `pair ${i + 1} ${(i % 2 ? [i + 6, i] : [i, i + 6]).map((n) => `c:${"abcdefghijkl"[n]}`).join(" ")}`)];
  assert.equal(report(record("swiss", start(12, 1), boards)).match(/^ +\d+\. /gm).length, 10);
});

test("both signatures must be good, and by the key that is given", () => {
  const good = signed(swiss.split("\n"));
  assertForged(verifySigned(good.replace("Spring", "Summer")), /line 8: .*signature/);
  assertForged(verifySigned(good.replace("result 1 1-0", "result 1 0-1")), /line \d\d: .*signature/);
  assertForged(verifySigned(good.replace(/sign \w+\n$/, "")), /signature/);
  assertForged(verifySigned(good.replace(/sign \w+\n$/, "sign 00\n")), /signature/);
  assertForged(verifySigned(`${good}note x y\n`), /nothing may follow/);
  assertForged(verify(swiss, "--key", "0".repeat(64)), /line 2/);
});

test("a line that is cut short, too long, or of an unknown kind is named", () => {
  for (const text of [swiss, knockout]) {
    const all = text.split("\n");
    const withLine = (at, line) => verify([...all.slice(0, at), line, ...all.slice(at + 1)].join("\n"));
    for (const [at, line] of all.entries()) {
      if (line === "sign") continue;
      const named = new RegExp(`line ${at + 1}:`);
      const fields = line.split(" ");
      const endsInText = /^(name|note) /.test(line);
      const fewest = endsInText ? { name: 2, note: 3 }[fields[0]] : fields.length - (fields[0] === "pair" ? 1 : 0);
      for (let kept = at === 0 ? 2 : 1; kept < fewest; kept++) assertForged(withLine(at, fields.slice(0, kept).join(" ")), named);
      if (!endsInText) assertForged(withLine(at, `${line} 1`), named);
      assertForged(withLine(at, `x${line}`), named);
      assertForged(withLine(at, `${line}\x07`), named);
    }
  }
  assertAllForged([
    [swiss, "tournament 1", "tournament 2", /reads only/],
    [swiss, "system swiss", "system arena", /system is missing or unknown/],
    [swiss, "result 1 1-0", "result 1 2-0", /result is missing or unknown/],
    [swiss, "c:d absent", "c:d bored", /reason is missing or unknown/],
    [swiss, "pair 1 c:a c:c 1", "pair 1 c:a c:c 0", /game must be from 1/],
  ]);
});

test("the field, the lot and the rounds must be possible", () =>
  assertAllForged([
    [swiss, "entrant c:b", "entrant c:a", /entered already/],
    [swiss, "c:a 2000", "c:a 10000", /rating must be from 0 to 9999/],
    [record("roundrobin", start(40, 39)), "seed", "entrant c:surplus 1\nseed", /more than 40 entrants/],
    [record("swiss", start(2, 1)), /entrant c:b.*\n/, "", /too few entrants/],
    [swiss, "lot 1", "lot 2", /line 16/],
    [swiss, links[1], links[2], /line 16/],
    [swiss, "rounds 3", "rounds 6", /from 1 to 5/],
    [knockout, "rounds 2", "rounds 1", /from 2 to 2/],
    [knockout, "round 1", "entrant c:z 1\nround 1", /knockout takes no late entries/],
    [swiss, "withdraw c:d", "withdraw c:z", /not an entrant/],
    [swiss, "return c:d", "return c:a", /has not withdrawn/],
    [swiss, "seed", "withdraw c:a left\nseed", /`withdraw` line cannot stand here/],
    [swiss, "round 1", "seed c:1", /`seed` line cannot stand here/],
    [swiss, "end cancelled", "end cancelled\nreturn c:d", /`return` line cannot stand here/],
    [swiss, "end cancelled", "end cancelled\nend cancelled", /`end` line cannot stand here/],
  ]));

test("each pairing must be the one that the format gives, when it is due", () =>
  assertAllForged([
    [swiss, "pair 1 c:a c:c", "pair 1 c:b c:c", /the system gives "pair 1 c:a c:c" here/],
    [swiss, "pair 1 c:a c:c", "pair 1 c:a c:d", /the system gives "pair 1 c:a c:c" here/],
    [swiss, "pair 1 c:a c:c", "pair 1 c:z c:c", /not an entrant/],
    [swiss, "pair 1 c:a c:c", "pair 1 c:a c:z", /not an entrant/],
    [swiss, "bye 3 c:e", "bye 3 c:a", /the system gives "bye 3 c:e" here/],
    [swiss, "pair 2", "pair 3", /should be pairing 2/],
    [swiss, "result 1", "pair 4 c:a c:b\nresult 1", /no further pairing/],
    [swiss, "result 1", "bye 4 c:a\nresult 1", /no further pairing/],
    [swiss, "round 1", "round 2", /round 2 is not the next/],
    [swiss, "result 2 -/+", "round 2", /round 1 is not over/],
    [knockout, /tie 4.*\n/, "", /round 1 is not over/],
    [together, "result 1", "round 4\nresult 1", /round must be from 1 to 3/],
    [deserted, "end too-few", "round 2", /too few players/],
    [unpairable, "end no-pairing", "round 2", /no legal pairing/],
    [knockout, "pair 3 c:b c:c", "pair 3 c:c c:b", /the system gives "pair 3 c:b c:c" here/],
    [knockout, "result 2 1/2-1/2", "result 2 1-0", /pairing 2 calls for no replay/],
    [knockout, "replay 3", "replay 2", /pairing 2 calls for no replay/],
    [knockout, /tie 4.*/, "replay 4", /pairing 4 calls for no replay/],
    [knockout, "replay 3", `tie 3 2 ${links[2]}`, /pairing 3 calls for no lot/],
    [knockout, "tie 4 2", "tie 4 1", /line 25/],
    [swiss, "withdraw", "replay 1\nwithdraw", /pairing 1 calls for no replay/],
  ]));

test("results, corrections and the end must fit what came before", () =>
  assertAllForged([
    [swiss, "result 2", "result 1", /has a result already/],
    [swiss, "result 2", "result 4", /pairing must be from 1 to 3/],
    [swiss, "result 1 1-0\n", "", /no result to correct/],
    [swiss, "correct 1", "correct 3", /no result to correct/],
    [knockout, "correct 5 0-1", "correct 5 void", /names a winner, before the next round/],
    [knockout, "correct 5", "correct 2", /names a winner, before the next round/],
    [swiss, "end cancelled", "end complete", /do not bear out "complete"/],
    [swiss, "end cancelled", "end too-few", /do not bear out "too-few"/],
    [swiss, "end cancelled", "end no-pairing", /do not bear out "no-pairing"/],
    [together, "result 5 0-1\n", "", /do not bear out "complete"/],
    [together, "end complete", "end too-few", /do not bear out "too-few"/],
    [unpairable, "end no-pairing", "end too-few", /do not bear out "too-few"/],
    [deserted, "end too-few", "end no-pairing", /do not bear out "no-pairing"/],
    [deserted, "result 1 1-0\n", "", /do not bear out "too-few"/],
    [neverStarted, "end too-few", "end complete", /do not bear out "complete"/],
    [neverStarted, "end", "entrant c:b 1\nend", /do not bear out "too-few"/],
  ]));
