// `promptree/providers`: rendered messages as a request for each SDK.
//
// Each function returns `NoInfer<Raw>`. Without it, a render written inside the SDK's call would infer
// its history type from that SDK's parameter, and fail to compile.

export { toAiSdk, type AiSdkRequest } from "./ai-sdk.js";
export { toAnthropic, type AnthropicRequest } from "./anthropic.js";
export type { CacheOptions } from "./cache-marks.js";
export { toGemini, type GeminiRequest } from "./gemini.js";
export { toOpenAIChat, type OpenAIChatRequest } from "./openai-chat.js";
export { toOpenAIResponses, type OpenAIResponsesRequest } from "./openai-responses.js";
