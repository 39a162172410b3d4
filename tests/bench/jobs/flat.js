// V8 joins strings lazily. Unless they are flattened, an engine is spared the copying that its caller pays for.

/** Reading one character makes V8 copy a string's pieces into one. Returns a number for the caller to keep. */
export function flatten(result) {
  if (typeof result === "string") return result.charCodeAt(result.length >> 1);
  let sum = 0;
  for (const message of result.messages) {
    for (const part of (message.raw ?? message).content) sum += flatten(part.text);
  }
  return sum;
}

/** Data as it is when read from a file or a request, with every string in one piece. */
export const flatCopy = (data) => JSON.parse(JSON.stringify(data));
