// Which folders must be watched, and for which names, to hear of every change to some paths.

import { readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { isPassedOver } from "../../project/names.js";
import { walk } from "../walk.js";

export interface FolderPlan {
  /** Has no link in it, so that it cannot come to mean another folder unseen. */
  folder: string;
  /** Tells a folder from one that took its place. */
  inode: number;
  /** Whether it is part of a root, in which every file matters. */
  isInRoot: boolean;
  /** The entries that matter even if the folder is in no root. */
  names: string[];
}

export function matters({ isInRoot, names }: FolderPlan, name: string): boolean {
  return names.includes(name) || (isInRoot && !isPassedOver(name));
}

/** Failures are ignored here, since the tool meets and reports them when it reads the files. */
function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

function realPathOf(path: string): string | undefined {
  return attempt(() => realpathSync.native(path));
}

/** The paths are absolute, and need not exist. */
export function planFolders(paths: readonly string[]): FolderPlan[] {
  const plans = new Map<string, FolderPlan>();
  const traced = new Set<string>();
  const workingFolder = (realPathOf(".") ?? ".") + sep;

  function planFor(folder: string | undefined): FolderPlan | undefined {
    if (folder === undefined) return undefined;
    const stats = plans.has(folder) ? undefined : attempt(() => statSync(folder));
    if (stats?.isDirectory()) plans.set(folder, { folder, inode: stats.ino, isInRoot: false, names: [] });
    return plans.get(folder);
  }

  /**
   * Has the folder above `path` watched for its name, since only that sees it appear or be replaced. The same is done
   * for each link on the way to it, and each folder on the way from the working folder.
   */
  function trace(path: string): void {
    const [parent, name] = [dirname(path), basename(path)];
    if (traced.has(path) || parent === path) return;
    traced.add(path);
    const plan = planFor(realPathOf(parent));
    if (plan?.folder !== parent || parent.startsWith(workingFolder)) trace(parent);
    if (!plan) return;
    plan.names.push(name);
    const target = attempt(() => readlinkSync(join(plan.folder, name)));
    if (target !== undefined) trace(resolve(plan.folder, target));
  }

  function addToRoot(folder: string): void {
    const plan = planFor(realPathOf(folder));
    if (plan) plan.isInRoot = true;
  }

  for (const path of paths) {
    trace(path);
    addToRoot(path);
    for (const { location, isFolder, isLink } of walk(path, () => {})) {
      if (isFolder) addToRoot(location);
      if (isLink) trace(location);
    }
  }
  return [...plans.values()];
}
