// Decides where the live preview renders: in the browser if the config is plain data, and otherwise in Node.

import { randomUUID } from "node:crypto";
import { isProxy } from "node:util/types";
import type { Project } from "../../node/project.js";
import { unobserved } from "../../project/unobserved.js";
import type { Config } from "../snapshot.js";
import { summarize } from "./summary.js";

/** Whether a value comes out of JSON as it went in. */
function survivesJson(value: unknown, holders: readonly unknown[] = []): boolean {
  if (typeof value === "number") return Object.is(JSON.parse(JSON.stringify(value)), value);
  if (value === null || typeof value === "string" || typeof value === "boolean") return true;
  if (typeof value !== "object" || isProxy(value) || holders.includes(value)) return false;
  const isList = Array.isArray(value);
  if (Object.getPrototypeOf(value) !== (isList ? Array : Object).prototype) return false;
  const keys = isList ? [...value.keys()] : Reflect.ownKeys(value);
  return keys.every((key) => {
    const property = Object.getOwnPropertyDescriptor(value, key);
    return (
      typeof key !== "symbol" && property?.enumerable && survivesJson(property.value, [...holders, value])
    );
  });
}

/** Call it once for each load of the config. */
export function liveConfig({ configPath, options }: Project): Config | undefined {
  if (configPath === undefined) return undefined;
  const used = unobserved(options);
  if (survivesJson(used)) return { kind: "data", options: used };
  return { kind: "node", load: randomUUID(), summary: summarize(used) };
}
