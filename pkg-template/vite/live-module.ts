// The generated module under the dev server. Pages get it from memory, without types, as soon as a file is saved.
// The check and the files on disk follow.

import { realpathSync } from "node:fs";
import { resolve, sep } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { ViteDevServer } from "vite";
import { javaScriptModule } from "../codegen/module.js";
import { writeBundle } from "../node/bundle.js";
import { readTrees } from "../node/tree.js";
import { watchPaths } from "../node/watch.js";
import { CONFIG_NAMES } from "../project/names.js";
import { analyzeAtOnce, analyzeInTurns, type Analysis, type Snapshot } from "./analysis.js";
import { Overlay } from "./overlay.js";
import { problemOfDiagnostics, problemOfFailure } from "./problems.js";
import { folderOf, loadViteProject, type PluginOptions, type ViteProject } from "./project.js";

/** The page's head start on the analysis. */
const HEAD_START_MS = 100;

/** A file as Vite's module graph names it. */
function idOf(path: string): string {
  try {
    return realpathSync(path).replaceAll(sep, "/");
  } catch {
    return path.replaceAll(sep, "/");
  }
}

function takeSnapshot(project: ViteProject): Snapshot {
  return { ...project, trees: readTrees(project.roots, project.options) };
}

interface Served {
  project: ViteProject;
  id: string;
  configId: string | undefined;
  code: string;
}

export class LiveModule {
  readonly #server: ViteDevServer;
  readonly #options: PluginOptions;
  readonly #overlay: Overlay;
  #served: Served | undefined;
  /** Each change cancels the work on the one before. */
  #work = new AbortController();
  #unwatchConfig: (() => void) | undefined;
  #unwatchRoots: (() => void) | undefined;

  constructor(server: ViteDevServer, options: PluginOptions) {
    this.#server = server;
    this.#options = options;
    this.#overlay = new Overlay(server);
  }

  /**
   * Writes the module, which Vite must find on disk to resolve an import of it, and starts watching.
   * @throws PromptError if it cannot be written. A template's error only goes to the overlay.
   */
  async start(): Promise<void> {
    const project = await loadViteProject(this.#options, this.#server.config.root);
    const folder = folderOf(this.#options, this.#server.config.root);
    const configs = CONFIG_NAMES.map((name) => resolve(folder, name));
    this.#unwatchConfig = this.#watch(configs, (signal) => this.#reconfigure(signal));
    this.#follow(project);
    try {
      const snapshot = takeSnapshot(project);
      this.#report(snapshot, analyzeAtOnce(snapshot));
      this.#serve(project, snapshot);
    } catch (error) {
      this.stop();
      throw error;
    }
  }

  stop(): void {
    this.#work.abort();
    this.#unwatchConfig?.();
    this.#unwatchRoots?.();
  }

  codeOf(id: string): string | undefined {
    return id === this.#served?.id ? this.#served.code : undefined;
  }

  /** Whether pages hear of this file's changes from here, so that Vite should pass over them. */
  owns(file: string): boolean {
    return file === this.#served?.id || file === this.#served?.configId;
  }

  #watch(paths: string[], respond: (signal: AbortSignal) => Promise<void>): (() => void) | undefined {
    if (this.#server.config.server.watch === null) return undefined;
    const onError = (error: unknown): void => this.#overlay.show(problemOfFailure(error));
    const onChange = (): void => {
      this.#work.abort();
      const { signal } = (this.#work = new AbortController());
      respond(signal).catch((error: unknown) => signal.aborted || onError(error));
    };
    return watchPaths(paths, onChange, { onError });
  }

  #follow(project: ViteProject): void {
    this.#unwatchRoots = this.#watch(project.roots, (signal) => this.#refresh(project, signal));
  }

  async #reconfigure(signal: AbortSignal): Promise<void> {
    // The old config no longer says how to read the roots, and the new one will read them afresh.
    this.#unwatchRoots?.();
    const project = await loadViteProject(this.#options, this.#server.config.root);
    signal.throwIfAborted();
    this.#follow(project);
    await this.#refresh(project, signal);
  }

  async #refresh(project: ViteProject, signal: AbortSignal): Promise<void> {
    const snapshot = takeSnapshot(project);
    const before = this.#served;
    const { id, code, configId } = this.#serve(project, snapshot);
    if (project !== before?.project && configId !== undefined) this.#reload(configId);
    if (code !== before?.code) this.#reload(id);
    await setTimeout(HEAD_START_MS, undefined, { signal });
    this.#report(snapshot, await analyzeInTurns(snapshot, signal));
  }

  #serve(project: ViteProject, snapshot: Snapshot): Served {
    const configId = snapshot.configPath && idOf(snapshot.configPath);
    return (this.#served = { project, id: idOf(snapshot.out), configId, code: javaScriptModule(snapshot) });
  }

  #reload(file: string): void {
    for (const environment of Object.values(this.#server.environments)) {
      for (const module of environment.moduleGraph.getModulesByFile(file) ?? []) {
        // With HMR turned off, `reloadModule` does not even do this.
        environment.moduleGraph.invalidateModule(module);
        void environment.reloadModule(module);
      }
    }
  }

  #report(snapshot: Snapshot, { diagnostics, files }: Analysis): void {
    writeBundle(files);
    const problem = problemOfDiagnostics(diagnostics, snapshot.roots);
    if (problem) this.#overlay.show(problem);
    else this.#overlay.clear();
  }
}
