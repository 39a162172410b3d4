import { visibleLine } from "../../controls.js";
import { shown } from "../../node/files.js";
import { choicesFor, variantsOf } from "../../tools/choices.js";
import { tryInspect } from "../../tools/try-inspect.js";
import {
  kindOf,
  openCatalog,
  winnersOf,
  type Catalog,
  type CatalogFlags,
  type PromptKind,
} from "../catalog.js";
import { table } from "../table.js";
import { counted, note, print, printJson, resultColors as colors, warn } from "../terminal.js";

interface Entry {
  name: string;
  kind: PromptKind;
  /** The files that win. */
  files: string[];
  inputs: { name: string; type: string; required: boolean }[];
  meta: Record<string, unknown>;
  hash: string | null;
  variants: string[];
  hasErrors: boolean;
}

function entryOf(name: string, catalog: Catalog): Entry {
  const inspection = tryInspect(catalog.prompts, name);
  const variants = variantsOf(catalog.prompts, name);
  // Two files claim the name.
  if (!inspection)
    return { name, kind: "prompt", files: [], inputs: [], meta: {}, hash: null, variants, hasErrors: true };

  const { inputs, meta, hash } = inspection;
  const winners = winnersOf(inspection);
  return {
    name,
    kind: kindOf(inspection),
    files: [...new Set(winners.map((ref) => catalog.located(ref).file))],
    inputs: Object.entries(inputs.fields ?? {}).map(([name, { type, required }]) => ({
      name,
      type,
      required,
    })),
    meta,
    hash,
    variants,
    hasErrors: choicesFor(catalog.prompts, name).some((choice) => {
      const chosen = choice.length === 0 ? inspection : tryInspect(catalog.prompts, name, choice);
      return !chosen || catalog.errorsIn([...winnersOf(chosen), ...chosen.partials]).length > 0;
    }),
  };
}

function rowOf({ name, kind, inputs, hasErrors }: Entry): string[] {
  const names = inputs.map(({ name, required }) =>
    required ? visibleLine(name) : colors.dim(`${visibleLine(name)}?`),
  );
  return [
    colors.bold(visibleLine(name)),
    colors.cyan(kind),
    hasErrors ? colors.red("has errors; run `promptree check`") : names.join(", "),
  ];
}

export async function run(flags: CatalogFlags): Promise<void> {
  const catalog = await openCatalog(flags);
  const entries = catalog.names.map((name) => entryOf(name, catalog));
  const roots = catalog.roots.map(shown);
  if (entries.length === 0) warn(`There are no prompts in ${roots.join(" or ")}`);

  if (flags.json) {
    printJson(entries);
  } else if (entries.length > 0) {
    print(table(entries.map(rowOf)).join("\n"));
    note(`\n${counted(entries.length, "prompt")} in ${roots.join(" and ")}`);
  }
}
