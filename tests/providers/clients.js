import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import * as ai from "ai";
import * as ai6 from "ai-6";
import { createAnthropic as createAnthropic6 } from "ai-6-anthropic";
import { createGoogleGenerativeAI as createGoogle6 } from "ai-6-google";
import { createOpenAI as createOpenAI6 } from "ai-6-openai";
import { GoogleGenAI as GoogleGenAI2 } from "google-genai-2";
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import OpenAI from "openai";
import OpenAI6 from "openai-6";

/** The latest major version of each SDK, and the one before. */
const GENERATIONS = [
  { ai, OpenAI, GoogleGenAI, createAnthropic, createOpenAI, createGoogle: createGoogleGenerativeAI },
  {
    ai: ai6,
    OpenAI: OpenAI6,
    GoogleGenAI: GoogleGenAI2,
    createAnthropic: createAnthropic6,
    createOpenAI: createOpenAI6,
    createGoogle: createGoogle6,
  },
];

/** The least that each client accepts as an answer. */
const REPLIES = {
  "/chat/completions": { choices: [{ index: 0, message: { role: "assistant", content: "ok" } }] },
  "/responses": { created_at: 0, output: [] },
  "/v1/messages": { type: "message", content: [], usage: { input_tokens: 1, output_tokens: 1 } },
  "/v1/models/test-model:generateContent": { candidates: [{ content: { parts: [{ text: "ok" }] } }] },
};

export const model = "test-model";

/** Gives `send` each generation's real clients, and returns the body of the one request that both must make. */
export async function requestBody(send) {
  const bodies = await requestBodies(send);
  assert.deepEqual(
    bodies,
    GENERATIONS.map(() => bodies[0]),
  );
  return bodies[0];
}

/** Gives `send` each generation's real clients, pointed at a server on loopback, and returns what they sent. */
export async function requestBodies(send) {
  const bodies = [];
  const server = createServer(async (request, response) => {
    bodies.push(await json(request));
    // Version 2 of Google's SDK calls `v1beta`, and version 3 calls `v1`.
    const reply = REPLIES[request.url.replace("/v1beta/", "/v1/")];
    response.writeHead(reply ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(reply ?? {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    for (const sdks of GENERATIONS) await send(clients(sdks, `http://127.0.0.1:${server.address().port}`));
  } finally {
    server.close();
    server.closeAllConnections();
  }
  return bodies;
}

function clients({ ai, OpenAI, GoogleGenAI, createAnthropic, createOpenAI, createGoogle }, baseURL) {
  const apiKey = "test-key";
  return {
    ai,
    openai: new OpenAI({ apiKey, baseURL }),
    anthropic: new Anthropic({ apiKey, authToken: null, baseURL }),
    google: new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl: baseURL } }),
    aiSdkAnthropic: createAnthropic({ apiKey, baseURL: `${baseURL}/v1` })(model),
    aiSdkOpenAI: createOpenAI({ apiKey, baseURL }).chat(model),
    aiSdkResponses: createOpenAI({ apiKey, baseURL }).responses(model),
    aiSdkGoogle: createGoogle({ apiKey, baseURL: `${baseURL}/v1beta` })(model),
  };
}
