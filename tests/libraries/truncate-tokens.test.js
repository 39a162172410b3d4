// `truncate_tokens`, with a real tokenizer and with simple ones.

import assert from "node:assert/strict";
import { test } from "node:test";

import { countTokens } from "gpt-tokenizer";

import { createPrompts } from "../../pkg/index.js";

const render = (template, inputs, counter) =>
  createPrompts({ "t.j2": `[${template}]` }, { countTokens: counter })
    .render("t", inputs)
    .slice(1, -1);
const cut = (text, count, counter = countTokens, omission = "...") =>
  render("{{ text | truncate_tokens(count, omission=omission) }}", { text, count, omission }, counter);
const units = (text) => text.length;

const PROSE =
  "The unbelievable internationalization of responsibilities, in 2024, was (mostly) straightforward.\n";
const MIXED = "Crème brûlée 👨‍👩‍👧‍👦 你好,世界 🇫🇷🇩🇪 e\u0301te\u0301\r\nनमस्ते 👍🏽 done";

test("it is a filter and a function, and leaves a text that fits alone", () => {
  const template =
    "{{ x | truncate_tokens(6) }} {{ truncate_tokens(x, 5, '~') }} {{ x | truncate_tokens(8) }}";
  assert.equal(render(template, { x: "abcdefgh" }, units), "abc... abcd~ abcdefgh");
  assert.equal(
    render("{{ 123456 | truncate_tokens(4) }} {{ (x ~ x) | truncate_tokens(6) }}", { x: "abcd" }, units),
    "1... abc...",
  );
});

test("a count that has no room for the omission gives nothing", () => {
  assert.deepEqual(
    [0, 2, 3].map((count) => cut("abcdefgh", count, units)),
    ["", "", "..."],
  );
  assert.equal(cut("", 0, units), "");
});

test("the result fits, ends between characters, and has no room for another", () => {
  for (const text of [PROSE.repeat(3), MIXED, "😀".repeat(40)]) {
    const starts = [...new Intl.Segmenter().segment(text)].map(({ index }) => index);
    const total = countTokens(text);
    for (let count = 1; count < total; count++) {
      const result = cut(text, count);
      const kept = result.slice(0, -3);
      assert.equal(result, `${text.slice(0, kept.length)}...`);
      assert.ok(countTokens(result) <= count && starts.includes(kept.length), result);
      const next = starts[starts.indexOf(kept.length) + 1];
      assert.ok(countTokens(`${text.slice(0, next)}...`) > count, result);
    }
    assert.equal(cut(text, total), text);
  }
});

test("a whole word is kept where half of it would not fit", () => {
  for (const { index } of PROSE.matchAll(/(?<=\w) /g)) {
    const count = countTokens(`${PROSE.slice(0, index)}...`);
    assert.ok(cut(PROSE.repeat(2), count).length >= index + 3, PROSE.slice(0, index));
  }
});

test("little of a long text is counted", () => {
  let counted = 0;
  const result = cut(PROSE.repeat(50_000), 500, (text) => ((counted += text.length), countTokens(text)));
  assert.equal(countTokens(result), 500);
  assert.ok(counted < 15 * result.length, `${counted} for ${result.length}`);
});

test("it needs a counter that gives a whole number", () => {
  const fails = (counter, message) =>
    assert.throws(() => render("{{ 'a' | truncate_tokens(5) }}", {}, counter), {
      name: "PromptTemplateError",
      message,
    });
  fails(undefined, /needs the option `countTokens`/);
  for (const answer of [1.5, -1, NaN, Infinity, "1", [1], undefined])
    fails(() => answer, /must return a whole number/);
  fails(async () => 1, /countTokens.*Promise/);
  fails(() => assert.fail("no model"), /countTokens.*no model/);
  assert.throws(() => cut("a", -1), /cannot be negative/);
  assert.throws(() => render("{{ 'a' | truncate_tokens }}", {}, units), /`count`/);
});
