// The text of a new prompt. Its inputs are optional, so that it renders before it has been edited.

import type { FORMATS, KINDS } from "./choices.js";

export interface Scaffold {
  /** Letters, digits and `_ - . /`, so it is plain text in a template. */
  name: string;
  kind: (typeof KINDS)[number];
  format: (typeof FORMATS)[number];
}

const FORMAT_SENTENCES = {
  text: [],
  html: ["Respond with an HTML fragment and nothing else."],
  json: ["Respond with one JSON object and nothing else."],
};

/** The one text input of each kind. */
export const INPUTS = {
  task: { input: "text", description: "The text to work on", sample: "A sample of the text to work on." },
  agent: { input: "goal", description: "What the agent should achieve", sample: "A sample goal." },
  conversation: {
    input: "message",
    description: "What the user has just written",
    sample: "Can you help me?",
  },
};

/** The words of the name's last part. */
export function wordsOf(name: string): string[] {
  return name
    .split("/")
    .at(-1)!
    .split(/[_.-]+/)
    .filter(Boolean);
}

/** What the model is told, in the prompt of a task and in the system prompt of the other kinds. */
export function instructions({ name, kind, format }: Scaffold): string[] {
  const subject = wordsOf(name).join(" ");
  const opening = {
    task: `Your task: ${subject}.`,
    agent: `You are the ${subject} agent. Work in steps, and use your tools to check facts.`,
    conversation: `You are the assistant in the ${subject} conversation. Keep your answers short.`,
  };
  return [opening[kind], ...FORMAT_SENTENCES[format]];
}

function header({ kind, format }: Scaffold): string[] {
  const { input, description } = INPUTS[kind];
  const turns = "  turns: { type: array, default: [], description: The earlier messages }";
  return [
    "---",
    `response_format: ${format}`,
    "inputs:",
    `  ${input}: { type: string, optional: true, description: ${description} }`,
    ...(kind === "conversation" ? [turns] : []),
    "---",
  ];
}

function promptLines(scaffold: Scaffold): string[] {
  switch (scaffold.kind) {
    case "task":
      return [
        ...instructions(scaffold),
        "{% if text %}",
        "",
        '{{ text | content_tag("text") }}',
        "{% endif %}",
      ];
    case "agent":
      return ['{{ goal | default("Begin.") }}'];
    case "conversation":
      return ["{% history turns %}", '{% role "user" %}', '{{ message | default("Hello.") }}'];
  }
}

/** For a Jinja2 tree, which has no front matter. */
function jinja2PromptLines(scaffold: Scaffold): string[] {
  const value = `{{ ${INPUTS[scaffold.kind].input} | default("") }}`;
  return scaffold.kind === "task" ? [...instructions(scaffold), "", value] : [value];
}

/** The files of a new prompt, by their path in the root. */
export function templateFiles(scaffold: Scaffold, isJinja2: boolean): Record<string, string> {
  const { name, kind } = scaffold;
  const { input, sample } = INPUTS[kind];
  const prompt = isJinja2 ? jinja2PromptLines(scaffold) : [...header(scaffold), ...promptLines(scaffold)];
  const system = [
    ...instructions(scaffold),
    ...(isJinja2 ? [] : ["{{ system_prompt_language_preference() }}"]),
  ];
  return {
    [`${name}.prompt.jinja`]: `${prompt.join("\n")}\n`,
    ...(kind !== "task" && { [`${name}.system_prompt.jinja`]: `${system.join("\n")}\n` }),
    [`${name}.examples.json`]: `${JSON.stringify({ sample: { [input]: sample } }, null, 2)}\n`,
  };
}
