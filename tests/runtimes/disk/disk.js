// What each runtime with a file system runs to try `promptree/node`, and `promptree/tools` on what that loads.

import assert from "node:assert/strict";
import { loadPrompts } from "promptree/node";
import { trace } from "promptree/tools";

const prompts = loadPrompts();
const text = prompts.render("tasks/greet", { name: "Zoë" });
assert.equal(trace(prompts, "tasks/greet", { name: "Zoë" }).text, text);
console.log(text);
