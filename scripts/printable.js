// Writes bytes as printable ASCII that gzips almost as well as the bytes do, for bundles that browsers download.
// Base64 spells the same bytes in three ways, depending on their offset, which hides repeats from gzip.
// `pkg-template/engine/printable.ts` is the decoder, and describes the format.

/** Leaves out what a minifier might escape in a string literal, and `<`, which could end a script element. */
const ALPHABET = Array.from({ length: 95 }, (_, index) => String.fromCharCode(0x20 + index))
  .filter((character) => !"\"'`$\\<".includes(character))
  .join("");

/** Two prefixes are enough to reach all 256 values. */
const DIGITS = ALPHABET.length - 2;

/**
 * @param {Uint8Array} bytes
 * @returns {import("../pkg-template/engine/printable.js").Printable}
 */
export function encodePrintable(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const byRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);

  const spellings = new Array(256);
  const prefixes = ["", ...ALPHABET.slice(DIGITS)];
  byRank.forEach((byte, rank) => {
    spellings[byte] = prefixes[Math.floor(rank / DIGITS)] + ALPHABET[rank % DIGITS];
  });
  const text = Array.from(bytes, (byte) => spellings[byte]).join("");
  return { alphabet: ALPHABET, digits: DIGITS, byRank, text };
}
