import assert from "node:assert/strict";
import { PNG } from "./fixtures.js";

export const cache_control = { type: "ephemeral" };

/** Anthropic must get the same request for `MARKED`, whichever client sends it. */
export function assertMarkedForAnthropic(body) {
  assert.deepEqual(body.system, [
    { type: "text", text: "Rules.", cache_control },
    { type: "text", text: "\n\nToday." },
  ]);
  assert.deepEqual(
    body.messages.map((message) => message.content),
    [
      [
        {
          type: "image",
          source: { type: "base64", media_type: "image/png", data: PNG.base64 },
          cache_control,
        },
        { type: "text", text: "One?" },
      ],
      [{ type: "text", text: "1", cache_control }],
      [
        { type: "text", text: "Document.", cache_control },
        { type: "text", text: "\nTwo?" },
      ],
    ],
  );
}
