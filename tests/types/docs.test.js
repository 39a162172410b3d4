import assert from "node:assert/strict";
import { test } from "node:test";
import { codeBlocks } from "../support/docs.js";
import { write } from "../support/folders.js";
import { execute } from "../support/programs.js";
import { installTarball } from "../support/tarball.js";
import { compile } from "./compiler.js";

test("the examples in docs/types.md compile", () => {
  const cwd = installTarball();
  const examples = Object.fromEntries(
    codeBlocks("types.md", "ts").map((code, index) => [`example${index}.ts`, code]),
  );
  assert.notDeepEqual(examples, {});
  write(cwd, { "prompts/tasks/reply.prompt.jinja": codeBlocks("types.md", "jinja")[0], ...examples });
  const [program, ...parameters] = codeBlocks("types.md", "sh")[0].trim().split(" ");
  execute(program, ["--no", ...parameters], { cwd });
  assert.deepEqual(compile(cwd, "--noEmit", ...Object.keys(examples)).errors, []);
});
