import type { ViteDevServer } from "vite";
import { textOf, type Problem } from "./problems.js";

/** Keeps the project's current problem in front of every page, those that open later too. */
export class Overlay {
  readonly #server: ViteDevServer;
  #problem: Problem | undefined;

  constructor(server: ViteDevServer) {
    this.#server = server;
    server.ws.on("connection", (socket) => {
      if (this.#problem) socket.send(JSON.stringify({ type: "error", err: this.#problem }));
    });
  }

  show(problem: Problem): void {
    // Vite reloads a page whose first update finds an overlay, taking it for one that never ran.
    this.#dismiss();
    this.#problem = problem;
    this.#server.config.logger.error(textOf(problem), { timestamp: true });
    // Not a broadcast, which Vite would keep for the next page to open, fixed by then or not.
    for (const client of this.#server.ws.clients) client.send({ type: "error", err: problem });
  }

  clear(): void {
    if (this.#problem) this.#dismiss();
    this.#problem = undefined;
  }

  /** Any update closes the overlay. */
  #dismiss(): void {
    this.#server.ws.send({ type: "update", updates: [] });
  }
}
