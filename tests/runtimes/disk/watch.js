// Saves a template, and renders it once the watcher has seen that. The process must then end on its own.

import { writeFileSync } from "node:fs";
import { loadPrompts } from "promptree/node";

writeFileSync("prompts/saved.jinja", "");

const patience = setTimeout(() => console.log("The change was not seen"), 30_000);
const prompts = loadPrompts("prompts", {
  watch: {
    onReload() {
      if (prompts.render("saved", { name: "Zoë" }) !== "") clearTimeout(patience);
    },
  },
});
writeFileSync("prompts/saved.jinja", "Saved by {{ name }}");
process.on("exit", () => console.log(prompts.render("saved", { name: "Zoë" })));
