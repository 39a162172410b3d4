// The uses of changed options that the printed renders do not show whole.

import type { SeenSource } from "../../changes/coverage.js";
import type { ChangedLine, Hunk } from "../../changes/hunks.js";
import { linesOf } from "../../changes/unseen.js";
import { shown } from "../../node/files.js";
import type { Change } from "./change.js";
import type { ConfigChanges } from "./config-changes.js";
import { unshownIn, type Unshown } from "./unshown.js";
import type { Versions } from "./version.js";
import {
  optionsInTag,
  schemaKey,
  UNNAMED_OPTIONS,
  wordsInFrontMatter,
  wordsInTags,
  type Word,
} from "./words.js";

/** The keys of the options that some prompts depend on. */
interface Reach {
  /** Of the prompts that have changed and may hold more than their renders show. */
  uncertain: ReadonlySet<string>;
  /** Of the prompts whose renders are printed. */
  printed: ReadonlySet<string>;
}

/** The most files that one line of the report names. */
const MOST_FILES = 10;

/** @param context The lines that go before the edited strings. */
function hunkOf(title: string, number: number, context: string[], uses: readonly Unshown[]): Hunk {
  const files = [...new Set(uses.flatMap(({ files }) => files))].sort().map(shown);
  const more = files.length > MOST_FILES ? ` and ${files.length - MOST_FILES} more` : "";
  const reads = files.length > 0 ? `, which can read ${files.slice(0, MOST_FILES).join(", ")}${more}` : "";
  const own = context.map((text) => ({ kind: "same", text }) as const);
  const lines = [...own, ...new Set(uses.flatMap(({ strings }) => strings))].map(
    ({ kind, text }): ChangedLine => ({ kind, number, text, words: [{ text, changed: false }] }),
  );
  return { place: title + reads, lines };
}

/** A hunk for each line that has a word with something unshown behind it. */
function hunksOfLines(
  source: SeenSource,
  what: string,
  words: readonly Word[],
  unshownBehind: (word: Word) => Unshown | undefined,
): Hunk[] {
  const uses = new Map<number, Unshown[]>();
  for (const word of words) {
    const unshown = unshownBehind(word);
    if (!unshown) continue;
    const number = source.text.slice(0, word.offset).split("\n").length;
    uses.set(number, [...(uses.get(number) ?? []), unshown]);
  }
  return Array.from(uses, ([number, unshown]) =>
    hunkOf(`line ${number} uses a changed ${what}`, number, [linesOf(source)[number - 1]!], unshown),
  );
}

export class ChangedUses {
  readonly #known = new Map<string, Unshown>();

  constructor(
    readonly versions: Versions,
    readonly config: ConfigChanges,
    readonly printed: readonly Change[],
    readonly reach: Reach,
  ) {}

  /** The lines that name a changed option. */
  inSource(source: SeenSource): Hunk[] {
    if (this.config.options.size === 0) return [];
    return [
      ...hunksOfLines(source, "schema", wordsInFrontMatter(source.text), ({ word }) =>
        this.#unshown([schemaKey(word)], this.reach.printed.has(schemaKey(word))),
      ),
      ...hunksOfLines(source, "global or filter", wordsInTags(source.text), ({ word, offset }) =>
        this.#unshown(optionsInTag(word), source.isSeen(offset, offset + word.length)),
      ),
    ];
  }

  /** No line of a template stands for these, so they are listed under the config. */
  ofUnnamedOptions(): Change[] {
    const hunks = UNNAMED_OPTIONS.flatMap((key) => {
      // Any prompt may meet a limit, so that is said once here and not for each of them.
      if (key !== "limits" && !this.reach.uncertain.has(key)) return [];
      // The others are settings, whose whole effect no render can show.
      const unshown = this.#unshown([key], key === "defaultSystem" && this.reach.printed.has(key));
      return unshown ? hunkOf(`prompts use a changed ${key}`, 0, [], [unshown]) : [];
    });
    if (hunks.length === 0) return [];
    const { old, now } = this.versions;
    const name = shown((now.modules[0] ?? old.modules[0])!);
    return [{ name, status: "no example reaches these changed lines", hunks }];
  }

  /** @param isSeen Whether a printed render shows these options at work. If not, it shows none of their edits. */
  #unshown(keys: readonly string[], isSeen: boolean): Unshown | undefined {
    const options = keys.flatMap((key) => this.config.options.get(key) ?? []);
    if (options.length === 0) return undefined;
    if (!isSeen) return { strings: [], logic: true, files: options.flatMap(({ files }) => files) };
    const id = keys.join();
    if (!this.#known.has(id)) this.#known.set(id, unshownIn(options, this.printed, this.versions.changed));
    const rest = this.#known.get(id)!;
    return rest.logic || rest.strings.length + rest.files.length > 0 ? rest : undefined;
  }
}
