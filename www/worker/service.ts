// The handlers of the page's calls, which are the same in a Worker and in a thread of Node.

import { whatFails, standIns } from "../../pkg-template/preview/config/summary.js";
import type { Config, ExamplesFile } from "../../pkg-template/preview/snapshot.js";
import { vocabulary } from "../../pkg-template/tools/index.js";
import type { Options } from "../../pkg-template/types.js";
import { messageOf } from "../wording.js";
import { audit } from "./audit.js";
import { EditedTree } from "./edited-tree.js";
import { outlineOf } from "./outline.js";
import type { Call, Reply, Service } from "./protocol.js";
import { relink } from "./relink.js";
import { render } from "./render.js";

interface Runtime {
  startEngine(engineUrl: string): Promise<void>;
  runConfig(config: Config): Promise<Options>;
}

export async function optionsOf(
  config: Config | undefined,
  run: Runtime["runConfig"],
): Promise<{ options: Options; problem?: string }> {
  if (!config || config.kind === "data") return { options: config?.options ?? {} };
  try {
    return { options: await run(config) };
  } catch (error) {
    const start = config.kind === "source" ? "The config cannot run in a browser: " : "";
    return {
      options: standIns(config.summary),
      problem: `${start}${messageOf(error)}. ${whatFails(config.summary)}`,
    };
  }
}

/** All but the calls of Open folder. */
export function createService({ startEngine, runConfig }: Runtime): Omit<Service, "rootsOf" | "read"> {
  let engine: Promise<void> | undefined;
  let config: { json: string | undefined; loaded: ReturnType<typeof optionsOf> } | undefined;
  let tree: EditedTree;
  let examples: ExamplesFile[];

  return {
    async open(snapshot, engineUrl) {
      await (engine ??= startEngine(engineUrl));
      // A module is never unloaded, so the config runs again only when it has changed.
      const json = JSON.stringify(snapshot.config);
      if (!config || config.json !== json) config = { json, loaded: optionsOf(snapshot.config, runConfig) };
      const { options, problem } = await config.loaded;
      const trees = snapshot.roots.map(({ files }) => files);
      tree = new EditedTree(trees, options);
      examples = snapshot.examples;
      return {
        configProblem: problem,
        hasDefaultSystem: options.defaultSystem !== undefined,
        hasCountTokens: options.countTokens !== undefined,
        vocabulary: vocabulary(tree.saved),
      };
    },

    render: (edits, request) => render(tree.with(edits), tree.saved, request),

    outline: (edits) => outlineOf(tree.with(edits), examples),

    relink: (trees, moves, sharedRoots) =>
      relink((trees) => tree.openOther(trees), trees, moves, sharedRoots),

    audit: (edits, names, withExamples) => audit(tree.with(edits), names, withExamples ? examples : []),
  };
}

export async function answer(service: Partial<Service>, { method, parameters }: Call): Promise<Reply> {
  try {
    return { result: await Reflect.apply(service[method]!, service, parameters) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}
