// The names that a tree answers to, and what each render call takes with each.

import { tryInspect } from "../tools/try-inspect.js";
import type { Inspection } from "../tools/types.js";
import type { Options, Prompts, Signatures } from "../types.js";
import { inputMembers } from "./shapes.js";

const INSTRUCTIONS = "/instructions";

export type Call = Exclude<keyof Signatures, "conversations">;

export interface Signature {
  name: string;
  /** Its `Camel::Case` form, if that resolves to it. */
  alias: string | undefined;
  isConversation: boolean;
  /** The lines that declare its inputs, for each call that takes it. */
  members: Partial<Record<Call, string[]>>;
}

function aliasOf(prompts: Prompts, name: string): string | undefined {
  const camel = name.replace(/(?<![^/])[a-z]|_[a-z]/g, (start) => start.at(-1)!.toUpperCase());
  const alias = camel.replaceAll("/", "::");
  return alias !== name && tryInspect(prompts, alias)?.name === name ? alias : undefined;
}

function membersOf(inspection: Inspection | undefined, options: Options): Record<Call, string[]> {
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
    const inspection = tryInspect(prompts, name);
    const { render, ...others } = membersOf(inspection, options);
    yield {
      name,
      alias: aliasOf(prompts, name),
      isConversation: inspection?.makesMessages ?? false,
      members: listed.has(name) ? { render, ...others } : others,
    };
  }
}
