// The functions of `promptree/providers`, with the names that the page gives them.

export const PROVIDERS = {
  toAnthropic: "Anthropic",
  toOpenAIChat: "OpenAI Chat",
  toOpenAIResponses: "OpenAI Responses",
  toGemini: "Gemini",
  toAiSdk: "AI SDK",
};

export type Provider = keyof typeof PROVIDERS;
