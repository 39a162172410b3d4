// What the installed commands make of users' JSON, and of a root with no templates.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runNode } from "../support/programs.js";
import { cliIn, installTarball } from "../support/tarball.js";
import { ENV, project } from "./project.js";

const cli = cliIn(installTarball());

const run = ({ cwd }, command, input) => runNode([cli, ...command.split(" ")], { cwd, input, env: ENV });

test("large integers keep their digits, and other values are as JSON.parse reads them", () => {
  const app = project({ "prompts/a.jinja": "{{ x | tojson }} {{ x.id + 1 }} {{ x.admin is defined }}" });
  const x = '{"id":9007199254740993,"__proto__":{"admin":true},"rest":[-18446744073709551617,1.5,"1",null]}';
  const { stdout, stderr } = run(app, "render a --inputs -", `{ "x": 1, "x": ${x} }`);
  assert.equal(stdout + stderr, `${x} 9007199254740994 false\n`);
  const withPoint = run(app, "render a --inputs -", '{ "x": { "id": 9007199254740993.0 } }');
  assert.equal(withPoint.stdout, '{"id":9007199254740993} 9007199254740994 false\n');
});

test("a header's large integers keep their digits in inspect and list", () => {
  const id = "9007199254740993";
  const header = `seed: ${id}\ninputs: { a: { enum: [${id}], default: ${id} } }`;
  const app = project({ "prompts/a.jinja": `---\n${header}\n---\n{{ a }}` });
  assert.equal(run(app, "inspect a").stdout.split(id).length - 1, 3);
  for (const command of ["inspect a --json", "list --json"]) {
    assert.ok(run(app, command).stdout.includes(`"seed": ${id}`), command);
  }
});

test("examples keep their digits in render, check and diff", () => {
  const app = project({
    "prompts/a.jinja": "{% if id % 2 == 0 %}{{ rounded.field }}{% endif %}{{ id }}",
    "prompts/a.examples.json": '{ "odd": { "id": 9007199254740993 } }',
    "prompts/chat.jinja": "{% history past %}Hi",
    "prompts/chat.examples.json":
      '{ "tool": { "past": [{ "role": "assistant", "content": "Hello", "id": 9007199254740995 }] } }',
  });
  assert.equal(run(app, "render a --example odd").stdout, "9007199254740993\n");
  assert.match(run(app, "render chat --example tool --messages").stdout, /"id": 9007199254740995\n/);
  assert.equal(run(app, "check").status, 0);
  app.commit();
  app.write({ "prompts/a.jinja": "{{ id + 2 }}", "prompts/chat.jinja": "Hi" });
  const { stdout, stderr } = run(app, "diff --markdown");
  assert.match(stdout + stderr, /^- ?9007199254740993\n\+ ?9007199254740995$/m);
  assert.match(stdout, /"id": ?9007199254740995/);
});

test("a mistake in JSON is told by its place and cause", () => {
  const app = project({ "prompts/a.jinja": "" });
  for (const [json, expected] of [
    ['{\r\n  "a": 1\r\n  "b": 2 }', "line 3, column 3: Expected a comma"],
    ['{ "a": "C:\\Users" }', "line 1, column 8: This string has an unknown escape"],
    ['{ "a": [1,] }', "line 1, column 11: Expected a value"],
    ["{ 'a': 1 }", "line 1, column 3: Unexpected character"],
    ["{ “a”: 1 }", "line 1, column 3: This quote is a curly one"],
    ['{ "a":\u00a01 }', "line 1, column 7: This is a no-break space"],
    ["```json\n{}\n```", "line 1, column 1: Unexpected backtick"],
  ]) {
    const { stderr } = run(app, "render a --inputs -", json);
    assert.ok(stderr.includes(`Standard input is not valid JSON at ${expected}`), stderr);
  }
  const deep = run(app, "render a --inputs -", "[".repeat(100_000));
  assert.equal(deep.stderr, "error: Standard input is nested too deeply\n");
});

test("a root of .md or .txt files fails in each command, which says how to name them", () => {
  const app = project({ "prompts/README.md": "" });
  assert.equal(run(app, "check").status, 0);
  app.write({ "prompts/greet.md": "Hi", "prompts/tasks/sum.txt": "Sum" });
  app.commit();
  const commands = ["check", "bundle --out x.js", "render greet", "list", "inspect greet", "diff"];
  for (const command of [...commands, "preview --export site"]) {
    const { status, stderr } = run(app, command);
    assert.equal(
      stderr,
      "error: There are no templates: a template's name ends in .jinja, so rename 'prompts/greet.md' to 'prompts/greet.md.jinja', and 1 more likewise\n",
      command,
    );
    assert.notEqual(status, 0);
  }
  app.write({ "prompts/greet.md.jinja": "Hi" });
  assert.equal(run(app, "render greet").stdout, "Hi\n");
});
