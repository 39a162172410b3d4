import type { Part, RenderedMessages } from "../messages.js";
import { withoutCacheMarks } from "./cache-marks.js";
import { joinText, splitSystem } from "./conversation.js";
import { ANY_IMAGE, isText, PDF } from "./media-types.js";
import { mediaError, readMedia, unsupportedMedia } from "./media.js";

const API = "Gemini";
const SUPPORTED = "images other than SVG, audio, video, PDFs and text";

type GeminiPart =
  | { text: string }
  | { inlineData: { mimeType: string; data: string } }
  | { fileData: { mimeType: string; fileUri: string } };

export interface GeminiRequest<Raw = never> {
  contents: ({ role: "user" | "model"; parts: GeminiPart[] } | Raw)[];
  /** Spread this into a `config` of your own, or yours replaces the system prompt. */
  config?: { systemInstruction: string };
}

/**
 * The `contents` and `config` of `client.models.generateContent` in `@google/genai`.
 * Gemini has no cache marks, so they are left out.
 * @throws PromptError for media that the API cannot take.
 */
export function toGemini<Raw = never>(result: RenderedMessages<Raw>): GeminiRequest<NoInfer<Raw>> {
  const { system, turns } = splitSystem(withoutCacheMarks(result.messages));
  return {
    contents: turns.map((turn) =>
      "raw" in turn
        ? turn.raw
        : { role: turn.role === "user" ? "user" : "model", parts: turn.content.map(geminiPart) },
    ),
    ...(system.length > 0 && { config: { systemInstruction: joinText(system, API) } }),
  };
}

function geminiPart(part: Part): GeminiPart {
  if (part.type === "text") return { text: part.text };

  const media = readMedia(part, API, ["https", "http", "gs"]);
  const mimeType = media.type;
  if (mimeType === ANY_IMAGE) {
    throw mediaError(API, "media of an unknown type", 'Name the type: {% media url, "image/png" %}.');
  }
  if (!isSupported(mimeType)) throw unsupportedMedia(API, media, SUPPORTED);
  return media.kind === "inline"
    ? { inlineData: { mimeType, data: media.data.base64() } }
    : { fileData: { mimeType, fileUri: media.url } };
}

function isSupported(type: string): boolean {
  return type === PDF || isText(type) || (/^(image|audio|video)\//.test(type) && type !== "image/svg+xml");
}
