// The threads in which pages render when the config has code. Each stands for one of a page's Workers.

import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { packageFolder } from "../node/package-folder.js";
import type { Project, ProjectRequest } from "../node/project.js";
import { Refusal } from "./refusal.js";
import { THREAD_GONE } from "./snapshot.js";

/** A closed page does not tell the server, so old threads are ended. A page that is still open starts another. */
const MOST_THREADS = 6;
const IDLE_MS = 15 * 60_000;

/** What a thread is started with. */
export interface ThreadData {
  request: ProjectRequest;
  engine: string;
}

interface Thread {
  worker: Worker;
  /** The project as it was loaded when the thread started. A new config needs a new thread. */
  project: Project;
  /** Aborts when the thread has ended, with the refusal for a call that was under way. */
  life: AbortController;
  idle: NodeJS.Timeout;
}

function gone(): Refusal {
  return new Refusal(THREAD_GONE, "The renderer was restarted");
}

export class Threads {
  /** By the page's id for each, the one used last at the end. */
  readonly #threads = new Map<string, Thread>();

  start(id: string, project: Project): void {
    this.end(id);
    if (this.#threads.size >= MOST_THREADS) this.end(this.#threads.keys().next().value!);
    const workerData: ThreadData = {
      request: { config: project.configPath, roots: project.roots },
      engine: join(packageFolder(), "engine.wasm"),
    };
    const worker = new Worker(join(packageFolder(), "preview-thread.js"), { workerData });
    const life = new AbortController();
    const stopped = (reason: unknown) =>
      life.abort(new Refusal(500, `The config's code stopped the renderer: ${reason}`));
    worker.on("error", stopped).on("exit", (code) => stopped(`it exited with status ${code}`));
    this.#threads.set(id, { worker, project, life, idle: setTimeout(() => this.end(id), IDLE_MS) });
  }

  /** Passes a message to a thread, and returns its answer. */
  async call(id: string, project: Project, message: string): Promise<string> {
    const thread = this.#threads.get(id);
    if (thread?.project !== project || thread.life.signal.aborted) {
      this.end(id);
      throw gone();
    }
    this.#threads.delete(id);
    this.#threads.set(id, thread);
    const { worker, life, idle } = thread;
    idle.refresh();
    worker.postMessage(message);
    const [answer] = await once(worker, "message", { signal: life.signal }).catch(() => {
      throw life.signal.reason;
    });
    return answer;
  }

  /** Stops a thread, whatever it is doing. */
  end(id: string): void {
    const thread = this.#threads.get(id);
    if (!thread) return;
    this.#threads.delete(id);
    clearTimeout(thread.idle);
    thread.life.abort(gone());
    void thread.worker.terminate();
  }
}
