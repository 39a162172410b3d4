// The two places in which the page can have its calls answered.

import { Refusal } from "../../pkg-template/preview/refusal.js";
import { THREAD_GONE } from "../../pkg-template/preview/snapshot.js";
import { request } from "../request.js";
import type { Call, Reply } from "./protocol.js";
import { fromWire, toWire } from "./wire.js";

export interface Channel {
  send(call: Call): Promise<Reply>;
  /** Stops the call that is under way. */
  end(): void;
}

/** The server has ended the thread, as it does when the config changes. */
export class ThreadGone extends Error {}

/** A Worker made from a blob is under the page's Content-Security-Policy, whatever headers its host sends. */
const script = URL.createObjectURL(
  new Blob([`import ${JSON.stringify(new URL("worker.js", location.href))};`], { type: "text/javascript" }),
);

export function toWorker(): Channel {
  const worker = new Worker(script, { type: "module" });
  return {
    send: (call) =>
      new Promise((resolve, reject) => {
        worker.onerror = ({ message }) => reject(new Error(message ?? "The renderer could not be loaded."));
        worker.onmessage = ({ data }) => resolve(data);
        worker.postMessage(call);
      }),
    end: () => worker.terminate(),
  };
}

export function toNode(): Channel {
  const id = crypto.randomUUID();
  // The server stops a thread whose caller hangs up.
  const connection = new AbortController();
  let isStarted = false;
  return {
    async send(call) {
      const url = `thread?id=${id}${isStarted ? "" : "&start"}`;
      isStarted = true;
      try {
        const response = await request(url, {
          method: "POST",
          body: toWire(call),
          signal: connection.signal,
        });
        return fromWire(await response.text());
      } catch (error) {
        throw error instanceof Refusal && error.status === THREAD_GONE
          ? new ThreadGone(error.message)
          : error;
      }
    },
    end: () => connection.abort(),
  };
}
