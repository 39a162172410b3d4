// Creates, moves and deletes files in a picked folder: all of them, or none.

import {
  conflictIn,
  exactText,
  type Exact,
  type LocatedChange,
} from "../../pkg-template/preview/file-changes.js";
import type { FileChange } from "../../pkg-template/preview/snapshot.js";
import type { Directory } from "./directory.js";

type Writable = Required<Pick<Directory, "file" | "write" | "remove">>;

const utf8WithBom = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

async function exactAt(directory: Writable, location: string): Promise<Exact> {
  const file = await directory.file(location);
  return file ? utf8WithBom.decode(await file.arrayBuffer()) : null;
}

export async function changeFolder(
  directory: Writable,
  requested: readonly (FileChange & { location: string })[],
): Promise<Exact[]> {
  const changes: LocatedChange[] = [];
  for (const change of requested)
    changes.push({ ...change, before: await exactAt(directory, change.location) });
  const conflict = conflictIn(changes);
  if (conflict) throw new Error(conflict);

  const put = (location: string, text: Exact) =>
    text === null ? directory.remove(location) : directory.write(location, text);
  // Files are removed last, so a tab that is closed midway loses no text.
  const inOrder = changes.toSorted((a, b) => Number(a.text === null) - Number(b.text === null));
  try {
    for (const change of inOrder) await put(change.location, exactText(change, changes));
  } catch (error) {
    for (const { location, before } of inOrder.toReversed())
      if ((await exactAt(directory, location)) !== before) await put(location, before);
    throw error;
  }
  return changes.map(({ before }) => before);
}
