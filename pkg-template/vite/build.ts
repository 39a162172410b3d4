import type { Plugin } from "vite";
import { visibleMessage } from "../controls.js";
import { bundleProject, writeBundle } from "../node/bundle.js";
import { BrokenTreeError } from "../node/diagnostics.js";
import { PLUGIN_NAME, problemOfDiagnostics, problemOfFailure } from "./problems.js";
import { loadViteProject, type PluginOptions } from "./project.js";

/** Does what `promptree bundle` does, before each build. */
export function buildPlugin(options: PluginOptions): Plugin {
  return {
    name: PLUGIN_NAME,
    apply: "build",
    async buildStart() {
      const project = await loadViteProject(options, this.environment.config.root);
      for (const path of [...project.roots, ...project.configFiles]) this.addWatchFile(path);
      try {
        const { files, warnings } = bundleProject(project);
        for (const warning of warnings) this.warn(visibleMessage(warning));
        writeBundle(files);
      } catch (error) {
        const found = error instanceof BrokenTreeError ? error.diagnostics : [];
        this.error(problemOfDiagnostics(found) ?? problemOfFailure(error));
      }
    },
  };
}
