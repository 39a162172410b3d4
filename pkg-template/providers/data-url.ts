// Reading data URLs, in memory that is a small multiple of their size.

import { base64Of } from "../base64.js";
import { PromptError } from "../errors.js";

/** What a data URL holds. Each form is made only when asked for, because it may be large. */
export interface Data {
  /** Padded and without whitespace, however the URL was encoded. */
  base64(): string;
  /** @throws PromptError if the bytes are not UTF-8. */
  text(): string;
}

interface DataUrl {
  /** As written, with its parameters; empty if there is none. */
  type: string;
  data: Data;
}

const PERCENT = 0x25;

export function isDataUrl(url: string): boolean {
  return /^data:/i.test(url);
}

/** Reads a base64 or percent-encoded data URL. A `#` is kept as data: cutting there would lose text. */
export function parseDataUrl(url: string): DataUrl {
  const comma = url.indexOf(",");
  if (comma < 0) throw new PromptError("A media data URL has no comma before its data.");

  const type = url.slice("data:".length, comma);
  const body = url.slice(comma + 1);
  return { type, data: /; *base64 *$/i.test(type) ? base64Data(body) : percentData(body) };
}

function percentData(body: string): Data {
  const bytes = nonEmpty(percentDecode(body));
  return { base64: () => base64Of(bytes), text: () => decodeText(bytes) };
}

function base64Data(body: string): Data {
  const base64 = nonEmpty(isCleanBase64(body) ? body : cleanBase64(body));
  return { base64: () => base64, text: () => decodeText(bytesOf(base64)) };
}

/** Whether it is padded and has no whitespace or escapes. Nearly all base64 is, and is then sent without a copy. */
function isCleanBase64(text: string): boolean {
  const padding = /=*$/.exec(text.slice(-2))![0];
  return text.length % 4 === 0 && !/[^A-Za-z0-9+/]/.test(text.slice(0, text.length - padding.length));
}

function cleanBase64(text: string): string {
  const unescaped = text.includes("%") ? new TextDecoder().decode(percentDecode(text)) : text;
  try {
    return btoa(atob(unescaped));
  } catch {
    throw new PromptError("A media data URL holds invalid base64.");
  }
}

function bytesOf(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

function nonEmpty<Bytes extends { length: number }>(bytes: Bytes): Bytes {
  if (bytes.length === 0) throw new PromptError("A media data URL is empty.");
  return bytes;
}

export function notUtf8(): PromptError {
  return new PromptError("A media data URL holds text that is not UTF-8.");
}

function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw notUtf8();
  }
}

/** Decodes within one buffer. `decodeURIComponent` would refuse bytes that are not UTF-8. */
function percentDecode(text: string): Uint8Array {
  const bytes = new TextEncoder().encode(text);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const escaped = bytes[at] === PERCENT ? hexDigit(bytes[at + 1]) * 16 + hexDigit(bytes[at + 2]) : NaN;
    if (Number.isNaN(escaped)) {
      bytes[length++] = bytes[at]!;
    } else {
      bytes[length++] = escaped;
      at += 2;
    }
  }
  return bytes.subarray(0, length);
}

/** NaN for any other byte, and past the end. */
function hexDigit(byte = 0): number {
  if (byte >= 0x30 && byte <= 0x39) return byte - 0x30;
  const letter = byte | 0x20;
  return letter >= 0x61 && letter <= 0x66 ? letter - 0x61 + 10 : NaN;
}
