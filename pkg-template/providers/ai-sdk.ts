import type { MediaPart, Part, RenderedMessages } from "../messages.js";
import { isBlock, markEntry } from "./cache-marks.js";
import type { Block, CacheOptions, Marking } from "./cache-marks.js";
import { simplestContent, splitSystem, textOf } from "./conversation.js";
import { ANY_IMAGE } from "./media-types.js";
import { readMedia } from "./media.js";

const API = "The AI SDK";

/** Keyed by provider. Each reads its own options and ignores the rest. */
type ProviderOptions = Record<string, Record<string, Record<string, string>>>;
type Marked = { providerOptions?: ProviderOptions };
type TextContent = { type: "text"; text: string } & Marked;
type MediaContent = Marked &
  ({ type: "image"; image: string; mediaType?: string } | { type: "file"; data: string; mediaType: string });
type ModelMessage =
  | { role: "user"; content: string | (TextContent | MediaContent)[] }
  | { role: "assistant"; content: string | TextContent[] };

export interface AiSdkRequest<Raw = never> {
  system?: string | ({ role: "system"; content: string } & Marked)[];
  messages: (ModelMessage | Raw)[];
}

/**
 * The `system` and `messages` of `generateText` and `streamText` in `ai`.
 * @throws PromptError for media that the SDK cannot take.
 */
export function toAiSdk<Raw = never>(
  result: RenderedMessages<Raw>,
  { cacheBreakpoints }: CacheOptions = {},
): AiSdkRequest<NoInfer<Raw>> {
  const providerOptions: ProviderOptions = {
    anthropic: { cacheControl: { type: "ephemeral" } },
    ...(cacheBreakpoints && { openai: { promptCacheBreakpoint: { mode: "explicit" } } }),
  };
  const mark = (part: Part): Marked => (part.cache ? { providerOptions } : {});
  const systemMessage = (part: Part) => ({
    role: "system" as const,
    content: textOf(part, API),
    ...mark(part),
  });
  const textContent = (part: Part): TextContent => ({ type: "text", text: textOf(part, API), ...mark(part) });
  const userContent = (part: Part) =>
    part.type === "text" ? textContent(part) : { ...mediaContent(part), ...mark(part) };

  const { system, turns } = splitSystem(result.messages);
  return {
    ...(system.length > 0 && { system: simplestContent(system, systemMessage) }),
    messages: turns.map((turn) => {
      if ("raw" in turn) return turn.cache ? markEntry(turn.raw, historyMarking(providerOptions)) : turn.raw;
      // The SDK's types admit a file from the assistant, but its providers may drop it without a word.
      return turn.role === "user"
        ? { role: "user", content: simplestContent(turn.content, userContent) }
        : { role: "assistant", content: simplestContent(turn.content, textContent) };
    }),
  };
}

function mediaContent(part: MediaPart): MediaContent {
  const media = readMedia(part, API, ["https", "http", "gs", "s3"]);
  const mediaType = media.type;
  const data = media.kind === "inline" ? media.base64 : media.url;
  if (mediaType === ANY_IMAGE) return { type: "image", image: data };
  return mediaType.startsWith("image/")
    ? { type: "image", image: data, mediaType }
    : { type: "file", data, mediaType };
}

function historyMarking(marks: ProviderOptions): Marking {
  return {
    field: "content",
    textType: "text",
    canMark: ({ type }) => ["text", "image", "file", "tool-call", "tool-result"].includes(String(type)),
    mark: (block) => ({ ...block, providerOptions: addMarks(block.providerOptions, marks) }),
  };
}

/** The caller's own options win, such as a cache mark with a longer lifetime. */
function addMarks(own: unknown, marks: ProviderOptions): Block {
  const options = isBlock(own) ? { ...own } : {};
  for (const [provider, mark] of Object.entries(marks)) {
    options[provider] = Object.assign({}, mark, options[provider]);
  }
  return options;
}
