// The recipe in docs/versions.md.

import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { filesOn } from "../../support/docs.js";
import { execute } from "../../support/programs.js";
import { installTarball } from "../../support/tarball.js";

const cwd = installTarball(new URL(".", import.meta.url));

// Of the optional packages, promptfoo cannot start without its database's binary.
const requireThere = createRequire(join(cwd, "package.json"));
const { version } = requireThere("./node_modules/libsql/package.json");
const binary = `@libsql/${requireThere("@neon-rs/load").currentTarget()}@${version}`;
execute("npm", ["install", "--ignore-scripts", "--prefer-offline", "--include=dev", binary], { cwd });

test("promptfoo sends what promptree rendered", () => {
  for (const { path, code } of filesOn("versions.md")) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), code);
  }
  appendFileSync(join(cwd, "promptfooconfig.yaml"), "  - vars: { question: [a, b] }\n");
  const env = {
    PROMPTFOO_CONFIG_DIR: join(cwd, "state"),
    PROMPTFOO_DISABLE_TELEMETRY: "1",
    PROMPTFOO_DISABLE_UPDATE: "1",
    IS_TESTING: "1",
  };
  const command = ["node_modules/.bin/promptfoo", "eval", "--output", "results.json"];
  execute(process.execPath, ["--require", "./offline.cjs", ...command], { cwd, env });

  const { results } = JSON.parse(readFileSync(join(cwd, "results.json"), "utf8")).results;
  assert.deepEqual(
    results.map(({ success, response }) => [success, JSON.parse(response.output)]),
    ["What does {{ 1 + 1 }} print?", '["a","b"]'].map((question) => [
      true,
      [{ role: "user", content: `Answer in one line: ${question}` }],
    ]),
  );
});
