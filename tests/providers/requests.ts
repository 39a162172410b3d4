// Compiled by types.test.js, and never run.
import type Anthropic from "@anthropic-ai/sdk";
import type { Content, GoogleGenAI } from "@google/genai";
import { generateText, streamText, ToolLoopAgent, type ModelMessage } from "ai";
import * as ai6 from "ai-6";
import type { GoogleGenAI as GoogleGenAI2 } from "google-genai-2";
import type OpenAI from "openai";
import type OpenAI6 from "openai-6";
import { createPrompts } from "../../pkg/types/index.js";
import {
  toAiSdk,
  toAnthropic,
  toGemini,
  toOpenAIChat,
  toOpenAIResponses,
} from "../../pkg/types/providers/index.js";

const { renderMessages } = createPrompts({ "a.jinja": "Hello" });
declare const openai: OpenAI;
declare const anthropic: Anthropic;
declare const google: GoogleGenAI;
const model = "test-model";
const max_tokens = 9;

// No history.
const result = renderMessages("a");
openai.chat.completions.create({ model, ...toOpenAIChat(result) });
openai.responses.create({ model, ...toOpenAIResponses(result) });
anthropic.messages.create({ model, max_tokens, ...toAnthropic(result) });
google.models.generateContent({ model, ...toGemini(result) });
generateText({ model, ...toAiSdk(result) });

new ToolLoopAgent({ model }).generate(toAiSdk(result));

// The previous major versions.
declare const openai6: OpenAI6;
declare const google2: GoogleGenAI2;
openai6.chat.completions.create({ model, ...toOpenAIChat(result) });
openai6.responses.create({ model, ...toOpenAIResponses(result) });
google2.models.generateContent({ model, ...toGemini(result) });
ai6.generateText({ model, ...toAiSdk(renderMessages<ai6.ModelMessage>("a")) });
ai6.streamText({ model, ...toAiSdk(result) });
new ai6.ToolLoopAgent({ model }).generate(toAiSdk(result));

// Rendered in place, where `Raw` is inferred from the context.
openai.chat.completions.create({ model, stream: true, ...toOpenAIChat(renderMessages("a")) });
openai.responses.create({ model, stream: true, ...toOpenAIResponses(renderMessages("a")) });
anthropic.messages.stream({ model, max_tokens, ...toAnthropic(renderMessages("a")) });
google.models.generateContentStream({ model, ...toGemini(renderMessages("a")) });
streamText({ model, ...toAiSdk(renderMessages("a")) });

// Converted ahead of the call, with no context to infer from.
const request = toGemini(renderMessages("a"));
google.models.generateContent({ model, ...request, config: { ...request.config, temperature: 0 } });

// History in each SDK's own type.
const chat = renderMessages<OpenAI.ChatCompletionMessageParam>("a");
const items = renderMessages<OpenAI.Responses.ResponseInputItem>("a");
const params = renderMessages<Anthropic.MessageParam>("a");
const contents = renderMessages<Content>("a");
const modelMessages = renderMessages<ModelMessage>("a");
openai.chat.completions.create({ model, ...toOpenAIChat(chat, { cacheBreakpoints: true }) });
openai.responses.create({ model, ...toOpenAIResponses(items, { cacheBreakpoints: true }) });
anthropic.messages.create({ model, max_tokens, ...toAnthropic(params) });
anthropic.beta.messages.create({ model, max_tokens, ...toAnthropic(result) });
google.models.generateContent({ model, ...toGemini(contents) });
generateText({ model, ...toAiSdk(modelMessages, { cacheBreakpoints: true }) });

// @ts-expect-error: Gemini's history is not OpenAI's.
openai.chat.completions.create({ model, ...toOpenAIChat(contents) });
// @ts-expect-error: Gemini's history is not OpenAI's.
openai.responses.create({ model, ...toOpenAIResponses(contents) });
// @ts-expect-error: OpenAI's history is not Anthropic's.
anthropic.messages.create({ model, max_tokens, ...toAnthropic(chat) });
// @ts-expect-error: a number is not Gemini's history.
google.models.generateContent({ model, ...toGemini(renderMessages<number>("a")) });
// @ts-expect-error: OpenAI's history is not the AI SDK's.
generateText({ model, ...toAiSdk(chat) });
