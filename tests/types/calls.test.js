import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import ts from "typescript";
import { execute } from "../support/programs.js";
import { installTarball } from "../support/tarball.js";
import { bundle, compile } from "./compiler.js";

const fixture = new URL("fixture", import.meta.url);

const rejections = readFileSync(new URL("fixture/rejected.ts", import.meta.url), "utf8")
  .split("\n")
  .flatMap((text, index, lines) =>
    text.startsWith("//! ") ? [{ words: text.slice(4), call: lines[index + 1], line: index + 2 }] : [],
  );

for (const out of ["prompts.gen.ts", "prompts.gen.js"]) {
  describe(out, () => {
    const cwd = installTarball(fixture);
    bundle(cwd, "--out", out);
    const { errors } = compile(cwd, "accepted.ts", "rejected.ts");
    const errorsOf = ({ line }) =>
      errors.filter((error) => error.file === "rejected.ts" && error.line === line);

    test("nothing but the rejected calls is an error", () => {
      const expected = new Set(rejections.flatMap(errorsOf));
      assert.deepEqual(
        errors.filter((error) => !expected.has(error)),
        [],
      );
    });

    test("every accepted call renders", () => {
      assert.equal(execute(process.execPath, ["accepted.js"], { cwd }), "");
    });

    for (const rejection of rejections) {
      test(`rejects ${rejection.call}`, () => {
        const messages = errorsOf(rejection).map(({ message }) => message);
        assert.equal(messages.length, 1);
        assert.ok(messages[0].includes(rejection.words), messages[0]);
      });
    }

    test("an input's description and a link to its template show on hover", () => {
      const file = join(cwd, "accepted.ts");
      const service = ts.createLanguageService({
        ...ts.sys,
        useCaseSensitiveFileNames: () => true,
        getCompilationSettings: () => ({ strict: true, module: ts.ModuleKind.NodeNext }),
        getDefaultLibFileName: ts.getDefaultLibFilePath,
        getScriptFileNames: () => [file],
        getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(ts.sys.readFile(path) ?? ""),
        getScriptVersion: () => "1",
      });
      const hover = (words) => {
        const { documentation } = service.getQuickInfoAtPosition(file, ts.sys.readFile(file).indexOf(words));
        return ts.displayPartsToString(documentation);
      };
      // Editors read this as Markdown, and so drop the backslashes.
      const link = "[tasks/reply.prompt.jinja](./prompts/tasks/reply.prompt.jinja)";
      const description = String.raw`What the customer asked. Ask \@billing *\/ if unsure`;
      assert.equal(hover("question: question"), `${description}\n\n${link}`);
      assert.equal(hover("sentences: null"), `Default: 3\n\n${link}`);
      assert.equal(hover('"tasks/reply"] ='), link);
      assert.equal(
        hover("nickname:"),
        "[tasks/reply.system_prompt.jinja](./prompts/tasks/reply.system_prompt.jinja)",
      );
    });
  });
}

test("a module that 0.1.0 generated still compiles, renders and checks its callers", () => {
  const cwd = installTarball(fixture, new URL("released", import.meta.url));
  const { errors } = compile(cwd, "--allowJs", "--outDir", "dist", "accepted.ts", "rejected.ts");
  assert.deepEqual(
    errors.map(({ file, line }) => [file, line]),
    rejections.map(({ line }) => ["rejected.ts", line]),
  );
  assert.equal(execute(process.execPath, ["dist/accepted.js"], { cwd }), "");
});
