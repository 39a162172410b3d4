// Runs the user's config in the Worker.

import type { Config, ConfigModule } from "../../pkg-template/preview/snapshot.js";
import * as promptree from "../../pkg-template/slim.js";
import type { Options } from "../../pkg-template/types.js";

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

export async function runConfig(config: Config): Promise<Options> {
  if (config.kind !== "source") throw new Error("it needs `promptree preview`");
  const { modules, problem } = config;
  if (problem) throw new Error(problem);
  const { default: options } = await import(link(modules).get(modules.at(-1)!.path)!);
  if (typeof options !== "object" || options === null) throw new Error("its default export is not an object");
  return options;
}
