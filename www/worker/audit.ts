// Checks the whole tree, and finds the prompts that use each file.

import type { ExamplesFile } from "../../pkg-template/preview/snapshot.js";
import { choicesFor } from "../../pkg-template/tools/choices.js";
import { check } from "../../pkg-template/tools/index.js";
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
      return inspection ? filesInUse(inspection) : [];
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
