// Requests for the AI SDK, in a form that versions 6 and 7 both take without a warning.

import type { CacheMark, MediaPart, Part, RenderedMessages } from "../messages.js";
import { cacheControlOf, fitMarks, marksIn, type MarkPlace } from "./anthropic-marks.js";
import { fieldsOf } from "./blocks.js";
import { markEntry, type CacheOptions } from "./cache-marks.js";
import { simplestContent, splitSystem, textOf } from "./conversation.js";
import { isText } from "./media-types.js";
import { readMedia } from "./media.js";

const API = "The AI SDK";

/** Keyed by provider. Each reads its own options and ignores the rest. */
type ProviderOptions = Record<string, Record<string, Record<string, string>>>;
type Marked = { providerOptions?: ProviderOptions };
type TextContent = { type: "text"; text: string } & Marked;
type FileContent = { type: "file"; data: string; mediaType: string } & Marked;
type SystemPrompt = string | ({ role: "system"; content: string } & Marked)[];
type ModelMessage =
  | { role: "user"; content: string | (TextContent | FileContent)[] }
  | { role: "assistant"; content: string | TextContent[] };

export interface AiSdkRequest<Raw = never> {
  /** The system prompt, where version 7 and the agents of both versions read it. */
  instructions?: SystemPrompt;
  /** The same, where `generateText` and `streamText` of version 6 read it. */
  system?: SystemPrompt;
  messages: (ModelMessage | Raw)[];
}

/**
 * The system prompt and `messages` of `generateText`, `streamText` and an agent's calls in `ai`.
 * @throws PromptError for media that the SDK cannot take.
 */
export function toAiSdk<Raw = never>(
  result: RenderedMessages<Raw>,
  { cacheBreakpoints }: CacheOptions = {},
): AiSdkRequest<NoInfer<Raw>> {
  const optionsFor = (marked: CacheMark): ProviderOptions => ({
    anthropic: { cacheControl: cacheControlOf(marked) },
    ...(cacheBreakpoints && { openai: { promptCacheBreakpoint: { mode: "explicit" } } }),
  });
  const mark = (part: Part): Marked => (part.cache ? { providerOptions: optionsFor(part) } : {});
  const systemMessage = (part: Part) => ({
    role: "system" as const,
    content: textOf(part, API),
    ...mark(part),
  });
  const textContent = (part: Part): TextContent => ({ type: "text", text: textOf(part, API), ...mark(part) });
  const userContent = (part: Part) =>
    part.type === "text" ? textContent(part) : { ...fileContent(part), ...mark(part) };

  const { system, turns } = splitSystem(result.messages);
  const converted: AiSdkRequest<Raw> = {
    ...(system.length > 0 && { system: simplestContent(system, systemMessage) }),
    messages: turns.map((turn, index) => {
      if ("raw" in turn) return turn.cache ? markedEntry(turn.raw, optionsFor(turn)) : turn.raw;
      if (turn.role === "user") return { role: "user", content: simplestContent(turn.content, userContent) };
      const parts = index === turns.length - 1 ? prefillParts(turn.content) : turn.content;
      // The SDK's types admit a file from the assistant, but its providers may drop it without a word.
      return { role: "assistant", content: simplestContent(parts, textContent) };
    }),
  };
  const { request } = fitMarks(converted, ANTHROPIC_MARK);
  return request.system === undefined ? request : { instructions: request.system, ...request };
}

/** Anthropic's provider trims both ends of a prefill's last part, so the space before it moves to the part before. */
function prefillParts(parts: Part[]): Part[] {
  const [before, last] = parts.slice(-2);
  if (before?.type !== "text" || last?.type !== "text") return parts;

  const text = last.text.trimStart();
  const space = last.text.slice(0, last.text.length - text.length);
  return [...parts.slice(0, -2), { ...before, text: before.text + space }, { ...last, text }];
}

/** An image is a file too, because version 7 deprecates image parts. */
function fileContent(part: MediaPart): FileContent {
  const media = readMedia(part, API, ["https", "http", "gs", "s3"]);
  if (media.kind === "linked") return { type: "file", data: media.url, mediaType: media.type };
  // Anthropic's provider throws on any other type of text.
  const mediaType = isText(media.type) ? "text/plain" : media.type;
  return { type: "file", data: media.data.base64(), mediaType };
}

const MARKABLE = /^(text|image|file|tool-call|tool-result)$/;

/** The caller's own options win, such as a cache mark with a longer lifetime. */
function markedEntry<Raw>(entry: Raw, marks: ProviderOptions): Raw {
  return markEntry(entry, {
    field: "content",
    textType: "text",
    canMark: ({ type }) => MARKABLE.test(String(type)),
    mark(block) {
      // A block's mark would hide one on its message, or within a tool's output.
      const hasOwn = ANTHROPIC_MARK.read(fieldsOf(entry)) || marksIn(block, ANTHROPIC_MARK).length > 0;
      const options = fieldsOf(block.providerOptions);
      for (const [provider, mark] of Object.entries(marks)) {
        if (provider !== "anthropic" || !hasOwn)
          options[provider] = { ...mark, ...fieldsOf(options[provider]) };
      }
      return Object.keys(options).length > 0 ? { ...block, providerOptions: options } : block;
    },
  });
}

/** Anthropic's provider reads the mark under either spelling. */
const ANTHROPIC_MARK: MarkPlace = {
  read(holder) {
    const anthropic = fieldsOf(fieldsOf(holder.providerOptions).anthropic);
    return anthropic.cacheControl ?? anthropic.cache_control;
  },
  write(holder, mark) {
    const options = fieldsOf(holder.providerOptions);
    const anthropic = fieldsOf(options.anthropic);
    delete anthropic.cache_control;
    if (mark) anthropic.cacheControl = mark;
    else delete anthropic.cacheControl;
    return { ...holder, providerOptions: { ...options, anthropic } };
  },
};
