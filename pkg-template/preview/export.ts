// Writes the page and the project as a static site.

import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PromptError } from "../errors.js";
import { cannot, shown } from "../node/files.js";
import { readAssets } from "./assets.js";
import type { Snapshot } from "./snapshot.js";

/** Lists the hashes of what exports have written, which is how the next knows the files that it may replace. */
const RECEIPT = "promptree-export.txt";
const HEADING =
  "Written by `promptree preview --export`, which replaces only files with these SHA-256 hashes.";
const INCOMPLETE = "Some files were left out of this export, so a prompt may differ from the app's.";

function hashOf(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

/** The content at `location`. A link or a folder counts as empty, so it never matches a file of an export. */
function existing(location: string): Buffer | undefined {
  const stats = lstatSync(location, { throwIfNoEntry: false });
  return stats && (stats.isFile() ? readFileSync(location) : Buffer.alloc(0));
}

function writeSite(folder: string, files: ReadonlyMap<string, string | Buffer>): void {
  const [heading = HEADING, ...own] = existing(join(folder, RECEIPT))?.toString().split(/\r?\n/) ?? [];
  const present = [...files.keys()].flatMap((name) => {
    const content = existing(join(folder, name));
    return content ? [{ name, line: `${hashOf(content)}  ${name}` }] : [];
  });
  const foreign = heading === HEADING ? present.find(({ line }) => !own.includes(line))?.name : RECEIPT;
  if (foreign) {
    throw new PromptError(
      `'${shown(join(folder, foreign))}' is not as an export left it, so nothing was written; ` +
        "move it, or choose another folder",
    );
  }

  const write = (name: string, content: string | Buffer): void => {
    rmSync(join(folder, name), { force: true });
    writeFileSync(join(folder, name), content, { flag: "wx" });
  };
  const receipt = (lines: string[]) => write(RECEIPT, [HEADING, ...lines, ""].join("\n"));
  const lines = [...files].map(([name, content]) => `${hashOf(content)}  ${name}`);
  mkdirSync(folder, { recursive: true });
  // Old and new are both listed at first, so that an export that is cut short can be run again.
  receipt([...present.map(({ line }) => line), ...lines]);
  for (const [name, content] of files) write(name, content);
  receipt(lines);
}

/** @throws PromptError, before anything is written, if a file that is not its own is in the way. */
export function exportSite(folder: string, project: Omit<Snapshot, "live">): void {
  // The id, the home and the warnings come from paths on this machine, which are not to be published.
  const warnings = project.warnings.length > 0 ? [INCOMPLETE] : [];
  const snapshot: Snapshot = { ...project, id: "export", home: undefined, live: false, warnings };
  const files = new Map<string, string | Buffer>(readAssets()).set("project.json", JSON.stringify(snapshot));
  try {
    writeSite(folder, files);
  } catch (cause) {
    throw cause instanceof PromptError ? cause : cannot("export to", folder, cause);
  }
}
