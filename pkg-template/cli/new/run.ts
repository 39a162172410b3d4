import { existsSync } from "node:fs";
import { join } from "node:path";
import { PromptError } from "../../errors.js";
import { shown } from "../../node/files.js";
import { loadPrompts } from "../../node/load.js";
import { loadProject, type Project } from "../../node/project.js";
import { createFiles } from "../../node/write.js";
import { UsageError } from "../exit.js";
import { note, print, warn } from "../terminal.js";
import { underscored } from "../underscored.js";
import { classSource } from "./class.js";
import { templateFiles, type Scaffold } from "./templates.js";

interface Flags {
  kind: Scaffold["kind"];
  responseFormat: Scaffold["format"];
  class?: string;
  skipPromptTemplate?: boolean;
  config?: string;
  root?: string[];
}

const NAME_PART = /^[\p{L}\p{Nd}][\p{L}\p{Mn}\p{Mc}\p{Nd}_.-]*$/u;

function nameFor(requested: string): string {
  const name = /::|[A-Z\\]/.test(requested) ? underscored(requested) : requested.normalize();
  if (name.split("/").every((part) => NAME_PART.test(part)) && !/\.(jinja2?|j2)$/.test(name)) return name;
  throw new UsageError(
    `${JSON.stringify(requested)} cannot name a prompt; write it as tasks/summarize or Tasks::Summarize, with no extension`,
  );
}

/** A name can be taken by a file with any of several endings, so looking for the new paths is not enough. */
function rootThatHas(name: string, { roots, options }: Project): string | undefined {
  return roots.filter(existsSync).find((root) => loadPrompts(root, options).has(name));
}

function renderCommand(name: string, { kind, config, root = [] }: Flags): string {
  const quoted = (word: string): string =>
    /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  const roots = root.map((folder) => ` --root ${quoted(folder)}`).join("");
  const named = config === undefined ? "" : ` --config ${quoted(config)}`;
  return `promptree render ${name}${named}${roots} --example sample${kind === "task" ? "" : " --messages"}`;
}

export async function run(requested: string, flags: Flags): Promise<void> {
  const hasTemplates = !flags.skipPromptTemplate;
  if (!hasTemplates && flags.class === undefined) {
    throw new UsageError("--skip-prompt-template needs --class, since the class then builds the prompt");
  }
  const name = nameFor(requested);
  const scaffold: Scaffold = { name, kind: flags.kind, format: flags.responseFormat };
  const project = await loadProject({ roots: flags.root, config: flags.config });
  const root = project.roots[0]!;

  const holder = rootThatHas(name, project);
  if (holder === root || (holder && !hasTemplates)) {
    throw new PromptError(`'${shown(holder)}' has the prompt '${name}' already, so nothing was written`);
  }
  const templates = hasTemplates ? templateFiles(scaffold, Boolean(project.options.jinja2)) : {};
  const files = Object.entries(templates).map(([path, text]) => ({ path: join(root, path), text }));
  if (flags.class !== undefined) {
    files.push({ path: flags.class, text: classSource(scaffold, flags.class, hasTemplates) });
  }
  createFiles(files);

  for (const { path } of files) print(shown(path));
  if (holder) warn(`The new prompt overrides '${name}' of '${shown(holder)}'`);
  if (hasTemplates) note(`Try it: ${renderCommand(name, flags)}`);
}
