// From a file's bytes to its text.

import { PromptError } from "../errors.js";
import type { Disk } from "./disk.js";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A byte order mark, or two characters that each have a NUL beside them. */
const UTF16_START = /^(?:\xff\xfe|\xfe\xff|(?:[^\0]\0){2}|(?:\0[^\0]){2})/;

function isUtf16(bytes: Uint8Array): boolean {
  return UTF16_START.test(String.fromCharCode(...bytes.subarray(0, 4)));
}

function asUtf8(bytes: Uint8Array): string | undefined {
  try {
    // The decoder would take plain English in UTF-16 for UTF-8 that is full of NULs.
    return isUtf16(bytes) ? undefined : utf8.decode(bytes);
  } catch {
    return undefined;
  }
}

/** Drops a BOM. `source` says what an error calls the bytes. */
export function decode(bytes: Uint8Array, source: () => string): string {
  const text = asUtf8(bytes);
  if (text === undefined) throw new PromptError(`${source()} is not UTF-8; save it with that encoding`);
  return text;
}

/** @throws PromptError if the file cannot be read, or is not UTF-8. */
export function textAt(disk: Disk, location: string): string {
  return decode(disk.read(location), () => `'${disk.shown(location)}'`);
}

/**
 * Turns CRLF into LF, so that a bundle is the same from any checkout. CR CR LF stays as it is: the renderer converts
 * line endings too, and would otherwise take a second CR from it.
 */
export function withUnixLines(text: string): string {
  return text.replace(/(?<!\r)\r\n/g, "\n");
}

/** Whether a file is text in no encoding. */
export function isBinary(disk: Disk, location: string): boolean {
  try {
    const bytes = disk.read(location);
    return bytes.includes(0) && !isUtf16(bytes) && asUtf8(bytes) === undefined;
  } catch {
    // Reading it as text says what is wrong.
    return false;
  }
}
