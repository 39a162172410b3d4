import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { loadPrompts } from "promptree/node";
import { projectRoot } from "../../scripts/run.js";
import { snapshot } from "../support/folders.js";
import { execute } from "../support/programs.js";
import { project } from "./project.js";

const KINDS = ["task", "agent", "conversation"];
const FORMATS = { text: /^(?!.*Respond with)/, html: /HTML/, json: /JSON/ };

test("every kind and format renders as written, by name and by class, and passes check", async () => {
  const app = project();
  for (const kind of KINDS) {
    for (const [format, sentence] of Object.entries(FORMATS)) {
      app.succeeds(
        `new ${kind}/${format}_one --kind ${kind} --response-format ${format} --class ${kind}/${format}.js`,
      );
      const prompts = loadPrompts(join(app.cwd, "prompts"));
      const { messages, meta } = prompts.renderMessages(`${kind}/${format}_one`);
      assert.deepEqual(meta, { response_format: format });
      assert.match(JSON.stringify(messages), sentence);
      const [Prompt] = Object.values(await app.import(`${kind}/${format}.js`));
      assert.match(JSON.stringify(prompts.renderMessages(new Prompt("my input"))), /my input/);
    }
  }
  assert.equal(app.succeeds("check").stderr, "Checked 15 files: 0 errors, 0 warnings\n");
});

test("the command that it suggests works, in a Jinja2 tree and in another root too", () => {
  for (const [config, root] of [
    ["{}", " --root texts"],
    ["{ jinja2: { strictUndefined: true } }", ""],
  ]) {
    const app = project({ "promptree.config.js": `export default ${config}` });
    for (const kind of KINDS) {
      const [, command] = /promptree (.*)/.exec(app.succeeds(`new ${kind} --kind ${kind}${root}`).stderr);
      assert.match(app.succeeds(command).stdout, /sample|Can you help me/);
    }
    assert.match(app.succeeds(root ? "check texts" : "check").stderr, /0 errors, 0 warnings/);
  }
});

test("a class's name becomes a path, under the root that exists", () => {
  const app = project({ "app/prompts/a.j2": "" });
  const stem = "app/prompts/docs/summarize_html";
  assert.equal(
    app.succeeds("new Docs::SummarizeHTML").stdout,
    `${stem}.prompt.jinja\n${stem}.examples.json\n`,
  );
});

test("--skip-prompt-template writes a class that builds the prompt", async () => {
  const app = project({ "prompts/other.j2": "" });
  for (const kind of KINDS) {
    assert.equal(
      app.succeeds(`new 2nd-${kind} --kind ${kind} --skip-prompt-template --class ${kind}.js`).stdout,
      `${kind}.js\n`,
    );
    const [Prompt] = Object.values(await app.import(`${kind}.js`));
    const rendered = loadPrompts(join(app.cwd, "prompts")).renderMessages(new Prompt("my input"));
    assert.match(JSON.stringify(rendered), new RegExp(`2nd ${kind}.*my input`));
  }
});

test("TypeScript classes compile", () => {
  const app = project();
  app.succeeds("new chat --kind conversation --class chat.ts");
  app.succeeds("new agent --kind agent --skip-prompt-template --class agent.ts");
  const tsc = join(projectRoot, "node_modules/.bin/tsc");
  assert.equal(execute(tsc, ["--strict", "--noEmit", "--lib", "es2022", "chat.ts", "agent.ts"], app), "");
});

test("it writes nothing if a name or file is taken, or an argument is bad", () => {
  const app = project({ "prompts/taken.txt.j2": "mine", "mine.ts": "mine" });
  const before = snapshot(app.cwd);
  app.fails("new Taken", "'prompts' has the prompt 'taken' already, so nothing was written");
  app.fails("new a --class mine.ts", "'mine.ts' exists already, so nothing was written");
  app.fails("new a --class mine.ts/a.ts", "Cannot write 'mine.ts/a.ts': a file is in the way");
  const names = ["../out", "/a", "_partial", "a/.b", "a.jinja", "{{a}}", "a/"];
  for (const rest of [...names, "a --class a.rb", "a --skip-prompt-template"]) {
    assert.equal(app.run(`new ${rest}`).status, 2, rest);
  }
  assert.deepEqual(snapshot(app.cwd), before);
});

test("overriding a later root's prompt gets a warning", () => {
  const { stderr } = project({ "library/a.j2": "" }).succeeds("new a --root prompts --root library");
  assert.match(stderr, /^warning: The new prompt overrides 'a' of 'library'\n/);
});
