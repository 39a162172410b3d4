// A temporary copy of the disk as it would be after checking out a commit, filled in only where it is asked for.

import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, parse, relative, resolve } from "node:path";
import { ancestorsOf, isWithin, overlap } from "../../node/nesting.js";
import type { Commit, TrackedFile } from "./git.js";
import { withOrigins, type Mirror } from "./mirror.js";

/** A link is quicker, but a module that is reached through one would import today's files. Few are this large. */
const MOST_BYTES_COPIED = 1_000_000;

/** Follows the links on the way to a path, even to what is no longer there. */
export function followed(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync(path);
  if (dirname(path) === path) return path;
  const place = join(followed(dirname(path)), basename(path));
  return isLink(place) ? resolve(dirname(place), fs.readlinkSync(place)) : place;
}

function isLink(path: string): boolean {
  try {
    return fs.lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

export class Checkout {
  readonly #commit: Commit;
  readonly #ignored: readonly string[];
  /** The commit's links and submodules. */
  readonly #gateways: readonly TrackedFile[];
  readonly #unrestored: Set<TrackedFile>;
  readonly #asked = new Set<string>();
  /** The commit's files, and the folders that hold them. */
  readonly #trackedPaths = new Set<string>();
  readonly #scratch: string;
  readonly mirror: Mirror;

  constructor(commit: Commit) {
    this.#commit = commit;
    this.#unrestored = new Set(commit.files);
    this.#ignored = commit.ignored();
    this.#gateways = commit.files.filter(({ kind }) => kind !== "file");
    for (let { path } of commit.files) {
      for (; !this.#trackedPaths.has(path); path = dirname(path)) this.#trackedPaths.add(path);
    }
    this.#scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "promptree-diff-")));
    this.mirror = { disk: parse(commit.top).root, folder: join(this.#scratch, "disk") };
    // The search for a config ends at this.
    fs.mkdirSync(join(this.placeOf(commit.top), ".git"), { recursive: true });
  }

  /** Where a real path is in the copy. The whole path is kept, so that `..` leads where it would. */
  placeOf(path: string): string {
    return join(this.mirror.folder, path.slice(this.mirror.disk.length));
  }

  /** The reverse of `placeOf`. Any other path is real already. */
  originOf(place: string): string {
    const { disk, folder } = this.mirror;
    return isWithin(place, folder) ? join(disk, relative(folder, place)) : place;
  }

  /** A text with real paths in place of the copy's. */
  withOrigins(text: string): string {
    return withOrigins(text, this.mirror);
  }

  /** Brings in a file or a folder, and whatever its links lead to. Returns where to read it as it was. */
  restore(path: string): string {
    if (this.#isTracked(path)) {
      this.#restoreTracked(path);
      return this.placeOf(path);
    }
    // A workspace's link in `node_modules` is not tracked, but what it leads to is.
    const real = followed(path);
    if (real !== path && this.#isTracked(real)) return this.restore(real);
    return this.#isUnmanaged(real) ? path : this.placeOf(real);
  }

  /** Makes a file or folder appear at its own place, as it was if Git knows, and otherwise as it is. */
  include(path: string): void {
    if (this.restore(path) !== this.placeOf(path)) this.#bring(path);
  }

  remove(): void {
    fs.rmSync(this.#scratch, { recursive: true, force: true });
  }

  /** Takes something from today's disk, unless the commit has files there, which would be written through a link. */
  #bring(path: string): void {
    const place = this.placeOf(path);
    if (this.#isTracked(path) || !(isLink(path) || fs.existsSync(path))) return;
    if (isLink(place) || fs.existsSync(place)) return;
    const target = followed(path);
    if (this.#isTracked(target)) {
      this.#link(this.placeOf(target), place);
      this.restore(target);
    } else if (holdsPackages(path)) {
      for (const name of fs.readdirSync(path)) this.#bring(join(path, name));
    } else {
      this.#copy(path);
    }
  }

  /** Whether the commit has the path, or a link or a submodule on the way to it. */
  #isTracked(path: string): boolean {
    return this.#trackedPaths.has(path) || this.#gateways.some((file) => isWithin(path, file.path));
  }

  /** Whether Git would say nothing of the path. If it would, a path that the commit lacks is new. */
  #isUnmanaged(path: string): boolean {
    return !isWithin(path, this.#commit.top) || this.#ignored.some((ignored) => isWithin(path, ignored));
  }

  #restoreTracked(path: string): void {
    if (ancestorsOf(path).some((folder) => this.#asked.has(folder))) return;
    this.#asked.add(path);
    const files = [...this.#unrestored].filter((file) => overlap(file.path, path));
    for (const file of files) this.#unrestored.delete(file);
    const changed = files.filter((file) => file.kind === "file" && !this.#commit.unchanged.has(file));
    this.#commit.checkOut(changed, this.placeOf(this.#commit.top), join(this.#scratch, "index"));
    for (const file of files) {
      if (file.kind === "link") this.#restoreLink(file);
      else if (file.kind === "submodule" || this.#commit.unchanged.has(file)) this.#copy(file.path);
    }
    for (const ignored of this.#ignored) if (isWithin(ignored, path)) this.#bring(ignored);
  }

  #restoreLink(link: TrackedFile): void {
    const isAsItWas = this.#commit.unchanged.has(link) && isLink(link.path);
    const target = isAsItWas ? fs.readlinkSync(link.path) : this.#commit.targetOf(link);
    this.#link(this.restore(resolve(dirname(link.path), target)), this.placeOf(link.path));
  }

  #copy(path: string): void {
    const place = this.placeOf(path);
    const stats = isLink(path) ? undefined : fs.statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > MOST_BYTES_COPIED) return this.#link(path, place);
    fs.mkdirSync(dirname(place), { recursive: true });
    fs.copyFileSync(path, place, fs.constants.COPYFILE_EXCL | fs.constants.COPYFILE_FICLONE);
  }

  #link(target: string, place: string): void {
    fs.mkdirSync(dirname(place), { recursive: true });
    // Windows lets any user make a junction, but only to a folder.
    const isFile = fs.existsSync(target) && fs.statSync(target).isFile();
    fs.symlinkSync(target, place, isFile ? "file" : "junction");
  }
}

/** Such a folder is brought in entry by entry, since some may be links to the repository's own packages. */
function holdsPackages(folder: string): boolean {
  const [name, parent] = [basename(folder), basename(dirname(folder))];
  const isNamedSo = name === "node_modules" || (parent === "node_modules" && name.startsWith("@"));
  return isNamedSo && fs.existsSync(folder) && fs.statSync(folder).isDirectory();
}
