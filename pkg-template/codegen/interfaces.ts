// The declarations of a tree's types. Each set of inputs is a named interface, which keeps the compiler's errors short.

import type { Options } from "../types.js";
import { quoted, typeKey } from "./literals.js";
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

/** The statements that declare `Signatures` and the namespace `Inputs`. */
export function declareSignatures(signatures: readonly Signature[], options: Options): string[] {
  const common = new Set([...LANGUAGE_INPUTS, ...Object.keys(options.globals ?? {}).sort()]);
  const interfaces = [
    block(
      "interface Common",
      [...common].map((name) => `${typeKey(name)}?: unknown;`),
    ),
  ];
  const entries: Record<Call, string[]> = { render: [], renderSystem: [], renderMessages: [] };
  const uses = new Map<string, number>();

  for (const signature of signatures) {
    const stem = identifier(signature.name, uses);
    // Calls often take the same inputs. Declaring them once keeps a change to one place in a diff.
    const declared = new Map([["", "Common"]]);
    for (const call of CALLS) {
      const lines = signature.members[call];
      if (!lines) continue;
      const text = lines.join("\n");
      if (!declared.has(text)) {
        declared.set(text, stem + ENDINGS[call]);
        interfaces.push(block(`interface ${stem}${ENDINGS[call]} extends Common`, lines));
      }
      for (const key of keysOf(signature)) {
        entries[call].push(`${key}: Inputs.${declared.get(text)};`);
      }
    }
  }

  return [
    block("export declare namespace Inputs", interfaces.flat()),
    block("export interface Signatures", [
      ...CALLS.flatMap((call) => block(`${call}:`, entries[call])),
      ...conversationsMember(signatures),
    ]),
  ].map((lines) => lines.join("\n"));
}
