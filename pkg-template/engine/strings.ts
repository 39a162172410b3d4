// The strings that the wasm refers to and does not copy. src/host/mod.rs says what each call does.

import { call, type LongString } from "./call.js";
import { Decoder, Encoder } from "./utf8.js";

/** The low two bits of a `StringId`, which src/host/text.rs defines. */
const KEPT = 0;
const DIGITS = 1;
const GIVEN = 3;

/** The size of a `Piece`, whose first three words are the string, the start and the end. */
const WORDS_PER_PIECE = 4;
/** Below this length, a loop is quicker than a call to the encoder or the decoder. */
const SHORT_TO_ENCODE = 48;
const SHORT_TO_DECODE = 12;

// src/context/texts.rs has the next three numbers too, and counts steps by them.

/** A string that is joined from more pieces than this outlives several garbage collections. */
const PIECES_AT_ONCE = 2048;
/** The surrogate pairs of a longer string are found once. */
const INDEXED_UNITS = 1024;
/** A longer string is made well formed once. V8 would hash all of a shorter one to look it up. */
const CHECKED_UNITS = 16384;

const PAIRS = /[\ud800-\udbff][\udc00-\udfff]/g;

const encoder = new Encoder();
const decoder = new Decoder("utf-8", { ignoreBOM: true });

export function stringOf(id: number): string {
  const place = id & 3;
  return place === KEPT
    ? call.kept.strings[id >>> 2]!
    : place === DIGITS
      ? `${id >>> 2}`
      : (call.rows[id >>> 2] as string);
}

function part(whole: string, start: number, end: number): string {
  return end - start === whole.length ? whole : whole.slice(start, end);
}

function factsAbout(text: string): LongString {
  const known = (call.longStrings ??= new Map());
  if (!known.has(text)) known.set(text, {});
  return known.get(text)!;
}

/** Part of a string, with U+FFFD for each half of a surrogate pair. */
function wellFormed(id: number, start: number, end: number): string {
  const whole = stringOf(id);
  if ((id & 3) !== GIVEN) return part(whole, start, end);
  if (end - start <= CHECKED_UNITS) return part(whole, start, end).toWellFormed();
  return part((factsAbout(whole).wellFormed ??= whole.toWellFormed()), start, end);
}

function joinedDirectly(first: number, count: number): string {
  const words = call.heap.words();
  const kept = call.kept.strings;
  let text = "";
  for (let at = first, end = first + count * WORDS_PER_PIECE; at < end; at += WORDS_PER_PIECE) {
    const id = words[at]!;
    const from = words[at + 1]!;
    const to = words[at + 2]!;
    text += (id & 3) === KEPT ? part(kept[id >>> 2]!, from, to) : wellFormed(id, from, to);
  }
  return text;
}

export function joined(pointer: number, count: number): string {
  if (count <= PIECES_AT_ONCE) return joinedDirectly(pointer >> 2, count);
  let text = "";
  for (let done = 0; done < count; done += PIECES_AT_ONCE) {
    const batch = joinedDirectly(
      (pointer >> 2) + done * WORDS_PER_PIECE,
      Math.min(PIECES_AT_ONCE, count - done),
    );
    // Reading a character flattens the batch, so that its many small nodes die young.
    batch.charCodeAt(0);
    text += batch;
  }
  return text;
}

export function equals(
  left: number,
  leftStart: number,
  right: number,
  rightStart: number,
  units: number,
): boolean {
  const first = part(stringOf(left), leftStart, leftStart + units);
  const second = part(stringOf(right), rightStart, rightStart + units);
  if (first === second) return true;
  // Unequal strings can be equal once well formed, but not if they start with different letters.
  const unit = Math.max(first.charCodeAt(0), second.charCodeAt(0));
  const differAtOnce = unit < 0xd800 && first.charCodeAt(0) !== second.charCodeAt(0);
  return !differAtOnce && first.toWellFormed() === second.toWellFormed();
}

export function find(
  id: number,
  start: number,
  end: number,
  needleId: number,
  from: number,
  to: number,
): number {
  const needle = wellFormed(needleId, from, to);
  const text = needle.includes("\ufffd") ? wellFormed(id, start, end) : part(stringOf(id), start, end);
  const at = text.indexOf(needle);
  return at < 0 ? at : start + at;
}

function pairsIn(text: string): number[] {
  const pairs = [];
  for (PAIRS.lastIndex = 0; PAIRS.test(text);) pairs.push(PAIRS.lastIndex - 2);
  return pairs;
}

function indexedPairs(text: string): number[] {
  return (factsAbout(text).pairs ??= pairsIn(text));
}

/** A binary search for the first index below `count` that fails `test`, or else `count`. */
function partitionPoint(count: number, test: (index: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >>> 1;
    if (test(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function pairsBefore(pairs: number[], offset: number): number {
  return partitionPoint(pairs.length, (index) => pairs[index]! < offset);
}

export function countCharacters(id: number, start: number, end: number): number {
  const whole = stringOf(id);
  if (end - start <= INDEXED_UNITS) return end - start - pairsIn(part(whole, start, end)).length;
  const pairs = indexedPairs(whole);
  return end - start - (pairsBefore(pairs, end) - pairsBefore(pairs, start));
}

export function skipCharacters(id: number, start: number, end: number, count: number): number {
  const whole = stringOf(id);
  const isShort = count <= INDEXED_UNITS;
  const pairs = isShort ? pairsIn(whole.slice(start, Math.min(end, start + 2 * count))) : indexedPairs(whole);
  const [from, first] = isShort ? [0, 0] : [start, pairsBefore(pairs, start)];
  // Each pair among the skipped characters adds a code unit.
  const skippedPairs = partitionPoint(
    pairs.length - first,
    (index) => pairs[first + index]! - from - index < count,
  );
  return Math.min(end, start + count + skippedPairs);
}

/** Writes part of a string into the wasm's memory as UTF-8, and returns the number of bytes. */
export function encode(id: number, start: number, end: number, pointer: number, capacity: number): number {
  const whole = stringOf(id);
  const bytes = call.heap.bytes();
  if (end - start <= SHORT_TO_ENCODE) {
    let index = start;
    for (let unit; index < end && (unit = whole.charCodeAt(index)) < 0x80; index++)
      bytes[pointer + index - start] = unit;
    if (index === end) return end - start;
  }
  return encoder.encodeInto(part(whole, start, end), bytes.subarray(pointer, pointer + capacity)).written;
}

export function decode(pointer: number, length: number): string {
  const bytes = call.heap.bytes();
  if (length <= SHORT_TO_DECODE) {
    let text = "";
    for (let at = pointer; at < pointer + length && bytes[at]! < 0x80; at++)
      text += String.fromCharCode(bytes[at]!);
    if (text.length === length) return text;
  }
  return decoder.decode(bytes.subarray(pointer, pointer + length));
}

export function byteLength(text: string): number {
  let bytes = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit >= 0x80) bytes += unit < 0x800 || (unit & 0xf800) === 0xd800 ? 1 : 2;
  }
  return bytes;
}
