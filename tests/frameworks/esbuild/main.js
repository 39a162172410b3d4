import * as promptree from "promptree";
import { runSuite } from "./suite.js";

console.log(JSON.stringify(runSuite(promptree)));
