// Lets the page run a config that is written for TypeScript's rules, as the command line does.

import { realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, relative, resolve, sep } from "node:path";
import { stripTypes } from "../codegen/strip-types.js";
import { isInstalled, isPromptree } from "../node/config/packages.js";
import { resolveImport } from "../node/config/resolve.js";
import type { Toolchain } from "./config-modules.js";

export function toolchainFor(configPath: string): Toolchain {
  const folder = realpathSync(dirname(configPath));
  return {
    find(from, specifier) {
      if (isBuiltin(specifier) || isPromptree(specifier)) return undefined;
      const target = resolveImport(specifier, resolve(folder, from), "import");
      return target && !isInstalled(target) ? relative(folder, target).replaceAll(sep, "/") : undefined;
    },
    // jiti writes only CommonJS, with this computer's paths in it.
    removeTypes: stripTypes,
  };
}
