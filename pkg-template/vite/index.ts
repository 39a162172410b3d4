// `promptree/vite`: keeps the generated module current under Vite 6 or later.

import { buildPlugin } from "./build.js";
import { devPlugin } from "./dev.js";
import type { PluginOptions } from "./project.js";

export type { PluginOptions };

/** As much as `plugins` needs to know, so that these types compile where Vite is not installed. */
export interface VitePlugin {
  name: string;
}

/**
 * Writes the generated module and its types. The dev server sends each saved template to the page, and shows errors
 * in its overlay. A build fails on them.
 */
export function promptree(options: PluginOptions = {}): VitePlugin[] {
  return [devPlugin(options), buildPlugin(options)];
}

export default promptree;
