// All that reading a project needs of a runtime. Node has its file system, and a browser the files that were picked.

export interface ListedFile {
  /** From the root, with `/` between its parts. */
  path: string;
  /** What `read` takes. */
  location: string;
}

/** Takes the error of a file or folder, so that the others are still read. */
export type OnUnreadable = (error: unknown, location: string) => void;

export interface Disk {
  /** The files under a root, apart from those that `isPassedOver` names. */
  list(root: string, onError?: OnUnreadable): ListedFile[];
  /** @throws PromptError that names the file. */
  read(location: string): Uint8Array;
  /** A location as messages show it. */
  shown(location: string): string;
}
