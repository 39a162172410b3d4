// Decodes the wasm of the `browser` entry. `scripts/printable.js` writes it, and says why.

/** Bytes as text, each as its rank by frequency: a digit, or if rare a prefix and a digit. */
export interface Printable {
  /** The digits, then the prefixes. The first prefix adds `digits` to a rank, the second twice. */
  readonly alphabet: string;
  /** How many characters of the alphabet are digits. */
  readonly digits: number;
  /** The 256 bytes, commonest first. */
  readonly byRank: readonly number[];
  readonly text: string;
}

export function decodePrintable({ alphabet, digits, byRank, text }: Printable): Uint8Array<ArrayBuffer> {
  const values = new Uint8Array(128);
  for (let value = 0; value < alphabet.length; value++) values[alphabet.charCodeAt(value)] = value;

  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    let rank = values[text.charCodeAt(at)]!;
    if (rank >= digits) rank = (rank - digits + 1) * digits + values[text.charCodeAt(++at)]!;
    bytes[length++] = byRank[rank]!;
  }
  return bytes.subarray(0, length);
}
