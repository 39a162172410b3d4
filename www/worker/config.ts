// Runs the user's config in the Worker.

import type { Config, ConfigModule, OptionsSummary } from "../../pkg-template/preview/snapshot.js";
import * as promptree from "../../pkg-template/slim.js";
import type { Options } from "../../pkg-template/types.js";
import { messageOf } from "../wording.js";

const PACKAGE = "promptree.preview.package";

function urlOf(source: string, type = "text/javascript"): string {
  return URL.createObjectURL(new Blob([source], { type }));
}

/** A module that stands for `promptree`. It exports this Worker's own copy. */
function packageUrl(): string {
  Object.assign(globalThis, { [Symbol.for(PACKAGE)]: promptree });
  return urlOf(
    `export const { ${Object.keys(promptree).join(", ")} } = globalThis[Symbol.for("${PACKAGE}")];`,
  );
}

/** `rest` follows a specifier. TypeScript imports JSON without attributes, which a browser refuses. */
function withAttributes(path: string | null, rest: string): string {
  if (!path?.endsWith(".json") || /^\s*(with\b|assert\b|,)/.test(rest)) return rest;
  return /^\s*\)/.test(rest) ? `, { with: { type: "json" } }${rest}` : ` with { type: "json" }${rest}`;
}

/** A Worker has no import map, so each module becomes a blob whose imports name the blobs before it. */
function link(modules: readonly ConfigModule[]): Map<string | null, string> {
  const urls = new Map<string | null, string>([[null, packageUrl()]]);
  for (const { path, source, imports } of modules) {
    const linked = imports.reduceRight(
      (text, { start, end, path }) =>
        text.slice(0, start) + JSON.stringify(urls.get(path)) + withAttributes(path, text.slice(end)),
      source,
    );
    urls.set(path, urlOf(linked, path.endsWith(".json") ? "application/json" : undefined));
  }
  return urls;
}

export async function runConfig({ modules, problem }: Config): Promise<Options> {
  if (problem) throw new Error(problem);
  const { default: options } = await import(link(modules).get(modules.at(-1)!.path)!);
  if (typeof options !== "object" || options === null) throw new Error("its default export is not an object");
  return options;
}

/** Options under which a prompt either renders as it does in the app, or fails and says why. */
function standIns(summary: OptionsSummary): Options {
  const { settings, filters, functions, values, schemas, defaultSystem, countTokens } = summary;
  const unavailable = (name: string) => (): never => {
    throw new Error(`\`${name}\` comes from the config, which cannot run in a browser`);
  };
  const throwing = (names: string[]) => Object.fromEntries(names.map((name) => [name, unavailable(name)]));
  const globals = throwing(functions);
  for (const name of values)
    Object.defineProperty(globals, name, { get: unavailable(name), enumerable: true });
  const schemaFor = (name: string) =>
    ({ "~standard": { version: 1, vendor: "promptree", validate: unavailable(name) } }) as const;
  return {
    ...settings,
    filters: throwing(filters),
    globals,
    schemas: Object.fromEntries(schemas.map((name) => [name, schemaFor(name)])),
    ...(defaultSystem && { defaultSystem: unavailable("defaultSystem") }),
    ...(countTokens && { countTokens: unavailable("countTokens") }),
  };
}

export async function optionsOf(config: Config | undefined): Promise<{ options: Options; problem?: string }> {
  try {
    return { options: config ? await runConfig(config) : {} };
  } catch (error) {
    if (!config?.summary) throw error;
    return { options: standIns(config.summary), problem: messageOf(error) };
  }
}
