// A temporary copy of the disk as it was at a commit, filled in only where it is needed.

import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, parse, relative, resolve, sep } from "node:path";
import type { Commit, TrackedFile } from "./git.js";

function isWithin(path: string, folder: string): boolean {
  return (path + sep).startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function overlap(one: string, other: string): boolean {
  return isWithin(one, other) || isWithin(other, one);
}

export class Mirror {
  readonly #folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "promptree-diff-")));
  readonly #commit: Commit;
  readonly #disk: string;
  readonly #restored = new Set<TrackedFile>();

  constructor(commit: Commit) {
    this.#commit = commit;
    this.#disk = parse(commit.top).root;
  }

  /** Where a real path is in the mirror. The whole path is kept, so that `..` leads where it would. */
  placeOf(path: string): string {
    return join(this.#folder, relative(this.#disk, path));
  }

  /** The reverse of `placeOf`. Any other path is real already. */
  originOf(place: string): string {
    return isWithin(place, this.#folder) ? join(this.#disk, relative(this.#folder, place)) : place;
  }

  /** Brings in a file or a folder, and whatever its links lead to. What Git does not manage comes as it is now. */
  restore(path: string): void {
    const tracked = this.#commit.files.filter((file) => overlap(file.path, path));
    if (tracked.length === 0) {
      const isUnmanaged = (): boolean => !isWithin(path, this.#commit.top) || this.#commit.ignores(path);
      if (fs.existsSync(path) && isUnmanaged()) this.borrow(path);
      return;
    }
    const wanted = tracked.filter((file) => !this.#restored.has(file));
    for (const file of wanted) this.#restored.add(file);
    const stored = wanted.filter(({ kind }) => kind !== "submodule");
    const targets = this.#commit.read(stored).flatMap((bytes, index) => this.#write(stored[index]!, bytes));
    for (const target of targets) this.restore(target);
    for (const file of wanted) if (file.kind === "submodule") this.borrow(file.path);
  }

  /** Links to the real thing, unless the commit has files there, since they would be written through the link. */
  borrow(path: string): void {
    const place = this.placeOf(path);
    const overlaps = (file: TrackedFile): boolean => file.kind !== "submodule" && overlap(file.path, path);
    if (!fs.existsSync(path) || fs.existsSync(place) || this.#commit.files.some(overlaps)) return;
    fs.mkdirSync(dirname(place), { recursive: true });
    fs.symlinkSync(path, place, "junction");
  }

  remove(): void {
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }

  /** Returns where the file leads, if it is a link. */
  #write({ path, kind }: TrackedFile, bytes: Buffer): string[] {
    const place = this.placeOf(path);
    fs.mkdirSync(dirname(place), { recursive: true });
    if (kind === "file") {
      fs.writeFileSync(place, bytes, { flag: "wx" });
      return [];
    }
    const target = resolve(dirname(path), String(bytes));
    fs.symlinkSync(this.placeOf(target), place);
    return [target];
  }
}
