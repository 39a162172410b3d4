import assert from "node:assert/strict";
import { test } from "node:test";
import { toAiSdk } from "../../pkg/providers.js";
import { assertMarkedForAnthropic, cache_control } from "./anthropic-marks.js";
import { requestBodies, requestBody } from "./clients.js";
import { assistant, cached, cachedAnHour, history, media, rendered, system, text, user } from "./fixtures.js";
import { MARKED, NOTE, PDF, PHOTO_URL, PLAIN, PNG, REPORT_URL, UNTYPED_URL, WAV } from "./fixtures.js";

const send = (provider, result, options) =>
  requestBody((clients) =>
    clients.ai.generateText({
      model: clients[provider],
      maxOutputTokens: 9,
      // Leaves every URL to the provider, so that the test fetches nothing.
      experimental_download: async (urls) => urls.map(() => null),
      ...toAiSdk(result, options),
    }),
  );
const prompt_cache_breakpoint = { mode: "explicit" };

test("plain messages are strings, and the system prompt stands apart", async () => {
  const turns = [
    { role: "user", content: "One?" },
    { role: "assistant", content: "1" },
    { role: "user", content: "Two?" },
  ];
  assert.deepEqual(toAiSdk(PLAIN), { instructions: "Be brief.", system: "Be brief.", messages: turns });
  assert.deepEqual((await send("aiSdkOpenAI", PLAIN)).messages, [
    { role: "system", content: "Be brief." },
    ...turns,
  ]);
});

test("cache marks reach Anthropic", async () => {
  assertMarkedForAnthropic(await send("aiSdkAnthropic", MARKED));
});

test("cache marks reach OpenAI only on request", async () => {
  const result = rendered(system(cached(text("Rules."))), cached(history({ role: "user", content: "One?" })));
  assert.deepEqual((await send("aiSdkOpenAI", result)).messages, [
    { role: "system", content: "Rules." },
    { role: "user", content: "One?" },
  ]);
  assert.deepEqual((await send("aiSdkOpenAI", result, { cacheBreakpoints: true })).messages, [
    { role: "system", content: [{ type: "text", text: "Rules.", prompt_cache_breakpoint }] },
    { role: "user", content: [{ type: "text", text: "One?", prompt_cache_breakpoint }] },
  ]);
});

test("images and documents reach Anthropic", async () => {
  const urls = [PHOTO_URL, UNTYPED_URL, REPORT_URL, PDF.url, NOTE.url];
  const { messages } = await send("aiSdkAnthropic", rendered(user(...urls.map((url) => media(url)))));
  assert.deepEqual(messages[0].content, [
    { type: "image", source: { type: "url", url: PHOTO_URL } },
    { type: "image", source: { type: "url", url: UNTYPED_URL } },
    { type: "document", source: { type: "url", url: REPORT_URL } },
    { type: "document", source: { type: "base64", media_type: "application/pdf", data: PDF.base64 } },
    { type: "document", source: { type: "text", media_type: "text/plain", data: NOTE.text } },
  ]);
});

test("audio reaches OpenAI", async () => {
  const { messages } = await send("aiSdkOpenAI", rendered(user(media(WAV.url))));
  assert.deepEqual(messages[0].content, [
    { type: "input_audio", input_audio: { data: WAV.base64, format: "wav" } },
  ]);
});

test("tool calls in history survive, and the last entry takes the mark", async () => {
  const tool = { toolCallId: "1", toolName: "add" };
  const call = { role: "assistant", content: [{ type: "tool-call", ...tool, input: {} }] };
  const answer = {
    role: "tool",
    content: [{ type: "tool-result", ...tool, output: { type: "text", value: "3" } }],
  };
  const { messages } = await send("aiSdkAnthropic", rendered(history(call), cached(history(answer))));
  assert.deepEqual(messages, [
    { role: "assistant", content: [{ type: "tool_use", id: "1", name: "add", input: {} }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "1", content: "3", cache_control }] },
  ]);
});

test("a mark on history keeps the caller's provider options", () => {
  const providerOptions = { anthropic: { title: "Notes" }, google: { thoughtSignature: "s" } };
  const entry = { role: "user", content: [{ type: "text", text: "Hi", providerOptions }] };
  assert.deepEqual(toAiSdk(rendered(cached(history(entry)))).messages[0].content[0].providerOptions, {
    anthropic: { title: "Notes", cacheControl: cache_control },
    google: { thoughtSignature: "s" },
  });
});

const drain = async (stream) => (await stream).consumeStream();
const CALLS = {
  generateText: (ai, model, request) => ai.generateText({ model, ...request }),
  "generateText, after instructions": (ai, model, request) =>
    ai.generateText({ model, instructions: "Other.", ...request }),
  streamText: (ai, model, request) => drain(ai.streamText({ model, onError() {}, ...request })),
  "an agent's generate": (ai, model, request) =>
    new ai.ToolLoopAgent({ model, instructions: "Other." }).generate(request),
  "an agent's stream": (ai, model, request) => drain(new ai.ToolLoopAgent({ model }).stream(request)),
};

for (const [name, call] of Object.entries(CALLS)) {
  test(`the system prompt and an image are sent by ${name}, with no warning`, async (t) => {
    const warnings = [];
    globalThis.AI_SDK_LOG_WARNINGS = (logged) => warnings.push(...logged.warnings);
    t.after(() => delete globalThis.AI_SDK_LOG_WARNINGS);
    t.mock.method(console, "warn", (warning) => warnings.push(warning));

    const request = toAiSdk(rendered(system(text("Rules.")), user(media(PNG.url))));
    const bodies = await requestBodies(({ ai, aiSdkOpenAI }) => call(ai, aiSdkOpenAI, request));
    const messages = [
      { role: "system", content: "Rules." },
      { role: "user", content: [{ type: "image_url", image_url: { url: PNG.url } }] },
    ];
    assert.deepEqual(
      bodies.map((body) => body.messages),
      [messages, messages],
    );
    assert.deepEqual(warnings, []);
  });
}

const hour = { type: "ephemeral", ttl: "1h" };

for (const [name, entry] of [
  ["message", { content: "Hi", providerOptions: { anthropic: { cacheControl: hour } } }],
  ["part", { content: [{ ...text("Hi"), providerOptions: { anthropic: { cache_control: hour } } }] }],
]) {
  test(`a caller's one-hour mark on a ${name} stays one hour`, async () => {
    const result = rendered(system(cached(text("Rules."))), cached(history({ role: "user", ...entry })));
    const body = await send("aiSdkAnthropic", result);
    assert.deepEqual(body.system[0].cache_control, hour);
    assert.deepEqual(body.messages[0].content, [{ ...text("Hi"), cache_control: hour }]);
  });
}

const marked = { providerOptions: { anthropic: { cacheControl: hour } } };

for (const [name, output, expected] of [
  ["on a tool's output stays one hour", { type: "text", value: "3", ...marked }, hour],
  ["within a tool's output stays one hour", { type: "content", value: [{ ...text("3"), ...marked }] }, hour],
  ["is not looked for in a tool's data", { type: "json", value: marked }, cache_control],
]) {
  test(`a caller's one-hour mark ${name}`, async () => {
    const tool = { toolCallId: "1", toolName: "add" };
    const call = { role: "assistant", content: [{ type: "tool-call", ...tool, input: {} }] };
    const answer = { role: "tool", content: [{ type: "tool-result", ...tool, output }] };
    const result = rendered(system(cached(text("Rules."))), history(call), cached(history(answer)));
    const body = await send("aiSdkAnthropic", result);
    assert.deepEqual(body.system[0].cache_control, expected);
    assert.deepEqual(body.messages[1].content[0].cache_control, expected);
  });
}

test("a mark inside a prefill loses no space", async () => {
  const result = rendered(user(text("Write.")), assistant(cached(text("Dear")), text(" Sir")));
  const { messages } = await send("aiSdkAnthropic", result);
  assert.deepEqual(messages[1].content, [{ ...text("Dear "), cache_control }, text("Sir")]);
});

test("of five marks, the last still reaches Anthropic", async () => {
  const parts = [cachedAnHour(text("a")), ...[..."bcde"].map((letter) => cached(text(letter)))];
  const { messages } = await send("aiSdkAnthropic", rendered(user(...parts)));
  assert.deepEqual(
    messages[0].content.map((block) => block.cache_control),
    [hour, undefined, cache_control, cache_control, cache_control],
  );
});
