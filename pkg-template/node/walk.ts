// What is under a folder. Links are followed, and dotfiles are passed over.

import { readdirSync, realpathSync, statSync, type Dirent, type Stats } from "node:fs";
import { join } from "node:path";
import { PromptError } from "../errors.js";
import { cannot, shown } from "./files.js";

export interface Entry {
  /** From the root, with `/` between its parts. */
  path: string;
  /** Where it is on disk. */
  location: string;
  isFolder: boolean;
  isLink: boolean;
}

/** Takes the error of a file or folder, so that the others are still read. */
export type OnUnreadable = (error: unknown, location: string) => void;

export function isHidden(name: string): boolean {
  return name.startsWith(".");
}

/**
 * Every file and folder under `root`, in the same order on every system.
 * @throws PromptError for a folder that cannot be read or a link loop, unless `onError` takes it.
 */
export function walk(root: string, onError?: OnUnreadable): Entry[] {
  const entries: Entry[] = [];

  function attempt(location: string, step: () => void): void {
    try {
      step();
    } catch (error) {
      if (!onError) throw error;
      onError(error, location);
    }
  }

  function visit(folder: string, prefix: string, ancestors: readonly string[]): void {
    const { real, children } = open(folder);
    if (ancestors.includes(real)) {
      throw new PromptError(`'${shown(folder)}' is a link loop: it leads back to '${shown(real)}'`);
    }
    for (const child of children) {
      const [path, location] = [prefix + child.name, join(folder, child.name)];
      attempt(location, () => {
        const isLink = child.isSymbolicLink();
        // A dangling link counts as a file, which is an error only if it is needed.
        const kind = isLink ? targetOf(location) : child;
        const isFolder = kind?.isDirectory() ?? false;
        if (!kind || isFolder || kind.isFile()) entries.push({ path, location, isFolder, isLink });
        if (isFolder) visit(location, `${path}/`, [...ancestors, real]);
      });
    }
  }

  attempt(root, () => visit(root, "", []));
  return entries;
}

function open(folder: string): { real: string; children: Dirent[] } {
  try {
    const children = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !isHidden(name));
    return { real: realpathSync(folder), children: children.sort((a, b) => (a.name < b.name ? -1 : 1)) };
  } catch (cause) {
    throw cannot("read the folder", folder, cause);
  }
}

function targetOf(link: string): Stats | undefined {
  try {
    return statSync(link, { throwIfNoEntry: false });
  } catch (cause) {
    throw cannot("follow", link, cause);
  }
}
