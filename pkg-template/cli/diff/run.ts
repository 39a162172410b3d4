import { FAILURE } from "../exit.js";
import { counted, note, print } from "../terminal.js";
import { isNew } from "./change.js";
import { asColored } from "./colored.js";
import { compare } from "./compare.js";
import { Commit } from "./git.js";
import { asMarkdown, inlineCode } from "./markdown.js";
import { withVersions } from "./sides.js";

interface Flags {
  config?: string;
  root?: string[];
  markdown?: boolean;
  exitCode?: boolean;
}

function whatChanged(prompts: number, files: number): string {
  if (prompts > 0) return counted(prompts, "prompt");
  return files > 0 ? counted(files, "file") : "No prompt";
}

export async function run(ref: string, flags: Flags): Promise<void> {
  const commit = new Commit(ref);
  const request = { roots: flags.root, config: flags.config };
  const { prompts, files } = await withVersions(commit, request, compare);

  const changes = [...prompts, ...files];
  const { size } = new Set(prompts.filter(isNew).map(({ name }) => name));
  const summary = `${whatChanged(size, files.length)} changed since`;
  if (flags.markdown) {
    print([`## ${summary} ${inlineCode(ref)}`, ...changes.map(asMarkdown)].join("\n\n"));
  } else {
    for (const change of changes) print(`${asColored(change)}\n`);
    note(`${summary} ${ref}`);
  }
  if (flags.exitCode && changes.some(isNew)) process.exitCode = FAILURE;
}
