// What a prompt's renders depend on, for the changes that no example shows.

import { contentsOf } from "../../prompts.js";
import { inspect, outline } from "../../tools/index.js";
import type { Options, Prompts } from "../../types.js";

/** A config's value as JSON can hold it. The two sides share no function or class, so those go by their source. */
function comparable(value: unknown, seen = new Map<object, number>()): unknown {
  if (typeof value !== "object" || value === null) return [typeof value, String(value)];
  if (seen.has(value)) return seen.get(value);
  seen.set(value, seen.size);
  const held = value instanceof Map || value instanceof Set ? [...value] : Object.entries(value).flat();
  const json = (value as { toJSON?: () => unknown }).toJSON?.();
  return [value.constructor, json, ...held].map((part) => comparable(part, seen));
}

function optionsOf(prompts: Prompts): Options {
  return contentsOf(prompts).options as Options;
}

/** Whether the prompt's text can vary with its inputs. If not, one render says all. */
export function readsInputs(prompts: Prompts, name: string): boolean {
  const { inputs, system } = inspect(prompts, name);
  const isBuiltByCode = system.length === 0 && typeof optionsOf(prompts).defaultSystem === "function";
  return isBuiltByCode || inputs.open === true || Object.keys(inputs.fields ?? {}).length > 0;
}

/**
 * Changes when the prompt's files do, or the parts of the config that they mention.
 * @throws PromptNotFoundError
 */
export function fingerprint(prompts: Prompts, name: string): string {
  const { roots } = contentsOf(prompts);
  const options = optionsOf(prompts);
  const { hash, prompt, system, partials, inputs } = inspect(prompts, name);
  // An include by a computed name may reach any partial, and any file that is included verbatim.
  const isIncludable = ({ kind }: { kind: string }): boolean => kind === "partial" || kind === "other";
  const reachable = inputs.open ? outline(prompts).filter(isIncludable) : partials;
  const files = [...[...prompt, ...system].filter(({ wins }) => wins), ...reachable];
  const texts = files.map(({ root, path }) => roots[root]?.get(path));
  const words = new Set(texts.join(" ").match(/\p{ID_Continue}+/gu));
  const mentioned = (named: object = {}): unknown[] =>
    [...words].filter((word) => word in named).map((word) => [word, Reflect.get(named, word)]);
  const config = [
    mentioned(options.globals),
    mentioned(options.filters),
    options.jinja2,
    system.length === 0 && options.defaultSystem,
  ];
  return JSON.stringify([hash, texts, comparable(config)]);
}
