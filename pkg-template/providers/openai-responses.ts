import type { HistoryMessage, MediaPart, Part, RenderedMessages } from "../messages.js";
import { isBlock } from "./blocks.js";
import { BREAKPOINT, markEntry, withoutCacheMarks } from "./cache-marks.js";
import type { Breakpoint, CacheOptions } from "./cache-marks.js";
import { joinText, simplestContent, splitSystem } from "./conversation.js";
import { extensionOf, isOfficeDocument, isText, PDF } from "./media-types.js";
import { isImage, readMedia, unsupportedMedia, urlOf } from "./media.js";

const API = "OpenAI Responses";
const SUPPORTED =
  "JPEG, PNG, GIF and WebP images, PDFs, text, office documents, and WAV, MP3, M4A, Ogg and WebM audio as data URLs";
const AUDIO = /^audio\/(wav|mpeg|mp4|ogg|webm)$/;

type InputContent = Breakpoint &
  (
    | { type: "input_text"; text: string }
    | { type: "input_image"; image_url: string; detail: "auto" }
    | { type: "input_file"; file_url: string }
    | { type: "input_file"; filename: string; file_data: string }
  );
type InputMessage = { role: "system" | "user" | "assistant"; content: string | InputContent[] };

export interface OpenAIResponsesRequest<Raw = never> {
  instructions?: string;
  input: (InputMessage | Raw)[];
}

/**
 * The `instructions` and `input` of `client.responses.create` in `openai`.
 * @throws PromptError for media that the API cannot take.
 */
export function toOpenAIResponses<Raw = never>(
  result: RenderedMessages<Raw>,
  { cacheBreakpoints }: CacheOptions = {},
): OpenAIResponsesRequest<NoInfer<Raw>> {
  const { system, turns } = splitSystem(
    cacheBreakpoints ? result.messages : withoutCacheMarks(result.messages),
  );
  const input = turns.map((turn): InputMessage | Raw => {
    if ("raw" in turn) return historyItem(turn);
    // The assistant's parts would have to be `output_text`, which has no breakpoint.
    if (turn.role === "assistant") return { role: "assistant", content: joinText(turn.content, API) };
    return { role: "user", content: simplestContent(turn.content, inputContent) };
  });

  // `instructions` is a bare string, with no place for a breakpoint.
  if (system.some((part) => part.cache)) {
    return { input: [{ role: "system", content: system.map(inputContent) }, ...input] };
  }
  return { ...(system.length > 0 && { instructions: joinText(system, API) }), input };
}

function historyItem<Raw>({ role, raw, cache }: HistoryMessage<Raw>): Raw {
  if (!cache || role === "assistant") return raw;
  return markEntry(raw, {
    field:
      isBlock(raw) && /^(function|custom_tool)_call_output$/.test(String(raw.type)) ? "output" : "content",
    textType: "input_text",
    canMark: ({ type }) => /^input_(text|image|file|audio)$/.test(String(type)),
    mark: (block) => ({ ...BREAKPOINT, ...block }),
  });
}

function inputContent(part: Part): InputContent {
  const breakpoint = part.cache && BREAKPOINT;
  return part.type === "text"
    ? { type: "input_text", text: part.text, ...breakpoint }
    : { ...mediaContent(part), ...breakpoint };
}

function mediaContent(part: MediaPart): InputContent {
  const media = readMedia(part, API);
  const { type } = media;
  if (isImage(media)) return { type: "input_image", image_url: urlOf(media), detail: "auto" };
  if (media.kind === "inline" && AUDIO.test(type)) {
    // Audio is left out of our type, which would otherwise not compile against `openai` 6.
    return { type: "input_audio", audio_url: urlOf(media) } as unknown as InputContent;
  }
  if (type !== PDF && !isText(type) && !isOfficeDocument(type)) throw unsupportedMedia(API, media, SUPPORTED);
  return media.kind === "linked"
    ? { type: "input_file", file_url: media.url }
    : { type: "input_file", filename: `file.${extensionOf(type) ?? "txt"}`, file_data: urlOf(media) };
}
