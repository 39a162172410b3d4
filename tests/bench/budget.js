// Times a token budget beside @vscode/prompt-tsx, with the same tokenizer: node tests/bench/budget.js

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { createPrompts } from "../../pkg/index.js";
import { installPackages } from "../../scripts/run.js";
import { SIZES, SYSTEM, TEMPLATES, inputsOf, lengthOf } from "./cases/budget.js";
import { figure, print, printTable, times } from "./markdown.js";
import { interleave } from "./sampling.js";

installPackages(fileURLToPath(new URL(".", import.meta.url)));
const { default: tsx } = await import("@vscode/prompt-tsx");
const tokenizer = await import("gpt-tokenizer");

const ROUNDS = 21;

let tokenized = 0;

function countTokens(text) {
  tokenized += text.length;
  return tokenizer.countTokens(text);
}

const prompts = createPrompts(TEMPLATES, { countTokens });

/** What TSX compiles an element to. */
const element = globalThis.vscpp;

/** The template's prompt. Each turn ranks a little over the one before, and a message passes its priorities up. */
class Answer extends tsx.PromptElement {
  render() {
    const { docs, turns, question } = this.props;
    const history = turns.map(({ role, content }, index) =>
      element(
        role === "user" ? tsx.UserMessage : tsx.AssistantMessage,
        { priority: 0.9 + index * 1e-9 },
        content,
      ),
    );
    const documents = docs.map(({ score, body }) => element(tsx.TextChunk, { priority: score }, `${body}\n`));
    return element(
      globalThis.vscppf,
      null,
      element(tsx.SystemMessage, null, SYSTEM),
      history,
      element(tsx.UserMessage, { passPriority: true }, documents, question),
    );
  }
}

/** Like promptree, it is charged nothing for the framing of a message. */
const tsxTokenizer = {
  mode: tsx.OutputMode.Raw,
  tokenLength: (part) => countTokens(part.text),
  countMessageTokens: ({ content }) => content.reduce((sum, part) => sum + countTokens(part.text), 0),
};

/** Each gives the count of what it kept. */
const ENGINES = [
  (inputs, maxTokens) => prompts.renderMessages("answer", inputs, { maxTokens }).tokens,
  async (inputs, maxTokens) =>
    (await tsx.renderPrompt(Answer, inputs, { modelMaxPromptTokens: maxTokens }, tsxTokenizer)).tokenCount,
];

async function measure(name, size) {
  const inputs = inputsOf(size);
  const [ours, theirs] = await interleave(ENGINES, ROUNDS, async (engine) => {
    const start = performance.now();
    await engine(inputs, size.maxTokens);
    return performance.now() - start;
  });
  const [passes, kept] = [[], []];
  for (const engine of ENGINES) {
    tokenized = 0;
    kept.push(await engine(inputs, size.maxTokens));
    passes.push(figure(tokenized / lengthOf(inputs)));
  }
  assert.ok(Math.max(...kept) <= size.maxTokens);
  return [
    `${name}: ${size.documents}, ${size.turns}, ${size.maxTokens}`,
    `${figure(ours)} / ${figure(theirs)}`,
    times(theirs / ours),
    passes.join(" / "),
    kept.join(" / "),
  ];
}

const rows = [];
for (const [name, size] of Object.entries(SIZES)) rows.push(await measure(name, size));
print("## A token budget", "Each pair is promptree's figure, then @vscode/prompt-tsx's.");
printTable(["Documents, turns, budget", "ms", "Ratio", "Times the text is tokenized", "Tokens kept"], rows);
