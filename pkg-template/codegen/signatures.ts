// The types of a tree: for each render call, the names that it takes and the inputs of each.

import { PromptError } from "../errors.js";
import { inspect } from "../tools/index.js";
import type { Inspection } from "../tools/types.js";
import type { Options, Prompts, Signatures } from "../types.js";
import { quoted, typeKey } from "./literals.js";
import { inputMembers } from "./shapes.js";

const INTERFACES = {
  render: "Render",
  renderSystem: "RenderSystem",
  renderMessages: "RenderMessages",
} as const;
const CALLS = Object.keys(INTERFACES) as (keyof Signatures)[];
const LANGUAGE_INPUTS = ["requested_language_key", "requestedLanguageKey"];
const INSTRUCTIONS = "/instructions";

export interface Signature {
  name: string;
  /** Its `Camel::Case` form, if that resolves to it. */
  alias: string | undefined;
  /** The lines that declare its inputs, for each call that takes it. */
  members: Partial<Record<keyof Signatures, string[]>>;
}

function tryInspect(prompts: Prompts, name: string): Inspection | undefined {
  try {
    return inspect(prompts, name);
  } catch (error) {
    if (error instanceof PromptError) return undefined;
    throw error;
  }
}

function aliasOf(prompts: Prompts, name: string): string | undefined {
  const camel = name.replace(/(?<![^/])[a-z]|_[a-z]/g, (start) => start.at(-1)!.toUpperCase());
  const alias = camel.replaceAll("/", "::");
  return alias !== name && tryInspect(prompts, alias)?.name === name ? alias : undefined;
}

function membersOf(inspection: Inspection | undefined, options: Options): Record<keyof Signatures, string[]> {
  // `check` reports what is wrong with the name. Its callers are not at fault.
  const anything = { type: "object", declared: false, required: true, guarded: false, open: true } as const;
  const {
    inputs = anything,
    promptInputs = anything,
    systemInputs = anything,
    system = [],
  } = inspection ?? {};
  const codeReadsInputs = typeof options.defaultSystem === "function" && system.length === 0;
  const more = codeReadsInputs ? { open: true } : {};
  return {
    render: inputMembers(promptInputs, inputs),
    renderSystem: inputMembers({ ...systemInputs, ...more }, inputs),
    renderMessages: inputMembers({ ...inputs, ...more }, inputs),
  };
}

/** One name at a time, so that a dev server can do other work between two. */
export function* inferSignatures(prompts: Prompts, options: Options): Generator<Signature> {
  const listed = new Set(prompts.list());
  const agents = [...listed]
    .filter((name) => name.endsWith(INSTRUCTIONS))
    .map((name) => name.slice(0, -INSTRUCTIONS.length))
    .filter((name) => prompts.has(name));
  for (const name of [...new Set([...listed, ...agents])].sort()) {
    const { render, ...others } = membersOf(tryInspect(prompts, name), options);
    yield { name, alias: aliasOf(prompts, name), members: listed.has(name) ? { render, ...others } : others };
  }
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function entry({ name, alias, members }: Signature, call: keyof Signatures): string[] {
  const lines = members[call];
  if (!lines) return [];
  const key = quoted(name);
  // Calls often take the same inputs. Writing them once keeps a change to one place in a diff.
  const first = CALLS.find((other) => members[other]?.join("\n") === lines.join("\n"))!;
  const type = `${INTERFACES[first]}[${key}]`;
  const aliases = alias === undefined ? [] : [`${quoted(alias)}: ${type};`];
  if (lines.length === 0) return [`${key}: Common;`, ...aliases];
  if (first !== call) return [`${key}: ${type};`, ...aliases];
  return [`${key}: Common & {`, ...indented(lines), "};", ...aliases];
}

/** The statements that declare `Signatures`. */
export function declareSignatures(signatures: readonly Signature[], options: Options): string[] {
  const common = new Set([...LANGUAGE_INPUTS, ...Object.keys(options.globals ?? {}).sort()]);
  const declare = (head: string, lines: readonly string[]): string =>
    [`${head} {`, ...indented(lines), "}"].join("\n");
  return [
    declare(
      "export interface Signatures",
      CALLS.map((call) => `${call}: ${INTERFACES[call]};`),
    ),
    declare(
      "export interface Common",
      [...common].map((name) => `${typeKey(name)}?: unknown;`),
    ),
    ...CALLS.map((call) =>
      declare(
        `export interface ${INTERFACES[call]}`,
        signatures.flatMap((signature) => entry(signature, call)),
      ),
    ),
  ];
}
