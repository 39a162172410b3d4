// Creates, moves and deletes files in a picked folder: all of them, or none.

import {
  conflictIn,
  rawTextOf,
  type RawText,
  type LocatedChange,
} from "../../pkg-template/preview/file-changes.js";
import type { FileChange } from "../../pkg-template/preview/snapshot.js";
import type { Directory } from "./directory.js";

type Writable = Required<Pick<Directory, "file" | "write" | "remove">>;

const utf8WithBom = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

async function rawTextAt(directory: Writable, location: string): Promise<RawText> {
  const file = await directory.file(location);
  return file ? utf8WithBom.decode(await file.arrayBuffer()) : null;
}

export async function changeFolder(
  directory: Writable,
  requested: readonly (FileChange & { location: string })[],
): Promise<RawText[]> {
  const changes: LocatedChange[] = [];
  for (const change of requested)
    changes.push({ ...change, before: await rawTextAt(directory, change.location) });
  const conflict = conflictIn(changes);
  if (conflict) throw new Error(conflict);

  const put = (location: string, text: RawText) =>
    text === null ? directory.remove(location) : directory.write(location, text);
  // Files are removed last, so a tab that is closed midway loses no text.
  const inOrder = changes.toSorted((a, b) => Number(a.text === null) - Number(b.text === null));
  try {
    for (const change of inOrder) await put(change.location, rawTextOf(change, changes));
  } catch (error) {
    for (const { location, before } of inOrder.toReversed())
      if ((await rawTextAt(directory, location)) !== before) await put(location, before);
    throw error;
  }
  return changes.map(({ before }) => before);
}
