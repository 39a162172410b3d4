// The page's side of a Worker.

import type { Snapshot } from "../../pkg-template/preview/snapshot.js";
import type { Opened, Service } from "./protocol.js";

type Result<Method extends keyof Service> = Awaited<ReturnType<Service[Method]>>;

export const engineUrl = new URL("engine.wasm", location.href).href;

/** The renderer's own limits end a runaway template sooner than this. Start-up includes the download. */
const SECONDS: Record<keyof Service, number> = {
  render: 5,
  outline: 20,
  audit: 20,
  open: 30,
  rootsOf: 30,
  read: 30,
};

/** A Worker made from a blob is under the page's Content-Security-Policy, whatever headers its host sends. */
const script = URL.createObjectURL(
  new Blob([`import ${JSON.stringify(new URL("worker.js", location.href))};`], { type: "text/javascript" }),
);

export class Hang extends Error {}

/** Takes one call at a time. A Worker that does not answer in time is ended, and the next call starts another. */
export class Renderer {
  #worker: Worker | undefined;
  #opened: { snapshot: Snapshot; result: Opened } | undefined;

  call<Method extends keyof Service>(
    method: Method,
    ...parameters: Parameters<Service[Method]>
  ): Promise<Result<Method>> {
    const worker = (this.#worker ??= new Worker(script, { type: "module" }));
    return new Promise((resolve, reject) => {
      const fail = (error: Error) => {
        clearTimeout(timer);
        this.end();
        reject(error);
      };
      const seconds = SECONDS[method];
      const hang = () => fail(new Hang(`This did not finish in ${seconds} seconds, so it was stopped.`));
      const timer = setTimeout(hang, seconds * 1000);
      worker.onerror = ({ message }) => fail(new Error(message ?? "The renderer could not be loaded."));
      worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.result);
      };
      worker.postMessage({ method, parameters });
    });
  }

  /** Does nothing if the Worker has this snapshot already. */
  async open(snapshot: Snapshot): Promise<Opened> {
    if (this.#opened?.snapshot !== snapshot) {
      this.#opened = { snapshot, result: await this.call("open", snapshot, engineUrl) };
    }
    return this.#opened.result;
  }

  end(): void {
    this.#worker?.terminate();
    this.#worker = this.#opened = undefined;
  }
}
