// `chancellor admin`, and who may use the host.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { chownSync, copyFileSync, chmodSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { admin, refusedAdmin, runAdmin } from "../support/admin.mjs";
import { Daemon } from "../support/daemon.mjs";
import { nextPost, openClub, prepareClub, startGame as startOnDiscord } from "../support/discord/club.mjs";
import { answerTo, isListening, move, posted, privateAnswer } from "../support/discord/playing.mjs";
import { Guild } from "../support/discord/world.mjs";
import { ADA, BO } from "../support/homeserver-room.mjs";
import { club, prepare, startGame } from "../support/matrix-club.mjs";
import { Postgres } from "../support/postgres.mjs";
import { chancellor, endOf, environment, root, run, scratch, until } from "../support/program.mjs";

const soon = (what, probe) => until(what, probe, 20_000);
const clocksOf = async (daemon) => (await admin(daemon, "game", 1)).seats.map(({ ms_left }) => ms_left);

async function restart(daemon) {
  await daemon.kill();
  daemon.log = "";
  await daemon.start().logged(/is ready/);
  await soon("the network", async () => (await admin(daemon, "status")).networks[0].is_heard);
}

/** `daemon` is the one to ask, which need not be the one that serves the room. */
async function looksAndRules(daemon, room) {
  await startGame(room, "10+0 rated");
  await room.ask(ADA, "e4");
  await room.ask(BO, "e5");
  await room.ask(ADA, "!chess tournament create Cup swiss standard 1d");
  await room.ask(BO, "!chess tournament join");
  const id = `matrix:${room.id}`;
  const [community] = (await admin(daemon, "communities")).communities;
  assert.deepEqual([community.id, community.people, community.open_games, community.is_suspended], [id, 2, 1, false]);
  assert.deepEqual((await admin(daemon, "channels")).channels.map((it) => it.id), [id]);
  assert.deepEqual((await admin(daemon, "people", room.id)).people.map((it) => it.id), [`matrix:${ADA}`, `matrix:${BO}`]);
  assert.match((await admin(daemon, "people", "--limit", 1)).note, /more/);
  for (const words of [["community", id], ["channel", id], ["person", BO]]) {
    const shown = await admin(daemon, ...words);
    assert.deepEqual([shown.game_list.length, shown.tournaments[0].name], [1, "Cup"]);
  }
  assert.equal((await admin(daemon, "tournament", 1)).entrants[0].person, `matrix:${BO}`);
  const game = await admin(daemon, "game", "#1");
  assert.deepEqual([game.stage, game.is_live, game.seats[0].person, game.seats[0].is_to_act], ["playing", true, `matrix:${ADA}`, true]);
  assert.match(game.record, /e7e5/);
  assert.match((await runAdmin(daemon, ["games"])).stdout, /^number +variant +stage .*\n1 +standard +playing +ada +bo /);
  assert.match((await admin(daemon, "export", ADA)).game[0].record, /e2e4/);
  for (const list of ["marks", "set-aside", "outbox", "tournaments", "status"]) await admin(daemon, list);

  await refusedAdmin(daemon, /no game 9/, "abort", 9);
  await refusedAdmin(daemon, /not a number/, "game", "one");
  await refusedAdmin(daemon, /no tournament 9/, "tournament", 9);
  await refusedAdmin(daemon, /knows no person or community/, "suspend", "@nobody:localhost");
  await refusedAdmin(daemon, /knows no person/, "erase", id, "--yes");
  await refusedAdmin(daemon, /knows no community/, "leave", ADA);
  await refusedAdmin(daemon, /1-0, 0-1 or draw/, "adjudicate", 1, "white");
  await refusedAdmin(daemon, /the form is/, "notice", " ");
  await refusedAdmin(daemon, /1000 characters/, "notice", "x".repeat(1001));
  await refusedAdmin(daemon, /no command 'abrot'/, "abrot", 1);
  await refusedAdmin(daemon, /no reply 999/, "drop", 999);
  await refusedAdmin(daemon, /nothing numbered/, "release", 1);
  await refusedAdmin(daemon, /--yes/, "erase", ADA);

  await admin(daemon, "notice", "Back *soon* @room");
  assert.doesNotMatch((await room.next(/operator: Back \*soon\*/)).content.formatted_body ?? "", /<(b|strong|em)>soon/);
  await admin(daemon, "adjudicate", 1, "0-1", "--reason", "Engine use");
  await room.next(/operator has ended game #1.*Engine use.*bo.* wins/is);
  await refusedAdmin(daemon, /over already/, "abort", 1);
  assert.equal((await admin(daemon, "export", BO)).rating[0].wins, 1);
  await room.ask(ADA, "!chess play standard");
  await refusedAdmin(daemon, /only be aborted/, "adjudicate", 2, "draw");
  await admin(daemon, "abort", 2);
  await room.next(/called off challenge #2/);
  assert.deepEqual((await admin(daemon, "games")).games, []);
  assert.equal((await admin(daemon, "games", "--all")).games.length, 2);

  assert.match((await admin(daemon, "erase", BO, "--yes")).done, /Signed records keep their id/);
  const left = await admin(daemon, "export", BO);
  assert.deepEqual([left.rating, left.seat[0].name, left.entrant], [[], null, []]); // the Cup had not started, so he has left it

  const { log } = await admin(daemon, "log");
  const changes = log.map(({ command }) => command).filter((command) => !command.startsWith("export"));
  assert.deepEqual(changes, [`erase ${BO}`, "abort 2", "adjudicate 1 0-1", "notice Back *soon* @room"]);
  assert.match(log[0].operator, /^olga \(as /);
  assert.match(daemon.log, /admin: olga .*: adjudicate 1 0-1; reason: Engine use/);

  await room.ask(ADA, "!chess play standard channel");
  const { number } = await soon("the crowd's game", async () => (await admin(daemon, "games")).games[0]);
  assert.match((await admin(daemon, "game", number)).seats[1].person, /^crowd:/);
  assert.deepEqual((await admin(daemon, "people")).people.map((it) => it.id).sort(), [`matrix:${ADA}`, `matrix:${BO}`]);
  assert.doesNotMatch(daemon.log, /error/);
}

async function leaves(daemon, room, server) {
  await admin(daemon, "leave", room.id);
  await soon("the bot to leave", () => room.membership(server.bot) === "leave");
  assert.match(room.sent.at(-1).content.body, /taking me out/);
  await soon("the mark", async () => (await admin(daemon, "community", room.id)).removed_at);
  await refusedAdmin(daemon, /left .* already/, "leave", room.id);
}

describe("admin", { concurrency: 3 }, () => {
  test("with no daemon, it says so and makes nothing", async () => {
    const data = scratch();
    await refusedAdmin({ data }, /no daemon is running/, "pause");
    assert.deepEqual(readdirSync(data), []);
  });

  test("the manual and the man page name every command", () => {
    const names = [...run(["admin", "help"]).stdout.matchAll(/^ {2}(\S+)/gm)].map(([, name]) => name);
    assert.ok(names.length > 20);
    const [manual, man] = ["docs/operators/admin.md", "docs/man/chancellor.1"].map((path) => readFileSync(join(root, path), "utf8"));
    for (const name of names) assert.ok(new RegExp(`(\`|admin )${name}\\b`).test(manual) && man.includes(` ${name.replace("-", "\\-")}`), name);
  });

  test("looks, rules and leaves, on SQLite and with a long path", async (t) => {
    const { server, daemon } = await prepare(t);
    daemon.data = join(daemon.data, "a-long-folder-name".repeat(10));
    daemon.start();
    const room = await server.roomWithBot();
    assert.deepEqual(["admin", "admin/0"].map((path) => statSync(join(daemon.data, path)).mode & 0o777), [0o700, 0o600]);
    await looksAndRules(daemon, room);
    await leaves(daemon, room, server);
    await daemon.kill();
    await refusedAdmin(daemon, /no daemon is running/, "games");
  });

  test("does the same through a standby on PostgreSQL, and daemons can share a folder", async (t) => {
    const postgres = await Postgres.start();
    const { server, daemon, room } = await club(t, { settings: { "storage.postgres": postgres.fresh() } });
    const other = new Daemon(daemon.settings, { data: daemon.data }).start();
    t.after(async () => {
      await other.kill();
      await postgres.stop();
    });
    await other.logged(/standing by/);
    await daemon.stop();
    await other.logged(/now holds it/);
    assert.equal((await admin(daemon, "status")).networks[0].is_held, true);
    daemon.log = "";
    await daemon.start().logged(/standing by/);
    assert.equal((await admin(daemon, "status")).networks[0].is_held, false);
    await looksAndRules(daemon, room);
    await admin(daemon, "pause");
    await other.logged(/all clocks are paused/);
    await admin(daemon, "resume");
    await other.logged(/the pause is over/);
    await leaves(daemon, room, server);
  });

  test("only the folder's owner and root can use it", { skip: process.getuid() !== 0 && "not root" }, async (t) => {
    const [OWNER, OTHER] = [{ uid: 65534, gid: 65534 }, { uid: 65533, gid: 65533 }];
    const { daemon } = await prepare(t);
    const [folder, bin] = [daemon.data, scratch()];
    const program = join(bin, "chancellor");
    copyFileSync(chancellor, program);
    for (const each of [folder, bin]) chmodSync(each, 0o755);
    chownSync(folder, OWNER.uid, OWNER.gid);
    daemon.data = join(folder, "a-long-folder-name".repeat(10));
    const child = spawn(program, ["serve"], { ...OWNER, cwd: bin, env: environment(daemon.variables), stdio: "ignore" });
    Object.assign(daemon, { child, exited: endOf(child) });
    await soon("the daemon", async () => (await runAdmin(daemon, ["status"])).status === 0);
    chmodSync(daemon.data, 0o755);
    assert.match((await runAdmin(daemon, ["status"], { ...OWNER, cwd: bin }, program)).stdout, /paused: no/);
    assert.match((await runAdmin(daemon, ["pause"], { ...OTHER, cwd: bin }, program)).stderr, /only the owner/);
    assert.equal((await admin(daemon, "status")).is_paused, false);
  });

  test("ends a tournament's game, and one against the computer, which is no person", async (t) => {
    const { daemon, room } = await club(t);
    await room.ask(ADA, "!chess tournament create Cup roundrobin standard 1d");
    for (const person of [ADA, BO]) await room.ask(person, "!chess tournament join");
    room.say(ADA, "!chess tournament start");
    await soon("the pairing", async () => (await admin(daemon, "games")).games.length);
    await admin(daemon, "adjudicate", 1, "1-0");
    await room.next(/operator has ended game #1/);
    await soon("its end", async () => (await admin(daemon, "tournament", 1)).stage === "complete");

    await room.ask(ADA, "!chess play standard computer 1 white now", /begins/);
    await refusedAdmin(daemon, /knows no person/, "suspend", "computer:1");
    assert.equal((await admin(daemon, "people")).people.length, 2);
    room.say(ADA, "e4");
    await admin(daemon, "abort", 2);
    await room.next(/operator has ended game #2/);
    assert.doesNotMatch(daemon.log, /error/);
  });

  test("a pause stops the clocks, also across a kill, and moves go on", async (t) => {
    const { daemon, room } = await club(t);
    await startGame(room, "10+0");
    await room.ask(ADA, "e4");
    await room.ask(BO, "e5");
    await refusedAdmin(daemon, /not paused/, "resume");
    await admin(daemon, "pause");
    await room.next(/paused all clocks/);
    const paused = await clocksOf(daemon);
    await restart(daemon);
    await refusedAdmin(daemon, /paused already/, "pause");
    await room.ask(ADA, "Nf3", /played/);
    await room.ask(BO, "Nc6", /played/);
    assert.deepEqual(await clocksOf(daemon), paused);
    const resumed = Date.now();
    await admin(daemon, "resume");
    await room.next(/running again/);
    const [left] = await soon("White's clock to run", async () => {
      const clocks = await clocksOf(daemon);
      return clocks[0] < paused[0] && clocks;
    });
    assert.ok(paused[0] - left <= Date.now() - resumed, "the pause was charged");
  });

  test("says why a reply waits, and retries or drops it", async (t) => {
    const { discord, daemon, guild, channel, ada, bo } = await openClub(t, { messageContent: true });
    const waitingFor = async ({ id }) => (await admin(daemon, "outbox")).outbox.filter(({ destination }) => destination === `discord:${id}`);
    const stick = async (where, words) => {
      // Otherwise an earlier reply could be the one that is refused.
      await soon("earlier replies to go", async () => (await waitingFor(where)).length === 0);
      discord.intercept(new RegExp(`^POST /channels/${where.id}/messages$`), () => ({ status: 429, body: { message: "slow", retry_after: 3600, global: false } }));
      ada.say(where, words);
      return soon("a refusal", async () => (await waitingFor(where)).find(({ why }) => /refused for now; next try in/.test(why)));
    };
    const waiting = await stick(channel, "!chess about");
    assert.equal(waiting.destination, `discord:${channel.id}`);
    await admin(daemon, "retry", waiting.number);
    await soon("another try", async () => /being sent/.test((await admin(daemon, "outbox")).outbox[0].why));

    const other = guild.addChannel();
    await startOnDiscord({ discord, channel: other, ada, bo });
    await admin(daemon, "drop", (await stick(other, "e4")).number);
    await posted(bo.direct, /played .*e4/);
    await soon("the receipt", async () => (await admin(daemon, "outbox", other.id)).outbox.length === 0);
  });

  test("a suspended person or community finishes its games, and starts nothing", async (t) => {
    const it = await openClub(t);
    const { daemon, guild, channel, ada, bo, cy } = it;
    await startOnDiscord(it);
    await answerTo(cy.slash(channel, "chess play", { game: "standard" }));
    await admin(daemon, "suspend", ada.id, "--reason", "Spam");
    await posted(ada.direct, /suspended you.*Spam/s);
    await refusedAdmin(daemon, /already/, "suspend", ada.id);
    await privateAnswer(ada.slash(channel, "chess play"), /suspended you/);
    await privateAnswer(ada.tap(channel.posts.at(-1), "Accept"), /suspended you/);
    await move(ada, channel, "e4");
    await admin(daemon, "unsuspend", ada.id);
    await answerTo(ada.slash(channel, "chess play"), /accept/i);

    await nextPost(channel, () => admin(daemon, "suspend", guild.id), /suspended this community/);
    await privateAnswer(bo.slash(channel, "chess play"), /suspended this community/);
    await move(bo, channel, "e5");
    assert.deepEqual((await admin(daemon, "marks")).marks.map(({ id }) => id), [`discord:${guild.id}`]);

    await admin(daemon, "leave", guild.id);
    await it.discord.until(() => !it.discord.guilds.has(guild.id));
    await soon("the mark", async () => (await admin(daemon, "community", guild.id)).removed_at);
    guild.inviteBot();
    await soon("the mark to go", async () => !(await admin(daemon, "community", guild.id)).removed_at);
  });

  test("a community has limits, and can be given its own", async (t) => {
    const { server, daemon, room } = await club(t, { settings: { "limits.community_games": 1, "limits.community_tournaments": 1 } });
    await startGame(room);
    await room.ask(BO, "!chess play standard", /as many open games/);
    await room.ask(ADA, "!chess tournament create One swiss 1d", /One/);
    await room.ask(ADA, "!chess tournament create Two swiss 1d", /as many tournaments/);
    await room.ask(ADA, `!chess match ${BO} 1d`, /as many tournaments/);
    await admin(daemon, "limit", room.id, "games", 2);
    await room.ask(BO, "!chess play standard", /accept/);
    await room.ask(ADA, "!chess play standard", /as many open games/);
    await refusedAdmin(daemon, /a limit is on/, "limit", room.id, "games", "lots");
    await (await server.roomWithBot()).ask(BO, "!chess play standard", /accept/);
  });

  test("a series opens no edition under a suspension", async (t) => {
    const { daemon, room } = await club(t);
    await room.ask(ADA, "!chess tournament create Daily swiss 5+3 every day 12:00 from tomorrow 00:00", /It repeats/);
    room.setState(ADA, "m.room.power_levels", "", { users: { [BO]: 50 } });
    await admin(daemon, "suspend", ADA);
    await room.ask(BO, "!chess tournament cancel");
    await room.next(/There is no .*Daily.* on .*suspended/);
  });

  test("discord.allow leaves a new server that it does not list, and starts nothing in an old one", async (t) => {
    const { discord, daemon, guild, channel, ada } = await prepareClub(t);
    const old = discord.addGuild().addChannel();
    daemon.settings["discord.allow"] = `1, ${guild.id}`;
    daemon.start();
    await discord.connected();
    await isListening(ada, channel);
    await answerTo(ada.slash(channel, "chess play"), /accept/i);
    await privateAnswer(ada.slash(old, "chess play"), /host is private/);
    const stranger = new Guild(discord);
    const there = stranger.addChannel();
    stranger.inviteBot();
    await discord.until(() => !discord.guilds.has(stranger.id));
    assert.deepEqual([there.posts, discord.guilds.size], [[], 2]);
  });
});
