// A tree and its options, kept on this side and opened in whichever wasm instance is current.

import { PromptError } from "../errors.js";
import { switchTo, type Call, type Contents, type KeptStrings } from "./call.js";
import { errorFrom, errorFromTrap, isReport } from "./failures.js";
import type { Engine, Exports, Instance } from "./instance.js";
import { isObject, isPlain } from "./objects.js";
import { CLOSED, type Address } from "./open-libraries.js";
import { describe } from "./values.js";

export type Work<E, T> = (wasm: E, id: number, call: Call) => T;

/** Lists of paths and names cross as one string, each ended by a NUL. */
const END = "\0";

function ended(texts: readonly string[]): string {
  return texts.length > 0 ? texts.join(END) + END : "";
}

/** An empty path ends each root. */
function pathsOf(roots: Contents["roots"]): string {
  return roots.map((root) => ended([...root.keys()]) + END).join("");
}

export function split(list: string): string[] {
  return list.split(END).slice(0, -1);
}

type Entry = [key: string, text: string | null];

/** Each entry's text by its path. `clash` ends the error for two keys with the same path. */
function byPath(
  entries: readonly Entry[],
  paths: readonly string[],
  clash: (path: string) => string,
): Map<string, string | null> {
  const files = new Map<string, string | null>();
  entries.forEach(([key, text], index) => {
    const path = paths[index]!;
    if (files.has(path))
      throw new PromptError(`'${entries[paths.indexOf(path)]![0]}' and '${key}' ${clash(path)}`);
    files.set(path, text);
  });
  return files;
}

/** Calls under way. While there is one, the trees that it reads must not change. */
let depth = 0;

const nothingKept = (): KeptStrings => ({ strings: [], names: new Map() });

const NEVER_OPENED: Address = { serial: CLOSED, id: 0, sharedStrings: undefined };

export class Library<E extends Exports = Exports> {
  readonly #engine: Engine<E>;
  /** The library of the roots, if the contents have overrides. */
  readonly #base: Library<E> | undefined;
  #contents: Contents;
  #kept = nothingKept();
  #address = NEVER_OPENED;

  constructor(engine: Engine<E>, contents: Contents, base?: Library<E>) {
    this.#engine = engine;
    this.#base = base;
    this.#contents = contents;
  }

  /** Checks the trees and the options, and takes its own copy of each tree. */
  static open<E extends Exports>(engine: Engine<E>, trees: readonly unknown[], options: unknown): Library<E> {
    const library = new Library(engine, { roots: [], options });
    const roots = trees.map((tree) => library.#clean(tree, false) as Map<string, string>);
    library.#contents = { roots: roots.length > 0 ? roots : [new Map()], options };
    library.run(() => {});
    return library;
  }

  /** A new object after each `update`. */
  get contents(): Contents {
    return this.#contents;
  }

  /** Runs `work` with this library open, and the three arguments of a render call in their rows. */
  run<T>(
    work: Work<E, T>,
    subject?: unknown,
    inputs?: unknown,
    options?: unknown,
    listed?: Call["listed"],
  ): T {
    const instance = this.#engine.current();
    if (this.#address.serial !== instance.serial) this.#openIn(instance);
    return this.#guarded(instance, work, subject, inputs, options, listed);
  }

  update(changes: unknown): void {
    const cleaned = this.#clean(changes, true);
    const [current, ...others] = this.#contents.roots;
    const first = depth > 0 ? new Map(current) : (current as Map<string, string>);
    const paths = (deleted: boolean): string =>
      ended([...cleaned.keys()].filter((path) => (cleaned.get(path) === null) === deleted));
    this.run((wasm, id) => wasm.update(id, paths(false), paths(true)));
    for (const [path, text] of cleaned) {
      if (text === null) first.delete(path);
      else first.set(path, text);
    }
    this.#contents = { roots: [first, ...others], options: this.#contents.options };
    this.#kept = nothingKept();
  }

  /** Frees it now, and not when it is collected. */
  close(): void {
    const { serial, libraries } = this.#engine.current();
    if (this.#address.serial === serial) libraries.close(this.#address);
  }

  /** This version under one more layer of overrides. */
  overridden(files: ReadonlyMap<string, string>): Library<E> {
    const base = this.#base ?? this;
    const layers = [...(this.#contents.overrides?.layers ?? []), files];
    const { roots, options } = base.#contents;
    return new Library(this.#engine, { roots, options, overrides: { layers, base: base.#contents } }, base);
  }

  /** The texts of some overrides by their paths, where a key may be a prompt's name. */
  overridesByPath(overrides: unknown, deletes: boolean): Map<string, string | null> {
    const byKey = this.#clean(overrides, deletes);
    const paths = split(this.run((wasm, id) => wasm.pathsToOverride(id, ended([...byKey.keys()]))));
    return byPath([...byKey], paths, (path) => `both override '${path}'`);
  }

  #openIn(instance: Instance<E>): void {
    const base = this.#base;
    const isNew = this.#address === NEVER_OPENED;
    if (base !== undefined) instance.libraries.renew(base.#address);
    const id = instance.libraries.takeId(isNew, instance.isLarge);
    try {
      if (base === undefined) this.#openRoots(instance, id);
      else this.#openOverrides(instance, id, base);
    } catch (error) {
      instance.libraries.releaseId(id);
      throw error;
    }
    this.#address = { serial: instance.serial, id, sharedStrings: base && this.#kept.strings };
    instance.libraries.add(this, this.#address, isNew);
  }

  #openRoots(instance: Instance<E>, id: number): void {
    const paths = pathsOf(this.#contents.roots);
    this.#kept = nothingKept();
    this.#guarded(instance, (wasm, _, { rows }) => wasm.open(id, paths, describe(rows, 2, rows[2])));
  }

  #openOverrides(instance: Instance<E>, id: number, base: Library<E>): void {
    if (base.#address.serial !== instance.serial) base.#openIn(instance);
    const layers = [...this.#contents.overrides!.layers].reverse();
    this.#kept = base.#kept;
    this.#guarded(instance, (wasm) =>
      wasm.openOverrides(id, base.#address.id, pathsOf(layers), layers.length),
    );
  }

  #guarded<T>(
    heap: Instance<E>,
    work: Work<E, T>,
    subject?: unknown,
    inputs?: unknown,
    options?: unknown,
    listed?: Call["listed"],
  ): T {
    const contents = this.#contents;
    // Room for a small render, so that the array need not grow.
    const rows = new Array<unknown>(16);
    rows[0] = subject;
    rows[1] = inputs;
    rows[2] = contents.options;
    rows[3] = options;
    const call: Call = {
      heap,
      contents,
      kept: this.#kept,
      rows,
      listed,
      identities: undefined,
      documents: undefined,
      longStrings: undefined,
      schemaOutputs: undefined,
      messages: undefined,
      report: undefined,
    };
    const outer = switchTo(call);
    depth++;
    try {
      return work(heap.wasm, this.#address.id, call);
    } catch (thrown) {
      // Marked before any call, since there may be no stack left for one.
      const wasBroken = heap.broken;
      heap.broken = true;
      if (!isReport(thrown)) throw errorFromTrap(heap.wasm, thrown);
      heap.broken = wasBroken;
      throw errorFrom(thrown, rows);
    } finally {
      switchTo(outer);
      if (--depth === 0 && (heap.broken || heap.isBloated())) this.#engine.retire(heap);
    }
  }

  /** The files of `tree` by their clean paths. */
  #clean(tree: unknown, deletes: boolean): Map<string, string | null> {
    if (!isObject(tree) || !isPlain(tree)) {
      throw new PromptError("A tree must be a plain object that maps each path to its text");
    }
    // The engine starts first, since it explains a runtime that is too old for `toWellFormed`.
    const instance = this.#engine.current();
    const given = Object.keys(tree);
    const list = ended(given).toWellFormed();
    const cleaned = this.#guarded(instance, (wasm) => wasm.cleanPaths(list));
    const paths = cleaned === undefined && list === ended(given) ? given : split(cleaned ?? list);
    const entries = given.map((path): Entry => {
      const text = tree[path];
      if (path.includes(END)) throw new PromptError(`The path ${JSON.stringify(path)} holds a NUL`);
      if (typeof text === "string" || (deletes && text === null)) return [path, text];
      throw new PromptError(
        `The text of '${path}' must be a string${deletes ? ", or null to delete it" : ""}`,
      );
    });
    return byPath(entries, paths, () => "are the same path");
  }
}
