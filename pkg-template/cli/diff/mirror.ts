import { sep } from "node:path";

/** A folder that stands for the top of a disk. */
export interface Mirror {
  disk: string;
  folder: string;
}

/** A text with real paths in place of the mirror's. */
export function withOrigins(text: string, { disk, folder }: Mirror): string {
  return text.replaceAll(folder + sep, disk);
}
