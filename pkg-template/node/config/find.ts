// Which file is the config.

import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { PromptError } from "../../errors.js";
import { CONFIG_NAMES, UNREAD_CONFIG_NAMES, withoutCompiled } from "../../project/names.js";
import { shown } from "../files.js";

/** Marks a folder, such as /tmp, in which every user may create files. */
const STICKY_BIT = 0o1000;

function isTop(folder: string): boolean {
  return ["package.json", ".git"].some((name) => existsSync(join(folder, name)));
}

function holdsManyProjects(folder: string): boolean {
  const mode = statSync(folder, { throwIfNoEntry: false })?.mode ?? 0;
  return folder === dirname(folder) || folder === homedir() || (mode & STICKY_BIT) !== 0;
}

/** `folder` and those above it, as far as the top of its package or repository, since a config is code that gets run. */
function searchedFolders(folder: string): string[] {
  const parent = dirname(folder);
  if (isTop(folder) || parent === folder || (holdsManyProjects(parent) && !isTop(parent))) return [folder];
  return [folder, ...searchedFolders(parent)];
}

/** Every path at which a config would be found, for a watcher to follow. */
export function configPlaces({ cwd = ".", config }: { cwd?: string; config?: string | undefined }): string[] {
  if (config !== undefined) return [resolve(cwd, config)];
  return searchedFolders(resolve(cwd)).flatMap((folder) => CONFIG_NAMES.map((name) => join(folder, name)));
}

/** A file that is meant as a config but is not read: it has another ending, or capitals on a disk that heeds them. */
function unreadConfigIn(folder: string): string | undefined {
  const meant = [...CONFIG_NAMES, ...UNREAD_CONFIG_NAMES];
  try {
    const name = readdirSync(folder).find((each) => meant.includes(each.toLowerCase()));
    return name && join(folder, name);
  } catch {
    // A folder above the project need not be open to this user.
    return undefined;
  }
}

/** Guessing between two configs, or passing over one that cannot be read, would give wrong prompts. */
function configIn(folder: string): string | undefined {
  const [path, other] = withoutCompiled(CONFIG_NAMES.map((name) => join(folder, name)).filter(existsSync));
  if (path && other) {
    throw new PromptError(
      `Both '${shown(path)}' and '${basename(other)}' are here. Remove one, or choose with --config`,
    );
  }
  if (path) return path;
  const unread = unreadConfigIn(folder);
  if (unread === undefined) return undefined;
  throw new PromptError(
    `Cannot use '${shown(unread)}': the config must be one of ${CONFIG_NAMES.join(", ")}`,
  );
}

/**
 * The nearest config, in `cwd` or above it.
 * @throws PromptError if a folder has two, or only one of a kind that is not read.
 */
export function findConfig(cwd: string): string | undefined {
  for (const folder of searchedFolders(resolve(cwd))) {
    const path = configIn(folder);
    if (path) return path;
  }
  return undefined;
}
