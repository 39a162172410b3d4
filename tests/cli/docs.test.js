// Runs the examples of docs/cli.md in their order, in one project.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { execute } from "../support/programs.js";
import { project } from "./project.js";

const page = readFileSync(new URL("../../docs/cli.md", import.meta.url), "utf8");

test("the page's files and commands give what it shows", () => {
  const app = project();
  const blocks = [...page.matchAll(/^```(\w+)(?: title="(.*?)")?\n(.*?)^```$/gms)];
  assert.ok(blocks.length > 5);
  for (const [, language, file, code] of blocks) {
    if (language !== "console") {
      app.write({ [file]: code });
      continue;
    }
    for (const [, program, rest, shown] of code.matchAll(/^\$ (?:npx )?(\w+) (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      if (program === "git") app.commit();
      else if (program === "node") assert.equal(execute(process.execPath, [rest], app), shown);
      else {
        const { stdout, stderr } = app.run(rest);
        assert.equal(stdout + stderr, shown, rest);
      }
    }
  }
});
