import assert from "node:assert/strict";
import { test } from "node:test";
import { toAiSdk, toAnthropic, toGemini, toOpenAIChat, toOpenAIResponses } from "../../pkg/providers.js";
import { history, rendered, system, text } from "./fixtures.js";

for (const [convert, list, systemOnly] of [
  [toOpenAIChat, "messages", { messages: [{ role: "system", content: "Rules." }] }],
  [toOpenAIResponses, "input", { instructions: "Rules.", input: [] }],
  [toAnthropic, "messages", { system: "Rules.", messages: [] }],
  [toGemini, "contents", { config: { systemInstruction: "Rules." }, contents: [] }],
  [toAiSdk, "messages", { instructions: "Rules.", system: "Rules.", messages: [] }],
]) {
  test(`${convert.name}: a system prompt alone gets no invented turn`, () => {
    assert.deepEqual(convert(rendered(system(text("Rules.")))), systemOnly);
  });

  test(`${convert.name}: with no system prompt, there is no key to overwrite the caller's`, () => {
    assert.deepEqual(convert(rendered()), { [list]: [] });
  });

  test(`${convert.name}: a history entry is the caller's own object`, () => {
    const entry = { role: "user", content: "Hi" };
    assert.equal(convert(rendered(history(entry)))[list][0], entry);
  });
}
