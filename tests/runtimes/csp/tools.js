import { createPrompts } from "./node_modules/promptree/pkg/index.js";
import { trace } from "./node_modules/promptree/pkg/tools.js";
import { show } from "./show.js";

show(() => trace(createPrompts({ "greet.jinja": "Hi {{ name }}" }), "greet", { name: "Zoë" }).text);
