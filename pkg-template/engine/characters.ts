// What a reader takes for one character, which only the runtime's `Intl` knows.

let segmenter: Intl.Segmenter | undefined;

/** Where the last grapheme of a text starts, or nothing in a runtime that cannot tell. */
export function lastCharacter([text]: [string]): number | undefined {
  if (!("Segmenter" in Intl)) return undefined;
  return (segmenter ??= new Intl.Segmenter()).segment(text).containing(text.length - 1)?.index;
}
