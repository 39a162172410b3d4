import { PromptError } from "../errors.js";

export interface DataUrl {
  /** As written, with its parameters; empty if there is none. */
  type: string;
  /** Padded and without whitespace, however the URL was encoded. */
  base64: string;
}

export function isDataUrl(url: string): boolean {
  return /^data:/i.test(url);
}

/** Reads a base64 or percent-encoded data URL. A `#` is kept as data: cutting there would lose text. */
export function parseDataUrl(url: string): DataUrl {
  const comma = url.indexOf(",");
  if (comma < 0) throw new PromptError("A media data URL has no comma before its data.");

  const type = url.slice("data:".length, comma);
  const body = percentDecode(url.slice(comma + 1));
  const bytes = /; *base64 *$/i.test(type) ? base64Decode(body) : body;
  if (bytes === "") throw new PromptError("A media data URL is empty.");
  return { type, base64: btoa(bytes) };
}

export function formatDataUrl({ type, base64 }: DataUrl): string {
  return `data:${type};base64,${base64}`;
}

export function decodeText(base64: string): string {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new PromptError("A media data URL holds text that is not UTF-8.");
  }
}

/** Gives one character per byte. `decodeURIComponent` would refuse bytes that are not UTF-8. */
function percentDecode(text: string): string {
  return text.replace(/%([\dA-Fa-f]{2})|[\u0080-\uffff]+/g, (run, hex?: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : utf8Bytes(run),
  );
}

function utf8Bytes(text: string): string {
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
}

function base64Decode(text: string): string {
  try {
    return atob(text);
  } catch {
    throw new PromptError("A media data URL holds invalid base64.");
  }
}
