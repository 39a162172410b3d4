// The page's side of a Worker, or of the thread in Node that stands for one.

import type { Snapshot } from "../../pkg-template/preview/snapshot.js";
import { ThreadGone, toNode, toWorker, type Channel } from "./channels.js";
import type { Call, Opened, Reply, Service } from "./protocol.js";

type Result<Method extends keyof Service> = Awaited<ReturnType<Service[Method]>>;

export const engineUrl = new URL("engine.wasm", location.href).href;

/** How long each call may take. The steps limit ends a runaway template sooner. `open` includes the download. */
const SECONDS: Record<keyof Service, number> = {
  render: 5,
  outline: 20,
  audit: 20,
  relink: 30,
  open: 30,
  rootsOf: 30,
  read: 30,
};

export class Timeout extends Error {}

/**
 * Takes one call at a time. A renderer that does not answer in time is ended, and the next call starts
 * another.
 */
export class Renderer {
  #connect = toWorker;
  #channel: Channel | undefined;
  #opened: { snapshot: Snapshot; result: Opened } | undefined;

  async call<Method extends keyof Service>(
    method: Method,
    ...parameters: Parameters<Service[Method]>
  ): Promise<Result<Method>> {
    const snapshot = this.#opened?.snapshot;
    const send = () => this.#send({ method, parameters });
    const reply = await send().catch(async (error: unknown) => {
      if (!(error instanceof ThreadGone) || !snapshot) throw error;
      await this.open(snapshot);
      return send();
    });
    if ("error" in reply) throw new Error(reply.error);
    return reply.result as Result<Method>;
  }

  /** Does nothing if the renderer has this snapshot already. */
  async open(snapshot: Snapshot): Promise<Opened> {
    if (this.#opened?.snapshot !== snapshot) {
      const connect = snapshot.config?.kind === "node" ? toNode : toWorker;
      if (connect !== this.#connect) this.end();
      this.#connect = connect;
      this.#opened = { snapshot, result: await this.call("open", snapshot, engineUrl) };
    }
    return this.#opened.result;
  }

  end(): void {
    this.#channel?.end();
    this.#channel = this.#opened = undefined;
  }

  async #send(call: Call): Promise<Reply> {
    const seconds = SECONDS[call.method];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const timeout = new Promise<never>((_, reject) => {
      const stop = () => reject(new Timeout(`This did not finish in ${seconds} seconds, so it was stopped.`));
      timer = setTimeout(stop, seconds * 1000);
    });
    try {
      return await Promise.race([(this.#channel ??= this.#connect()).send(call), timeout]);
    } catch (error) {
      this.end();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}
