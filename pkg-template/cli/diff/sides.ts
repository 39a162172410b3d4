// Reads the two sides of a diff.

import { existsSync, mkdirSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { PromptError } from "../../errors.js";
import { createPrompts } from "../../index.js";
import { shown } from "../../node/files.js";
import { ancestorsOf, overlap } from "../../node/nesting.js";
import { configPlaces, type ProjectRequest } from "../../node/project.js";
import { CONFIG_NAMES, DEFAULT_ROOTS } from "../../project/names.js";
import { warn } from "../terminal.js";
import { ChangedFiles } from "./changed-files.js";
import { Checkout, followed } from "./checkout.js";
import type { Commit } from "./git.js";
import { includeModules } from "./imports.js";
import { startSide } from "./side.js";
import type { Answer, Side } from "./side/protocol.js";
import type { Contents } from "./side/renderer.js";
import type { Version, Versions } from "./version.js";

async function readNow(side: Side, request: ProjectRequest): Promise<Version & Pick<Contents, "trees">> {
  const { roots, configFiles } = await side.ask("load", process.cwd(), request);
  const { trees, examples, unreadExamples, plainTextProblem } = await side.ask("open", process.cwd(), roots);
  const problem = plainTextProblem ?? unreadExamples[0];
  if (problem) throw new PromptError(problem);
  const modules = configFiles.map(followed);
  return { renderer: side, trees, prompts: createPrompts(trees), examples, roots, configFiles, modules };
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
  mkdirSync(checkout.placeOf(process.cwd()), { recursive: true });
  const oldConfig = named.find(wasThere);
  if (oldConfig || config === undefined) return { config: oldConfig && checkout.placeOf(oldConfig), roots };
  // A config that is new replaces the defaults of its own folder, or the config that was found from there.
  return {
    cwd: checkout.placeOf(dirname(resolve(config))),
    roots: roots && [roots].flat().map((root) => resolve(root)),
  };
}

/** @param loadToday Gives another side, since a config that has failed may have spoiled the first. */
async function readOld(
  side: Side,
  loadToday: () => Promise<[Side, Answer<"load">]>,
  checkout: Checkout,
  commit: Commit,
  request: ProjectRequest,
): Promise<Version> {
  const cwd = checkout.placeOf(process.cwd());
  const dated = (message: string): string => `At ${commit.ref}: ${checkout.withOrigins(message)}`;
  const explained = (error: unknown): string => {
    if (!(error instanceof PromptError)) throw error;
    return dated(error.message);
  };
  const project = await side.ask("load", cwd, request).catch(async (error: unknown) => {
    warn(`${explained(error)}. Today's config is used for both sides`);
    const [spare, today] = await loadToday();
    side = spare;
    return today;
  });
  const origins = project.roots.map((root) => checkout.originOf(root));
  for (const { path, kind } of commit.files) {
    if (kind === "submodule" && origins.some((origin) => overlap(origin, path))) {
      warn(`'${shown(path)}' is a submodule, so it is read as it is now`);
    }
  }
  const places = origins.map((origin) => checkout.restore(origin)).filter(existsSync);
  const { trees, examples, unreadExamples } = await side.ask("open", cwd, places).catch((cause: unknown) => {
    throw new PromptError(explained(cause), { cause });
  });
  for (const message of unreadExamples) warn(dated(message));
  return {
    renderer: side,
    prompts: createPrompts(trees),
    examples,
    roots: places.map((place) => checkout.originOf(place)),
    configFiles: project.configFiles,
    modules: project.configFiles.map((file) => checkout.originOf(followed(file))),
  };
}

/** Calls `use` with the project as it is and as it was, each with its own config. Installed packages are today's. */
export async function withVersions<T>(
  commit: Commit,
  request: ProjectRequest,
  use: (versions: Versions) => Promise<T>,
): Promise<T> {
  const checkout = new Checkout(commit);
  const sides: Side[] = [];
  try {
    const changed = new ChangedFiles(commit, checkout);
    const setting = { time: Date.now(), mirror: checkout.mirror, doubtful: changed.doubtful };
    const start = async (cwd: string, request: ProjectRequest): Promise<Side> => {
      const side = await startSide(setting, cwd, request);
      sides.push(side);
      return side;
    };
    const loadToday = async (): Promise<[Side, Answer<"load">]> => {
      const side = await start(process.cwd(), request);
      return [side, await side.ask("load", process.cwd(), request)];
    };

    // Both start at once, but the configs take turns, so that an error in today's is the only one.
    const newSide = await start(process.cwd(), request);
    const oldRequest = restoreConfig(checkout, commit, request);
    const oldSide = await start(checkout.placeOf(process.cwd()), oldRequest);
    const { trees, ...now } = await readNow(newSide, request);
    const old = await readOld(oldSide, loadToday, checkout, commit, oldRequest);

    const startTwin = async (): Promise<Side> => {
      const [side] = await loadToday();
      await side.ask("use", trees);
      return side;
    };
    let twin: Promise<Side> | undefined;
    return await use({
      old,
      now,
      twin: () => (twin ??= startTwin()),
      changed,
      originOf: (path) => checkout.originOf(followed(path)),
    });
  } finally {
    await Promise.all(sides.map((side) => side.end()));
    checkout.remove();
  }
}
