// What holds of every token budget, by a real tokenizer, whose counts do not add up across joins.

import assert from "node:assert/strict";
import { test } from "node:test";

import fc from "fast-check";
import { countTokens } from "gpt-tokenizer";

import { createPrompts } from "../../pkg/index.js";
import { SIZES, TEMPLATES, inputsOf, lengthOf } from "../bench/cases/budget.js";
import { FORMATS, assertValid, entriesOf } from "./conversations.js";

const check = (numRuns, ...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns });
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Side by side, these merge into fewer tokens or split into more. */
const FRAGMENTS = [
  "re",
  "fund",
  "ing",
  " the",
  " ",
  "  ",
  "\n",
  "\n\n",
  ".",
  "'s",
  "12",
  "3",
  "é",
  "日本",
  "語",
  "👩‍👩‍👧",
  "==",
];
const text = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 8 }).map((parts) => parts.join(""));
const score = fc.integer({ min: -2, max: 3 });
const share = fc.integer({ min: 0, max: 110 }).map((percent) => percent / 100);

const LOOP = "{% for doc in docs %}{% priority doc.score %}{{ doc.body }}{% endpriority %}{% endfor %}";
const prompts = createPrompts(
  {
    "flat.prompt.jinja": `Read${LOOP}ing?`,
    "nested.prompt.jinja":
      "Read{% for group in groups %}{% priority group.score %}{{ group.body }}" +
      `{% set docs = group.docs %}${LOOP}{% endpriority %}{% endfor %}ing?`,
    "chat.system_prompt.jinja": "Be brief.",
    "chat.prompt.jinja": `{% priority 1 %}{% history turns %}{% endpriority %}${LOOP}Why?`,
    "cached.prompt.jinja": "{% priority 1 %}{% history turns %}{% endpriority %}{% cache %}{{ question }}",
  },
  { countTokens },
);

/** The text with all the blocks, then without the first to go, and so on. The sort is stable. */
function cutsOf(blocks) {
  const ranked = blocks.toSorted((left, right) => right.score - left.score);
  return Array.from({ length: blocks.length + 1 }, (_, dropped) => {
    const kept = new Set(ranked.slice(0, blocks.length - dropped));
    const isKept = (block) => kept.has(block) && (!block.holder || kept.has(block.holder));
    return `Read${blocks
      .filter(isKept)
      .map(({ body }) => body)
      .join("")}ing?`;
  });
}

/** The result is the first of the cuts that fits. So it keeps the order, and drops the lowest and no more. */
function assertFirstThatFits(name, inputs, blocks, share) {
  const cuts = cutsOf(blocks);
  const maxTokens = Math.max(1, Math.round(countTokens(cuts[0]) * share));
  const expected = cuts.find((cut) => countTokens(cut) <= maxTokens);
  const render = () => prompts.renderMessages(name, inputs, { maxTokens });
  if (expected === undefined) return assert.throws(render, { name: "PromptLimitError", limit: "maxTokens" });
  const { messages, tokens } = render();
  assert.deepEqual([messages[0].content[0].text, tokens], [expected, countTokens(expected)]);
  assert.equal(prompts.render(name, inputs, { maxTokens }), expected);
}

const docs = fc.array(fc.record({ score, body: text }), { maxLength: 10 });

test("a budget keeps the most that fits, by priority and in order", () => {
  check(1000, docs, share, (docs, share) => assertFirstThatFits("flat", { docs }, docs, share));
});

test("a block takes the blocks inside it", () => {
  check(500, fc.array(fc.record({ score, body: text, docs }), { maxLength: 4 }), share, (groups, share) => {
    const blocks = groups.flatMap((holder) => [holder, ...holder.docs.map((doc) => ({ ...doc, holder }))]);
    assertFirstThatFits("nested", { groups }, blocks, share);
  });
});

const said = text.map((text) => `Well${text}.`);
const rounds = fc.array(fc.array(said, { minLength: 1, maxLength: 3 }), { maxLength: 2 });
const exchanges = fc.array(fc.record({ question: said, rounds, answer: said }), { maxLength: 6 });
const historyIn = ({ messages }) => messages.filter((message) => "raw" in message).map(({ raw }) => raw);

/** The count of an exchange's text and tool data, without the framing that differs between formats. */
const leastTokensOf = ({ question, rounds, answer }) =>
  sum(
    [question, answer, ...rounds.flat().flatMap((output) => [JSON.stringify({ question }), output])].map(
      (text) => countTokens(text),
    ),
  );

for (const [name, format] of Object.entries(FORMATS)) {
  test(`${name}: a history loses its oldest exchanges, no more than it must, and stays valid`, () => {
    check(100, exchanges, share, (exchanges, share) => {
      const entries = exchanges.map((exchange, index) => entriesOf(format, exchange, index));
      const docs = [
        { score: 0, body: "Minor. " },
        { score: 2, body: "Major. " },
      ];
      const render = (turns, maxTokens) => prompts.renderMessages("chat", { turns, docs }, { maxTokens });
      const maxTokens = 10 + Math.round(render(entries.flat(), 1e6).tokens * share);
      const result = render(entries.flat(), maxTokens);
      assertValid(format.sent(result));

      const kept = historyIn(result);
      const lost = entries.filter(([first]) => !kept.includes(first)).length;
      assert.deepEqual(kept, entries.slice(lost).flat());
      const last = result.messages.at(-1).content[0].text;
      assert.match(last, lost > 0 ? /^Major\. Why\?$/ : /Major\. Why\?$/);

      const least = sum([
        countTokens("Be brief."),
        countTokens(last),
        ...exchanges.slice(lost).map(leastTokensOf),
      ]);
      assert.ok(
        least <= result.tokens && result.tokens <= maxTokens,
        `${least}, ${result.tokens}, ${maxTokens}`,
      );
      if (lost === 0) return;
      const withOneMore = { turns: entries.slice(lost - 1).flat(), docs: docs.slice(1) };
      assert.ok(prompts.renderMessages("chat", withOneMore, { maxTokens: 1e6 }).tokens > maxTokens);
    });
  });

  test(`${name}: the cached prefix lasts for many turns`, () => {
    const maxTokens = 2000;
    const chat = fc.sample(fc.record({ question: said, rounds, answer: said }), { seed: 1, numRuns: 80 });
    const turns = [];
    let [start, misses, dropped] = [undefined, 0, 0];
    for (const [index, exchange] of chat.entries()) {
      turns.push(...entriesOf(format, exchange, index));
      const result = prompts.renderMessages("cached", { turns, question: exchange.question }, { maxTokens });
      assertValid(format.sent(result));
      dropped = result.dropped[0]?.tokens ?? 0;
      assert.ok(result.tokens <= maxTokens && (dropped === 0 || result.tokens > maxTokens / 2));
      const [first] = historyIn(result);
      if (start && first !== start) misses++;
      start = first;
    }
    assert.ok(
      misses >= 3 && misses <= Math.ceil(dropped / (maxTokens / 4)),
      `${misses} for ${dropped} tokens`,
    );
  });
}

test("the benchmark's text is tokenized at most twice", () => {
  for (const size of [SIZES.usual, SIZES.small, SIZES["nearly fits"]]) {
    let tokenized = 0;
    const counting = (text) => ((tokenized += text.length), countTokens(text));
    const inputs = inputsOf(size);
    const { maxTokens } = size;
    const { dropped } = createPrompts(TEMPLATES, { countTokens: counting }).renderMessages("answer", inputs, {
      maxTokens,
    });
    assert.ok(dropped.length > 0);
    assert.ok(tokenized <= 2 * lengthOf(inputs), `${tokenized} of ${lengthOf(inputs)} characters`);
  }
});
