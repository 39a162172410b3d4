// Takes out of a comparison what differs by chance, such as a UUID.

import { hunksBetween, replacements } from "../../changes/hunks.js";

/** Its words, and the gaps between them. */
function tokensOf(line: string): string[] {
  return line.split(/([\s"]+)/);
}

/** The old lines, with today's words wherever those differ from one render of today's side to the next. */
export function withoutChance(before: string[], after: string[], again: string[]): string[] {
  const unsteady = hunksBetween(after, again)
    .flatMap(({ lines }) => replacements(lines))
    .flatMap(([removed, added]) =>
      removed
        .slice(0, added.length)
        .map(({ text }, index) => [tokensOf(text), tokensOf(added[index]!.text)] as const),
    )
    .filter(([one, other]) => one.length === other.length);
  const kept = new Set(after);
  return before.map((line) => {
    if (kept.has(line)) return line;
    const tokens = tokensOf(line);
    const index = unsteady.findIndex(
      ([one, other]) =>
        one.length === tokens.length &&
        one.every(
          (token, at) => token === tokens[at] || (token !== other[at] && token.length === tokens[at]!.length),
        ),
    );
    return index === -1 ? line : unsteady.splice(index, 1)[0]![0].join("");
  });
}
