// `list`, `inspect` and `check --strict`, from the packed package.

import assert from "node:assert/strict";
import { test } from "node:test";
import { installedProject } from "./installed.js";

const app = installedProject({
  "promptree.config.js": 'export default { roots: ["prompts", "library"] };',
  "other.config.js": 'export default { roots: ["library"] };',
  "prompts/tasks/reply.prompt.jinja": `---
temperature: 0
inputs:
  mood: { type: string, enum: [calm, glad], default: calm, description: How to sound }
---
{{ mood }} {% for doc in docs %}{{ doc.title | upper }}{% endfor %} {% include "shared/rules" %}`,
  "prompts/chat.prompt.jinja": '{% role "user" %}{{ question }} {% include "shared/tone" %}',
  "prompts/judge.system_prompt.jinja": "Judge.",
  "prompts/shared/_rules.prompt.jinja": '{% include "tone" %} {% include "policy.md" %}',
  "prompts/shared/_tone.prompt.jinja": "Be warm.",
  "prompts/policy.md": "No refunds.",
  "library/shared/_tone.prompt.jinja": "Be formal.",
  "library/tasks/reply.prompt.jinja": '{% include "shared/tone" %}',
  "library/_default.system_prompt.jinja": "Help.",
});

const namesOf = (entries) => entries.map(({ name }) => name);

test("list shows each name with its kind and inputs", () => {
  assert.deepEqual(app.run("list"), {
    status: 0,
    stdout: "chat         messages  question\njudge        system\ntasks/reply  prompt    mood?, docs\n",
    stderr: "\n3 prompts in prompts and library\n",
  });
  assert.deepEqual(app.json("list")[2], {
    name: "tasks/reply",
    kind: "prompt",
    files: ["prompts/tasks/reply.prompt.jinja", "library/_default.system_prompt.jinja"],
    inputs: [
      { name: "mood", type: "string", required: false },
      { name: "docs", type: "array", required: true },
    ],
    meta: { temperature: 0 },
    hash: app.json("inspect tasks/reply").hash,
    variants: [],
    hasErrors: false,
  });
});

test("both commands take --root and --config", () => {
  for (const option of ["--root library", "--config other.config.js"]) {
    assert.deepEqual(namesOf(app.json(`list ${option}`)), ["tasks/reply"]);
    assert.equal(
      app.json(`inspect tasks/reply ${option}`).prompt[0].file,
      "library/tasks/reply.prompt.jinja",
    );
  }
});

test("inspect shows a prompt by its name, its class name or its file", () => {
  const stdout = `tasks/reply (prompt)

Inputs
  mood?    "calm" | "glad"  How to sound (default: "calm")
  docs     array of object
    title  string

Prompt
  prompts/tasks/reply.prompt.jinja
  library/tasks/reply.prompt.jinja (hidden)

System prompt
  library/_default.system_prompt.jinja

Partials
  prompts/shared/_rules.prompt.jinja
  prompts/shared/_tone.prompt.jinja
  library/shared/_tone.prompt.jinja (hidden)
  prompts/policy.md

Meta
  temperature  0

Hash
  ${app.json("inspect tasks/reply").hash}
`;
  for (const name of ["tasks/reply", "Tasks::Reply", "prompts/tasks/reply.prompt.jinja"]) {
    assert.deepEqual(app.run(`inspect ${name}`), { status: 0, stdout, stderr: "" });
  }
});

test("inspect shows who uses a partial, under each of its names", () => {
  const stdout = `shared/_tone (partial)

Files
  prompts/shared/_tone.prompt.jinja
  library/shared/_tone.prompt.jinja (hidden)

Included by
  prompts/chat.prompt.jinja:1:44
  prompts/shared/_rules.prompt.jinja:1:12

Used by
  chat         prompts/chat.prompt.jinja
  tasks/reply  prompts/tasks/reply.prompt.jinja → prompts/shared/_rules.prompt.jinja
`;
  const names = ["shared/tone", "shared/_tone", "tone", "./_tone", "Shared::Tone", "shared\\tone"];
  for (const name of [...names, "shared/_tone.prompt.jinja", "library/shared/_tone.prompt.jinja"]) {
    assert.deepEqual(app.run(`inspect ${name}`), { status: 0, stdout, stderr: "" }, name);
  }
});

test("a verbatim file and a default system prompt have users too", () => {
  assert.deepEqual(namesOf(app.json("inspect policy.md").usedBy), ["tasks/reply"]);
  assert.deepEqual(namesOf(app.json("inspect _default").usedBy), ["chat", "tasks/reply"]);
});

test("a name of two partials is refused, and a computed include is a possible user", () => {
  const { run, json } = installedProject({
    "prompts/a/_x.j2": '{% if more %}{% include "x" %}{% endif %}',
    "prompts/b/_x.j2": "",
    "prompts/pick.j2": '{% include folder ~ "/x" %}',
  });
  const stderr = "error: 'x' could be 'a/_x' or 'b/_x'; give one of those names\n";
  assert.deepEqual(run("inspect x"), { status: 1, stdout: "", stderr });
  assert.deepEqual(json("inspect a/x").mayBeUsedBy, ["pick"]);
  assert.match(run("inspect pik").stderr, /^error: No prompt is named 'pik'.*'pick'/);
});

test("a computed name leads to the files that it can mean, and to no others", () => {
  const { run, json } = installedProject({
    "prompts/ask.j2": '{% include "policy/" ~ k ~ ".md" %}{% include "steps/" ~ k %}',
    "prompts/any.j2": "{% include name %}",
    "prompts/policy/eu.md": "",
    "prompts/steps/_two+fr.j2": "",
    "prompts/policy/us.md": "",
    "prompts/steps/_one.j2": '{% include "shared/sign" %}',
    "prompts/shared/_sign.j2": "",
    "prompts/shared/_tone.j2": "",
  });
  const files = ["policy/eu.md", "policy/us.md", "shared/_sign.j2", "steps/_one.j2", "steps/_two+fr.j2"];
  assert.deepEqual(
    run("inspect ask")
      .stdout.split("\n\n")
      .find((section) => section.startsWith("Perhaps"))
      .split("\n  "),
    ["Perhaps included, by a computed name", ...files.map((path) => `prompts/${path}`)],
  );
  assert.equal(json("inspect ask --variant fr").possiblePartials.at(-1).variant, "fr");
  assert.deepEqual(json("inspect shared/_tone").mayBeUsedBy, ["any"]);
  for (const name of ["shared/_sign", "policy/us.md"])
    assert.deepEqual(json(`inspect ${name}`).mayBeUsedBy, ["any", "ask"]);
});

test("a broken prompt is listed as such, and inspect fails with its error", () => {
  const { run, json } = installedProject({
    "prompts/bad.j2": "{% if %}",
    "prompts/good.j2": "",
    "prompts/twice.j2": "",
    "prompts/twice.jinja": "",
  });
  assert.deepEqual(
    json("list").map(({ hasErrors }) => hasErrors),
    [true, false, true],
  );
  const { status, stderr } = run("inspect bad");
  assert.equal(status, 1);
  assert.match(stderr, /prompts\/bad\.j2:1:7: error:/);
  assert.equal(run("inspect good").status, 0);
});

test("check --strict fails on any warning", () => {
  for (const files of [{ "prompts/a.j2": "", "prompts/_unused.j2": "" }, { "prompts/.keep": "" }]) {
    const { run } = installedProject(files);
    assert.deepEqual([run("check").status, run("check --strict").status], [0, 1]);
  }
  assert.equal(installedProject({ "prompts/a.j2": "" }).run("check --strict").status, 0);
});
