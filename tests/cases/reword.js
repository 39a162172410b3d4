// After a deliberate change of wording, rewrites the errors that the cases expect. Read the diff before committing it.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";

import { format, resolveConfig } from "prettier";
import * as api from "promptree";

import { outcomeOf, runCases } from "./run.js";

const folder = new URL(".", import.meta.url);
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

for (const name of readdirSync(folder).filter((file) => file.endsWith(".json"))) {
  const file = new URL(name, folder);
  const cases = JSON.parse(readFileSync(file, "utf8"));
  for (const one of cases.filter((one) => one.error && runCases(api, [one]).length > 0)) {
    const { error } = outcomeOf(api, one);
    if (error?.class === one.error.class) one.error = error;
    else console.error(`${name}: "${one.name}" no longer throws ${one.error.class}`);
  }
  // The newline keeps a case from being folded onto one line, and what an editor would not show stays escaped.
  const json = `[${cases.map((one) => `{\n${JSON.stringify(one).slice(1)}`)}]`;
  const visible = json.replace(/(?![ \n])[\p{C}\p{M}\p{Z}]/gu, escaped);
  writeFileSync(file, await format(visible, { ...(await resolveConfig(file)), parser: "json" }));
}
