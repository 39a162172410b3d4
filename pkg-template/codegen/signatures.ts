// The names that a tree answers to, and what each render call takes with each.

import { choicesFor, type ChoiceInspection } from "../tools/choices.js";
import { tryInspect } from "../tools/try-inspect.js";
import type { FileRef, Shape } from "../tools/types.js";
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
  /** One for each choice of variants that matters, the plain one first. So it is in `calls`. */
  metas: Record<string, unknown>[];
  /** Only a name that `list` has can be given to `render`. */
  calls: { render?: CallInputs[]; renderSystem: CallInputs[]; renderMessages: CallInputs[] };
}

/** What every spelling of a name has in common. */
function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}

function aliasFinder(prompts: Prompts, names: readonly string[]): (name: string) => string | undefined {
  const namesakes = new Map<string, number>();
  for (const letters of names.map(lettersOf)) namesakes.set(letters, (namesakes.get(letters) ?? 0) + 1);
  // Inspecting is slow, and is needed only where the alias could lead to another name.
  const leadsTo = (alias: string, name: string): boolean =>
    namesakes.get(lettersOf(name)) === 1 ? prompts.has(alias) : tryInspect(prompts, alias)?.name === name;

  return (name) => {
    const camel = name.replace(/(?<![^/])[a-z]|_[a-z]/g, (start) => start.at(-1)!.toUpperCase());
    const alias = camel.replaceAll("/", "::");
    return alias !== name && leadsTo(alias, name) ? alias : undefined;
  };
}

function callsOf(inspection: ChoiceInspection | undefined, options: Options): Record<Call, CallInputs> {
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
  const names = [...new Set([...listed, ...agents])].sort();
  const aliasOf = aliasFinder(prompts, names);
  for (const name of names) {
    const choices = choicesFor(prompts, name, { withPairs: true });
    const inspections = choices.map((variants) => tryInspect(prompts, name, variants));
    const calls = inspections.map((inspection) => callsOf(inspection, options));
    const each = (call: Call): CallInputs[] => calls.map((it) => it[call]);
    const others = { renderSystem: each("renderSystem"), renderMessages: each("renderMessages") };
    yield {
      name,
      alias: aliasOf(name),
      isConversation: inspections.some((inspection) => inspection?.makesMessages),
      metas: inspections.flatMap((inspection) => (inspection ? [inspection.meta] : [])),
      calls: listed.has(name) ? { render: each("render"), ...others } : others,
    };
  }
}
