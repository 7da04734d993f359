// Starts peer-bot.mjs against a stand-in.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export function startPeerBot(discord) {
  const trust = discord.certificate && { NODE_EXTRA_CA_CERTS: discord.certificate.file };
  const script = fileURLToPath(new URL("peer-bot.mjs", import.meta.url));
  const child = spawn(process.execPath, [script], { env: { ...discord.environment, ...trust }, stdio: "inherit" });
  const exited = once(child, "exit");
  return { pid: child.pid, stop: () => (child.kill(), exited) };
}
