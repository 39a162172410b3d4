// Node and Deno, where a worker is a process.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { StepError, output } from "../../../scripts/run.js";

const child = fileURLToPath(new URL("child.js", import.meta.url));

/** @returns {import("./index.js").Runtime} */
export function processRuntime(program, parameters) {
  return {
    version: output(program, ["--version"]).match(/[\d.]+/)[0],
    locate: async (file) => file.href,
    async start(job) {
      const worker = spawn(program, [...parameters, child], { stdio: ["pipe", "pipe", "inherit"] });
      const ended = once(worker, "close");
      const answers = createInterface({ input: worker.stdout })[Symbol.asyncIterator]();
      return {
        async call(method, parameter) {
          worker.stdin.write(`${JSON.stringify({ job, method, parameter })}\n`);
          const { done, value } = await answers.next();
          if (done) throw new StepError(`A worker ended in \`${method}\` of ${job}`);
          return JSON.parse(value);
        },
        async close() {
          worker.kill();
          await ended;
        },
      };
    },
    async close() {},
  };
}
