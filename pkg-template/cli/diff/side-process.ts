// Starts the process of one side, and asks it questions, one at a time.

import { fork, type ChildProcess } from "node:child_process";
import { join } from "node:path";
import { PromptError } from "../../errors.js";
import { cannot } from "../../node/files.js";
import { packageFolder } from "../../node/package-folder.js";
import { packed, unpacked, type Answer } from "./side/protocol.js";
import type { Renderer, Setting } from "./side/renderer.js";

export class SideProcess {
  readonly #child: ChildProcess = fork(join(packageFolder(), "diff-side.js"));
  /** Gives the reason, once the process has ended. */
  readonly #ended: Promise<PromptError>;
  #unsent: Setting | undefined;
  #failure: PromptError | undefined;
  #onAnswer: ((answer: Answer) => void) | undefined;

  constructor(setting: Setting) {
    this.#unsent = setting;
    this.#child.on("message", (message) => {
      const answer = unpacked<Answer>(message);
      if (answer) this.#onAnswer?.(answer);
    });
    this.#ended = new Promise((resolve) => {
      this.#child.on("error", (error) => resolve(cannot("run", process.execPath, error)));
      this.#child.on("exit", (status, signal) =>
        resolve(new PromptError(`The config's code ended its process with ${signal ?? `status ${status}`}`)),
      );
    });
    void this.#ended.then((failure) => {
      this.#failure = failure;
      this.#onAnswer?.({ refusal: failure.message });
    });
  }

  async ask<Method extends keyof Renderer>(
    method: Method,
    ...parameters: Parameters<Renderer[Method]>
  ): Promise<Awaited<ReturnType<Renderer[Method]>>> {
    if (this.#failure) throw this.#failure;
    const question = packed({ method, parameters, ...(this.#unsent && { setting: this.#unsent }) });
    this.#unsent = undefined;
    const answer = await new Promise<Answer>((resolve) => {
      this.#onAnswer = resolve;
      // If this fails, the process has ended, which says more.
      this.#child.send(question, () => {});
    });
    if ("refusal" in answer) throw new PromptError(answer.refusal);
    if ("fault" in answer) throw Object.assign(new Error(), { stack: answer.fault });
    return answer.value as Awaited<ReturnType<Renderer[Method]>>;
  }

  /** The config may have left timers or sockets open, and may catch any gentler signal. */
  async end(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.#ended;
  }
}
