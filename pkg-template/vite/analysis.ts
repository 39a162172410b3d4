// The slow work on a tree: checking it, and inferring its types.

import { setImmediate } from "node:timers/promises";
import { generateModule } from "../codegen/index.js";
import { moduleFiles, type GeneratedFile } from "../codegen/module.js";
import { inferSignatures } from "../codegen/signatures.js";
import { createPrompts } from "../index.js";
import type { Sources } from "../node/bundle.js";
import type { ModuleProject } from "../node/module-config.js";
import { check } from "../tools/index.js";
import type { Diagnostic } from "../tools/types.js";
import type { Prompts } from "../types.js";

const TURN_MS = 4;
const FILES_PER_CHECK = 50;

/** A project, and what its folders held at one moment. */
export type Snapshot = ModuleProject & Sources;

export interface Analysis {
  diagnostics: Diagnostic[];
  files: GeneratedFile[];
}

export function analyzeAtOnce(snapshot: Snapshot): Analysis {
  const prompts = createPrompts(snapshot.treesWithErb, snapshot.options);
  return { diagnostics: check(prompts), files: generateModule(snapshot, prompts) };
}

async function inTurns<T>(steps: Iterable<T>, signal: AbortSignal): Promise<T[]> {
  const results: T[] = [];
  let turnStart = performance.now();
  for (const result of steps) {
    results.push(result);
    if (performance.now() - turnStart < TURN_MS) continue;
    await setImmediate();
    signal.throwIfAborted();
    turnStart = performance.now();
  }
  return results;
}

function* checkEach(prompts: Prompts, paths: readonly string[]): Generator<Diagnostic[]> {
  for (let start = 0; start < paths.length; start += FILES_PER_CHECK) {
    yield check(prompts, { paths: paths.slice(start, start + FILES_PER_CHECK) });
  }
}

/**
 * Works in short turns, so that the server can answer pages and hear of the next save in between.
 * @throws The signal's reason, once it is aborted.
 */
export async function analyzeInTurns(snapshot: Snapshot, signal: AbortSignal): Promise<Analysis> {
  const { treesWithErb: trees, options } = snapshot;
  const prompts = createPrompts(trees, options);
  const paths = [...new Set(trees.flatMap((tree) => Object.keys(tree)))].sort();
  const diagnostics = (await inTurns(checkEach(prompts, paths), signal)).flat();
  return {
    diagnostics,
    files: moduleFiles(snapshot, await inTurns(inferSignatures(prompts, options), signal)),
  };
}
