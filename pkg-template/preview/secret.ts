// The secret in the preview's URL, which keeps the machine's other users away from the files.

import { randomBytes, timingSafeEqual } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { cannot } from "../node/files.js";

const FORM = /^[\da-f]{32}$/;
const GROUP_AND_OTHERS = 0o077;

function secretFile(): string {
  const chosen = process.env["XDG_STATE_HOME"] ?? "";
  return join(isAbsolute(chosen) ? chosen : join(homedir(), ".local/state"), "promptree/preview-secret");
}

/**
 * Removes a secret that other users could have read. Windows has no file modes, but its home folders are
 * private.
 */
function storedIn(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const isPrivate =
    !process.getuid || (stats.uid === process.getuid() && (stats.mode & GROUP_AND_OTHERS) === 0);
  const text = isPrivate ? readFileSync(file, "utf8").trim() : "";
  if (FORM.test(text)) return text;
  rmSync(file);
  return undefined;
}

/** The user's secret, which is made at the first call. If it cannot be kept, it lasts for this run. */
export function userSecret(warn: (message: string) => void): string {
  const [file, fresh] = [secretFile(), randomBytes(16).toString("hex")];
  try {
    const stored = storedIn(file);
    if (stored) return stored;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, fresh, { flag: "wx", mode: 0o600 });
  } catch (cause) {
    warn(`${cannot("write", file, cause).message}. The URL will be another after a restart`);
  }
  return fresh;
}

export function isSecret(given: string, secret: string): boolean {
  return FORM.test(given) && timingSafeEqual(Buffer.from(given), Buffer.from(secret));
}
