// What `diff` asks of Git. None of it writes to the work tree or the index.

import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { PromptError } from "../../errors.js";
import { cannot } from "../../node/files.js";

export interface TrackedFile {
  /** Where it would be in the work tree. */
  path: string;
  id: string;
  mode: string;
  kind: "file" | "link" | "submodule";
}

/** Variables to lay over the environment. */
type Variables = Record<string, string | undefined>;

interface Invocation {
  cwd?: string;
  variables?: Variables;
  input?: string;
}

const KINDS: Readonly<Record<string, TrackedFile["kind"]>> = { 120000: "link", 160000: "submodule" };

const IGNORE_RULES = ["--exclude-standard", "--exclude=node_modules"];

const UNSET: Variables = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

function attempt(parameters: string[], { cwd, variables, input = "" }: Invocation): SpawnSyncReturns<Buffer> {
  const env = { ...process.env, ...variables };
  const result = spawnSync("git", parameters, { cwd, env, input, maxBuffer: Infinity });
  // A Git that fails may leave before it has read its input.
  if (result.error && result.status === null) throw cannot("run", "git", result.error);
  return result;
}

function outputOf({ status, stdout, stderr }: SpawnSyncReturns<Buffer>): string {
  if (status === 0) return String(stdout);
  const [reason = ""] = String(stderr).split("\n");
  throw new PromptError(`Git failed: ${reason.replace(/^(fatal|error): /, "")}`);
}

/**
 * A hook is given `GIT_DIR` alone, with which Git takes any working folder for the top, or with paths that hold only
 * at the top. So the variables count only where they name a work tree, or where there is no repository without them.
 */
function findRepository(): { top: string; gitFolder: string } {
  const ask = (variables: Variables): SpawnSyncReturns<Buffer> =>
    attempt(["rev-parse", "--show-toplevel", "--absolute-git-dir"], { variables });
  const read = (answer: SpawnSyncReturns<Buffer>): { top: string; gitFolder: string } => {
    const [top, gitFolder] = outputOf(answer).split(/\r?\n/);
    return { top: realpathSync(top!), gitFolder: realpathSync(gitFolder!) };
  };
  const found = ask(UNSET);
  if (found.status !== 0) return read(ask({}));
  const named = process.env.GIT_WORK_TREE ? ask({}) : found;
  const isAnother = named.status === 0 && read(named).gitFolder !== read(found).gitFolder;
  return read(isAnother ? named : found);
}

/** One commit of the repository that the working folder is in. */
export class Commit {
  /** The top of the work tree. */
  readonly top: string;
  readonly files: readonly TrackedFile[];
  /** The files that the work tree still has as they were, by Git's judgement. A checkout would leave them alone. */
  readonly unchanged: ReadonlySet<TrackedFile>;
  readonly #id: string;
  readonly #variables: Variables;

  constructor(readonly ref: string) {
    const { top, gitFolder } = findRepository();
    this.top = top;
    this.#variables = { ...UNSET, GIT_DIR: gitFolder, GIT_WORK_TREE: top };
    const found = this.#attempt(["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
    if (found.status !== 0) throw new PromptError(`Git knows no commit by the name '${ref}'`);
    this.#id = String(found.stdout).trim();
    this.files = this.#table(["ls-tree", "-r", "-z", this.#id]).map(([path, mode = "", , id = ""]) => ({
      path,
      id,
      mode,
      kind: KINDS[mode] ?? "file",
    }));
    this.unchanged = this.#findUnchanged();
  }

  /** The files in the index that the commit lacks. */
  added(): string[] {
    return this.#paths(["diff-index", "-z", "--cached", "--name-only", "--diff-filter=A", this.#id, "--"]);
  }

  /** The files of the work tree that Git neither tracks nor ignores. */
  untracked(): string[] {
    return this.#paths(["ls-files", "-z", "--others", ...IGNORE_RULES]);
  }

  /** The files and whole folders of the work tree that Git ignores, and each untracked `node_modules`. */
  ignored(): string[] {
    return this.#paths(["ls-files", "-z", "--others", "--ignored", "--directory", ...IGNORE_RULES]);
  }

  /**
   * Writes files under `folder` as a checkout would, through the commit's filters and line endings.
   * @param index Where to keep an index for the purpose.
   */
  checkOut(files: readonly TrackedFile[], folder: string, index: string): void {
    if (files.length === 0) return;
    // These would write beside the real index, leave files out, or run the user's hooks.
    const features = ["splitIndex", "sparseCheckout", "fsmonitor"].map((name) => `core.${name}=false`);
    const settings = [...features, `core.hooksPath=${index}`].flatMap((setting) => ["-c", setting]);
    const variables = { GIT_INDEX_FILE: index };
    const input = files.map(({ path }) => `${relative(this.top, path).replaceAll(sep, "/")}\0`).join("");
    outputOf(this.#attempt([...settings, "read-tree", this.#id], { variables }));
    const write = ["checkout-index", `--prefix=${folder}/`, "-z", "--stdin"];
    outputOf(this.#attempt([...settings, ...write], { variables, input }));
  }

  /** Where a link led, as it was written. */
  targetOf({ id }: TrackedFile): string {
    return outputOf(this.#attempt(["cat-file", "blob", id]));
  }

  #findUnchanged(): Set<TrackedFile> {
    const modified = new Set(this.#paths(["ls-files", "-z", "--modified"]));
    // Any tag but H is for a file that Git does not look at, such as one that is assumed unchanged.
    const staged = new Map(
      this.#table(["ls-files", "-z", "-v", "--stage"])
        .filter(([path, tag]) => tag === "H" && !modified.has(path))
        .map(([path, , mode, id]) => [path, `${mode} ${id}`]),
    );
    return new Set(this.files.filter(({ path, mode, id }) => staged.get(path) === `${mode} ${id}`));
  }

  #attempt(parameters: string[], { variables, input = "" }: Invocation = {}): SpawnSyncReturns<Buffer> {
    return attempt(parameters, { cwd: this.top, variables: { ...this.#variables, ...variables }, input });
  }

  #records(parameters: string[]): string[] {
    return outputOf(this.#attempt(parameters)).split("\0").slice(0, -1);
  }

  #paths(parameters: string[]): string[] {
    return this.#records(parameters).map((path) => join(this.top, path.replace(/\/$/, "")));
  }

  /** For records of fields, a tab and a path. */
  #table(parameters: string[]): [path: string, ...fields: string[]][] {
    return this.#records(parameters).map((record) => {
      const tab = record.indexOf("\t");
      return [join(this.top, record.slice(tab + 1)), ...record.slice(0, tab).split(" ")];
    });
  }
}
