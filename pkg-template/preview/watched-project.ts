import { resolve } from "node:path";
import { loadProject, type Project, type ProjectRequest } from "../node/project.js";
import { watchPaths } from "../node/watch.js";
import { CONFIG_NAMES } from "../project/names.js";
import { readProject } from "./reading.js";
import type { Snapshot } from "./snapshot.js";

/** A project that follows its config, and says when anything that the page shows may have changed. */
export class WatchedProject {
  readonly #request: ProjectRequest;
  readonly #onChange: () => void;
  #project: Project;
  /** Why the config could not be loaded again. Until it can, the last good one holds. */
  #configFailure: string | undefined;
  #reloading: Promise<void> = Promise.resolve();
  #watchers: (() => void)[] = [];

  /** `request` is what loaded `project`. */
  static async open(
    project: Project,
    request: ProjectRequest,
    onChange: () => void,
  ): Promise<WatchedProject> {
    const watched = new WatchedProject(request, project, onChange);
    await watched.#watch();
    return watched;
  }

  private constructor(request: ProjectRequest, project: Project, onChange: () => void) {
    this.#request = request;
    this.#project = project;
    this.#onChange = onChange;
  }

  get project(): Project {
    return this.#project;
  }

  async snapshot(): Promise<Snapshot> {
    const { snapshot } = await readProject(this.#project);
    if (this.#configFailure) snapshot.warnings.unshift(this.#configFailure);
    return { ...snapshot, live: true };
  }

  async #watch(): Promise<void> {
    const { configFiles } = await readProject(this.#project);
    const reload = () => void (this.#reloading = this.#reloading.then(() => this.#reload()));
    const old = this.#watchers;
    this.#watchers = [
      watchPaths(this.#project.roots, this.#onChange),
      watchPaths([...CONFIG_NAMES.map((name) => resolve(name)), ...configFiles], reload),
    ];
    for (const stop of old) stop();
  }

  async #reload(): Promise<void> {
    try {
      this.#project = await loadProject(this.#request);
      await this.#watch();
      this.#configFailure = undefined;
    } catch (error) {
      this.#configFailure = (error as Error).message;
    }
    this.#onChange();
  }
}
