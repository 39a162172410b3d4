import assert from "node:assert/strict";
import { test } from "node:test";
import { toGemini } from "../../pkg/providers.js";
import { model, requestBody } from "./clients.js";
import { assistant, cached, history, media, rendered, user } from "./fixtures.js";
import { MARKED, NOTE, PHOTO_URL, PLAIN, PNG, UNTYPED_URL, WAV } from "./fixtures.js";

const send = (result) =>
  requestBody(({ google }) => google.models.generateContent({ model, ...toGemini(result) }));
const image = { inlineData: { mimeType: "image/png", data: PNG.base64 } };

test("the assistant is the model, and the system prompt is the system instruction", async () => {
  const body = await send(PLAIN);
  assert.deepEqual(body.systemInstruction.parts, [{ text: "Be brief." }]);
  assert.deepEqual(body.contents, [
    { role: "user", parts: [{ text: "One?" }] },
    { role: "model", parts: [{ text: "1" }] },
    { role: "user", parts: [{ text: "Two?" }] },
  ]);
});

test("cache marks leave no trace", async () => {
  const body = await send(MARKED);
  assert.deepEqual(body.systemInstruction.parts, [{ text: "Rules.\n\nToday." }]);
  assert.deepEqual(
    body.contents.map((content) => content.parts),
    [[image, { text: "One?" }], [{ text: "1" }], [{ text: "Document.\nTwo?" }]],
  );
});

test("media becomes inline data and file data, from the model too", async () => {
  const urls = [PHOTO_URL, "gs://bucket/clip.mp4", WAV.url, NOTE.url];
  const { contents } = await send(
    rendered(
      user(...urls.map((url) => media(url)), media(UNTYPED_URL, "application/pdf")),
      assistant(media(PNG.url)),
    ),
  );
  assert.deepEqual(contents[0].parts, [
    { fileData: { mimeType: "image/jpeg", fileUri: PHOTO_URL } },
    { fileData: { mimeType: "video/mp4", fileUri: "gs://bucket/clip.mp4" } },
    { inlineData: { mimeType: "audio/wav", data: WAV.base64 } },
    { inlineData: { mimeType: "text/plain", data: NOTE.base64 } },
    { fileData: { mimeType: "application/pdf", fileUri: UNTYPED_URL } },
  ]);
  assert.deepEqual(contents[1], { role: "model", parts: [image] });
});

test("function calls in history survive", async () => {
  const call = {
    role: "model",
    parts: [{ functionCall: { name: "add", args: {} }, thoughtSignature: "c2ln" }],
  };
  const answer = { role: "user", parts: [{ functionResponse: { name: "add", response: { sum: 3 } } }] };
  assert.deepEqual((await send(rendered(history(call), cached(history(answer))))).contents, [call, answer]);
});
