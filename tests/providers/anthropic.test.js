import assert from "node:assert/strict";
import { test } from "node:test";
import { toAnthropic } from "../../pkg/providers.js";
import { assertMarkedForAnthropic, cache_control } from "./anthropic-marks.js";
import { model, requestBody } from "./clients.js";
import { cached, history, media, rendered, user } from "./fixtures.js";
import { MARKED, NOTE, PDF, PHOTO_URL, PLAIN, REPORT_URL, UNTYPED_URL } from "./fixtures.js";

const send = (result) =>
  requestBody(({ anthropic }) => anthropic.messages.create({ model, max_tokens: 9, ...toAnthropic(result) }));

test("plain messages are strings, and the system prompt stands apart", async () => {
  assert.deepEqual(await send(PLAIN), {
    model,
    max_tokens: 9,
    system: "Be brief.",
    messages: [
      { role: "user", content: "One?" },
      { role: "assistant", content: "1" },
      { role: "user", content: "Two?" },
    ],
  });
});

test("cache marks become cache_control", async () => {
  assertMarkedForAnthropic(await send(MARKED));
});

test("media becomes images and documents", async () => {
  const urls = [PHOTO_URL, UNTYPED_URL, REPORT_URL, PDF.url, NOTE.url];
  const { messages } = await send(rendered(user(...urls.map((url) => media(url)))));
  assert.deepEqual(messages[0].content, [
    { type: "image", source: { type: "url", url: PHOTO_URL } },
    { type: "image", source: { type: "url", url: UNTYPED_URL } },
    { type: "document", source: { type: "url", url: REPORT_URL } },
    { type: "document", source: { type: "base64", media_type: "application/pdf", data: PDF.base64 } },
    { type: "document", source: { type: "text", media_type: "text/plain", data: NOTE.text } },
  ]);
});

test("tool calls in history survive, and the last entry takes the mark", async () => {
  const call = { role: "assistant", content: [{ type: "tool_use", id: "1", name: "add", input: {} }] };
  const answer = { type: "tool_result", tool_use_id: "1", content: "3" };
  const { messages } = await send(
    rendered(history(call), cached(history({ role: "user", content: [answer] }))),
  );
  assert.deepEqual(messages, [call, { role: "user", content: [{ ...answer, cache_control }] }]);
});

const said = { type: "text", text: "Hi" };
const thinking = { type: "thinking", thinking: "Hm", signature: "s" };
const longLived = { ...said, cache_control: { type: "ephemeral", ttl: "1h" } };

for (const [name, content, expected] of [
  ["turns a string into a block", "Hi", [{ ...said, cache_control }]],
  ["goes on the last block", [said, said], [said, { ...said, cache_control }]],
  ["passes over thinking", [said, thinking], [{ ...said, cache_control }, thinking]],
  ["keeps the caller's own mark", [longLived], [longLived]],
  ["makes no empty text block", "", ""],
]) {
  test(`a mark on history ${name}`, async () => {
    const { messages } = await send(rendered(cached(history({ role: "assistant", content }))));
    assert.deepEqual(messages, [{ role: "assistant", content: expected }]);
  });
}
