import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { execute } from "../support/programs.js";

const TSC = createRequire(import.meta.url).resolve("typescript/bin/tsc");

/** As strict as a project can be, with no `allowJs` and no `skipLibCheck`. */
const FLAGS =
  `--pretty false --target es2022 --module nodenext --lib es2022,dom --skipDefaultLibCheck --strict
  --exactOptionalPropertyTypes --noUnusedLocals --verbatimModuleSyntax --erasableSyntaxOnly`.split(/\s+/);

export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

export function bundle(cwd, ...parameters) {
  execute(process.execPath, ["node_modules/promptree/pkg/cli.js", "bundle", ...parameters], { cwd });
}

/** Runs `tsc`, and returns what it printed and each error in that. */
export function compile(cwd, ...parameters) {
  const options = { cwd, encoding: "utf8", timeout: 300_000 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [TSC, ...FLAGS, ...parameters], options);
  const errors = [...stdout.matchAll(/^(\S+)\((\d+),\d+\): error (.*(?:\n .*)*)/gm)].map(
    ([, file, line, message]) => ({ file, line: Number(line), message }),
  );
  if (status !== 0 && errors.length === 0) throw new Error(`tsc failed\n${stdout}${stderr}`);
  return { errors, stdout };
}
