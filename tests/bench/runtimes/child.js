// The program of a Node or Deno worker: it answers each line of JSON with another.

import process from "node:process";
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  const { job, method, parameter } = JSON.parse(line);
  const result = await (await import(job))[method](parameter);
  process.stdout.write(`${JSON.stringify(result ?? null)}\n`);
}
