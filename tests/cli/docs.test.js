// Runs the examples of a page in their order, in one project.

import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { projectRoot } from "../../scripts/run.js";
import { execute } from "../support/programs.js";
import { project } from "./project.js";

const TSC = join(projectRoot, "node_modules/typescript/bin/tsc");

for (const page of ["docs/cli.md", "docs/guide.md"]) {
  test(`${page}: the files and commands give what it shows`, () => {
    const app = project();
    symlinkSync(join(projectRoot, "node_modules/zod"), join(app.cwd, "node_modules/zod"));
    const text = readFileSync(join(projectRoot, page), "utf8");
    const blocks = [...text.matchAll(/^```(\w+)(?: title="(.*?)")?\n(.*?)^```$/gms)];
    assert.ok(blocks.length > 5);
    for (const [, language, file, code] of blocks) {
      if (language !== "console") {
        app.write({ [file]: code });
        continue;
      }
      for (const [, program, rest, shown] of code.matchAll(/^\$ (?:npx )?(\w+) (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
        if (program === "git") app.commit();
        else if (program === "node") assert.equal(execute(process.execPath, [rest], app), shown);
        else if (program === "tsc")
          assert.equal(execute(process.execPath, [TSC, ...rest.split(" ")], app), shown);
        else {
          const { stdout, stderr } = app.run(rest);
          assert.equal(stdout + stderr, shown, rest);
        }
      }
    }
  });
}
