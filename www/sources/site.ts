// The project that came with the page: from `promptree preview`, or from its export.

import type { Snapshot } from "../../pkg-template/preview/snapshot.js";
import { request } from "../request.js";
import type { Source } from "./source.js";

async function read(): Promise<Snapshot> {
  const snapshot: Snapshot = await (await request("project.json")).json();
  // Several exports may share an origin, and so its storage.
  return snapshot.live ? snapshot : { ...snapshot, id: new URL(".", location.href).pathname };
}

const server: Source = {
  async read(unsaved = []) {
    if (unsaved.length === 0) return read();
    return (await request("project.json", { method: "POST", body: JSON.stringify({ unsaved }) })).json();
  },

  async save(save) {
    await request("file", { method: "PUT", body: JSON.stringify(save) });
  },

  async changeFiles(changes) {
    return (await request("files", { method: "POST", body: JSON.stringify(changes) })).json();
  },

  // A browser allows six connections to a host, so a hidden tab gives its own back.
  watch({ onChange, onConnection }, signal) {
    let changes: EventSource | undefined;
    function follow(): void {
      changes?.close();
      if (document.hidden || signal.aborted) return;
      changes = new EventSource("changes");
      changes.onmessage = onChange;
      changes.onerror = () => onConnection(false);
      changes.onopen = () => {
        onConnection(true);
        onChange();
      };
    }
    document.addEventListener("visibilitychange", follow, { signal });
    signal.addEventListener("abort", follow);
    follow();
  },
};

export async function openSite(): Promise<{ source: Source; snapshot: Snapshot }> {
  if (location.protocol === "file:") {
    throw new Error("A browser runs no Worker for a page opened as a file. Serve this folder over HTTP.");
  }
  const snapshot = await read();
  return { source: snapshot.live ? server : { read }, snapshot };
}
