import { PromptError } from "../errors.js";
import type { CacheMark, MediaPart, Part, RenderedMessages } from "../messages.js";
import { cacheControlOf, fitMarks, MOST_MARKS } from "./anthropic-marks.js";
import type { CacheControl, MarkPlace } from "./anthropic-marks.js";
import { fieldsOf, isBlankText, isBlock, trimEnd } from "./blocks.js";
import { markEntry, type Marking } from "./cache-marks.js";
import { simplestContent, splitSystem, textOf, type Turn } from "./conversation.js";
import { isText, isWebImage, PDF, type WebImage } from "./media-types.js";
import { isImage, readMedia, unsupportedMedia } from "./media.js";

const API = "Anthropic";
const SUPPORTED = "JPEG, PNG, GIF and WebP images, PDFs, and text as a data URL";

type Marked = { cache_control?: CacheControl };
type TextBlock = { type: "text"; text: string } & Marked;
type UrlSource = { type: "url"; url: string };
type Base64Source<Type> = { type: "base64"; media_type: Type; data: string };
type TextSource = { type: "text"; media_type: "text/plain"; data: string };
type MediaBlock = Marked &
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
 * @throws PromptError for media that the API cannot take, or a history with more than four cache marks of its own.
 */
export function toAnthropic<Raw = never>(result: RenderedMessages<Raw>): AnthropicRequest<NoInfer<Raw>> {
  const { system, turns } = splitSystem(result.messages);
  const messages = turns.map((turn, index) => {
    const message = "raw" in turn ? turn.raw : writtenMessage(turn);
    const isPrefill = index === turns.length - 1 && turn.role === "assistant";
    const trimmed = isPrefill ? trimPrefill(message) : message;
    return "raw" in turn && turn.cache ? markEntry(trimmed, historyMarking(turn)) : trimmed;
  });
  const { request, count } = fitMarks(
    { ...(system.length > 0 && { system: simplestContent(system, textBlock) }), messages },
    MARK,
  );
  if (count > MOST_MARKS) {
    throw new PromptError(
      `${API} takes at most ${MOST_MARKS} cache marks, and the history has more. Remove \`cache_control\` from its older entries.`,
    );
  }
  return request;
}

function writtenMessage({ role, content }: Turn) {
  return { role, content: simplestContent(content, role === "user" ? userBlock : textBlock) };
}

/** The API refuses a last message of the assistant's that ends in whitespace. */
function trimPrefill<Message>(message: Message): Message {
  const content = isBlock(message) ? message.content : undefined;
  if (typeof content === "string") {
    return content === trimEnd(content) ? message : { ...fieldsOf(message), content: trimEnd(content) };
  }
  if (!Array.isArray(content)) return message;

  const blocks = content.slice(0, content.findLastIndex((block) => !isBlankText(block)) + 1);
  const last: unknown = blocks.at(-1);
  if (isBlock(last) && typeof last.text === "string" && last.text !== trimEnd(last.text)) {
    return {
      ...fieldsOf(message),
      content: blocks.with(-1, { ...fieldsOf(last), text: trimEnd(last.text) }),
    };
  }
  return blocks.length === content.length ? message : { ...fieldsOf(message), content: blocks };
}

const MARK: MarkPlace = {
  read: (holder) => holder.cache_control,
  write(holder, mark) {
    const copy = { ...holder, cache_control: mark };
    if (!mark) delete copy.cache_control;
    return copy;
  },
};

/** The blocks whose type in the SDK has `cache_control`. A mark on any other would fail the request. */
const MARKABLE =
  /^(text|image|document|search_result|container_upload|compaction|tool_addition|tool_removal|\w*tool_(use|result))$/;

function historyMarking(marked: CacheMark): Marking {
  return {
    field: "content",
    textType: "text",
    canMark: ({ type }) => MARKABLE.test(String(type)),
    mark: (block) => ({ ...block, cache_control: block.cache_control ?? cacheControlOf(marked) }),
  };
}

function cacheControl(part: Part): Marked {
  return part.cache ? { cache_control: cacheControlOf(part) } : {};
}

function textBlock(part: Part): TextBlock {
  return { type: "text", text: textOf(part, API), ...cacheControl(part) };
}

function userBlock(part: Part): TextBlock | MediaBlock {
  return part.type === "text" ? textBlock(part) : { ...mediaBlock(part), ...cacheControl(part) };
}

function mediaBlock(part: MediaPart): MediaBlock {
  const media = readMedia(part, API, ["https"]);
  if (media.kind === "linked") {
    const source: UrlSource = { type: "url", url: media.url };
    if (isImage(media)) return { type: "image", source };
    if (media.type === PDF) return { type: "document", source };
  } else {
    const { type, data } = media;
    if (isWebImage(type))
      return { type: "image", source: { type: "base64", media_type: type, data: data.base64() } };
    if (type === PDF)
      return { type: "document", source: { type: "base64", media_type: type, data: data.base64() } };
    if (isText(type)) {
      return { type: "document", source: { type: "text", media_type: "text/plain", data: data.text() } };
    }
  }
  throw unsupportedMedia(API, media, SUPPORTED);
}
