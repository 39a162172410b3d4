// The two sides of a diff.

import { existsSync, mkdirSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { inlineEngine } from "../../engine/inline-engine.js";
import { PromptError } from "../../errors.js";
import { createPrompts } from "../../index.js";
import { readExamples, type Examples } from "../../node/examples.js";
import { shown } from "../../node/files.js";
import { loadPrompts } from "../../node/load.js";
import { ancestorsOf, overlap } from "../../node/nesting.js";
import { configPlaces, loadProject, type Project, type ProjectRequest } from "../../node/project.js";
import { refuseOnlyPlainText, scan } from "../../node/scan.js";
import { CONFIG_NAMES, DEFAULT_ROOTS } from "../../project/names.js";
import { unobserved } from "../../project/unobserved.js";
import type { Prompts } from "../../types.js";
import { warn } from "../terminal.js";
import { Checkout } from "./checkout.js";
import type { OptionCode } from "./config-code.js";
import type { Commit } from "./git.js";
import { includeModules } from "./imports.js";

export interface Version {
  prompts: Prompts;
  examples: Examples;
  /** The real folders of its roots. */
  roots: string[];
  /** The working folder for its code, since a filter may read a file when it is called. */
  cwd: string;
  /** The config's code that gives the option at these keys its value. */
  codeBehind(path: readonly string[]): OptionCode;
  /** Makes the paths in a text the same for both sides. */
  withOrigins(text: string): string;
}

/** A project with no config is spared loading the parsers. */
async function codeOf({ configFiles }: Project): Promise<Version["codeBehind"]> {
  if (configFiles.length === 0) return () => ({ code: [], data: [] });
  return (await import("./config-code.js")).codeFinder(configFiles, process.cwd());
}

export async function versionNow(project: Project): Promise<Version> {
  const { roots, options } = project;
  const found = scan(inlineEngine, roots, options);
  refuseOnlyPlainText(found);
  const [prompts, examples] = [createPrompts(found.treesWithErb, unobserved(options)), readExamples(roots)];
  const codeBehind = await codeOf(project);
  return { prompts, examples, roots, cwd: process.cwd(), codeBehind, withOrigins: (text) => text };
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

async function readVersion(
  checkout: Checkout,
  commit: Commit,
  request: ProjectRequest,
  now: Project,
): Promise<Version> {
  const oldRequest = restoreConfig(checkout, commit, request);
  const cwd = checkout.placeOf(process.cwd());
  mkdirSync(cwd, { recursive: true });
  process.chdir(cwd);

  const withOrigins = (text: string): string => checkout.withOrigins(text);
  const explained = (error: unknown): string => {
    if (!(error instanceof PromptError)) throw error;
    return `At ${commit.ref}: ${withOrigins(error.message)}`;
  };
  const project = await loadProject(oldRequest).catch((error: unknown) => {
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
  const codeBehind = await codeOf(project);
  const side = { roots: places.map((place) => checkout.originOf(place)), cwd, codeBehind, withOrigins };
  if (places.length === 0) return { ...side, prompts: createPrompts({}, project.options), examples: {} };
  try {
    const examples = readExamples(places, (error) => warn(explained(error)));
    return { ...side, prompts: loadPrompts(places, project.options), examples };
  } catch (cause) {
    throw new PromptError(explained(cause), { cause });
  }
}

/** Lends the project as it was, with the config that it had then. Installed packages are today's. */
export async function withVersionAt<T>(
  commit: Commit,
  request: ProjectRequest,
  now: Project,
  use: (old: Version) => T,
): Promise<T> {
  const [cwd, checkout] = [process.cwd(), new Checkout(commit)];
  try {
    return use(await readVersion(checkout, commit, request, now));
  } finally {
    process.chdir(cwd);
    checkout.remove();
  }
}
