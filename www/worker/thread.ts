// The entry of a thread in Node, which answers as the Worker does, with the config loaded as the commands load it.

import { readFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { loadProject } from "../../pkg-template/node/project.js";
import type { ThreadData } from "../../pkg-template/preview/threads.js";
import { init } from "../../pkg-template/slim.js";
import { answer, createService } from "./service.js";
import { fromWire, toWire } from "./wire.js";

const { request, engine } = workerData as ThreadData;

const service = createService({
  startEngine: () => init(readFileSync(engine)),
  runConfig: async () => (await loadProject(request)).options,
});

parentPort!.on("message", async (call: string) => {
  parentPort!.postMessage(toWire(await answer(service, fromWire(call))));
});
