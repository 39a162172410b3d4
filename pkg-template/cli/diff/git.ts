// What `diff` asks of Git. None of it writes to the repository.

import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { PromptError } from "../../errors.js";
import { cannot } from "../../node/files.js";

export interface TrackedFile {
  /** Where it would be in the work tree. */
  path: string;
  id: string;
  kind: "file" | "link" | "submodule";
}

const KINDS: Readonly<Record<string, TrackedFile["kind"]>> = { 120000: "link", 160000: "submodule" };

function attempt(cwd: string, parameters: string[], input = ""): SpawnSyncReturns<Buffer> {
  const result = spawnSync("git", parameters, { cwd, input, maxBuffer: Infinity });
  // A Git that fails may leave before it has read its input.
  if (result.error && result.status === null) throw cannot("run", "git", result.error);
  return result;
}

function git(cwd: string, parameters: string[], input?: string): Buffer {
  const { status, stdout, stderr } = attempt(cwd, parameters, input);
  if (status === 0) return stdout;
  throw new PromptError(
    `Git failed: ${String(stderr)
      .split("\n")[0]!
      .replace(/^fatal: /, "")}`,
  );
}

function records(output: Buffer): string[] {
  return String(output).split("\0").slice(0, -1);
}

/** One commit of the repository that the working folder is in. */
export class Commit {
  /** The top of the work tree. */
  readonly top = realpathSync(String(git(".", ["rev-parse", "--show-toplevel"])).replace(/\r?\n$/, ""));
  readonly files: readonly TrackedFile[];

  constructor(readonly ref: string) {
    const found = attempt(".", ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
    if (found.status !== 0) throw new PromptError(`Git knows no commit by the name '${ref}'`);
    this.files = records(git(this.top, ["ls-tree", "-r", "-z", String(found.stdout).trim()])).map(
      (record) => {
        const tab = record.indexOf("\t");
        const [mode, , id] = record.slice(0, tab).split(" ");
        return { path: join(this.top, record.slice(tab + 1)), id: id!, kind: KINDS[mode!] ?? "file" };
      },
    );
  }

  /** The contents of these files, in their order. */
  read(files: readonly TrackedFile[]): Buffer[] {
    if (files.length === 0) return [];
    const output = git(this.top, ["cat-file", "--batch"], files.map(({ id }) => `${id}\n`).join(""));
    let end = -1;
    // Each is a line of "id type size", the bytes, and a newline.
    return files.map(({ path }) => {
      const start = output.indexOf("\n", end + 1) + 1;
      const size = output.toString("latin1", end + 1, start).split(" ")[2];
      if (size === undefined) throw new PromptError(`Git does not have '${path}' as of ${this.ref}`);
      end = start + Number(size);
      return output.subarray(start, end);
    });
  }

  ignores(path: string): boolean {
    return attempt(this.top, ["check-ignore", "--quiet", "--", path]).status === 0;
  }

  /** The files and whole folders of the work tree that Git ignores. */
  ignored(): string[] {
    const listing = git(this.top, [
      "ls-files",
      "-z",
      "--others",
      "--ignored",
      "--exclude-standard",
      "--directory",
    ]);
    return records(listing).map((path) => join(this.top, path.replace(/\/$/, "")));
  }
}
