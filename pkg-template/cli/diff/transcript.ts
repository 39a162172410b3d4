import type { RenderedMessages } from "../../messages.js";

const CACHE_MARK = "[cache]";

/** All that a render sends to a model, as lines that can be compared. */
export function transcript({ messages, meta }: RenderedMessages<unknown>): string[] {
  const settings = Object.entries(meta).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  const lines = messages.flatMap((message) => {
    if ("raw" in message)
      return [`[history] ${JSON.stringify(message.raw)}`, ...(message.cache ? [CACHE_MARK] : [])];
    const parts = message.content.flatMap((part) => [
      ...(part.type === "text"
        ? part.text.split("\n")
        : [`[media] ${part.url} ${part.mediaType ?? ""}`.trimEnd()]),
      ...(part.cache ? [CACHE_MARK] : []),
    ]);
    return [`[${message.role}]`, ...parts];
  });
  return settings.length > 0 ? ["[meta]", ...settings, ...lines] : lines;
}
