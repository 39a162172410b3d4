import type { ExamplesFile } from "../../pkg-template/preview/snapshot.js";
import { outline } from "../../pkg-template/tools/index.js";
import { tryInspect } from "../../pkg-template/tools/try-inspect.js";
import type { OutlineFile } from "../../pkg-template/tools/types.js";
import type { Prompts } from "../../pkg-template/types.js";
import { keyOf } from "../files.js";
import type { Outline } from "./protocol.js";

/** The name that an app asks for to get this file. For `<name>/instructions` that is its folder's. */
function promptOf(prompts: Prompts, file: OutlineFile): string | undefined {
  const { name, kind, variant } = file;
  const variants = variant === undefined ? [] : [variant];
  if (name === undefined || (kind === "partial" && variant !== undefined)) return undefined;
  if (!prompts.has(name) && !(variant !== undefined && tryInspect(prompts, name, variants))) return undefined;
  const folder = name.split("/").slice(0, -1).join("/");
  const rivals =
    kind === "system" && prompts.has(folder) ? tryInspect(prompts, folder, variants)?.system : undefined;
  return rivals?.some((rival) => rival.row === "instructions" && keyOf(rival) === keyOf(file))
    ? folder
    : name;
}

export function outlineOf(prompts: Prompts, examples: readonly ExamplesFile[]): Outline {
  const files = outline(prompts).map((file) => ({ ...file, prompt: promptOf(prompts, file) }));
  const names = new Set([
    ...files.flatMap(({ prompt }) => prompt ?? []),
    ...examples.map(({ name }) => name).filter(prompts.has),
  ]);
  return { names: [...names].sort(), files: new Map(files.map((file) => [keyOf(file), file])) };
}
