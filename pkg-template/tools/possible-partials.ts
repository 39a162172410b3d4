import { libraryOf } from "./libraries.js";
import type { FileRef } from "./types.js";

export interface PossiblePartials {
  /** Those that a computed name can mean, and all that they lead to, apart from what `inspect` lists. */
  files: FileRef[];
  /** Whether any file may be in use, behind a file with an error or a name of which nothing is written. */
  open: boolean;
}

/** The files that a prompt may use, depending on its inputs. */
export function possiblePartials(prompts: object, name: string, variants: string[]): PossiblePartials {
  return libraryOf(prompts).run((wasm, id) => wasm.possiblePartials(id, name, variants));
}
