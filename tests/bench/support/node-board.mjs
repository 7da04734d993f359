// How a typical Node bot draws a board: an SVG of squares and outlined pieces, through sharp.
import sharp from "sharp";

const SQUARE = 60;
const BASE = "M9 39h27v-4H9z";
const PIECES = {
  p: "M22.5 9a4.5 4.5 0 0 0-3 8a6 6 0 0 0-1 9c-3 2-6 5-6 9h20c0-4-3-7-6-9a6 6 0 0 0-1-9a4.5 4.5 0 0 0-3-8z",
  n: "M14 35c0-8 8-9 8-15l-9 7c-3 2-7-1-5-4l7-11l1-5l4 3c11 0 15 10 14 25z",
  b: "M22.5 6a2.5 2.5 0 0 0-1 4.5c-8 5-9 12-4 16l-3 8.5h16l-3-8.5c5-4 4-11-4-16a2.5 2.5 0 0 0-1-4.5z",
  r: "M11 9h4v3h5V9h5v3h5V9h4v6l-3 3v13l3 4H11l3-4V18l-3-3z",
  q: "M12 35L6 13l8 11l1-15l5 14l2.5-16L25 23l5-14l1 15l8-11l-6 22z",
  k: "M21 5h3v3h3v3h-3v7c9-8 21 2 9 12v5H12v-5C0 20 12 10 21 18v-7h-3V8h3z",
};

function drawSquare(piece, file, row, isMarked) {
  const [x, y] = [file * SQUARE, row * SQUARE];
  const shade = isMarked ? "#cdd26a" : ["#f0d9b5", "#b58863"][(file + row) % 2];
  const square = `<rect x="${x}" y="${y}" width="${SQUARE}" height="${SQUARE}" fill="${shade}"/>`;
  if (!piece) return square;
  const style = `fill="${piece.color === "w" ? "#fff" : "#222"}" stroke="#000" stroke-width="1.5"`;
  return `${square}<path transform="translate(${x} ${y}) scale(${SQUARE / 45})" ${style} d="${PIECES[piece.type]}${BASE}"/>`;
}

/** `game` is chess.js's, and `move` what its move() gave. */
export function drawBoard(game, move) {
  const isMarked = (file, row) => [move?.from, move?.to].includes(`${"abcdefgh"[file]}${8 - row}`);
  const squares = game.board().flatMap((pieces, row) => pieces.map((piece, file) => drawSquare(piece, file, row, isMarked(file, row))));
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${8 * SQUARE}" height="${8 * SQUARE}">${squares.join("")}</svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}
