// Serves the page, the project and its changes to the user's browser, and to no other site or user.

import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { json, text } from "node:stream/consumers";
import { PromptError } from "../errors.js";
import type { Project } from "../node/project.js";
import { readAssets } from "./assets.js";
import { changeFiles } from "./changing.js";
import { Refusal } from "./refusal.js";
import { save } from "./saving.js";
import { isSecret } from "./secret.js";
import { Threads } from "./threads.js";
import { unsavedIn } from "./unsaved.js";
import { WatchedProject, type WatchRequest } from "./watched-project.js";

const ADDRESS = "127.0.0.1";
/** A browser keeps unsaved edits by port, so the same one is used whenever it is free. */
const USUAL_PORTS = Array.from({ length: 20 }, (_, index) => 4747 + index);
const LARGEST_SAVE = 128 * 2 ** 20;

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const HEADERS = new Map([
  ["Cache-Control", "no-store"],
  ["Content-Security-Policy", "frame-ancestors 'none'"],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  ["X-Content-Type-Options", "nosniff"],
]);

/** `Host` stops a foreign name that resolves to this machine, and `Origin` a foreign page's scripts. */
function refuseForeign({ headers: { host = "", origin }, method }: IncomingMessage): void {
  // Any port is admitted, since a tunnel or a container may forward this one under another number.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host)) throw new Refusal(403, "Foreign Host");
  if (origin === undefined ? method !== "GET" : origin !== `http://${host}`)
    throw new Refusal(403, "Foreign Origin");
}

/** Every path starts with the secret. A cookie would not do, since it is sent to every port of a host. */
function nameAskedFor({ url = "" }: IncomingMessage, secret: string): string {
  const [, given = "", ...rest] = url.split("?")[0]!.split("/");
  if (isSecret(given, secret)) return rest.join("/") || "index.html";
  throw new Refusal(
    403,
    "Open the whole URL that `promptree preview` printed in the terminal. It holds a secret.",
  );
}

async function bodyOf(request: IncomingMessage): Promise<unknown> {
  if (!(Number(request.headers["content-length"]) <= LARGEST_SAVE)) {
    throw new Refusal(413, "The file is too large to save");
  }
  return json(request).catch(() => {
    throw new Refusal(400, "The body is not JSON");
  });
}

function send(response: ServerResponse, name: string, body: string | Buffer, status = 200): void {
  response
    .writeHead(status, { "Content-Type": TYPES[extname(name)] ?? "text/plain; charset=utf-8" })
    .end(body);
}

async function listen(server: Server, ports: readonly number[]): Promise<AddressInfo> {
  for (const port of ports) {
    try {
      await once(server.listen(port, ADDRESS), "listening");
      return server.address() as AddressInfo;
    } catch (cause) {
      const { code, message } = cause as NodeJS.ErrnoException;
      if (code !== "EADDRINUSE") throw new PromptError(`Cannot use port ${port}: ${message}`, { cause });
    }
  }
  throw new PromptError(`Port ${ports[0]} is in use; choose another with --port`);
}

/** Starts the server, which runs until the process ends, and returns its URL. */
export async function servePreview(
  project: Project,
  request: WatchRequest,
  { port, secret }: { port: number | undefined; secret: string },
): Promise<string> {
  const assets = readAssets();
  const listeners = new Set<ServerResponse>();
  const watched = await WatchedProject.open(project, request, () => {
    for (const listener of listeners) listener.write("data: changed\n\n");
  });

  const threads = new Threads();

  async function callThread(request: IncomingMessage, response: ServerResponse): Promise<string> {
    const query = new URLSearchParams(request.url!.split("?")[1]);
    const id = query.get("id") ?? "";
    // The page hangs up on a render that runs away.
    response.on("close", () => response.writableEnded || threads.end(id));
    const message = await text(request);
    if (query.has("start")) threads.start(id, watched.project);
    return threads.call(id, watched.project, message);
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    refuseForeign(request);
    const name = nameAskedFor(request, secret);
    switch (`${request.method} ${name}`) {
      case "GET project.json":
        return send(response, name, JSON.stringify(watched.snapshot()));
      case "POST project.json":
        return send(response, name, JSON.stringify(watched.snapshot(unsavedIn(await bodyOf(request)))));
      case "GET changes":
        listeners.add(response.on("close", () => listeners.delete(response)));
        return void response.writeHead(200, { "Content-Type": "text/event-stream" }).write("retry: 500\n\n");
      case "POST thread":
        return send(response, "reply.json", await callThread(request, response));
      case "POST files":
        return send(
          response,
          "files.json",
          JSON.stringify(changeFiles(watched.project, await bodyOf(request))),
        );
      case "PUT file":
        save(watched.project, await bodyOf(request));
        return void response.writeHead(204).end();
    }
    const asset = request.method === "GET" ? assets.get(name) : undefined;
    if (!asset) throw new Refusal(404, "Not found");
    send(response, name, asset);
  }

  const server = createServer((request, response) => {
    answer(request, response.setHeaders(HEADERS)).catch((error: Error) =>
      send(response, "", error.message, error instanceof Refusal ? error.status : 500),
    );
  });
  const bound = await listen(server, port === undefined ? USUAL_PORTS : [port]);
  return `http://${bound.address}:${bound.port}/${secret}/`;
}
