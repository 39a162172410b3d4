import assert from "node:assert/strict";
import { test } from "node:test";
import { committed } from "./project.js";

test("`render`, `check` and `diff` give a Date to a schema that refuses its text", () => {
  const app = committed({
    "promptree.config.mjs": `const validate = (value) => (value instanceof Date ? { value } : { issues: [{ message: "no" }] });
export default { schemas: { Due: { "~standard": { version: 1, vendor: "test", validate } } } };`,
    "prompts/a.j2": "---\ninputs:\n  due: Due\n---\n{{ due }}",
    "prompts/a.examples.json": '{ "one": { "due": "2027-01-02T03:04" } }',
  });
  const options = { env: { TZ: "Asia/Tokyo" } };
  assert.equal(app.succeeds("render a --example one", options).stdout, "2027-01-02T03:04:00.000Z\n");
  app.succeeds("check", options);
  app.write({ "prompts/a.j2": "---\ninputs:\n  due: Due\n---\nBy {{ due }}" });
  assert.match(app.run("diff", options).stdout, /^\+By 2027-01-02T03:04:00.000Z$/m);
});
