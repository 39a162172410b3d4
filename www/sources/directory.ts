// The two ways in which a browser gives access to a local folder.

export interface Directory {
  name: string;
  file(path: string): Promise<File | undefined>;
  /** The paths under a folder, from that folder, without dotfiles. Undefined if there is no such folder. */
  list(folder: string): Promise<string[] | undefined>;
  write?(path: string, text: string): Promise<void>;
}

function partsOf(path: string): string[] {
  return path.split("/").filter((part) => part !== "" && part !== ".");
}

function isWanted(name: string): boolean {
  return !name.startsWith(".") && name !== "node_modules";
}

/** A browser throws a TypeError for `..`. */
function ifMissing(error: Error): undefined {
  if (!["NotFoundError", "TypeMismatchError", "TypeError"].includes(error.name)) throw error;
}

async function* filesUnder(folder: FileSystemDirectoryHandle, prefix = ""): AsyncGenerator<string> {
  for await (const entry of folder.values()) {
    if (!isWanted(entry.name)) continue;
    if (entry.kind === "file") yield prefix + entry.name;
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
    file: async (path) => (await fileAt(path).catch(ifMissing))?.getFile(),
    async list(path) {
      const folder = await folderAt(partsOf(path)).catch(ifMissing);
      if (!folder) return undefined;
      const paths: string[] = [];
      for await (const path of filesUnder(folder)) paths.push(path);
      return paths;
    },
    async write(path, text) {
      // The browser writes to a file of its own, and swaps that in on `close`.
      const stream = await (await fileAt(path, true)).createWritable();
      await stream.write(text);
      await stream.close();
    },
  };
}

/** From `<input webkitdirectory>`: the files as they were when they were picked. */
export function directoryOfFiles(picked: readonly File[]): Directory {
  const files = new Map(picked.map((file) => [partsOf(file.webkitRelativePath).slice(1).join("/"), file]));
  return {
    name: partsOf(picked[0]?.webkitRelativePath ?? "")[0] ?? "",
    file: async (path) => files.get(partsOf(path).join("/")),
    async list(folder) {
      const prefix = [...partsOf(folder), ""].join("/");
      const paths = [...files.keys()].flatMap((path) =>
        path.startsWith(prefix) ? path.slice(prefix.length) : [],
      );
      return paths.length > 0 ? paths.filter((path) => partsOf(path).every(isWanted)) : undefined;
    },
  };
}
