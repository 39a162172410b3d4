import { PromptError } from "../errors.js";
import type { MediaPart } from "../messages.js";
import { isDataUrl, notUtf8, parseDataUrl, type Data } from "./data-url.js";
import { ANY_IMAGE, canonicalType, extensionOf, isText, isWebImage, typeOfPath } from "./media-types.js";

export type Media =
  { kind: "inline"; type: string; data: Data } | { kind: "linked"; type: string; url: string };

/** Finds a part's type, and its bytes or address. `schemes` are those that `api` can fetch. */
export function readMedia(part: MediaPart, api: string, schemes = ["https", "http"]): Media {
  if (isDataUrl(part.url)) return readInline(part);

  const url = parseUrl(part.url);
  if (!url || !schemes.includes(url.protocol.slice(0, -1))) {
    const allowed = `The URL must start with ${schemes.join(":, ")}: or data:.`;
    throw mediaError(api, "media at this kind of URL", allowed);
  }
  const type = canonicalType(part.mediaType ?? "") || (typeOfPath(url.pathname) ?? ANY_IMAGE);
  // The parser overlooked any whitespace around the URL, but its own spelling could break a signature.
  return { kind: "linked", type, url: part.url.trim() };
}

function readInline({ url, mediaType = "" }: MediaPart): Media {
  const { type: ownType, data } = parseDataUrl(url);
  const type = canonicalType(mediaType) || canonicalType(ownType) || "text/plain";

  // No API has a place for a charset, so another encoding would be misread.
  const charset = /;\s*charset="?([^;"\s]+)/i.exec(`${mediaType};${ownType}`)?.[1] ?? "utf-8";
  if (isText(type) && !/^(utf-?8|us-ascii)$/i.test(charset)) {
    throw notUtf8();
  }
  return { kind: "inline", type, data };
}

/** The error from `new URL` carries the URL, so it must not escape. */
function parseUrl(url: string): URL | undefined {
  try {
    return new URL(url);
  } catch {
    return undefined;
  }
}

export function urlOf(media: Media): string {
  return media.kind === "inline" ? `data:${media.type};base64,${media.data.base64()}` : media.url;
}

/** Whether OpenAI and Anthropic take this as an image. */
export function isImage({ kind, type }: Media): boolean {
  return isWebImage(type) || (kind === "linked" && type === ANY_IMAGE);
}

export function mediaError(api: string, what: string, advice?: string): PromptError {
  return new PromptError(`${api} cannot take ${what}.${advice ? ` ${advice}` : ""}`);
}

/** A type can come from an input, so only a well-known one is named. */
export function unsupportedMedia(api: string, { kind, type }: Media, supported: string): PromptError {
  const what = extensionOf(type) ? type : "media of this type";
  return mediaError(
    api,
    `${what} ${kind === "inline" ? "as a data URL" : "by URL"}`,
    `It takes ${supported}.`,
  );
}
