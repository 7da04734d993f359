// A daemon in an encrypted room of the scripted homeserver, where Ada and Bo each have a device.
import { Device } from "./homeserver-device.mjs";
import { ADA, BO } from "./homeserver-room.mjs";
import { assertQuiet, club } from "./matrix-club.mjs";
import { isSigned } from "./olm.mjs";

export async function encryptedClub(t, options = {}) {
  const { server, daemon, room } = await club(t, { ...options, room: { ...options.room, encrypted: true } });
  const [ada, bo] = [new Device(server, ADA), new Device(server, BO)];
  const quiet = () => assertQuiet(room, (body) => ada.say(room, body));
  /** The bot's next event, after Ada has asked for one. */
  const prompt = () => (ada.say(room, "!chess about"), room.next());
  return { server, daemon, room, ada, bo, quiet, prompt };
}

export const botDevices = (server) => [...server.keys.devices(server.bot)].filter(([, device]) => device.keys);
const keyOf = ({ keys }) => Object.values(keys)[0];

export function isCrossSigned(server) {
  const [[, { keys }]] = botDevices(server);
  const { master_key, self_signing_key } = server.keys.identities.get(server.bot);
  return isSigned(self_signing_key, server.bot, keyOf(master_key)) && isSigned(keys, server.bot, keyOf(self_signing_key));
}
