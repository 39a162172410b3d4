// The rows of the precedence tables. `inspect` says which file wins, and this only puts each in its row.

import type { Candidate, Inspection } from "../../pkg-template/tools/types.js";
import { keyOf } from "../files.js";

export type Verdict = "wins" | "used" | "hidden";

/** A file that loses its place is still used if the winner extends or includes it. */
export function verdictOn(file: Candidate, { partials }: Inspection): Verdict {
  if (file.wins) return "wins";
  return partials.some((partial) => keyOf(partial) === keyOf(file)) ? "used" : "hidden";
}

export interface Rule {
  title: string;
  files?: Candidate[];
  /** For a rule that is not a file. */
  verdict?: Verdict;
  note?: string;
}

const FOR_OBJECTS = "Only when an object names the prompt";

export function promptRules({ prompt }: Inspection): Rule[] {
  return [
    { title: "Prompt template", files: prompt },
    { title: "buildPrompt()", note: FOR_OBJECTS },
    prompt.length > 0
      ? { title: "PromptNotFoundError", note: "Not reached" }
      : {
          title: "PromptNotFoundError",
          note: "render() throws; there is only a system prompt",
          verdict: "wins",
        },
  ];
}

/** `renderMessages` sends the built-in text only to carry a language preference. */
function builtInRule(isReached: boolean, isSent: boolean): Rule {
  const [title, note] = ["Built-in", "You are a helpful assistant."];
  if (isReached && !isSent) return { title, note: `Not sent. Only renderSystem() gives “${note}”` };
  return { title, note, verdict: isReached ? "wins" : "hidden" };
}

interface SystemFacts {
  /** Whether the config has a `defaultSystem`. */
  hasOption: boolean;
  /** Whether the prompt opens with a system message of its own. */
  isInPrompt: boolean;
  isSent: boolean;
}

export function systemRules({ system }: Inspection, { hasOption, isInPrompt, isSent }: SystemFacts): Rule[] {
  const inRow = (row: Candidate["row"]) => system.filter((file) => file.row === row);
  const isTaken = isInPrompt || system.some(({ wins }) => wins);
  return [
    { title: "System prompt template", files: inRow("template") },
    { title: "<name>/instructions", files: inRow("instructions") },
    { title: "buildSystemPrompt()", note: FOR_OBJECTS },
    { title: "Nearest _default", files: inRow("default") },
    hasOption
      ? { title: "Option defaultSystem", note: "From the config", verdict: isTaken ? "hidden" : "wins" }
      : { title: "Option defaultSystem", note: "Not set" },
    builtInRule(!isTaken && !hasOption, isSent),
  ];
}
