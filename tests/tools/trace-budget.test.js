import assert from "node:assert/strict";
import { test } from "node:test";
import { createPrompts } from "../../pkg/index.js";
import { traceBudget, traceMessages } from "../../pkg/tools.js";

const prompts = createPrompts(
  {
    "a.system_prompt.jinja": "Rules{% priority 1 %} and more{% endpriority %}",
    "a.prompt.jinja":
      "{% priority 3 %}{% history turns %}{% endpriority %}" +
      '{% priority 2 %}Look{% media "https://example.com/a.png" %}{% priority 9 %} here {% endpriority %}' +
      "{% cache %}{% endpriority %}Why?",
  },
  { countTokens: (text) => text.split(/\s+/).filter(Boolean).length },
);
const turns = [
  { role: "user", content: "one two" },
  { role: "assistant", content: "three" },
];

function marksIn({ messages }) {
  return messages
    .flatMap((message) => message.content ?? message)
    .flatMap((part) => part.pieces ?? part)
    .map(({ text, url, raw, dropped }) => [text ?? url ?? raw.content, dropped]);
}

test("traceBudget marks each dropped thing with its block's place in `dropped`", () => {
  const result = traceBudget(prompts, "a", { turns }, { maxTokens: 2 });
  assert.deepEqual(marksIn(result), [
    ["Rules", undefined],
    [" and more", 0],
    ["one two", 1],
    ["three", 1],
    ["Look", 2],
    ["https://example.com/a.png", 2],
    [" here", 3],
    [" ", 3],
    ["Why?", undefined],
  ]);
  assert.deepEqual(result.dropped, prompts.renderMessages("a", { turns }, { maxTokens: 2 }).dropped);
});

test("traceBudget is traceMessages when nothing is dropped", () => {
  for (const options of [{}, { maxTokens: 100 }]) {
    assert.deepEqual(
      traceBudget(prompts, "a", { turns }, options),
      traceMessages(prompts, "a", { turns }, options),
    );
  }
});

test("traceBudget keeps the cache marks that are dropped, and says with which block", () => {
  const tree = {
    "a.jinja":
      "{% cache %}Rules{% cache %}" +
      '{% priority 1 %}{% cache "1h" %} one two{% cache "1h" %} three{% endpriority %}' +
      '{% priority 0 %}{% history turns %}{% role "user" %}{% cache %}{% endpriority %}Go',
  };
  const prompts = createPrompts(tree, { countTokens: (text) => text.split(" ").length });
  const { messages } = traceBudget(prompts, "a", { turns }, { maxTokens: 2 });
  assert.deepEqual(
    messages
      .flatMap((message) => message.content ?? message)
      .map(({ text, raw, cache, cacheTtl, cacheDropped }) => [
        text ?? raw.content,
        cache,
        cacheTtl,
        cacheDropped,
      ]),
    [
      ["Rules", true, undefined, undefined],
      [" one two", true, "1h", 0],
      [" three", undefined, undefined, undefined],
      ["one two", undefined, undefined, undefined],
      ["three", true, undefined, 1],
      ["Go", undefined, undefined, undefined],
    ],
  );
});
