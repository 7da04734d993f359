// The manual's configuration for nginx, with a certificate of the test's own.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { test } from "node:test";
import { Console } from "../support/console.mjs";
import { endOf, root, scratch, until } from "../support/program.mjs";
import { WebClient, isMyTurn, playTurn, portOf, secretIn, webSettings } from "../support/web.mjs";

const NAME = "chess.example.org";

/** It listens on a Unix socket, so no port has to be found free. */
async function startNginx(t, port) {
  const folder = scratch();
  const [socketPath, certificate] = [join(folder, "socket"), join(folder, "fullchain.pem")];
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", join(folder, "privkey.pem")];
  execFileSync("openssl", ["req", "-x509", ...key, "-subj", `/CN=${NAME}`, "-out", certificate], { stdio: "ignore" });
  const recipe = /```nginx\n([^`]*)```/.exec(readFileSync(join(root, "docs/operators/web.md"), "utf8"))[1]
    .replace("listen 443", `listen unix:${socketPath}`)
    .replace(":8400", `:${port}`)
    .replaceAll(/\/etc\/letsencrypt\/live\/[^/]*|\/var\/log\/nginx/g, folder);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`).join("");
  writeFileSync(join(folder, "nginx.conf"), `daemon off; master_process off; pid ${folder}/pid; events {} http { access_log off; ${temporary} ${recipe} }`);
  const nginx = spawn("/usr/sbin/nginx", ["-e", "stderr", "-c", join(folder, "nginx.conf")], { stdio: "inherit" });
  const ended = endOf(nginx);
  t.after(() => (nginx.kill(), ended));
  await until("nginx", () => existsSync(join(folder, "pid")));
  return { send: request, socketPath, servername: NAME, ca: readFileSync(certificate) };
}

test("a game is played and streamed through nginx, over TLS", async (t) => {
  const chat = new Console({ settings: { ...webSettings, "web.url": `https://${NAME}` } });
  t.after(() => chat.stop());
  const through = await startNginx(t, await portOf(chat));
  const link = await chat.ask("ada: !chess link");
  assert.ok(link.includes(`https://${NAME}/#play=`), link);
  const ada = new WebClient(443, secretIn(link), { ...through, headers: { cookie: `other=${"x".repeat(7000)}` } });
  assert.match((await ada.get("/")).headers["content-security-policy"], /default-src 'none'/);
  await chat.say("ada: !chess play standard @bo white");
  await chat.say("bo: !chess accept");
  const board = await ada.board(1);
  await playTurn(ada, board, "e2e4");
  await chat.say("bo: e5");
  assert.match((await board.next("game", isMyTurn)).record, /e7e5/);
});
