// What the roots on disk hold.

import type { Engine } from "../engine/instance.js";
import { PromptError } from "../errors.js";
import type { OnUnreadable } from "../project/disk.js";
import { readRoots, type RootContents } from "../project/reader.js";
import type { Options } from "../types.js";
import { localDisk } from "./disk.js";
import { shown } from "./files.js";
import { resolveRoots, type Folders } from "./roots.js";

export interface Scan extends RootContents {
  /** One for each link that is left out because it leads to a dotfile. */
  linkWarnings: string[];
}

/**
 * @param engine Parses the templates to find the files that they name. The one that will parse them next is quickest.
 * @param onError A file whose error it takes counts as empty.
 */
export function scan(engine: Engine, folders: Folders, options: Options, onError?: OnUnreadable): Scan {
  const linkWarnings: string[] = [];
  const disk = localDisk((link) =>
    linkWarnings.push(`'${shown(link)}' is left out: its link leads to a dotfile or into a dot folder`),
  );
  return { ...readRoots({ engine, disk, roots: resolveRoots(folders), options }, onError), linkWarnings };
}

/** @throws PromptError if the roots hold `.md` or `.txt` files and no templates. */
export function refuseOnlyPlainText({ plainTextProblem }: Scan): void {
  if (plainTextProblem) throw new PromptError(plainTextProblem);
}
