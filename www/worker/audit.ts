// Checks the whole tree, and finds the prompts that use each file, or may by a computed name.

import type { ExamplesFile } from "../../pkg-template/preview/snapshot.js";
import { choicesFor } from "../../pkg-template/tools/choices.js";
import { check } from "../../pkg-template/tools/index.js";
import { possiblePartials } from "../../pkg-template/tools/possible-partials.js";
import { tryInspect } from "../../pkg-template/tools/try-inspect.js";
import type { Prompts } from "../../pkg-template/types.js";
import { filesInUse, keyOf, type FileKey } from "../files.js";
import { examplesIn } from "../json.js";
import type { Audit } from "./protocol.js";

export function audit(prompts: Prompts, names: readonly string[], files: readonly ExamplesFile[]): Audit {
  const users = new Map<FileKey, string[]>();
  for (const name of names) {
    const used = choicesFor(prompts, name).flatMap((variants) => {
      const inspection = tryInspect(prompts, name, variants);
      if (!inspection) return [];
      const possible = inspection.inputs.open ? possiblePartials(prompts, name, variants).files : [];
      return [...filesInUse(inspection), ...possible];
    });
    for (const key of new Set(used.map(keyOf))) {
      if (!users.has(key)) users.set(key, []);
      users.get(key)!.push(name);
    }
  }
  const examples = Object.fromEntries(
    files.map(({ name, text }) => [name, Object.fromEntries(examplesIn(text).examples)]),
  );
  return { diagnostics: check(prompts, { examples }), users };
}
