// How the two sides' configs differ, option by option.

import { isDeepStrictEqual } from "node:util";
import { toJson } from "../../project/json-values.js";
import { contentsOf } from "../../prompts.js";
import type { OptionCode } from "./config-code.js";
import { codeOf } from "./layout.js";
import type { Pair } from "./pair.js";
import { namedFiles, openedFiles, type Surroundings } from "./readable.js";
import { onBoth, type Version, type Versions } from "./version.js";
import { optionsNamedIn, pathOf, UNNAMED_OPTIONS } from "./words.js";

export interface OptionChange {
  /** Each side's code, or its table. A scalar has neither, since a render shows all of it or nothing. */
  texts: Pair<string>;
  /** The changed files that its code can read. */
  files: string[];
}

type CodeFinder = (path: readonly string[]) => OptionCode;

const NO_CODE: OptionCode = { code: [], reads: { access: new Set(), strings: [] } };

function templatesOf({ prompts }: Version): string[] {
  return contentsOf(prompts).roots.flatMap((root) => [...root.values()]);
}

/** A project with no config is spared loading the parsers. */
async function codeIn({ configFiles }: Version, { originOf }: Versions): Promise<CodeFinder> {
  if (configFiles.length === 0) return () => NO_CODE;
  const { codeFinder } = await import("./config-code.js");
  return codeFinder(configFiles, originOf);
}

async function surroundingsOf(version: Version, { changed, originOf }: Versions): Promise<Surroundings> {
  const texts = [toJson(version.examples), ...templatesOf(version)];
  return {
    changed,
    modules: version.modules,
    opened: (await version.renderer.ask("opened")).map(originOf),
    mentions: (text) => texts.some((it) => it.includes(text)),
  };
}

export class ConfigChanges {
  /** By key, the options that the templates use and that have changed. */
  readonly options = new Map<string, OptionChange>();
  /** The keys of the options that the templates use and that hold code. */
  readonly withCode = new Set<string>();
  /** The keys of the options that may give something else each time: those with code, or with two values. */
  readonly unsteady = new Set<string>();
  readonly #versions: Versions;
  readonly #code: Pair<CodeFinder>;
  /** The changed files that the config's strings name. */
  #named: string[] = [];

  private constructor(versions: Versions, code: Pair<CodeFinder>) {
    this.#versions = versions;
    this.#code = code;
  }

  static async between(versions: Versions): Promise<ConfigChanges> {
    const changes = new ConfigChanges(
      versions,
      await onBoth(versions, (version) => codeIn(version, versions)),
    );
    await changes.#compareOptions();
    return changes;
  }

  /** Whether the config or a file that it reads has changed. If not, any difference in what it gives is chance. */
  async mayDiffer(): Promise<boolean> {
    const { old, now, changed, originOf } = this.#versions;
    if (!isDeepStrictEqual(old.modules, now.modules) || this.#named.length > 0) return true;
    if (now.modules.length === 0) return false;
    // Code may list a folder, which opens no file.
    if (changed.oneSided.size > 0 && this.#code[1]([]).reads.access.size > 0) return true;
    const opened = await onBoth(this.#versions, (version) => version.renderer.ask("opened"));
    return [...now.modules, ...opened.flat().map(originOf)].some((path) => changed.has(path));
  }

  /** The changed files that the config opens without naming them. Nothing tells which prompts depend on those. */
  async unnamedFiles(): Promise<string[]> {
    // Plain values have been compared whole, wherever they came from.
    if (this.withCode.size === 0) return [];
    const sides = await onBoth(this.#versions, (version) => surroundingsOf(version, this.#versions));
    const opened = sides.flatMap((side, index) => {
      const { reads } = this.#code[index]!([]);
      // What the renders have opened may show that a string is a path.
      return [...openedFiles(reads, side), ...namedFiles(reads, side)];
    });
    return [...new Set(opened)].filter((path) => !this.#named.includes(path)).sort();
  }

  async #compareOptions(): Promise<void> {
    const versions = this.#versions;
    const keys = [...UNNAMED_OPTIONS, ...optionsNamedIn([versions.old, versions.now].flatMap(templatesOf))];
    const tables = await onBoth(versions, (version) => version.renderer.ask("values", keys));
    const sides = await onBoth(versions, (version) => surroundingsOf(version, versions));
    const filesBehind = (code: readonly OptionCode[]): string[] => [
      ...new Set(code.flatMap(({ reads }, side) => namedFiles(reads, sides[side]!))),
    ];
    this.#named = filesBehind(this.#code.map((find) => find([])));
    const mayDiffer = await this.mayDiffer();

    for (const key of keys) {
      const values = tables.map((table) => table.get(key));
      if (values.some((value) => value?.kind === "code")) this.withCode.add(key);
      if (this.withCode.has(key) || values[0]?.text !== values[1]?.text) this.unsteady.add(key);
      if (!mayDiffer || !values.some(Boolean)) continue;
      const code = values.map((value, side) =>
        value?.kind === "code" ? this.#code[side]!(pathOf(key)) : NO_CODE,
      );
      const [oldCode, newCode] = code.map((it) => it.code.map(codeOf).join("\n"));
      const [before = "", after = ""] = [oldCode, newCode].map((text, side) =>
        values[side]?.kind === "table" ? values[side].text : text,
      );
      const files = filesBehind(code);
      const isEdited = files.length > 0 || oldCode !== newCode;
      if (isEdited || (await this.#valueDiffers(key, values[0]?.text, values[1]?.text))) {
        this.options.set(key, { texts: [before, after], files });
      }
    }
  }

  /** A value that is different each time the config loads, such as a UUID, is no change. */
  async #valueDiffers(key: string, before: string | undefined, after: string | undefined): Promise<boolean> {
    if (before === after || before === undefined || after === undefined) return before !== after;
    const again = await (await this.#versions.twin()).ask("values", [key]);
    return again.get(key)?.text === after;
  }
}
