// Which folder a visitor picked. A browser tells only its name, and many folders are called `prompts`.

import type { Snapshot } from "../../pkg-template/preview/snapshot.js";

export type Identity = Pick<Snapshot, "home" | "copy">;

interface KnownFolder {
  home: string;
  handle: FileSystemDirectoryHandle;
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Gives each folder a lasting id, by comparing its handle with the earlier ones. Only IndexedDB can store
 * handles.
 */
async function homeOf(handle: FileSystemDirectoryHandle): Promise<string> {
  const opening = indexedDB.open("promptree");
  opening.onupgradeneeded = () => opening.result.createObjectStore("folders", { keyPath: "home" });
  const database = await resultOf(opening);
  const folders = () => database.transaction("folders", "readwrite").objectStore("folders");
  try {
    for (const known of await resultOf<KnownFolder[]>(folders().getAll()))
      if (await handle.isSameEntry(known.handle)) return known.home;
    const home = crypto.randomUUID();
    await resultOf(folders().add({ home, handle }));
    return home;
  } finally {
    database.close();
  }
}

export async function identityOfHandle(handle: FileSystemDirectoryHandle): Promise<Identity> {
  try {
    return { home: await homeOf(handle) };
  } catch {
    // The storage is full or forbidden.
    return { home: `folder ${handle.name}`, copy: String(Math.random()) };
  }
}

/**
 * Without a handle, two folders of one name count as the same only if their files' sizes and times add up
 * alike.
 */
export function identityOfFiles(name: string, files: readonly File[]): Identity {
  const total = (measure: "size" | "lastModified") =>
    files.reduce((sum, file) => sum + BigInt(file[measure]), 0n);
  return { home: `folder ${name}`, copy: `${total("size")} ${total("lastModified")}` };
}
