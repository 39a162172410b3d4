// The declarations of a tree's types. Each set of inputs is a named interface, which keeps the compiler's errors short.

import type { Options } from "../types.js";
import { quoted, typeKey } from "./literals.js";
import { documentation, linkTo, membersOf, type Members, type RootPaths } from "./members.js";
import { metaType } from "./meta.js";
import { usesRaw } from "./shapes.js";
import type { Call, Signature } from "./signatures.js";

const ENDINGS: Record<Call, string> = {
  render: "Prompt",
  renderSystem: "System",
  renderMessages: "Messages",
};
const CALLS = Object.keys(ENDINGS) as Call[];
const LANGUAGE_INPUTS = ["requested_language_key", "requestedLanguageKey"];

function block(head: string, lines: readonly string[]): string[] {
  return [`${head} {`, ...lines.map((line) => `  ${line}`), "}"];
}

/** `tasks/draft_reply` gives `TasksDraftReply`, with a number if another name has given that. */
function identifier(name: string, uses: Map<string, number>): string {
  const words = name.match(/[A-Za-z0-9]+/g) ?? [];
  const stem = words
    .map((word) => word[0]!.toUpperCase() + word.slice(1))
    .join("")
    .replace(/^\d/, "_$&");
  const count = (uses.get(stem) ?? 0) + 1;
  uses.set(stem, count);
  return count === 1 ? stem : `${stem}_${count}_`;
}

function keysOf({ name, alias }: Signature): string[] {
  return (alias === undefined ? [name] : [name, alias]).map(quoted);
}

function conversationsMember(signatures: readonly Signature[]): string[] {
  const keys = signatures.filter(({ isConversation }) => isConversation).flatMap(keysOf);
  return keys.length === 0
    ? ["conversations: never"]
    : ["conversations:", ...keys.map((key) => `  | ${key}`)];
}

const NAME_TYPES = [
  `/** The names that all three calls take, or those that one of them does. */
export type PromptName<Call extends "render" | "renderSystem" | "renderMessages" = "render"> = keyof Signatures[Call];`,
  `/** The inputs of a name: those of its prompt and of its system prompt. */
export type InputsOf<Name extends PromptName<"renderMessages">> = import("promptree").InputsFor<Signatures, Name>;`,
];

/** A schema's type may be a union, which an interface cannot extend. */
function inputsDeclaration(head: string, { schemas, lines, hasSchemaLine }: Members): string[] {
  if (schemas.length === 0 && !hasSchemaLine) return block(`interface ${head} extends Common`, lines);
  const own = block("Input.Omittable<Common &", lines).join("\n") + ">";
  const text =
    schemas.length === 0
      ? `interface ${head} extends ${own} {}`
      : `type ${head} = ${[...schemas, own].join(" & ")};`;
  return text.split("\n");
}

interface Context {
  options: Options;
  roots: RootPaths;
  /** The type of the config, if an input's type refers to it. */
  configType: string | undefined;
}

/** The statements that declare the namespace `Inputs`, `Signatures`, `PromptName` and `InputsOf`. */
export function declareSignatures(signatures: readonly Signature[], context: Context): string[] {
  const { options, roots, configType } = context;
  const common = new Set([...LANGUAGE_INPUTS, ...Object.keys(options.globals ?? {}).sort()]);
  const declarations = [
    configType === undefined ? [] : [`type Config = ${configType};`],
    block(
      "interface Common",
      [...common].map((name) => `${typeKey(name)}?: unknown;`),
    ),
  ];
  const entries: Record<Call, string[]> = { render: [], renderSystem: [], renderMessages: [] };
  const histories: string[] = [];
  const metas: string[] = [];
  const uses = new Map<string, number>();

  for (const signature of signatures) {
    const stem = identifier(signature.name, uses);
    const keys = keysOf(signature);
    // Calls often take the same inputs. Declaring them once keeps a change to one place in a diff.
    const declared = new Map([["", "Common"]]);
    for (const call of CALLS) {
      const read = signature.calls[call];
      if (!read) continue;
      const members = membersOf(read, signature.calls.renderMessages, roots);
      const hasRaw = read.some(({ inputs }) => usesRaw(inputs));
      const parameters = hasRaw ? "<Raw = unknown>" : "";
      const text = parameters + [...members.schemas, ...members.lines].join("\n");
      if (!declared.has(text)) {
        const name = stem + ENDINGS[call];
        declared.set(text, name);
        declarations.push(inputsDeclaration(name + parameters, members));
      }
      const links = documentation(read[0]!.templates.map(({ file }) => linkTo(file, roots)));
      entries[call].push(...keys.flatMap((key) => [...links, `${key}: Inputs.${declared.get(text)};`]));
      if (hasRaw && call === "renderMessages")
        histories.push(...keys.map((key) => `${key}: ${declared.get(text)}<Raw>;`));
    }
    if (signature.metas.length > 0) metas.push(...keys.map((key) => `${key}: ${metaType(signature.metas)};`));
  }

  const hasHistory = histories.length > 0;
  if (hasHistory) declarations.push(block("interface Histories<Raw>", histories));
  const statements = [
    block("export declare namespace Inputs", declarations.flat()),
    block("export interface Signatures", [
      ...CALLS.flatMap((call) => block(`${call}:`, entries[call])),
      ...block("meta:", metas),
      ...(hasHistory ? ["raw: unknown", 'histories: Inputs.Histories<this["raw"]>'] : []),
      ...conversationsMember(signatures),
    ]),
  ];
  return [...statements.map((lines) => lines.join("\n")), ...NAME_TYPES];
}
