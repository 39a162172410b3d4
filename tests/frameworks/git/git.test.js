import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { projectRoot } from "../../../scripts/run.js";
import { temporaryFolder } from "../../support/folders.js";
import { execute } from "../../support/programs.js";

const PROGRAM = `import { createPrompts } from "promptree";
import { check } from "promptree/tools";

const prompts = createPrompts({ "greet.jinja": "Hi {{ name }}" });
console.log(prompts.render("greet", { name: "Zoë" }), JSON.stringify(check(prompts)));
`;

// npm clones the repository, so this tests the last commit and not the files as they stand.
test("an install from git builds a working package", () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }\n');
  writeFileSync(join(cwd, "main.js"), PROGRAM);

  const repository = `git+${pathToFileURL(resolve(projectRoot))}`;
  const env = { CARGO_TARGET_DIR: resolve(projectRoot, process.env.CARGO_TARGET_DIR ?? "target") };
  execute("npm", ["install", "--prefer-offline", repository], { cwd, env, minutes: 30 });

  assert.equal(execute(process.execPath, ["main.js"], { cwd }), "Hi Zoë []\n");
  assert.match(execute(join(cwd, "node_modules/.bin/promptree"), ["--help"], { cwd }), /Usage: promptree/);
});
