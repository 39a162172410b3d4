import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import OpenAI from "openai";

/** The least that each client accepts as an answer. */
const REPLIES = {
  "/chat/completions": { choices: [{ index: 0, message: { role: "assistant", content: "ok" } }] },
  "/responses": { output: [] },
  "/v1/messages": { type: "message", content: [], usage: { input_tokens: 1, output_tokens: 1 } },
  "/v1beta/models/test-model:generateContent": { candidates: [] },
};

export const model = "test-model";

/** Gives `send` the real clients, pointed at a server on loopback, and returns the body of its one request. */
export async function requestBody(send) {
  const bodies = [];
  const server = createServer(async (request, response) => {
    bodies.push(await json(request));
    const reply = REPLIES[request.url];
    response.writeHead(reply ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(reply ?? {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await send(clients(`http://127.0.0.1:${server.address().port}`));
  } finally {
    server.close();
    server.closeAllConnections();
  }
  assert.equal(bodies.length, 1);
  return bodies[0];
}

function clients(baseURL) {
  const apiKey = "test-key";
  return {
    openai: new OpenAI({ apiKey, baseURL }),
    anthropic: new Anthropic({ apiKey, authToken: null, baseURL }),
    google: new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl: baseURL } }),
    aiSdkAnthropic: createAnthropic({ apiKey, baseURL: `${baseURL}/v1` })(model),
    aiSdkOpenAI: createOpenAI({ apiKey, baseURL }).chat(model),
  };
}
