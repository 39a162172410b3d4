// What takes the place of a config that cannot run.

import type { Options } from "../../types.js";
import type { OptionsSummary } from "../snapshot.js";

export function summarize(options: Options): OptionsSummary {
  const { jinja2, limits, filters = {}, globals = {}, schemas = {}, defaultSystem, countTokens } = options;
  const names = (callable: boolean) =>
    Object.entries(Object.getOwnPropertyDescriptors(globals))
      .filter(([, { value }]) => (typeof value === "function") === callable)
      .map(([name]) => name);
  return {
    settings: { jinja2, limits },
    written: { globals: {} },
    filters: Object.keys(filters),
    functions: names(true),
    values: names(false),
    schemas: Object.keys(schemas),
    defaultSystem: defaultSystem !== undefined,
    countTokens: countTokens !== undefined,
    unknown: [],
  };
}

/** Options under which a prompt either renders as it does in the app, or fails and says why. */
export function standIns(summary: OptionsSummary): Options {
  const { settings, written, filters, functions, values, schemas, defaultSystem, countTokens } = summary;
  const unavailable = (name: string) => (): never => {
    throw new Error(`\`${name}\` comes from the config, which cannot run here`);
  };
  const throwing = (names: string[]) => Object.fromEntries(names.map((name) => [name, unavailable(name)]));
  const globals = { ...throwing(functions), ...written.globals };
  for (const name of values.filter((name) => !Object.hasOwn(written.globals, name)))
    Object.defineProperty(globals, name, { get: unavailable(name), enumerable: true });
  const schemaFor = (name: string) =>
    ({ "~standard": { version: 1, vendor: "promptree", validate: unavailable(name) } }) as const;
  return {
    ...settings,
    filters: throwing(filters),
    globals,
    schemas: Object.fromEntries(schemas.map((name) => [name, schemaFor(name)])),
    ...(defaultSystem && { defaultSystem: written.defaultSystem ?? unavailable("defaultSystem") }),
    ...(countTokens && { countTokens: unavailable("countTokens") }),
  };
}

/** Says which prompts do not work under the stand-ins. */
export function whatFails({ unknown }: OptionsSummary): string {
  const others =
    unknown.length === 0
      ? "The others are exact."
      : `Only running it would tell its ${unknown.join(", ")}, so the others may differ from the app's.`;
  return `A prompt that needs its code, such as a filter, a schema or a computed global, fails in the page. ${others}`;
}
