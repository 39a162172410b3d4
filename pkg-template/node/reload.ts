// Prompts that follow their folders.

import { isDeepStrictEqual } from "node:util";
import { inlineEngine } from "../engine/inline-engine.js";
import { PromptError } from "../errors.js";
import { createPrompts } from "../index.js";
import { withOf } from "../prompts.js";
import type { Options, Prompts, Tree } from "../types.js";
import { BrokenTreeError } from "./diagnostics.js";
import { judge } from "./policy.js";
import { printError } from "./print-error.js";
import { scan } from "./scan.js";
import { watchProject, type WatchOptions } from "./watch/index.js";

export interface WatchHandlers {
  /** Called after a change has taken effect. */
  onReload?: () => void;
  /**
   * Called when the folders cannot be read, which leaves the prompts as they were, or when a change leaves a template
   * with an error, which its renders will throw. The default prints the message on stderr.
   */
  onError?: (error: Error) => void;
  /** Called when a change leaves a template with an unknown filter, test or function. The default is `onError`. */
  onWarning?: (warning: Error) => void;
  /** Looks for changes five times a second, on disks that report none, such as WSL2's and Docker's mounts. */
  poll?: boolean;
}

/** An object with the functions of `current()`, each of which calls whatever that is at the time. */
function following(current: () => Prompts): Prompts {
  const forward =
    (key: PropertyKey) =>
    (...parameters: unknown[]) =>
      Reflect.get(current(), key)(...parameters);
  return Object.fromEntries(
    Reflect.ownKeys(current()).map((key) => [key, forward(key)]),
  ) as unknown as Prompts;
}

interface Source {
  roots: readonly string[];
  options: Options;
  configFiles?: readonly string[];
}

/** With `config`, the roots and options follow the config. `ready` settles once watching has started. */
export function reloadingPrompts(
  first: Source,
  { onReload, onError = printError, onWarning = onError, poll }: WatchHandlers,
  config?: WatchOptions<Source>["config"],
): { prompts: Prompts & { close(): void }; ready: Promise<void> } {
  /** What `update` has written, oldest first. It stays on top of what is on disk. */
  const updates = new Map<string, string | null>();
  let opened: { trees: Tree[]; options: Options } | undefined;
  let prompts: Prompts;
  let isClosed = false;
  /** Watching starts by running the config again, which is no change to report. */
  let isStarting = config !== undefined;

  /** Opens the roots anew, unless they and the options are as before. Returns whether it did. */
  function read({ roots, options }: Source): boolean {
    const trees = scan(inlineEngine, roots, options).treesWithErb;
    if (options === opened?.options && isDeepStrictEqual(trees, opened.trees)) return false;
    prompts = createPrompts(trees, options);
    opened = { trees, options };
    for (const [path, text] of updates) prompts.update({ [path]: text });
    return true;
  }

  async function reload(source: Source): Promise<void> {
    if (!read(source) || isStarting) return;
    onReload?.();
    // Only a process whose prompts are being edited loads the tools.
    const { check } = await import("../tools/index.js");
    if (isClosed) return;
    const { errors, warnings } = judge(check(prompts), source.roots);
    if (warnings.length > 0) onWarning(new PromptError(warnings.join("\n")));
    if (errors.length > 0) throw new BrokenTreeError(errors);
  }

  function update(changes: Readonly<Record<string, string | null>>): void {
    prompts.update(changes);
    for (const [path, text] of Object.entries(changes)) {
      updates.delete(path);
      updates.set(path, text);
    }
  }

  read(first);
  const watcher = watchProject(first, { ...(config && { config }), poll, onChange: reload, onError });

  function close(): void {
    isClosed = true;
    watcher.close();
  }

  const ready = watcher.ready.then(() => void (isStarting = false));
  const followed = following(() => prompts);
  return { prompts: { ...followed, with: withOf(followed), update, close }, ready };
}
