// The Worker's entry. In a browser, all rendering and all of the user's code runs here, where the page can end it.

import { slimEngine } from "../../pkg-template/engine/slim-engine.js";
import { readForPage } from "../../pkg-template/preview/contents.js";
import { init } from "../../pkg-template/slim.js";
import { runConfig } from "./config.js";
import { diskOf } from "./picked-files.js";
import type { Call, Service } from "./protocol.js";
import { answer, createService, optionsOf } from "./service.js";

const service: Service = {
  ...createService({ startEngine: init, runConfig }),

  async rootsOf(config) {
    const { roots } = await runConfig(config);
    return roots === undefined ? undefined : [roots].flat();
  },

  async read(roots, config, engineUrl, unsaved) {
    await init(engineUrl);
    const { options } = await optionsOf(config, runConfig);
    const labels = roots.map(({ label }) => label);
    return readForPage({ engine: slimEngine, disk: diskOf(roots), roots: labels, options, unsaved });
  },
};

addEventListener("message", async ({ data }: MessageEvent<Call>) => postMessage(await answer(service, data)));
