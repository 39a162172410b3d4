// The changed files that a config has opened although its source does not say so, as through a package.

import { shown } from "../../node/files.js";
import type { Change } from "./change.js";
import { isManifest, type ChangedFiles } from "./changed-files.js";
import { followed } from "./checkout.js";
import { holdsCode, optionsOf } from "./fingerprint.js";
import type { Version } from "./version.js";

/** Nothing tells which prompts depend on such a file, so it is a change of its own. */
export function openedFiles(versions: readonly Version[], changed: ChangedFiles): Change[] {
  // Plain values have been compared whole, wherever they came from.
  if (!versions.some((version) => holdsCode(optionsOf(version)))) return [];
  const opened = versions.flatMap(({ opened, withOrigins }) => [...opened].map(withOrigins).map(followed));
  const compared = new Set(
    versions.flatMap(({ modules, sourcesOf }) => [...modules, ...sourcesOf([]).changedFiles]),
  );
  return [...new Set(opened)]
    .filter((path) => !compared.has(path) && !isManifest(path) && changed.has(path))
    .sort()
    .map((path) => ({ name: shown(path), status: "changed, and the config's code reads it", hunks: [] }));
}
