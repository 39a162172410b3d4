import { printError } from "../node/print-error.js";
import { configPlaces, loadProject, type Project, type ProjectRequest } from "../node/project.js";
import { watchProject } from "../node/watch/index.js";
import type { Unsaved } from "../project/reader.js";
import { liveConfig } from "./config/live.js";
import { readProject } from "./reading.js";
import type { Config, Snapshot } from "./snapshot.js";

/** What loaded the project, and how to watch it. */
export type WatchRequest = ProjectRequest & { poll?: boolean | undefined };

/** A project that follows its config, and says when anything that the page shows may have changed. */
export class WatchedProject {
  #project: Project;
  #config: Config | undefined;
  /** Why the config could not be loaded again. Until it can, the last good one holds. */
  #configFailure: string | undefined;

  static async open(
    project: Project,
    { poll, ...request }: WatchRequest,
    onChange: () => void,
  ): Promise<WatchedProject> {
    const watched = new WatchedProject(project);
    await watchProject(project, {
      poll,
      persistent: true,
      config: {
        places: configPlaces(request),
        load: () => loadProject(request),
        onError({ message }) {
          watched.#configFailure = message;
          onChange();
        },
      },
      onChange(current) {
        if (current !== watched.#project) watched.#config = liveConfig(current);
        watched.#project = current;
        watched.#configFailure = undefined;
        onChange();
      },
      onError: printError,
    }).ready;
    return watched;
  }

  private constructor(project: Project) {
    this.#project = project;
    this.#config = liveConfig(project);
  }

  get project(): Project {
    return this.#project;
  }

  snapshot(unsaved?: readonly Unsaved[]): Snapshot {
    const { snapshot } = readProject(this.#project, unsaved);
    if (this.#configFailure) snapshot.warnings.unshift(this.#configFailure);
    return { ...snapshot, config: this.#config, live: true };
  }
}
