import { createPrompts } from "./node_modules/promptree/pkg/browser.js";
import { show } from "./show.js";

show(() => createPrompts({ "greet.jinja": "Hi {{ name }}" }).render("greet", { name: "Zoë" }));
