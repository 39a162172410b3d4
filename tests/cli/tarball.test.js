import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { write } from "../support/folders.js";
import { execute } from "../support/programs.js";
import { installTarball } from "../support/tarball.js";

const cwd = installTarball();
const node = (...parameters) => execute(process.execPath, parameters, { cwd });
const GREET = 'render("Tasks::Greet", { name: "Zoë" })';
/** As a Node does that cannot `require` an ES module. */
const OLD_REQUIRE = process.features.require_module ? ["--no-experimental-require-module"] : [];

write(cwd, {
  "prompts/tasks/greet.prompt.jinja": 'Hi {{ name }}. {% include "tone" %}',
  "prompts/_tone.prompt.jinja": "Be kind.",
  "disk.cjs": `console.log(require("promptree/node").loadPrompts().${GREET});`,
  "import.js": `import { prompts } from "./prompts.gen.js"; console.log(prompts.${GREET});`,
  "require.cjs": `console.log(require("./prompts.gen.js").prompts.${GREET});`,
});

test("the installed package bundles a folder, and renders from it after the folder is deleted", async (t) => {
  const expected = "Hi Zoë. Be kind.\n";
  assert.equal(node("disk.cjs"), expected);
  assert.equal(node(...OLD_REQUIRE, "disk.cjs"), expected);
  execute(join(cwd, "node_modules/.bin/promptree"), ["bundle", "prompts", "--out", "prompts.gen.js"], {
    cwd,
  });
  rmSync(join(cwd, "prompts"), { recursive: true });

  await t.test("by import", () => assert.equal(node("import.js"), expected));
  const skip = !process.features.require_module && "this Node cannot require an ES module";
  await t.test("by require", { skip }, () => assert.equal(node("require.cjs"), expected));
});
