// The Worker's entry. All rendering, and all of the user's code, runs here, where the page can end it.

import { slimEngine } from "../../pkg-template/engine/slim-engine.js";
import { readForPage } from "../../pkg-template/preview/contents.js";
import type { ExamplesFile } from "../../pkg-template/preview/snapshot.js";
import { init } from "../../pkg-template/slim.js";
import { vocabulary } from "../../pkg-template/tools/index.js";
import { messageOf } from "../wording.js";
import { audit } from "./audit.js";
import { optionsOf, runConfig } from "./config.js";
import { EditedTree } from "./edited-tree.js";
import { outlineOf } from "./outline.js";
import { diskOf } from "./picked-files.js";
import type { Service } from "./protocol.js";
import { render } from "./render.js";

let engine: Promise<void> | undefined;
let config: { json: string | undefined; loaded: ReturnType<typeof optionsOf> } | undefined;
let tree: EditedTree;
let examples: ExamplesFile[];

const service: Service = {
  async open(snapshot, engineUrl) {
    await (engine ??= init(engineUrl));
    // A module is never unloaded, so the config runs again only when it has changed.
    const json = JSON.stringify(snapshot.config);
    if (!config || config.json !== json) config = { json, loaded: optionsOf(snapshot.config) };
    const { options, problem } = await config.loaded;
    const trees = snapshot.roots.map(({ files }) => files);
    tree = new EditedTree(trees, options);
    examples = snapshot.examples;
    return {
      configProblem: problem,
      hasDefaultSystem: options.defaultSystem !== undefined,
      vocabulary: vocabulary(tree.saved),
    };
  },

  render: (edits, request) => render(tree.with(edits), tree.saved, request),

  outline: (edits) => outlineOf(tree.with(edits), examples),

  audit: (edits, names, withExamples) => audit(tree.with(edits), names, withExamples ? examples : []),

  async rootsOf(config) {
    const { roots } = await runConfig(config);
    return roots === undefined ? undefined : [roots].flat();
  },

  async read(roots, config, engineUrl, unsaved) {
    await (engine ??= init(engineUrl));
    const { options } = await optionsOf(config);
    const labels = roots.map(({ label }) => label);
    return readForPage({ engine: slimEngine, disk: diskOf(roots), roots: labels, options, unsaved });
  },
};

addEventListener(
  "message",
  async ({ data }: MessageEvent<{ method: keyof Service; parameters: unknown[] }>) => {
    try {
      postMessage({ result: await Reflect.apply(service[data.method], service, data.parameters) });
    } catch (error) {
      postMessage({ error: messageOf(error) });
    }
  },
);
