import * as promptree from "promptree";
import { runSuite } from "./suite.js";

// Workers allow less at the top level than in a request, and this is where applications open their prompts.
promptree.createPrompts({ "start.jinja": "" }).render("start");

export default {
  fetch: () => Response.json(runSuite(promptree)),
};
