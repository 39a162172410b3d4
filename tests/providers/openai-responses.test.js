import assert from "node:assert/strict";
import { test } from "node:test";
import { toOpenAIResponses } from "../../pkg/providers.js";
import { model, requestBody } from "./clients.js";
import { cached, history, media, rendered, user } from "./fixtures.js";
import { MARKED, NOTE, PDF, PHOTO_URL, PLAIN, PNG, REPORT_URL, UNTYPED_URL, WAV } from "./fixtures.js";

const send = (result, options) =>
  requestBody(({ openai }) => openai.responses.create({ model, ...toOpenAIResponses(result, options) }));
const prompt_cache_breakpoint = { mode: "explicit" };
const image = (image_url) => ({ type: "input_image", image_url, detail: "auto" });
const input = (text) => ({ type: "input_text", text });
const marked = (content) => ({ ...content, prompt_cache_breakpoint });

test("plain messages are strings, and the system prompt is the instructions", async () => {
  assert.deepEqual(await send(PLAIN), {
    model,
    instructions: "Be brief.",
    input: [
      { role: "user", content: "One?" },
      { role: "assistant", content: "1" },
      { role: "user", content: "Two?" },
    ],
  });
});

test("by default, cache marks leave no trace", async () => {
  const body = await send(MARKED);
  assert.equal(body.instructions, "Rules.\n\nToday.");
  assert.deepEqual(
    body.input.map((item) => item.content),
    [[image(PNG.url), input("One?")], "1", "Document.\nTwo?"],
  );
});

test("on request, cache marks become breakpoints, and a marked system prompt joins the input", async () => {
  assert.deepEqual(await send(MARKED, { cacheBreakpoints: true }), {
    model,
    input: [
      { role: "system", content: [marked(input("Rules.")), input("\n\nToday.")] },
      { role: "user", content: [marked(image(PNG.url)), input("One?")] },
      { role: "assistant", content: "1" },
      { role: "user", content: [marked(input("Document.")), input("\nTwo?")] },
    ],
  });
});

test("media becomes images and files", async () => {
  const sheetUrl = "https://files.invalid/sales.xlsx";
  const urls = [PHOTO_URL, UNTYPED_URL, REPORT_URL, sheetUrl, PDF.url, NOTE.url];
  const body = await send(rendered(user(...urls.map((url) => media(url)))));
  assert.deepEqual(body.input[0].content, [
    image(PHOTO_URL),
    image(UNTYPED_URL),
    { type: "input_file", file_url: REPORT_URL },
    { type: "input_file", file_url: sheetUrl },
    { type: "input_file", filename: "file.pdf", file_data: PDF.url },
    { type: "input_file", filename: "file.txt", file_data: `data:text/plain;base64,${NOTE.base64}` },
  ]);
});

test("history items survive, and only the user's and tools' take a breakpoint", async () => {
  const question = { role: "user", content: "1 + 2?" };
  const reply = { role: "assistant", content: "Adding." };
  const call = { type: "function_call", call_id: "1", name: "add", arguments: "{}" };
  const answer = { type: "function_call_output", call_id: "1", output: "3" };
  const result = rendered(...[question, reply, call, answer].map(history).map(cached));
  assert.deepEqual((await send(result)).input, [question, reply, call, answer]);
  assert.deepEqual((await send(result, { cacheBreakpoints: true })).input, [
    { ...question, content: [marked(input("1 + 2?"))] },
    reply,
    call,
    { ...answer, output: [marked(input("3"))] },
  ]);
});

test("a custom tool's output takes a breakpoint", () => {
  const raw = { type: "custom_tool_call_output", call_id: "1", output: "3" };
  const { input } = toOpenAIResponses(rendered(cached({ role: "tool", raw })), { cacheBreakpoints: true });
  assert.deepEqual(input[0].output, [
    { type: "input_text", text: "3", prompt_cache_breakpoint: { mode: "explicit" } },
  ]);
});

test("audio is sent as a data URL, and takes a breakpoint", async () => {
  const audio = { type: "input_audio", audio_url: WAV.url };
  const result = rendered(cached(history({ role: "user", content: [audio] })), user(cached(media(WAV.url))));
  const message = { role: "user", content: [marked(audio)] };
  assert.deepEqual((await send(result, { cacheBreakpoints: true })).input, [message, message]);
});
