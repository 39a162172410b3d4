import type { MediaPart, Part, RenderedMessages } from "../messages.js";
import { markEntry, type Marking } from "./cache-marks.js";
import { simplestContent, splitSystem, textOf } from "./conversation.js";
import { decodeText } from "./data-url.js";
import { isText, isWebImage, PDF, type WebImage } from "./media-types.js";
import { isImage, readMedia, unsupportedMedia } from "./media.js";

const API = "Anthropic";
const SUPPORTED = "JPEG, PNG, GIF and WebP images, PDFs, and text as a data URL";

type CacheControl = { cache_control?: { type: "ephemeral" } };
type TextBlock = { type: "text"; text: string } & CacheControl;
type UrlSource = { type: "url"; url: string };
type Base64Source<Type> = { type: "base64"; media_type: Type; data: string };
type TextSource = { type: "text"; media_type: "text/plain"; data: string };
type MediaBlock = CacheControl &
  (
    | { type: "image"; source: UrlSource | Base64Source<WebImage> }
    | { type: "document"; source: UrlSource | Base64Source<typeof PDF> | TextSource }
  );

export interface AnthropicRequest<Raw = never> {
  system?: string | TextBlock[];
  messages: ({ role: "user" | "assistant"; content: string | (TextBlock | MediaBlock)[] } | Raw)[];
}

/**
 * The `system` and `messages` of `client.messages.create` in `@anthropic-ai/sdk`.
 * @throws PromptError for media that the API cannot take.
 */
export function toAnthropic<Raw = never>(result: RenderedMessages<Raw>): AnthropicRequest<NoInfer<Raw>> {
  const { system, turns } = splitSystem(result.messages);
  return {
    ...(system.length > 0 && { system: simplestContent(system, textBlock) }),
    messages: turns.map((turn) => {
      if ("raw" in turn) return turn.cache ? markEntry(turn.raw, HISTORY_MARKING) : turn.raw;
      const convert = turn.role === "user" ? userBlock : textBlock;
      return { role: turn.role, content: simplestContent(turn.content, convert) };
    }),
  };
}

const HISTORY_MARKING: Marking = {
  field: "content",
  textType: "text",
  canMark: ({ type }) => type !== "thinking" && type !== "redacted_thinking",
  mark: (block) => ({ ...block, cache_control: block.cache_control ?? { type: "ephemeral" } }),
};

function cacheControl(part: Part): CacheControl {
  return part.cache ? { cache_control: { type: "ephemeral" } } : {};
}

function textBlock(part: Part): TextBlock {
  return { type: "text", text: textOf(part, API), ...cacheControl(part) };
}

function userBlock(part: Part): TextBlock | MediaBlock {
  return part.type === "text" ? textBlock(part) : { ...mediaBlock(part), ...cacheControl(part) };
}

function mediaBlock(part: MediaPart): MediaBlock {
  const media = readMedia(part, API);
  if (media.kind === "linked") {
    const source: UrlSource = { type: "url", url: media.url };
    if (isImage(media)) return { type: "image", source };
    if (media.type === PDF) return { type: "document", source };
  } else {
    const { type, base64: data } = media;
    if (isWebImage(type)) return { type: "image", source: { type: "base64", media_type: type, data } };
    if (type === PDF) return { type: "document", source: { type: "base64", media_type: type, data } };
    if (isText(type)) {
      return { type: "document", source: { type: "text", media_type: "text/plain", data: decodeText(data) } };
    }
  }
  throw unsupportedMedia(API, media, SUPPORTED);
}
