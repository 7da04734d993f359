// Hashes and signatures for the module. WebCrypto answers later and C cannot wait, so C is given a guess, and the
// call is run again if any guess proves wrong. Only a run in which every answer was true counts.
type Bytes = Uint8Array<ArrayBuffer>;

const digests = new Map<string, Uint8Array>();
const signatures = new Map<string, boolean>();
/** For each guess of this run, whether it was right. */
let awaited: Promise<boolean>[] | null = null;

const hex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
/** A different string for any different bytes. */
const keyOf = (bytes: Uint8Array): string => new TextDecoder("latin1").decode(bytes);

function ask(work: () => Promise<boolean>): void {
  if (!awaited) throw new Error("a call that hashes has to run inside withCrypto()");
  awaited.push(work());
}

export function sha256(bytes: Bytes): Uint8Array {
  const key = keyOf(bytes);
  const known = digests.get(key);
  if (known) return known;
  ask(async () => {
    digests.set(key, new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
    return false;
  });
  return new Uint8Array(32);
}

/** Anyone can sign for a point of small order. libsodium refuses those, and not every browser does. */
function isWeakPoint(point: Uint8Array): boolean {
  const y = BigInt(`0x${hex(point.slice(0, 32).reverse())}`) % 2n ** 255n;
  const prime = 2n ** 255n - 19n;
  const orderEight = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;
  return y <= 1n || y >= prime - 1n || y === orderEight || y === prime - orderEight;
}

async function checkSignature(signature: Bytes, bytes: Bytes, publicKey: Bytes): Promise<boolean> {
  if (isWeakPoint(publicKey) || isWeakPoint(signature)) return false;
  try {
    const key = await crypto.subtle.importKey("raw", publicKey, "Ed25519", false, ["verify"]);
    return await crypto.subtle.verify("Ed25519", key, signature, bytes);
  } catch (error) {
    if (error instanceof DOMException && error.name === "DataError") return false;
    throw error;
  }
}

export function isSigned(signature: Bytes, bytes: Bytes, publicKey: Bytes): boolean {
  const key = keyOf(signature) + keyOf(publicKey) + keyOf(bytes);
  const known = signatures.get(key);
  if (known !== undefined) return known;
  ask(async () => {
    const isGood = await checkSignature(signature, bytes, publicKey);
    signatures.set(key, isGood);
    return isGood;
  });
  return true;
}

export async function withCrypto<Answer>(run: () => Answer): Promise<Answer> {
  for (;;) {
    const asked: Promise<boolean>[] = [];
    let answer: Answer;
    try {
      awaited = asked;
      answer = run();
    } finally {
      awaited = null;
    }
    if ((await Promise.all(asked)).every((wasRight) => wasRight)) return answer;
  }
}

/** False in an old browser, and on a page that came from another machine without TLS. */
export async function canCheckSignatures(): Promise<boolean> {
  try {
    await crypto.subtle.generateKey("Ed25519", false, ["sign", "verify"]);
    return true;
  } catch {
    return false;
  }
}
