// The names that a tree answers to, and what each render call takes with each.

import { tryInspect } from "../tools/try-inspect.js";
import type { FileRef, Inspection, Shape } from "../tools/types.js";
import type { Options, Prompts } from "../types.js";

const INSTRUCTIONS = "/instructions";

export type Call = "render" | "renderSystem" | "renderMessages";

/** A prompt or a system prompt, and what it reads. */
export interface Template {
  file: FileRef | undefined;
  inputs: Shape;
}

export interface CallInputs {
  /** What the call renders, the prompt first. */
  templates: Template[];
  /** What those read together. */
  inputs: Shape;
}

export interface Signature {
  name: string;
  /** Its `Camel::Case` form, if that resolves to it. */
  alias: string | undefined;
  isConversation: boolean;
  meta: Record<string, unknown> | undefined;
  /** Only a name that `list` has can be given to `render`. */
  calls: { render?: CallInputs; renderSystem: CallInputs; renderMessages: CallInputs };
}

function aliasOf(prompts: Prompts, name: string): string | undefined {
  const camel = name.replace(/(?<![^/])[a-z]|_[a-z]/g, (start) => start.at(-1)!.toUpperCase());
  const alias = camel.replaceAll("/", "::");
  return alias !== name && tryInspect(prompts, alias)?.name === name ? alias : undefined;
}

function callsOf(inspection: Inspection | undefined, options: Options): Record<Call, CallInputs> {
  // `check` reports what is wrong with the name. Its callers are not at fault.
  const anything = { type: "object", declared: false, required: true, guarded: false, open: true } as const;
  const {
    inputs = anything,
    promptInputs = anything,
    systemInputs = anything,
    prompt = [],
    system = [],
  } = inspection ?? {};
  const codeReadsInputs = typeof options.defaultSystem === "function" && system.length === 0;
  const call = (templates: Template[], read: Shape, isOpen: boolean): CallInputs => ({
    templates,
    // A chat template is given all that any chat template may read.
    inputs: isOpen || options.jinja2 ? { ...read, open: true } : read,
  });
  const ofPrompt = { file: prompt.find(({ wins }) => wins), inputs: promptInputs };
  const ofSystem = { file: system.find(({ wins }) => wins), inputs: systemInputs };
  return {
    render: call([ofPrompt], promptInputs, false),
    renderSystem: call([ofSystem], systemInputs, codeReadsInputs),
    renderMessages: call([ofPrompt, ofSystem], inputs, codeReadsInputs),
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
    const { render, ...others } = callsOf(inspection, options);
    yield {
      name,
      alias: aliasOf(prompts, name),
      isConversation: inspection?.makesMessages ?? false,
      meta: inspection?.meta,
      calls: listed.has(name) ? { render, ...others } : others,
    };
  }
}
