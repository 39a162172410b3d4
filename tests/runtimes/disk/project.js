// Opens a project by its config, twice, with an edit between.

import { mkdirSync, writeFileSync } from "node:fs";
import { openProject } from "promptree/node";

for (const [ending, type] of [
  ["js", ""],
  ["ts", ": string"],
]) {
  mkdirSync(`${ending}/prompts`, { recursive: true });
  writeFileSync(`${ending}/prompts/a.jinja`, "{{ word }}");
  writeFileSync(
    `${ending}/promptree.config.${ending}`,
    'import { defineConfig } from "promptree"; import { word } from "./word.js"; import "node:path";' +
      "export default defineConfig({ globals: { word } });",
  );
  for (const value of ['"one"', '"two"', "missing()"]) {
    writeFileSync(`${ending}/word.${ending}`, `\nexport const word${type} = ${value};`);
    const failure = ({ message }) => /word\.\w+:\d+/.exec(message)?.[0] ?? message;
    console.log(await openProject(ending).then((prompts) => prompts.render("a"), failure));
  }
}
