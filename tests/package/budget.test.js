import assert from "node:assert/strict";
import { test } from "node:test";
import { PromptLimitError, createPrompts } from "../../pkg/index.js";
import { check, inspect, sampleInputs, trace } from "../../pkg/tools.js";

const words = (text) => text.split(/\s+/).filter(Boolean).length;
const open = (tree, options) =>
  createPrompts(typeof tree === "string" ? { "t.j2": tree } : tree, { countTokens: words, ...options });
const block = (priority, body) => `{% priority ${priority} %}${body}{% endpriority %}`;
const cuts = (tree, budgets, inputs, options) =>
  budgets.map((maxTokens) => open(tree, options).render("t", inputs, { maxTokens }));
const fitted = (tree, maxTokens, inputs) => open(tree).renderMessages("t", inputs, { maxTokens });
const spoken = ({ messages }) =>
  messages.map(({ role, content, raw }) => raw ?? `${role}: ${content.map((part) => part.text ?? part.url)}`);
const mustStay = (tokens) => (error) =>
  error instanceof PromptLimitError &&
  error.limit === "maxTokens" &&
  error.message.includes(`${tokens} tokens must stay`);

const user = (content) => ({ role: "user", content });
const assistant = (content) => ({ role: "assistant", content });
const CHAT = `${block(1, "{% history turns %}")}Q`;

test("without a budget, the tags change nothing and nothing is counted", () => {
  const prompts = open(`{{ priority }}\n  ${block(1, "\n{% set x = 2 %}\nb\n")}\n{{ x }}`, {
    countTokens: assert.fail,
  });
  assert.equal(prompts.render("t", { priority: "a" }), "a\nb\n2");
  assert.ok(!("tokens" in prompts.renderMessages("t", { priority: "a" })));
});

test("the lowest goes first, the later of equals first, and nothing stays in place of its better", () => {
  const template = block(1, "a ") + block(2, "b b ") + block(1, "c ") + block(-0.5, "d");
  assert.deepEqual(cuts(template, [5, 4, 3, 2, 1]), ["a b b c d", "a b b c", "a b b", "b b", ""]);
});

test("a block takes what it holds", () => {
  const template = block(2, `a ${block(9, "b ")}${block(1, "c ")}${block(2, "d ")}`) + block(3, "e");
  assert.deepEqual(cuts(template, [4, 3, 2]), ["a b d e", "a b e", "e"]);
});

test("the joined and trimmed text is what counts", () => {
  const each = `{% for n in range(40) %}${block("-n", "x")}{% endfor %}\n\n`;
  const quarters = (text) => Math.ceil(text.length / 4);
  assert.deepEqual(cuts(each, [3, 10], {}, { countTokens: quarters }), ["x".repeat(12), "x".repeat(40)]);
  assert.deepEqual(cuts(each, [99], {}, { countTokens: (text) => text.length ** 2 }), ["x".repeat(9)]);
});

test("whitespace that is trimmed away keeps no block out", () => {
  const countTokens = (text) => text.length;
  assert.deepEqual(cuts(`a${block(1, "{{ x }}")}`, [2], { x: "b".padEnd(99) }, { countTokens }), ["ab"]);
});

test("what is kept is counted twice, and what is dropped about once", () => {
  let tokens = 0;
  const countTokens = (text) => ((tokens += words(text)), words(text));
  const template = `{% for n in range(100) %}${block("n", "{{ n }}{{ x }}\n")}{% endfor %}`;
  const prompts = open(template, { countTokens });
  assert.equal(prompts.renderMessages("t", { x: " w".repeat(99) }, { maxTokens: 8000 }).tokens, 8000);
  assert.ok(tokens <= 10_000 + 8000 + 100);
});

test("a message with a cache mark fits both in parts and rejoined", () => {
  const template = `aa{% cache %}${block(1, "bb")}`;
  for (const countTokens of [words, (text) => (text === "aabb" ? 2 : 0)]) {
    const result = open(template, { countTokens }).renderMessages("t", {}, { maxTokens: 1 });
    assert.deepEqual(spoken(result), ["user: aa"]);
  }
});

test("blocks work with break and continue, in includes, in blocks and in jinja2 mode", () => {
  const jumps = "{% if n == 1 %}{% continue %}{% endif %}{{ n }} {% if n == 3 %}{% break %}{% endif %}";
  assert.deepEqual(cuts(`{% for n in range(9) %}${block("n", jumps)}{% endfor %}end`, [3, 1]), [
    "2 3 end",
    "end",
  ]);
  const tree = {
    "t.j2": `{% extends "base" %}{% block b %}${block(2, "{{ super() }}child ")}{% endblock %}`,
    "_base.j2": `{% block b %}${block(1, "base ")}{% endblock %}{% include "end" %}`,
    "_end.j2": block(3, "end"),
  };
  assert.deepEqual(cuts(tree, [3, 2, 1]), ["base child end", "child end", "end"]);
  assert.deepEqual(cuts(` a ${block(1, "b")}`, [2, 1], {}, { jinja2: true }), [" a b", " a "]);
});

test("the system prompt shares the budget, and the report names each block", () => {
  const tree = {
    "t.j2": `Q\n${block(2, ` b ${block(5, "c c")}`)}`,
    "t.system_prompt.j2": `S ${block(1, "a a a")}`,
  };
  const reports = [];
  const prompts = open(tree, { onRender: (report) => reports.push(report) });
  const result = prompts.renderMessages("t", {}, { maxTokens: 4 });
  const dropped = [
    { file: "t.system_prompt.j2", line: 1, tokens: 3 },
    { file: "t.j2", line: 2, tokens: 1 },
    { file: "t.j2", line: 2, tokens: 2 },
  ];
  assert.deepEqual([spoken(result), result.tokens, result.dropped], [["system: S", "user: Q"], 2, dropped]);
  assert.equal(prompts.renderSystem("t", {}, { maxTokens: 3 }), "S");
  assert.deepEqual(
    reports.map((report) => [report.tokens, report.dropped]),
    [
      [2, dropped],
      [1, dropped.slice(0, 1)],
    ],
  );
  assert.throws(() => prompts.renderMessages("t", {}, { maxTokens: 1 }), mustStay(2));
});

test("text that no template made is held to the budget too", () => {
  const built = { promptName: "built", buildPrompt: () => " a b " };
  assert.equal(open({}).render(built, {}, { maxTokens: 2 }), " a b ");
  assert.throws(() => open({}).render(built, {}, { maxTokens: 1 }), mustStay(2));
  assert.throws(() => open("Q").renderSystem("t", {}, { maxTokens: 1 }), mustStay(5));
});

test("a block takes its media and cache marks, and the text after it keeps its speaker", () => {
  const template = `Q${block(1, ' x{% media "https://a.test/b" %}{% cache %}{% role "assistant" %}y ')}A`;
  assert.deepEqual(fitted(template, 2).messages, [
    user([{ type: "text", text: "Q" }]),
    assistant([{ type: "text", text: "A" }]),
  ]);
  const shot = `{% role "assistant" %}Hi${block(1, '{% role "user" %}a b ')}Q`;
  assert.deepEqual(spoken(fitted(shot, 2)), ["assistant: Hi", "user: Q"]);
});

test("a cut leaves the model something to answer", () => {
  const reply = 'Q{% role "assistant" %}A';
  assert.throws(() => fitted(reply + block(1, '{% role "user" %}a b'), 3), mustStay(4));
  assert.throws(
    () => fitted(`${reply}{% role "user" %}${block(1, "a b")}{% role "assistant" %}[`, 4),
    mustStay(5),
  );
  const turns = [user("a"), assistant("b"), user("c d e")];
  assert.throws(() => fitted(block(1, "{% history turns %}"), 2, { turns }), mustStay(3));
});

test("the error's advice suits the text that must stay", () => {
  const exceeded = "must stay, so the `maxTokens` limit was exceeded: raise it, or";
  assert.throws(() => fitted("Q", 0), {
    message: `1 token ${exceeded} put more of the text in \`priority\` blocks`,
  });
  assert.throws(() => fitted(block(1, "a b"), 1), {
    message: `2 tokens ${exceeded} shorten the user's last turn or what outranks it, since the model needs that turn to answer`,
  });
});

test("a priority is a number, as a database may give it", () => {
  class Decimal {
    toNumber = () => 2.5;
    toString = () => "2.5";
    toJSON = () => "2.5";
  }
  const template = block("p", "a ") + block(2, "b");
  for (const p of [3, "10", "2.50", 3n, Infinity, new Decimal()]) {
    assert.deepEqual(cuts(template, [1], { p }), ["a"]);
  }
  for (const p of [NaN, "high", "", null, true, [], {}]) {
    assert.throws(
      () => open(template).render("t", { p }),
      /`p`: a priority (must be a number|cannot be NaN)/,
    );
  }
  assert.throws(() => open(template).render("t"), /`p` is missing/);
});

const BASE64 = "QUJD ".repeat(50);
/** Each has an exchange with a tool, and what a model reads of it. */
const FORMATS = {
  "OpenAI Chat": [
    user([
      { type: "text", text: "ask" },
      { type: "image_url", image_url: { url: BASE64 } },
      { type: "input_audio", input_audio: { data: BASE64, format: "wav" } },
      { type: "file", file: { file_data: BASE64 } },
    ]),
    {
      ...assistant(null),
      tool_calls: [{ id: "1", type: "function", function: { name: "find", arguments: '{"id":7}' } }],
    },
    { role: "tool", tool_call_id: "1", content: "found" },
  ],
  "OpenAI Responses": [
    user([
      { type: "input_text", text: "ask" },
      { type: "input_image", image_url: BASE64, detail: "auto" },
    ]),
    { type: "reasoning", id: "r", summary: [], encrypted_content: BASE64 },
    { type: "image_generation_call", id: "i", status: "completed", result: BASE64 },
    { type: "function_call", call_id: "1", name: "find", arguments: '{"id":7}' },
    user(""),
    { type: "function_call_output", call_id: "1", output: "found" },
  ],
  Anthropic: [
    user([{ type: "document", source: { type: "text", media_type: "text/plain", data: "ask" } }]),
    assistant([
      { type: "redacted_thinking", data: BASE64 },
      { type: "thinking", thinking: "", signature: BASE64 },
      { type: "tool_use", id: "1", name: "find", input: { id: 7 } },
    ]),
    user([
      {
        type: "tool_result",
        tool_use_id: "1",
        content: [{ type: "image", source: { type: "base64", data: BASE64 } }],
      },
      { type: "text", text: "found", cache_control: { type: "ephemeral", ttl: "1h" } },
    ]),
  ],
  Gemini: [
    { parts: [{ text: "ask" }, { inlineData: { mimeType: "image/png", data: BASE64 } }] },
    { role: "model", parts: [{ functionCall: { name: "find", args: { id: 7 } }, thoughtSignature: BASE64 }] },
    { role: "user", parts: [{ functionResponse: { name: "found" } }] },
  ],
  "AI SDK": [
    user([
      { type: "text", text: "ask" },
      { type: "image", image: new Uint8Array(9) },
      { type: "file", data: new URL("https://a.test/b"), mediaType: "application/pdf" },
    ]),
    assistant([{ type: "tool-call", toolCallId: "1", toolName: "find", input: { id: 7 } }]),
    {
      role: "tool",
      content: [
        {
          type: "tool-result",
          toolCallId: "1",
          toolName: "found",
          output: { type: "content", value: [{ type: "image-data", data: BASE64 }] },
        },
      ],
    },
  ],
};

for (const [format, exchange] of Object.entries(FORMATS)) {
  test(`${format}: text and tool data count, and an exchange goes whole`, () => {
    const counted = [];
    const prompts = open("{% history turns %}", { countTokens: (text) => counted.push(text) && 1 });
    assert.equal(prompts.renderMessages("t", { turns: exchange }, { maxTokens: 4 }).tokens, 4);
    assert.deepEqual(counted, ["ask", "find", '{"id":7}', "found"]);

    const turns = [...exchange, ...exchange];
    for (let maxTokens = 1; maxTokens <= 9; maxTokens++) {
      const kept = Math.floor((maxTokens - 1) / 4);
      const result = fitted(CHAT, maxTokens, { turns });
      assert.deepEqual(spoken(result), [...turns.slice((2 - kept) * exchange.length), "user: Q"]);
      assert.deepEqual(result.dropped, kept === 2 ? [] : [{ file: "t.j2", line: 1, tokens: 8 - 4 * kept }]);
    }
  });
}

test("a history outside all blocks must stay", () => {
  assert.throws(() => fitted("{% history turns %}Q", 2, { turns: [user("a"), assistant("b")] }), mustStay(3));
});

test("before a cache, a history is cut in strides", () => {
  const all = Array.from({ length: 200 }, (_, n) => (n % 2 ? assistant : user)(`turn ${n}`));
  const cached = `${block(1, "{% history turns %}")}{% cache %}Q`;
  const starts = (template) => {
    const seen = new Set();
    for (let length = 2; length <= all.length; length += 2) {
      const { messages, tokens } = fitted(template, 160, { turns: all.slice(0, length) });
      assert.ok(tokens <= 160 && tokens >= Math.min(2 * length, 120));
      seen.add(all.indexOf(messages[0].raw));
    }
    return [...seen];
  };
  assert.deepEqual(starts(cached), [0, 20, 40, 60, 80, 100, 120, 140]);
  assert.equal(starts(CHAT).length, 62);
  const crowded = fitted(cached + " q".repeat(150), 160, { turns: all });
  assert.deepEqual(spoken(crowded).slice(0, -1), all.slice(-4));
});

test("10,000 blocks are counted about once, and the template runs once", () => {
  let [units, reads] = [0, 0];
  const docs = Array.from({ length: 10_000 }, (_, n) => ({
    score: (n * 7919) % 10_000,
    get body() {
      reads++;
      return `doc ${n}`;
    },
  }));
  const prompts = open(`{% for d in docs %}${block("d.score", "{{ d.body }}\n")}{% endfor %}Q`, {
    countTokens: (text) => ((units += text.length), words(text)),
  });
  const { tokens, dropped } = prompts.renderMessages("t", { docs }, { maxTokens: 2001 });
  assert.deepEqual([tokens, dropped.length, reads], [2001, 9000, 10_000]);
  assert.ok(units < 1.3 * prompts.render("t", { docs }).length);
});

test("data cannot forge a block", () => {
  assert.throws(() => cuts("{{ x }}", [1], { x: block(1, "a") }), mustStay(6));
});

test("a misplaced or unclosed tag is an error at its line, in a render and in check", () => {
  const inner = block(1, "a");
  const captured = /`priority` cannot be used where the output is captured/;
  for (const [template, reason] of [
    [`\n{% set x %}${inner}{% endset %}`, captured],
    [`\n{% filter upper %}${inner}{% endfilter %}`, captured],
    [`\n{% macro m() %}${inner}{% endmacro %}{{ m() }}`, captured],
    ['{{ render("part") }}', captured],
    ['{% filter upper %}{% include "part" %}{% endfilter %}', captured],
    ["\n{% priority 1 %}\na\n", /`priority` is never closed by {% endpriority %}/],
    ["\n{% endpriority %}", /`endpriority` is outside any block/],
    ["{% priority 1 %}\n{% endif %}", /`endif` does not fit the `priority` on line 1/],
    ["{% priority 1 %}{% if x %}\n{% endpriority %}", /`endpriority` does not fit the `if`/],
    ["\n{% priority 1 %}{% endautoescape %}", /another's end tag/],
    ["\n{% priority %}{% endpriority %}", /is written like/],
    ["\n{% priorty 1 %}", /`priority`/],
  ]) {
    const prompts = open({ "t.j2": template, "_part.j2": `\n${inner}` });
    assert.throws(() => prompts.render("t"), { message: reason, line: 2 }, template);
    const errors = check(prompts).filter(({ severity }) => severity === "error");
    assert.equal(errors.length, 1, template);
    assert.match(JSON.stringify(errors[0]), reason);
  }
  const changed = {
    "t.j2": '{% extends "base" %}{% block b %}{{ super() | upper }}{% endblock %}',
    "_base.j2": `{% block b %}${inner}{% endblock %}`,
  };
  assert.throws(() => open(changed).render("t"), captured);
});

test("the tools read the priority and the body", () => {
  const tree = { "t.j2": block("score", "{{ text }} ") + "Q", "t.system_prompt.j2": block(1, "S") };
  const prompts = open(tree);
  assert.deepEqual(check(prompts), []);
  const { inputs, makesMessages } = inspect(prompts, "t");
  assert.deepEqual([inputs.fields.score.required, inputs.fields.text.required], [true, true]);
  assert.equal(makesMessages, false);
  assert.equal(typeof sampleInputs(inputs).score, "number");
  const texts = (maxTokens) =>
    trace(prompts, "t", { score: 1, text: "a" }, { maxTokens }).pieces.map(({ text }) => text);
  assert.deepEqual([texts(2), texts(1)], [["a", " ", "Q"], ["Q"]]);
});
