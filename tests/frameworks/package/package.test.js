// Each of these programs exits with an error if it finds a fault in the tarball.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { projectRoot } from "../../../scripts/run.js";
import { execute } from "../../support/programs.js";
import { installTarball, packTarball } from "../../support/tarball.js";

const cwd = installTarball(new URL(".", import.meta.url));
const { exports } = JSON.parse(readFileSync(join(cwd, "node_modules/promptree/package.json"), "utf8"));
const entries = Object.keys(exports).filter((path) => exports[path].import);

test("publint has no error or warning", () => {
  execute(join(cwd, "node_modules/.bin/publint"), ["run", packTarball(), "--strict"], { cwd });
});

test("each entry's types match its JavaScript, however TypeScript resolves it", () => {
  const options = ["--no-definitely-typed", "--entrypoints", ...entries];
  execute(join(cwd, "node_modules/.bin/attw"), [packTarball(), ...options], { cwd });
});

test("the declarations compile without skipLibCheck", () => {
  const imports = entries.map(
    (path, index) => `export * as entry${index} from "promptree${path.slice(1)}";\n`,
  );
  const files = ["imports.mts", "imports.cts"];
  for (const file of files) writeFileSync(join(cwd, file), imports.join(""));
  const options = ["--noEmit", "--strict", "--module", "node16", "--target", "es2022"];
  execute(join(projectRoot, "node_modules/.bin/tsc"), [...options, ...files], { cwd });
});
