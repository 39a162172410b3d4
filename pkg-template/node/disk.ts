// The file system, as the reader takes it.

import type { Disk } from "../project/disk.js";
import { readBytes, shown } from "./files.js";
import { walk } from "./walk.js";

/** @param onHiddenLink Is told of each link that is left out because it leads to a dotfile. */
export function localDisk(onHiddenLink?: (location: string) => void): Disk {
  return {
    list: (root, onError) => walk(root, onError, onHiddenLink).filter(({ isFolder }) => !isFolder),
    read: readBytes,
    shown,
  };
}
