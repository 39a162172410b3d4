// The lines that may be as they were, but use a global or a filter that is not.

import type { SeenSource } from "../../changes/coverage.js";
import type { ChangedLine, Hunk } from "../../changes/hunks.js";
import { linesOf } from "../../changes/unseen.js";
import { shown } from "../../node/files.js";
import type { Change } from "./change.js";
import type { ChangedFiles } from "./changed-files.js";
import type { ConfigChanges, OptionChange } from "./config-changes.js";
import { unshownIn, type Unshown } from "./unshown.js";
import { optionsNamedBy, wordsInTags } from "./words.js";

/** The most files that one line of the report names. */
const MOST_FILES = 10;

function useHunk(source: SeenSource, number: number, uses: readonly Unshown[]): Hunk {
  const files = [...new Set(uses.flatMap(({ files }) => files))].sort().map(shown);
  const more = files.length > MOST_FILES ? ` and ${files.length - MOST_FILES} more` : "";
  const reads = files.length > 0 ? `, which can read ${files.slice(0, MOST_FILES).join(", ")}${more}` : "";
  const own = { kind: "same", text: linesOf(source)[number - 1]! } as const;
  const lines = [own, ...new Set(uses.flatMap(({ strings }) => strings))].map(
    ({ kind, text }): ChangedLine => ({ kind, number, text, words: [{ text, changed: false }] }),
  );
  return { place: `line ${number} uses a changed global or filter${reads}`, lines };
}

/** Finds the uses in a source whose change the `printed` renders do not show whole. */
export function changedUses(
  config: ConfigChanges,
  printed: readonly Change[],
  changed: ChangedFiles,
): (source: SeenSource) => Hunk[] {
  const known = new Map<string, Unshown>();

  function leftOver(word: string, options: OptionChange[], isSeen: boolean): Unshown | undefined {
    if (!isSeen) return { strings: [], logic: true, files: options.flatMap(({ files }) => files) };
    if (!known.has(word)) known.set(word, unshownIn(options, printed, changed));
    const rest = known.get(word)!;
    return rest.logic || rest.strings.length + rest.files.length > 0 ? rest : undefined;
  }

  return (source) => {
    const uses = new Map<number, Unshown[]>();
    for (const { word, offset } of wordsInTags(source.text)) {
      const options = optionsNamedBy(word).flatMap((key) => config.options.get(key) ?? []);
      const rest = options.length > 0 && leftOver(word, options, source.isSeen(offset, offset + word.length));
      if (!rest) continue;
      const number = source.text.slice(0, offset).split("\n").length;
      uses.set(number, [...(uses.get(number) ?? []), rest]);
    }
    return Array.from(uses, ([number, rests]) => useHunk(source, number, rests));
  };
}
