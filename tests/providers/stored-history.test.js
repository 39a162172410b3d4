// History as an ORM gives it: the fields are getters, and the object's own properties are its internals.

import assert from "node:assert/strict";
import { test } from "node:test";
import { toAiSdk, toAnthropic, toOpenAIChat, toOpenAIResponses } from "../../pkg/providers.js";
import { cached, cachedAnHour, history, rendered, text, user } from "./fixtures.js";

function stored(fields) {
  return Object.assign(Object.create({ ...fields, toJSON: () => fields }), { internals: "secret" });
}

const cache_control = { type: "ephemeral" };

const CONVERSATIONS = {
  "a marked string": (wrap) => [cached(history(wrap({ role: "user", content: "Hi" })))],
  "a marked block": (wrap) => [cached(history(wrap({ role: "user", content: [wrap(text("Hi"))] })))],
  "a prefill": (wrap) => [history(wrap({ role: "assistant", content: "Dear " }))],
  "a prefill of blocks": (wrap) => [history(wrap({ role: "assistant", content: [wrap(text("Dear "))] }))],
  "a mark that is lengthened": (wrap) => [
    history(wrap({ role: "user", content: [wrap({ ...text("Hi"), cache_control })] })),
    user(cachedAnHour(text("There"))),
  ],
};

for (const [name, conversation] of Object.entries(CONVERSATIONS)) {
  test(`${name} is sent as the same plain object would be`, () => {
    for (const convert of [toAiSdk, toAnthropic, toOpenAIChat, toOpenAIResponses]) {
      const sent = (wrap) =>
        JSON.stringify(convert(rendered(...conversation(wrap)), { cacheBreakpoints: true }));
      assert.equal(sent(stored), sent(structuredClone), convert.name);
    }
  });
}
