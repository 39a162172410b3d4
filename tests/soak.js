// A long run in one synchronous loop, in which no finalizer gets a turn. It fails if a result is wrong, or if the
// wasm's memory does not level off. Run it with `node tests/soak.js`, after `npm run build`.

import assert from "node:assert/strict";

import { PromptError, createPrompts } from "promptree";

import { watchWasm } from "./package/watch-wasm.js";

const RENDERS = 1_000_000;
const RENDERS_PER_FAILURE = 100;
const RENDERS_PER_UPDATE = RENDERS / 10_000;
const RENDERS_PER_INSTANCE = RENDERS / 20_000;
const RENDERS_PER_REPORT = RENDERS / 10;
const MB = 2 ** 20;

const wasm = watchWasm();
const prompts = createPrompts(
  {
    "greet.j2": "Hi {{ name }}",
    "agent.j2":
      '---\nmodel: m\ninputs:\n  n: { default: 2 }\n---\n{% for tool in tools[:n] %}\n{% include "tool" %}\n{% endfor %}',
    "_tool.j2": "- {{ tool.name | shout }}: {{ tool | tojson }}",
    "chat.j2": '{% history turns %}\n{% cache %}\n{{ render("version") }}',
    "_version.j2": "version 0",
    "_default.system_prompt.j2": "{% macro m(x) %}{{ x | humanize }}{% endmacro %}{{ m(topic) }}",
    "broken.j2": "{% if %}",
    "endless.j2": "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
    "shout.j2": "{{ text | upper }}",
  },
  { filters: { shout: (text) => text.toUpperCase() } },
);
let version = 0;

class Greet {
  constructor(round) {
    this.round = round;
  }
  get name() {
    return prompts.render("shout", { text: `no. ${this.round}` });
  }
}

const successes = [
  (round) => assert.equal(prompts.render("greet", { name: round }), `Hi ${round}`),
  (round) => assert.equal(prompts.render(new Greet(round)), `Hi NO. ${round}`),
  (round) => assert.equal(prompts.renderSystem("Greet", { topic: `topic_${round}` }), `Topic ${round}`),
  (round) => {
    const tools = [{ name: "a", [`key ${round}`]: [round] }];
    assert.equal(prompts.render("agent", { tools }), `- A: ${JSON.stringify(tools[0])}`);
  },
  () => {
    const { messages } = prompts.renderMessages("chat", { topic: "a", turns: [{ role: "user" }] });
    assert.equal(messages[2].content[0].text, `version ${version}`);
  },
];
const failures = [
  (round) => prompts.render(`unknown_${round}`),
  () => prompts.render("greet"),
  () => prompts.render("broken"),
  () => prompts.render("endless"),
  () => prompts.render("agent", { tools: [{ name: null }] }),
];

function report(label) {
  const megabytes = (bytes) => `${(bytes / MB).toFixed(1).padStart(6)} MB`;
  const sizes = `wasm ${megabytes(wasm.bytes())}   process ${megabytes(process.memoryUsage.rss())}`;
  console.log(`${label.padStart(22)}   ${sizes}   wasm instances ${wasm.instances()}`);
  return wasm.bytes();
}

const sizes = [];
for (let round = 1; round <= RENDERS; round++) {
  if (round % RENDERS_PER_FAILURE === 0) {
    assert.throws(() => failures[(round / RENDERS_PER_FAILURE) % failures.length](round), PromptError);
  } else {
    successes[round % successes.length](round);
  }
  if (round % RENDERS_PER_UPDATE === 0) {
    prompts.update({
      "_version.j2": `version ${++version}`,
      [`new_${version}.j2`]: "",
      [`new_${version - 1}.j2`]: null,
    });
  }
  if (round % RENDERS_PER_INSTANCE === 0) {
    const shortLived = createPrompts({ "t.j2": `{% if x %}${round} {{ x }}{% endif %}` });
    assert.equal(shortLived.render("t", { x: "x" }), `${round} x`);
  }
  if (round % RENDERS_PER_REPORT === 0) sizes.push(report(`${round.toLocaleString("en")} renders`));
}
// A new instance starts small again, which would hide a leak.
assert.equal(wasm.instances(), 1, "the wasm instance was replaced");
assert.ok(sizes.at(-1) <= sizes[1] + MB / 4, "wasm memory kept growing");

assert.equal(prompts.render("shout", { text: "x".repeat(32 * MB) }).length, 32 * MB);
report("a render of 32 MB");
successes[0](0);
assert.ok(report("the render after it") <= sizes.at(-1), "a large render kept its memory");
console.log("Wasm memory levelled off, and every result was right.");
