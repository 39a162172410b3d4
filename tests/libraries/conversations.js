// The turns of a chat with tools, in each SDK's format, and what each provider demands of a conversation.

import assert from "node:assert/strict";
import { toAiSdk, toAnthropic, toGemini, toOpenAIChat, toOpenAIResponses } from "../../pkg/providers.js";

const plain = (role, content) => ({ role, content });

/** `use` gives the entries for some parallel calls and their results. `sent` gives a request's list of turns. */
export const FORMATS = {
  Anthropic: {
    say: plain,
    use: (calls) => [
      plain(
        "assistant",
        calls.map(({ id, name, input }) => ({ type: "tool_use", id, name, input })),
      ),
      plain(
        "user",
        calls.map(({ id, output }) => ({ type: "tool_result", tool_use_id: id, content: output })),
      ),
    ],
    sent: (result) => toAnthropic(result).messages,
  },
  "OpenAI Chat": {
    say: plain,
    use: (calls) => [
      {
        ...plain("assistant", null),
        tool_calls: calls.map(({ id, name, input }) => ({
          type: "function",
          id,
          function: { name, arguments: JSON.stringify(input) },
        })),
      },
      ...calls.map(({ id, output }) => ({ ...plain("tool", output), tool_call_id: id })),
    ],
    sent: (result) => toOpenAIChat(result).messages,
  },
  "OpenAI Responses": {
    say: plain,
    use: (calls) => [
      ...calls.map(({ id, name, input }) => ({
        type: "function_call",
        call_id: id,
        name,
        arguments: JSON.stringify(input),
      })),
      ...calls.map(({ id, output }) => ({ type: "function_call_output", call_id: id, output })),
    ],
    sent: (result) => toOpenAIResponses(result).input,
  },
  Gemini: {
    say: (role, text) => ({ role: role === "user" ? role : "model", parts: [{ text }] }),
    use: (calls) => [
      {
        role: "model",
        parts: calls.map(({ id, name, input }) => ({ functionCall: { id, name, args: input } })),
      },
      {
        role: "user",
        parts: calls.map(({ id, name, output }) => ({
          functionResponse: { id, name, response: { output } },
        })),
      },
    ],
    sent: (result) => toGemini(result).contents,
  },
  "AI SDK": {
    say: plain,
    use: (calls) => [
      plain(
        "assistant",
        calls.map(({ id, name, input }) => ({ type: "tool-call", toolCallId: id, toolName: name, input })),
      ),
      plain(
        "tool",
        calls.map(({ id, name, output }) => ({
          type: "tool-result",
          toolCallId: id,
          toolName: name,
          output: { type: "text", value: output },
        })),
      ),
    ],
    sent: (result) => toAiSdk(result).messages,
  },
};

/** The entries of one exchange. `rounds` has the outputs of each round of parallel calls. */
export function entriesOf({ say, use }, { question, rounds, answer }, index) {
  const uses = rounds.flatMap((outputs, round) =>
    use(
      outputs.map((output, call) => ({
        id: `call_${index}_${round}_${call}`,
        name: "search",
        input: { question },
        output,
      })),
    ),
  );
  return [say("user", question), ...uses, say("assistant", answer)];
}

/** It starts and ends with the user, and each call's id occurs twice: in the call and in its result. */
export function assertValid(sent) {
  const turns = sent.filter(({ role }) => role !== "system");
  assert.deepEqual([turns[0].role, turns.at(-1).role], ["user", "user"]);
  const ids = JSON.stringify(turns).match(/call_\d+_\d+_\d+/g) ?? [];
  for (const id of ids) assert.equal(ids.filter((other) => other === id).length, 2, id);
}
