// By its path, because a strict policy refuses an inline import map.
import * as promptree from "./node_modules/promptree/pkg/slim.js";
import { show } from "./show.js";
import { runSuite } from "./suite.js";

show(async () => {
  await promptree.init("node_modules/promptree/pkg/engine.wasm");
  return JSON.stringify(runSuite(promptree));
});
