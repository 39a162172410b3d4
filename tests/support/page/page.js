import * as promptree from "promptree";
import { show } from "./show.js";
import { runSuite } from "./suite.js";

show(() => JSON.stringify(runSuite(promptree)));
