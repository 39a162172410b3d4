import assert from "node:assert/strict";
import { test } from "node:test";
import { toOpenAIChat } from "../../pkg/providers.js";
import { model, requestBody } from "./clients.js";
import { cached, history, media, rendered, user } from "./fixtures.js";
import { MARKED, MP3, PDF, PHOTO_URL, PLAIN, PNG, UNTYPED_URL, WAV } from "./fixtures.js";

const send = (result, options) =>
  requestBody(({ openai }) => openai.chat.completions.create({ model, ...toOpenAIChat(result, options) }));
const prompt_cache_breakpoint = { mode: "explicit" };
const image = { type: "image_url", image_url: { url: PNG.url } };

test("plain messages are strings", async () => {
  assert.deepEqual(await send(PLAIN), {
    model,
    messages: [
      { role: "system", content: "Be brief." },
      { role: "user", content: "One?" },
      { role: "assistant", content: "1" },
      { role: "user", content: "Two?" },
    ],
  });
});

test("by default, cache marks leave no trace", async () => {
  assert.deepEqual(
    (await send(MARKED)).messages.map((message) => message.content),
    ["Rules.\n\nToday.", [image, { type: "text", text: "One?" }], "1", "Document.\nTwo?"],
  );
});

test("on request, cache marks become breakpoints", async () => {
  const { messages } = await send(MARKED, { cacheBreakpoints: true });
  assert.deepEqual(
    messages.map((message) => message.content),
    [
      [
        { type: "text", text: "Rules.", prompt_cache_breakpoint },
        { type: "text", text: "\n\nToday." },
      ],
      [
        { ...image, prompt_cache_breakpoint },
        { type: "text", text: "One?" },
      ],
      [{ type: "text", text: "1", prompt_cache_breakpoint }],
      [
        { type: "text", text: "Document.", prompt_cache_breakpoint },
        { type: "text", text: "\nTwo?" },
      ],
    ],
  );
});

test("media becomes images, files and audio", async () => {
  const urls = [PHOTO_URL, UNTYPED_URL, PDF.url, WAV.url, MP3.url];
  const { messages } = await send(rendered(user(...urls.map((url) => media(url)))));
  assert.deepEqual(messages[0].content, [
    { type: "image_url", image_url: { url: PHOTO_URL } },
    { type: "image_url", image_url: { url: UNTYPED_URL } },
    { type: "file", file: { filename: "file.pdf", file_data: PDF.url } },
    { type: "input_audio", input_audio: { data: WAV.base64, format: "wav" } },
    { type: "input_audio", input_audio: { data: MP3.base64, format: "mp3" } },
  ]);
});

test("tool calls in history survive, and a breakpoint goes where there is content", async () => {
  const tool_calls = [{ id: "1", type: "function", function: { name: "add", arguments: "{}" } }];
  const call = { role: "assistant", content: null, tool_calls };
  const answer = { role: "tool", tool_call_id: "1", content: "3" };
  const result = rendered(cached(history(call)), cached(history(answer)));
  assert.deepEqual((await send(result)).messages, [call, answer]);
  assert.deepEqual((await send(result, { cacheBreakpoints: true })).messages, [
    call,
    { ...answer, content: [{ type: "text", text: "3", prompt_cache_breakpoint }] },
  ]);
});

test("a function message, whose content must be a string, takes no breakpoint", () => {
  const entry = { role: "function", name: "add", content: "3" };
  assert.equal(toOpenAIChat(rendered(cached(history(entry))), { cacheBreakpoints: true }).messages[0], entry);
});
