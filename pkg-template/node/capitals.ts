// What the tools say of a template or an examples file whose ending has capitals, as in `reply.JINJA`.

import { basename } from "node:path";
import { shown } from "./files.js";
import type { Scan } from "./scan.js";

const ENDING = /\.(jinja2?|j2|examples\.json)$/i;

/** One for each such file, unless a template includes it as text. */
export function capitalsWarnings({ locations, trees }: Scan): string[] {
  const unused = locations.flatMap((files, root) =>
    [...files].filter(([path]) => !Object.hasOwn(trees[root]!, path)),
  );
  return unused.flatMap(([, location]) => {
    const name = basename(location);
    const lowered = name.replace(ENDING, (ending) => ending.toLowerCase());
    return lowered === name ? [] : `'${shown(location)}' is left out: rename it to '${lowered}'`;
  });
}
