// The two ways in which a browser gives access to a local folder.

import { isPassedOver } from "../../pkg-template/project/names.js";
import { decode } from "../../pkg-template/project/text.js";
import { identityOfFiles, identityOfHandle, type Identity } from "./identity.js";

export interface Directory {
  name: string;
  identity: Promise<Identity>;
  file(path: string): Promise<File | undefined>;
  /** The files of a root, by their paths from it. Undefined if there is no such folder. */
  list(folder: string): Promise<Map<string, File> | undefined>;
  write?(path: string, text: string): Promise<void>;
  remove?(path: string): Promise<void>;
}

export async function textAt(directory: Directory, path: string): Promise<string | undefined> {
  const file = await directory.file(path);
  return file && decode(new Uint8Array(await file.arrayBuffer()), () => `'${path}'`);
}

function partsOf(path: string): string[] {
  return path.split("/").filter((part) => part !== "" && part !== ".");
}

/** Passes over the errors that mean there is no such entry. A TypeError is what a browser throws for `..`. */
function ifMissing(error: Error): undefined {
  if (!["NotFoundError", "TypeMismatchError", "TypeError"].includes(error.name)) throw error;
}

async function* filesUnder(
  folder: FileSystemDirectoryHandle,
  prefix = "",
): AsyncGenerator<[string, FileSystemFileHandle]> {
  for await (const entry of folder.values()) {
    if (isPassedOver(entry.name)) continue;
    if (entry.kind === "file") yield [prefix + entry.name, entry];
    else yield* filesUnder(entry, `${prefix}${entry.name}/`);
  }
}

/** From `showDirectoryPicker`: it can be read again, and written. */
export function directoryOfHandle(top: FileSystemDirectoryHandle): Directory {
  async function folderAt(parts: string[], create = false): Promise<FileSystemDirectoryHandle> {
    let folder = top;
    for (const part of parts) folder = await folder.getDirectoryHandle(part, { create });
    return folder;
  }
  async function fileAt(path: string, create = false): Promise<FileSystemFileHandle> {
    const parts = partsOf(path);
    return (await folderAt(parts.slice(0, -1), create)).getFileHandle(parts.at(-1)!, { create });
  }
  return {
    name: top.name,
    identity: identityOfHandle(top),
    file: async (path) => (await fileAt(path).catch(ifMissing))?.getFile(),
    async list(path) {
      const folder = await folderAt(partsOf(path)).catch(ifMissing);
      if (!folder) return undefined;
      const files = new Map<string, File>();
      for await (const [path, handle] of filesUnder(folder)) {
        const file = await handle.getFile().catch(ifMissing);
        if (file) files.set(path, file);
      }
      return files;
    },
    async write(path, text) {
      // The browser writes to a file of its own, and swaps that in on `close`.
      const stream = await (await fileAt(path, true)).createWritable();
      await stream.write(text);
      await stream.close();
    },
    async remove(path) {
      const parts = partsOf(path);
      await (await folderAt(parts.slice(0, -1))).removeEntry(parts.at(-1)!);
    },
  };
}

/** From `<input webkitdirectory>`: the files as they were when they were picked. */
export function directoryOfFiles(picked: readonly File[]): Directory {
  const files = new Map(picked.map((file) => [partsOf(file.webkitRelativePath).slice(1).join("/"), file]));
  const name = partsOf(picked[0]?.webkitRelativePath ?? "")[0] ?? "";
  const visible = [...files].flatMap(([path, file]) => (partsOf(path).some(isPassedOver) ? [] : file));
  return {
    name,
    identity: Promise.resolve(identityOfFiles(name, visible)),
    file: async (path) => files.get(partsOf(path).join("/")),
    async list(folder) {
      const prefix = [...partsOf(folder), ""].join("/");
      const inside = [...files]
        .filter(([path]) => path.startsWith(prefix))
        .map(([path, file]) => [path.slice(prefix.length), file] as const);
      if (inside.length === 0) return undefined;
      return new Map(inside.filter(([path]) => !partsOf(path).some(isPassedOver)));
    },
  };
}
