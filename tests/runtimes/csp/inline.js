import { createPrompts } from "./node_modules/promptree/pkg/index.js";
import { show } from "./show.js";

show(() => createPrompts({ "greet.jinja": "Hi {{ name }}" }).render("greet", { name: "Zoë" }));
