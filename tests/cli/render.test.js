import assert from "node:assert/strict";
import { test } from "node:test";
import { project } from "./project.js";

const app = project({
  "promptree.config.js":
    'export default { roots: ["prompts", "library"], filters: { loud: (text) => `${text}!` } }',
  "prompts/tasks/say_hi.prompt.jinja": "Hi {{ name | loud }}",
  "prompts/tasks/say_hi.examples.json": '\uFEFF{ "short": { "name": "Al" } }',
  "prompts/old.prompt.erb": "",
  "library/tasks/say_hi.prompt.jinja": "Library",
  "library/tasks/say_hi.system_prompt.jinja": "Be kind.",
  "library/tasks/say_hi.examples.json": '{ "short": { "name": "hidden" } }',
  "inputs.json": '{ "name": "Zoë" }',
});
const printed = (command, options) => app.succeeds(`render ${command}`, options).stdout;

test("inputs come from a file, stdin or an example", () => {
  assert.equal(printed("tasks/say_hi --inputs inputs.json"), "Hi Zoë!\n");
  assert.equal(printed("tasks/say_hi --inputs -", { input: '{ "name": "Bo" }' }), "Hi Bo!\n");
  assert.equal(printed("Tasks::SayHi --example short"), "Hi Al!\n");
});

test("--system, --messages and --root", () => {
  assert.equal(printed("tasks/say_hi --system"), "Be kind.\n");
  assert.equal(printed("tasks/say_hi --root library --root prompts"), "Library\n");
  assert.deepEqual(JSON.parse(printed("tasks/say_hi --example short --messages")).messages, [
    { role: "system", content: [{ type: "text", text: "Be kind." }] },
    { role: "user", content: [{ type: "text", text: "Hi Al!" }] },
  ]);
});

test("a wrong name or label says what there is", () => {
  app.fails("render tasks/say_ho", "No prompt is named 'tasks/say_ho'; the nearest is 'tasks/say_hi'");
  app.fails(
    "render tasks/say_hi --example constructor",
    `'prompts/tasks/say_hi.examples.json' has no example "constructor"; it has "short"`,
  );
  assert.match(app.run("render old").stderr, /docs\/from-ruby\.md/);
});

test("bad inputs are named, and never quoted", () => {
  app.fails("render tasks/say_hi --inputs gone.json", "Cannot read 'gone.json': it does not exist");
  const endings = {
    '{\n  "name": "secret",\n}': /is not valid JSON at line 3, column 1: .+/,
    '{ "name": secret }': /is not valid JSON at line 1, column 11: Unexpected character; .+/,
    "// secret\n{}": /is not valid JSON at line 1, column 1: Unexpected character; .+/,
    '{ "secret":': /is not valid JSON: it ends too soon/,
    '["secret"]': /must hold a JSON object/,
    "": /is not valid JSON: it is empty/,
  };
  for (const [text, ending] of Object.entries(endings)) {
    app.write({ "bad.json": text });
    const { status, stderr } = app.run("render tasks/say_hi --inputs bad.json");
    assert.equal(status, 1);
    assert.match(stderr, new RegExp(`^error: 'bad\\.json' ${ending.source}\n$`));
    assert.doesNotMatch(stderr, /secret/);
  }
});

test("a schema's issues are shown", () => {
  const issues = '[{ path: ["docs", { key: 0 }], message: "too short" }, { message: "no match" }]';
  const strict = project({
    "promptree.config.js": `export default {
      schemas: { All: { "~standard": { version: 1, validate: () => ({ issues: ${issues} }) } } },
    };`,
    "prompts/a.j2": "---\ninputs: All\n---\n",
  });
  assert.match(strict.run("render a").stderr, /\ncause: docs\[0\]: too short\ncause: no match\n$/);
});
