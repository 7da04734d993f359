// What the module asks of the browser, through wasm/libraries.c.
import { isSigned, sha256 } from "./web_crypto";

function decodeUtf32(bytes: Uint8Array, isLittleEndian: boolean): string {
  const view = new DataView(bytes.slice().buffer);
  return Array.from({ length: bytes.length >> 2 }, (_, index) => {
    const code = view.getUint32(4 * index, isLittleEndian);
    return code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? "?" : String.fromCodePoint(code);
  }).join("");
}

/** As iconv does it: what is not in the encoding becomes a question mark. */
function decode(encoding: string, bytes: Uint8Array): string {
  if (encoding.startsWith("UTF-32")) return decodeUtf32(bytes, encoding.endsWith("LE"));
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  return text.replace(encoding.startsWith("UTF") ? /\ufffd/g : /[\x80-\x9f]/g, "?");
}

/** A character that would become several stays as it is. */
function recased(character: number, [first, second]: string): number {
  return second === undefined ? (first?.codePointAt(0) ?? character) : character;
}

export function browserImports(memory: () => Uint8Array, progress: (done: number) => void): WebAssembly.ModuleImports {
  const bytesAt = (at: number, length: number): Uint8Array<ArrayBuffer> => memory().slice(at, at + length);
  const textAt = (at: number): string => new TextDecoder().decode(bytesAt(at, memory().indexOf(0, at) - at));
  return {
    sha256: (digest: number, at: number, length: number): void => memory().set(sha256(bytesAt(at, length)), digest),
    is_signed: (signature: number, at: number, length: number, key: number): boolean =>
      isSigned(bytesAt(signature, 64), bytesAt(at, length), bytesAt(key, 32)),
    upper_case: (character: number): number => recased(character, String.fromCodePoint(character).toUpperCase()),
    lower_case: (character: number): number => recased(character, String.fromCodePoint(character).toLowerCase()),
    decode(encoding: number, at: number, length: number, utf8: number): number {
      const bytes = new TextEncoder().encode(decode(textAt(encoding), bytesAt(at, length)));
      memory().set(bytes, utf8);
      return bytes.length;
    },
    progress,
    warn: (at: number): void => console.warn(textAt(at)),
  };
}
