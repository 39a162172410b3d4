import assert from "node:assert/strict";
import { test } from "node:test";
import { project } from "./project.js";

test("render does not call the app's onRender, and --messages has the version", () => {
  const app = project({
    "promptree.config.js": "export default { onRender: (report) => console.log(report) }",
    "prompts/hi.jinja": "Hi",
  });
  assert.equal(app.succeeds("render hi").stdout, "Hi\n");
  const { name, hash } = JSON.parse(app.succeeds("render hi --messages").stdout);
  assert.deepEqual([name, hash], ["hi", JSON.parse(app.succeeds("inspect hi --json").stdout).hash]);
});
