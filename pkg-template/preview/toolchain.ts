// Lets the page run a config that is written for TypeScript's rules, as the command line does, and that imports packages.

import { realpathSync, statSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { stripTypes } from "../codegen/strip-types.js";
import { isFile } from "../node/config/candidates.js";
import { isInstalled } from "../node/config/packages.js";
import type { Toolchain } from "./config-modules.js";
import { findImport, pack } from "./pack.js";

/** The config is collected again at each change of a template, and packing Zod takes a good part of a second. */
const packs = new Map<string, string>();

export function toolchainFor(configPath: string): Toolchain {
  const folder = realpathSync(dirname(configPath));
  const pathOf = (file: string) => relative(folder, file).replaceAll(sep, "/");
  return {
    find(from, specifier) {
      const target = findImport(specifier, resolve(folder, from));
      return target && pathOf(target);
    },
    async pack(path) {
      const file = resolve(folder, path);
      if (!isInstalled(`/${path}`) || path.endsWith(".json") || !isFile(file)) return undefined;
      const key = JSON.stringify([folder, path, statSync(file).ctimeMs]);
      if (!packs.has(key)) packs.set(key, await pack(file, pathOf));
      return packs.get(key);
    },
    // jiti writes only CommonJS, with this computer's paths in it.
    removeTypes: stripTypes,
  };
}
