// The two sides of a diff.

import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { PromptError } from "../../errors.js";
import { createPrompts } from "../../index.js";
import { readExamples, type Examples } from "../../node/examples.js";
import { shown } from "../../node/files.js";
import { loadPrompts } from "../../node/load.js";
import { loadProject, type Project } from "../../node/project.js";
import { refuseOnlyPlainText, scan } from "../../node/tree.js";
import { CONFIG_NAMES, DEFAULT_ROOTS } from "../../project/names.js";
import type { Prompts } from "../../types.js";
import { warn } from "../terminal.js";
import type { Commit } from "./git.js";
import { Mirror, overlap } from "./mirror.js";

export interface Version {
  prompts: Prompts;
  examples: Examples;
}

export function versionNow({ roots, options }: Project): Version {
  const found = scan(roots, options);
  refuseOnlyPlainText(found);
  return { prompts: createPrompts(found.treesWithErb, options), examples: readExamples(roots) };
}

function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}

/** Enough for a config that imports only packages, as most do. */
function restoreConfig(mirror: Mirror): void {
  for (const name of [...CONFIG_NAMES, ...DEFAULT_ROOTS]) mirror.restore(resolve(name));
  for (const folder of ancestorsOf(process.cwd())) {
    mirror.restore(join(folder, "package.json"));
    mirror.borrow(join(folder, "node_modules"));
  }
}

/** An error's message, with the mirror's paths as Git would name them. */
function explained(error: unknown, mirror: Mirror, { ref }: Commit): string {
  if (!(error instanceof PromptError)) throw error;
  const message = error.message.replaceAll(join(mirror.placeOf(process.cwd()), "/"), "");
  return `At ${ref}: ${message.replaceAll(mirror.placeOf("/"), "")}`;
}

function readVersion(mirror: Mirror, commit: Commit, { roots, options }: Project): Version {
  const origins = roots.map((root) => mirror.originOf(root));
  for (const origin of origins) mirror.restore(origin);
  for (const { path, kind } of commit.files) {
    if (kind === "submodule" && origins.some((origin) => overlap(origin, path))) {
      warn(`'${shown(path)}' is a submodule, so it is read as it is now`);
    }
  }
  const places = origins.map((origin) => mirror.placeOf(origin)).filter(existsSync);
  if (places.length === 0) return { prompts: createPrompts({}, options), examples: {} };
  try {
    const examples = readExamples(places, (error) => warn(explained(error, mirror, commit)));
    return { prompts: loadPrompts(places, options), examples };
  } catch (cause) {
    throw new PromptError(explained(cause, mirror, commit), { cause });
  }
}

/** The project as it was, with the config that it had then. Packages are the ones that are installed now. */
export async function versionAt(commit: Commit, roots: string[] | undefined, now: Project): Promise<Version> {
  // The second try needs a mirror of its own, because a runtime remembers the imports that failed.
  const [small, whole] = [new Mirror(commit), new Mirror(commit)];
  const loadFrom = (mirror: Mirror): Promise<Project> =>
    loadProject({ cwd: mirror.placeOf(process.cwd()), roots });
  try {
    restoreConfig(small);
    const simple = await loadFrom(small).catch(() => undefined);
    if (simple) return readVersion(small, commit, simple);

    whole.restore(commit.top);
    restoreConfig(whole);
    for (const path of commit.ignored()) whole.borrow(path);
    const project = await loadFrom(whole).catch((error: unknown) => {
      warn(`${explained(error, whole, commit)}. Today's config is used for both sides`);
      return now;
    });
    return readVersion(whole, commit, project);
  } finally {
    small.remove();
    whole.remove();
  }
}
