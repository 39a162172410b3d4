// The generated module under the dev server. Pages get it from memory, without types, as soon as a file is saved.
// The check and the files on disk follow.

import { existsSync } from "node:fs";
import { sep } from "node:path";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { ViteDevServer } from "vite";
import { javaScriptModule } from "../codegen/module.js";
import { visibleMessage } from "../controls.js";
import { readSources, staleFiles, writeBundle } from "../node/bundle.js";
import { followLinks } from "../node/files.js";
import type { ModuleProject } from "../node/module-config.js";
import { judge } from "../node/policy.js";
import { configPlaces } from "../node/project.js";
import { watchProject, type ProjectWatcher } from "../node/watch/index.js";
import { analyzeAtOnce, analyzeInTurns, type Analysis, type Snapshot } from "./analysis.js";
import { Overlay } from "./overlay.js";
import { PLUGIN_NAME, problemOfDiagnostics, problemOfFailure } from "./problems.js";
import { folderOf, loadViteProject, type PluginOptions } from "./project.js";
import { sharingWith } from "./shared-watcher.js";

/** The page's head start on the analysis. */
const HEAD_START_MS = 100;

/** A file as Vite's module graph names it. */
function idOf(path: string): string {
  return followLinks(path).replaceAll(sep, "/");
}

function takeSnapshot(project: ModuleProject): Snapshot {
  return { ...project, ...readSources(project.roots, project.options) };
}

interface Served {
  project: ModuleProject;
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
  /** What was last read, unless something has failed since. */
  #snapshot: Snapshot | undefined;
  #watcher: ProjectWatcher | undefined;

  constructor(server: ViteDevServer, options: PluginOptions) {
    this.#server = server;
    this.#options = options;
    this.#overlay = new Overlay(server);
  }

  /**
   * Writes the module, which Vite must find on disk to resolve an import of it, and starts watching.
   * @throws PromptError if the config is broken or the module cannot be written. Other errors go to the overlay.
   */
  async start(): Promise<void> {
    const { root, server } = this.#server.config;
    const load = (): Promise<ModuleProject> => loadViteProject(this.#options, root);
    const project = await load();
    if (server.watch === null) return this.#serveFirst(project);
    let latest = project;
    this.#watcher = watchProject(project, {
      ...sharingWith(this.#server),
      config: { places: configPlaces({ ...this.#options, cwd: folderOf(this.#options, root) }), load },
      onChange: (current) => (this.#served ? this.#refresh(current) : void (latest = current)),
      onError: (error) => this.#fail(error),
    });
    await this.#watcher.ready;
    try {
      this.#serveFirst(latest);
    } catch (error) {
      this.stop();
      throw error;
    }
  }

  stop(): void {
    this.#work.abort();
    this.#watcher?.close();
  }

  codeOf(id: string): string | undefined {
    return id === this.#served?.id ? this.#served.code : undefined;
  }

  /** Whether pages hear of this file's changes from here, so that Vite should pass over them. */
  owns(file: string): boolean {
    return file === this.#served?.id || file === this.#served?.configId;
  }

  /** Roots that cannot be read give no prompts, until they can. */
  #serveFirst(project: ModuleProject): void {
    try {
      this.#snapshot = takeSnapshot(project);
    } catch (error) {
      this.#fail(error);
    }
    const snapshot = this.#snapshot ?? { ...project, trees: [{}], treesWithErb: [{}], readWarnings: [] };
    const analysis = analyzeAtOnce(snapshot);
    if (this.#snapshot) this.#report(snapshot, analysis);
    else this.#writeMissing(analysis);
    this.#serve(project, snapshot);
  }

  async #refresh(project: ModuleProject): Promise<void> {
    const snapshot = takeSnapshot(project);
    const before = this.#served;
    if (project === before?.project && isDeepStrictEqual(snapshot, this.#snapshot)) return;
    this.#snapshot = snapshot;
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    const { id, code, configId } = this.#serve(project, snapshot);
    if (project !== before?.project && configId !== undefined) this.#reload(configId);
    if (code !== before?.code) this.#reload(id);
    try {
      await setTimeout(HEAD_START_MS, undefined, { signal });
      this.#report(snapshot, await analyzeInTurns(snapshot, signal));
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  #fail(error: unknown): void {
    this.#work.abort();
    this.#snapshot = undefined;
    this.#overlay.show(problemOfFailure(error));
  }

  #serve(project: ModuleProject, snapshot: Snapshot): Served {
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

  /** Like `bundle`, it leaves the module on disk as it was while the templates have errors. */
  #report({ roots, readWarnings }: Snapshot, analysis: Analysis): void {
    const { errors, warnings } = judge(analysis.diagnostics, roots);
    for (const warning of [...readWarnings, ...warnings]) {
      this.#server.config.logger.warn(`[${PLUGIN_NAME}] ${visibleMessage(warning)}`, { timestamp: true });
    }
    const problem = problemOfDiagnostics(errors);
    if (problem) {
      this.#writeMissing(analysis);
      this.#overlay.show(problem);
    } else {
      writeBundle(analysis.files);
      this.#overlay.clear();
    }
  }

  /** Vite must find the module on disk even then. */
  #writeMissing({ files }: Analysis): void {
    writeBundle(staleFiles(files).filter(({ path }) => !existsSync(path)));
  }
}
