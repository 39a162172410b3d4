import type { CacheMark, RenderedMessages } from "../../messages.js";
import { toJson } from "../../project/json-values.js";

function cacheLines({ cache, cacheTtl }: CacheMark): string[] {
  return cache ? [cacheTtl ? `[cache] ${cacheTtl}` : "[cache]"] : [];
}

/** Text that looks like one of the marks gets a backslash, so that it cannot pass for the mark. */
function escaped(line: string): string {
  return /^\\*\[(system|user|assistant|meta|history|media|cache)\]/.test(line) ? `\\${line}` : line;
}

/** All that a render sends to a model, as lines that can be compared. */
export function transcript({ messages, meta }: RenderedMessages<unknown>): string[] {
  const settings = Object.entries(meta).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  const lines = messages.flatMap((message) => {
    if ("raw" in message) return [`[history] ${toJson(message.raw)}`, ...cacheLines(message)];
    const parts = message.content.flatMap((part) => [
      ...(part.type === "text"
        ? part.text.split("\n").map(escaped)
        : [`[media] ${part.url} ${part.mediaType ?? ""}`.trimEnd()]),
      ...cacheLines(part),
    ]);
    return [`[${message.role}]`, ...parts];
  });
  return settings.length > 0 ? ["[meta]", ...settings, ...lines] : lines;
}
