// Reads the palette PNGs that the program writes, with nothing but Node.
import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";

/** { width, height, pixel(x, y) }, where a pixel is 0xRRGGBB. */
export function readPng(file) {
  assert.equal(file.toString("latin1", 0, 8), "\x89PNG\r\n\x1a\n");
  const chunks = {};
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at)) {
    chunks[file.toString("latin1", at + 4, at + 8)] = file.subarray(at + 8, at + 8 + file.readUInt32BE(at));
  }
  const width = chunks.IHDR.readUInt32BE(0);
  const height = chunks.IHDR.readUInt32BE(4);
  const rows = inflateSync(chunks.IDAT);
  assert.equal(rows.length, (width + 1) * height);
  return { width, height, pixel: (x, y) => chunks.PLTE.readUIntBE(3 * rows[y * (width + 1) + 1 + x], 3) };
}

/** A board's rows as they are shown, from the top: "w" for a white piece, "b" for a black one, else ".". */
export function sidesShown(picture) {
  const sideAt = (left, top) => {
    let white = 0;
    let black = 0;
    for (let i = 0; i < 64 * 64; i++) {
      const pixel = picture.pixel(left + (i % 64), top + (i >> 6));
      white += (pixel & 0xf0f0f0) === 0xf0f0f0;
      black += (pixel & 0xc0c0c0) === 0;
    }
    return black < 50 ? "." : white * 3 > black ? "w" : "b";
  };
  const eight = [0, 1, 2, 3, 4, 5, 6, 7];
  return eight.map((row) => eight.map((column) => sideAt(26 + 64 * column, 82 + 64 * row)).join("")).join("/");
}
