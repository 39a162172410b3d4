// What each runtime with a file system runs to try `promptree/node`.

import { loadPrompts } from "promptree/node";

console.log(loadPrompts().render("tasks/greet", { name: "Zoë" }));
