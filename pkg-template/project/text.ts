// From a file's bytes to its text.

import { PromptError } from "../errors.js";
import type { Disk } from "./disk.js";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Drops a BOM. `source` says what an error calls the bytes. */
export function decode(bytes: Uint8Array, source: () => string): string {
  try {
    return utf8.decode(bytes);
  } catch (cause) {
    throw new PromptError(`${source()} is not UTF-8; save it with that encoding`, { cause });
  }
}

/** @throws PromptError if the file cannot be read, or is not UTF-8. */
export function textAt(disk: Disk, location: string): string {
  return decode(disk.read(location), () => `'${disk.shown(location)}'`);
}

/** So that a bundle is the same from any checkout. After a CR it is left to the renderer, which must see it once. */
export function withUnixLines(text: string): string {
  return text.replace(/(?<!\r)\r\n/g, "\n");
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    utf8.decode(bytes);
    return true;
  } catch {
    return false;
  }
}

function hasUtf16Bom([first, second]: Uint8Array): boolean {
  return (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
}

/** Whether a file is text in no encoding. */
export function isBinary(disk: Disk, location: string): boolean {
  try {
    const bytes = disk.read(location);
    return bytes.includes(0) && !isUtf8(bytes) && !hasUtf16Bom(bytes);
  } catch {
    // Reading it as text says what is wrong.
    return false;
  }
}
