// Where one side's templates are rendered.

import { existsSync } from "node:fs";
import { configPlaces, type ProjectRequest } from "../../node/project.js";
import { SideProcess } from "./side-process.js";
import type { Side } from "./side/protocol.js";
import type { Setting } from "./side/watch.js";

async function sideInThisProcess({ mirror }: Setting): Promise<Side> {
  const { Renderer } = await import("./side/renderer.js");
  const renderer = new Renderer(mirror);
  const home = process.cwd();
  return {
    async ask(method, ...parameters) {
      try {
        return await Reflect.apply(renderer[method], renderer, parameters);
      } finally {
        // A renderer moves to its side's working folder.
        if (process.cwd() !== home) process.chdir(home);
      }
    },
    async end() {},
  };
}

/** A config is code, so it gets a process of its own. Without one there is nothing to keep apart. */
export async function startSide(setting: Setting, cwd: string, request: ProjectRequest): Promise<Side> {
  const hasConfig = request.config !== undefined || configPlaces({ cwd, ...request }).some(existsSync);
  return hasConfig ? new SideProcess(setting) : sideInThisProcess(setting);
}
