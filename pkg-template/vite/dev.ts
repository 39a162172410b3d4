import type { Plugin, ResolvedConfig } from "vite";
import { LiveModule } from "./live-module.js";
import { PLUGIN_NAME } from "./problems.js";
import type { PluginOptions } from "./project.js";

export function devPlugin(options: PluginOptions): Plugin {
  // During a restart, two servers may share this plugin.
  const modules = new WeakMap<ResolvedConfig, LiveModule>();
  return {
    name: PLUGIN_NAME,
    apply: "serve",
    enforce: "pre",
    async configureServer(server) {
      const module = new LiveModule(server, options);
      modules.set(server.config, module);
      await module.start();
    },
    load(id) {
      const code = modules.get(this.environment.getTopLevelConfig())?.codeOf(id);
      // Without an empty map, Vite would spend its time making one.
      return code === undefined ? undefined : { code, map: { mappings: "" } };
    },
    hotUpdate({ file, server }) {
      return modules.get(server.config)?.owns(file) ? [] : undefined;
    },
    closeBundle() {
      modules.get(this.environment.getTopLevelConfig())?.stop();
    },
  };
}
