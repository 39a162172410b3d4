// The files of a folder that the visitor picked, as the reader takes them.

import { PromptError } from "../../pkg-template/errors.js";
import type { Disk } from "../../pkg-template/project/disk.js";
import { messageOf } from "../wording.js";
import type { PickedRoot } from "./protocol.js";

/** Only a Worker has it, and the page's types leave it out. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** A location is a path from the picked folder. */
export function diskOf(roots: readonly PickedRoot[]): Disk {
  const files = new Map<string, File>();
  for (const root of roots) {
    for (const [path, file] of root.files) files.set(`${root.label}/${path}`, file);
  }
  const shown = (location: string): string => location.replace(/\/+/g, "/").replace(/^(\.\/)+/, "");
  return {
    list(label) {
      const paths = [...roots.find((root) => root.label === label)!.files.keys()];
      return paths.sort().map((path) => ({ path, location: `${label}/${path}` }));
    },
    read(location) {
      try {
        return new Uint8Array(new FileReaderSync().readAsArrayBuffer(files.get(location)!));
      } catch (cause) {
        throw new PromptError(`Cannot read '${shown(location)}': ${messageOf(cause)}`, { cause });
      }
    },
    shown,
  };
}
