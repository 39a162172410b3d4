// Reads the two sides of a diff.

import { existsSync, mkdirSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { inlineEngine } from "../../engine/inline-engine.js";
import { PromptError } from "../../errors.js";
import { createPrompts } from "../../index.js";
import { readExamples } from "../../node/examples.js";
import { shown } from "../../node/files.js";
import { ancestorsOf, overlap } from "../../node/nesting.js";
import { configPlaces, loadProject, type Project, type ProjectRequest } from "../../node/project.js";
import { refuseOnlyPlainText, scan } from "../../node/scan.js";
import { CONFIG_NAMES, DEFAULT_ROOTS } from "../../project/names.js";
import { unobserved } from "../../project/unobserved.js";
import { warn } from "../terminal.js";
import { ChangedFiles } from "./changed-files.js";
import { Checkout } from "./checkout.js";
import type { Commit } from "./git.js";
import { includeModules } from "./imports.js";
import { logReads } from "./read-log.js";
import { withSources, type Loaded, type Version } from "./version.js";

export interface Versions {
  old: Version;
  now: Version;
  changed: ChangedFiles;
}

async function loadLogged(request: ProjectRequest, opened: Set<string>): Promise<Project> {
  const stop = logReads(opened);
  return loadProject(request).finally(stop);
}

function readNow({ roots, options, configFiles }: Project, opened: Set<string>): Loaded {
  const found = scan(inlineEngine, roots, options);
  refuseOnlyPlainText(found);
  const [prompts, examples] = [
    createPrompts(found.treesWithErb, unobserved(options)),
    readExamples(found.examplesFiles),
  ];
  return {
    side: "now",
    prompts,
    examples,
    roots,
    cwd: process.cwd(),
    opened,
    configFiles,
    withOrigins: String,
  };
}

/** The named config and its namesakes, since it may have been renamed from `.js` to `.ts`. */
function namesakesOf(config: string): string[] {
  const stem = config.slice(0, config.length - extname(config).length);
  return [config, ...CONFIG_NAMES.map((name) => stem + extname(name))];
}

/** Brings in all that the old config may need, and returns the request that finds it. */
function restoreConfig(
  checkout: Checkout,
  commit: Commit,
  { config, roots }: ProjectRequest,
): ProjectRequest {
  const named = config === undefined ? [] : namesakesOf(resolve(config));
  const candidates = [...named, ...configPlaces({})];
  const wasThere = (path: string): boolean => existsSync(checkout.placeOf(path));
  const includeAbove = (files: string[], name: string): void => {
    for (const folder of new Set(files.map(dirname).flatMap(ancestorsOf)))
      checkout.include(join(folder, name));
  };

  for (const path of candidates) checkout.include(path);
  const configs = candidates.filter(wasThere);
  const modules = includeModules(checkout, configs);
  if (!modules) checkout.restore(commit.top);
  includeAbove([...candidates, ...(modules ?? [])], "package.json");
  includeAbove(modules ?? configs, modules ? "node_modules/promptree" : "node_modules");
  for (const folder of [process.cwd(), ...configs.map(dirname)]) {
    for (const root of DEFAULT_ROOTS) checkout.include(join(folder, root));
  }
  const oldConfig = named.find(wasThere);
  if (oldConfig || config === undefined) return { config: oldConfig && checkout.placeOf(oldConfig), roots };
  // A config that is new replaces the defaults of its own folder, or the config that was found from there.
  return {
    cwd: checkout.placeOf(dirname(resolve(config))),
    roots: roots && [roots].flat().map((root) => resolve(root)),
  };
}

async function readOld(
  checkout: Checkout,
  commit: Commit,
  request: ProjectRequest,
  now: Project,
): Promise<Loaded> {
  const oldRequest = restoreConfig(checkout, commit, request);
  const cwd = checkout.placeOf(process.cwd());
  mkdirSync(cwd, { recursive: true });
  process.chdir(cwd);

  const withOrigins = (text: string): string => checkout.withOrigins(text);
  const explained = (error: unknown): string => {
    if (!(error instanceof PromptError)) throw error;
    return `At ${commit.ref}: ${withOrigins(error.message)}`;
  };
  const opened = new Set<string>();
  const project = await loadLogged(oldRequest, opened).catch((error: unknown) => {
    warn(`${explained(error)}. Today's config is used for both sides`);
    return now;
  });
  const origins = project.roots.map((root) => checkout.originOf(root));
  for (const { path, kind } of commit.files) {
    if (kind === "submodule" && origins.some((origin) => overlap(origin, path))) {
      warn(`'${shown(checkout.placeOf(path))}' is a submodule, so it is read as it is now`);
    }
  }
  const places = origins.map((origin) => checkout.restore(origin)).filter(existsSync);
  const roots = places.map((place) => checkout.originOf(place));
  const side = { side: "old", roots, cwd, opened, configFiles: project.configFiles, withOrigins } as const;
  const options = unobserved(project.options);
  if (places.length === 0) return { ...side, prompts: createPrompts({}, options), examples: {} };
  try {
    const found = scan(inlineEngine, places, options);
    const examples = readExamples(found.examplesFiles, (error) => warn(explained(error)));
    return { ...side, prompts: createPrompts(found.treesWithErb, options), examples };
  } catch (cause) {
    throw new PromptError(explained(cause), { cause });
  }
}

/** Lends the project as it is, and as it was, with the config that it had then. Installed packages are today's. */
export async function withVersions<T>(
  commit: Commit,
  request: ProjectRequest,
  use: (versions: Versions) => T,
): Promise<T> {
  const opened = new Set<string>();
  const project = await loadLogged(request, opened);
  const now = readNow(project, opened);
  const checkout = new Checkout(commit);
  try {
    const old = await readOld(checkout, commit, request, project);
    const changed = new ChangedFiles(commit, checkout);
    return use({
      old: await withSources(old, changed, now.cwd),
      now: await withSources(now, changed, now.cwd),
      changed,
    });
  } finally {
    process.chdir(now.cwd);
    checkout.remove();
  }
}
