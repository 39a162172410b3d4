// Runs each cell of the media tables in docs/providers.md through the real SDKs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { toAiSdk, toAnthropic, toGemini, toOpenAIChat, toOpenAIResponses } from "../../pkg/providers.js";
import { docsPage } from "../support/docs.js";
import { model, requestBodies } from "./clients.js";
import { media, rendered, user } from "./fixtures.js";

const TYPES = {
  "JPEG, PNG, GIF, WebP": ["image/jpeg", "image/png", "image/gif", "image/webp"],
  HEIC: ["image/heic"],
  PDF: ["application/pdf"],
  "Plain text": ["text/plain"],
  "Markdown, CSV, JSON": ["text/markdown", "text/csv", "application/json"],
  "Office documents": ["application/vnd.ms-excel"],
  "WAV, MP3": ["audio/wav", "audio/mpeg"],
  "M4A, Ogg, WebM audio": ["audio/mp4", "audio/x-m4a", "audio/ogg", "audio/webm;codecs=opus"],
  "Other audio": ["audio/flac"],
  Video: ["video/mp4"],
};

const throughAiSdk = (provider) => (clients, result) =>
  clients.ai.generateText({
    model: clients[provider],
    maxOutputTokens: 9,
    // Stands in for the SDK's download of what the model cannot fetch.
    experimental_download: async (urls) =>
      urls.map(({ isUrlSupportedByModel }) =>
        isUrlSupportedByModel ? null : { data: Uint8Array.of(65, 66), mediaType: undefined },
      ),
    ...toAiSdk(result),
  });

const SENDERS = {
  "OpenAI Chat": ({ openai }, result) => openai.chat.completions.create({ model, ...toOpenAIChat(result) }),
  "OpenAI Responses": ({ openai }, result) =>
    openai.responses.create({ model, ...toOpenAIResponses(result) }),
  Anthropic: ({ anthropic }, result) =>
    anthropic.messages.create({ model, max_tokens: 9, ...toAnthropic(result) }),
  Gemini: ({ google }, result) => google.models.generateContent({ model, ...toGemini(result) }),
  "`openai.chat`": throughAiSdk("aiSdkOpenAI"),
  "`openai.responses`": throughAiSdk("aiSdkResponses"),
  "`anthropic`": throughAiSdk("aiSdkAnthropic"),
  "`google`": throughAiSdk("aiSdkGoogle"),
};

/** Whether the latest version and the one before each send this media. */
async function isSent(send, part) {
  const sent = [];
  await requestBodies(async (clients) => {
    try {
      await send(clients, rendered(user(part)));
      sent.push(true);
    } catch (error) {
      if (!/^(PromptError|AI_UnsupportedFunctionalityError)$/.test(error.name)) throw error;
      sent.push(false);
    }
  });
  return sent;
}

/** For each wording: a data URL in the latest version and the one before, then a link in each. */
const MEANINGS = {
  yes: [true, true, true, true],
  no: [false, false, false, false],
  "data URL": [true, true, false, false],
};

const page = docsPage("providers.md");
const tables = page.match(/(^\|.*\n)+/gm).filter((table) => table.includes("WebP"));
assert.equal(tables.length, 2);

for (const table of tables) {
  const [columns, , ...rows] = table
    .trim()
    .split("\n")
    .map((line) =>
      line
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );
  for (const row of rows) {
    for (let column = 1; column < columns.length; column++) {
      test(`${row[0]} for ${columns[column]}: ${row[column]}`, async () => {
        for (const type of TYPES[row[0]]) {
          const send = SENDERS[columns[column]];
          const inline = await isSent(send, media(`data:${type};base64,QUI=`));
          const linked = await isSent(send, media("https://files.invalid/a", type));
          assert.deepEqual([...inline, ...linked], MEANINGS[row[column]], type);
        }
      });
    }
  }
}
