import { createRequire } from "node:module";
import { execute, runNode } from "../support/programs.js";

export const TSC = createRequire(import.meta.url).resolve("typescript/bin/tsc");

/** As strict as a project can be, with no `allowJs` and no `skipLibCheck`. */
const FLAGS =
  `--pretty false --target es2022 --module nodenext --lib es2022,dom --skipDefaultLibCheck --strict
  --exactOptionalPropertyTypes --noUnusedLocals --verbatimModuleSyntax --erasableSyntaxOnly`.split(/\s+/);

export function bundle(cwd, ...parameters) {
  execute(process.execPath, ["node_modules/promptree/pkg/cli.js", "bundle", ...parameters], { cwd });
}

/** Runs `tsc`, and returns what it printed and each error in that. */
export function compile(cwd, ...parameters) {
  const { status, stdout, stderr } = runNode([TSC, ...FLAGS, ...parameters], { cwd, timeout: 300_000 });
  const errors = [...stdout.matchAll(/^(\S+)\((\d+),\d+\): error (.*(?:\n .*)*)/gm)].map(
    ([, file, line, message]) => ({ file, line: Number(line), message }),
  );
  if (status !== 0 && errors.length === 0) throw new Error(`tsc failed\n${stdout}${stderr}`);
  return { errors, stdout };
}
