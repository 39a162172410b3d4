import { loadProject } from "../../node/project.js";
import { counted, note, print } from "../terminal.js";
import { asColored } from "./colored.js";
import { compare, isNew } from "./compare.js";
import { Commit } from "./git.js";
import { asMarkdown, inlineCode } from "./markdown.js";
import { versionAt, versionNow } from "./versions.js";

export async function run(
  ref: string,
  flags: { config?: string; root?: string[]; markdown?: boolean },
): Promise<void> {
  const commit = new Commit(ref);
  const project = await loadProject({ roots: flags.root, config: flags.config });
  const now = versionNow(project);
  const changes = compare(await versionAt(commit, flags.root, project), now);

  const { size } = new Set(changes.filter(isNew).map(({ name }) => name));
  const summary = `${size === 0 ? "No prompt" : counted(size, "prompt")} changed since`;
  if (flags.markdown) {
    print([`## ${summary} ${inlineCode(ref)}`, ...changes.map(asMarkdown)].join("\n\n"));
  } else {
    for (const change of changes) print(`${asColored(change)}\n`);
    note(`${summary} ${ref}`);
  }
}
