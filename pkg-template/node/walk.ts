// What is under a folder. Links are followed. Dotfiles, links to them and `node_modules` are passed over.

import {
  lstatSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  type Dirent,
  type Stats,
} from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { PromptError } from "../errors.js";
import type { ListedFile, OnUnreadable } from "../project/disk.js";
import { isHidden, isPassedOver } from "../project/names.js";
import { cannot, shown } from "./files.js";

export interface Entry extends ListedFile {
  isFolder: boolean;
  isLink: boolean;
}

/**
 * Whether a link leads to a dotfile or into a dot folder, at any step of its way. The folders above the root do not
 * count, and nor do those that pnpm (`.pnpm`) and Kubernetes (`..data`) keep ordinary files in.
 */
function leadsToDotfile(link: string, realRoot: string): boolean {
  const isPrivate = (place: string): boolean =>
    relative(realRoot, place)
      .split(sep)
      .some((name) => isHidden(name) && !name.startsWith("..") && name !== ".pnpm");
  const seen = new Set<string>();
  let place = link;
  while (!seen.has(place) && lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) {
    seen.add(place);
    place = resolve(realpathSync.native(dirname(place)), readlinkSync(place));
    if (isPrivate(place)) return true;
  }
  // Only the native one reads `..` after a link to a folder as the system does.
  return isPrivate(realpathSync.native(link));
}

/**
 * Every file and folder under `root`, in the same order on every system.
 * @param onHiddenLink Is told of each link that is left out because it leads to a dotfile.
 * @throws PromptError for a folder that cannot be read or a link loop, unless `onError` takes it.
 */
export function walk(
  root: string,
  onError?: OnUnreadable,
  onHiddenLink?: (location: string) => void,
): Entry[] {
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
        if (isLink && kind && leadsToDotfile(location, ancestors[0] ?? real)) return onHiddenLink?.(location);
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
    const children = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !isPassedOver(name));
    return {
      real: realpathSync.native(folder),
      children: children.sort((a, b) => (a.name < b.name ? -1 : 1)),
    };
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
