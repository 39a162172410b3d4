// Starts the process of one side, and asks it questions.

import { fork, type ChildProcess } from "node:child_process";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { PromptError } from "../../errors.js";
import { cannot } from "../../node/files.js";
import { packageFolder } from "../../node/package-folder.js";
import { packed, unpacked } from "./side/protocol.js";
import type { Answer, Question, Reply, Side } from "./side/protocol.js";
import type { Renderer } from "./side/renderer.js";
import type { Setting } from "./side/watch.js";

export class SideProcess implements Side {
  readonly #child: ChildProcess = fork(join(packageFolder(), "diff-side.js"));
  /** Gives the reason, once the process has ended. */
  readonly #ended: Promise<PromptError>;
  #unsent: Setting | undefined;
  #failure: PromptError | undefined;
  #onReply: ((reply: Reply) => void) | undefined;
  /** The questions for the next request. A message costs more than most answers, so they travel together. */
  #waiting: Question[] = [];
  /** The answers to the latest request, which may be the one that is still waiting. */
  #answers: Promise<unknown[]> = Promise.resolve([]);

  constructor(setting: Setting) {
    this.#unsent = setting;
    this.#child.on("message", (message) => {
      const reply = unpacked<Reply>(message);
      if (reply) this.#onReply?.(reply);
    });
    this.#ended = new Promise((resolve) => {
      this.#child.on("error", (error) => resolve(cannot("run", process.execPath, error)));
      this.#child.on("exit", (status, signal) =>
        resolve(new PromptError(`The config's code ended its process with ${signal ?? `status ${status}`}`)),
      );
    });
    void this.#ended.then((failure) => {
      this.#failure = failure;
      this.#onReply?.({ refusal: failure.message });
    });
  }

  async ask<Method extends keyof Renderer>(
    method: Method,
    ...parameters: Parameters<Renderer[Method]>
  ): Promise<Answer<Method>> {
    const index = this.#waiting.push({ method, parameters }) - 1;
    if (index === 0) this.#answers = this.#sendAfter(this.#answers);
    return (await this.#answers)[index] as Answer<Method>;
  }

  /** The config may have left timers or sockets open, and may catch any gentler signal. */
  async end(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.#ended;
  }

  async #sendAfter(previous: Promise<unknown>): Promise<unknown[]> {
    await Promise.allSettled([previous]);
    await setImmediate();
    const questions = this.#waiting.splice(0);
    if (this.#failure) throw this.#failure;
    const reply = await new Promise<Reply>((resolve) => {
      this.#onReply = resolve;
      // Sending fails only if the process has ended, and `#ended` gives the better reason.
      this.#child.send(packed({ questions, setting: this.#unsent }), () => {});
      this.#unsent = undefined;
    });
    if ("refusal" in reply) throw new PromptError(reply.refusal);
    if ("fault" in reply) throw Object.assign(new Error(), { stack: reply.fault });
    return reply.answers;
  }
}
