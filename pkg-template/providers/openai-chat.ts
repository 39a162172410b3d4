import type { MediaPart, Message, Part, RenderedMessages } from "../messages.js";
import { BREAKPOINT, markEntry, withoutCacheMarks } from "./cache-marks.js";
import type { Breakpoint, CacheOptions, Marking } from "./cache-marks.js";
import { simplestContent, textOf } from "./conversation.js";
import { PDF } from "./media-types.js";
import { isImage, readMedia, unsupportedMedia, urlOf } from "./media.js";

const API = "OpenAI Chat Completions";
const SUPPORTED = "JPEG, PNG, GIF and WebP images, and PDFs, WAV and MP3 as data URLs";

type TextContent = { type: "text"; text: string } & Breakpoint;
type MediaContent = Breakpoint &
  (
    | { type: "image_url"; image_url: { url: string } }
    | { type: "input_audio"; input_audio: { data: string; format: "wav" | "mp3" } }
    | { type: "file"; file: { filename: string; file_data: string } }
  );
type ChatMessage =
  | { role: "system" | "assistant"; content: string | TextContent[] }
  | { role: "user"; content: string | (TextContent | MediaContent)[] };

export interface OpenAIChatRequest<Raw = never> {
  messages: (ChatMessage | Raw)[];
}

/**
 * The `messages` of `client.chat.completions.create` in `openai`.
 * @throws PromptError for media that the API cannot take.
 */
export function toOpenAIChat<Raw = never>(
  result: RenderedMessages<Raw>,
  { cacheBreakpoints }: CacheOptions = {},
): OpenAIChatRequest<NoInfer<Raw>> {
  const messages = cacheBreakpoints ? result.messages : withoutCacheMarks(result.messages);
  return {
    messages: messages.map((message) => {
      if (!("raw" in message)) return chatMessage(message);
      // The content of a `function` message can only be a string.
      return message.cache && message.role !== "function"
        ? markEntry(message.raw, HISTORY_MARKING)
        : message.raw;
    }),
  };
}

const HISTORY_MARKING: Marking = {
  field: "content",
  textType: "text",
  canMark: ({ type }) => /^(text|image_url|input_audio|file)$/.test(String(type)),
  mark: (block) => ({ ...BREAKPOINT, ...block }),
};

function chatMessage({ role, content }: Message): ChatMessage {
  return role === "user"
    ? { role, content: simplestContent(content, userContent) }
    : { role, content: simplestContent(content, textContent) };
}

function textContent(part: Part): TextContent {
  return { type: "text", text: textOf(part, API), ...(part.cache && BREAKPOINT) };
}

function userContent(part: Part): TextContent | MediaContent {
  return part.type === "text" ? textContent(part) : { ...mediaContent(part), ...(part.cache && BREAKPOINT) };
}

function mediaContent(part: MediaPart): MediaContent {
  const media = readMedia(part, API);
  if (isImage(media)) return { type: "image_url", image_url: { url: urlOf(media) } };
  if (media.kind === "inline") {
    switch (media.type) {
      case PDF:
        return { type: "file", file: { filename: "file.pdf", file_data: urlOf(media) } };
      case "audio/wav":
        return { type: "input_audio", input_audio: { data: media.data.base64(), format: "wav" } };
      case "audio/mpeg":
        return { type: "input_audio", input_audio: { data: media.data.base64(), format: "mp3" } };
    }
  }
  throw unsupportedMedia(API, media, SUPPORTED);
}
