import assert from "node:assert/strict";
import { test } from "node:test";
import { toAnthropic } from "../../pkg/providers.js";
import { assertMarkedForAnthropic, cache_control } from "./anthropic-marks.js";
import { model, requestBody } from "./clients.js";
import { assistant, cached, cachedAnHour, history, media, rendered, system, text, user } from "./fixtures.js";
import { MARKED, NOTE, PDF, PHOTO_URL, PLAIN, REPORT_URL, UNTYPED_URL } from "./fixtures.js";

const send = (result) =>
  requestBody(({ anthropic }) => anthropic.messages.create({ model, max_tokens: 9, ...toAnthropic(result) }));

test("plain messages are strings, and the system prompt stands apart", async () => {
  assert.deepEqual(await send(PLAIN), {
    model,
    max_tokens: 9,
    system: "Be brief.",
    messages: [
      { role: "user", content: "One?" },
      { role: "assistant", content: "1" },
      { role: "user", content: "Two?" },
    ],
  });
});

test("cache marks become cache_control", async () => {
  assertMarkedForAnthropic(await send(MARKED));
});

test("media becomes images and documents", async () => {
  const urls = [PHOTO_URL, UNTYPED_URL, REPORT_URL, PDF.url, NOTE.url];
  const { messages } = await send(rendered(user(...urls.map((url) => media(url)))));
  assert.deepEqual(messages[0].content, [
    { type: "image", source: { type: "url", url: PHOTO_URL } },
    { type: "image", source: { type: "url", url: UNTYPED_URL } },
    { type: "document", source: { type: "url", url: REPORT_URL } },
    { type: "document", source: { type: "base64", media_type: "application/pdf", data: PDF.base64 } },
    { type: "document", source: { type: "text", media_type: "text/plain", data: NOTE.text } },
  ]);
});

test("tool calls in history survive, and the last entry takes the mark", async () => {
  const call = { role: "assistant", content: [{ type: "tool_use", id: "1", name: "add", input: {} }] };
  const answer = { type: "tool_result", tool_use_id: "1", content: "3" };
  const { messages } = await send(
    rendered(history(call), cached(history({ role: "user", content: [answer] }))),
  );
  assert.deepEqual(messages, [call, { role: "user", content: [{ ...answer, cache_control }] }]);
});

const said = { type: "text", text: "Hi" };
const thinking = { type: "thinking", thinking: "Hm", signature: "s" };
const longLived = { ...said, cache_control: { type: "ephemeral", ttl: "1h" } };

for (const [name, content, expected] of [
  ["turns a string into a block", "Hi", [{ ...said, cache_control }]],
  ["goes on the last block", [said, said], [said, { ...said, cache_control }]],
  ["passes over thinking", [said, thinking], [{ ...said, cache_control }, thinking]],
  [
    "passes over a block that has no place for one",
    [said, { type: "fallback" }],
    [{ ...said, cache_control }, { type: "fallback" }],
  ],
  ["keeps the caller's own mark", [longLived], [longLived]],
  ["makes no empty text block", "", ""],
]) {
  test(`a mark on history ${name}`, async () => {
    const { messages } = await send(rendered(cached(history({ role: "assistant", content }))));
    assert.deepEqual(messages, [{ role: "assistant", content: expected }]);
  });
}

const lifetimes = ({ system = [], messages }) =>
  [...system, ...messages.flatMap(({ content }) => content)]
    .map(({ cache_control: mark }) => (mark ? (mark.ttl ?? "5m") : "-"))
    .join(" ");
const [short, long] = [cached(text("a")), cachedAnHour(text("a"))];
const own = (...content) => history({ role: "user", content });
const shortLived = { ...said, cache_control };

for (const [name, messages, expected] of [
  ["a long mark may come first", [system(long), user(short)], "1h 5m"],
  ["a short mark before a long one is lengthened", [system(short), user(long, short)], "1h 1h 5m"],
  ["so is one before the caller's long one", [system(short), own(shortLived, longLived)], "1h 1h 1h"],
  ["a long mark goes on history", [cachedAnHour(own(said))], "1h"],
  [
    "the first mark and the last three stay",
    [system(short), user(short, short, short, short)],
    "5m - 5m 5m 5m",
  ],
  ["so does the last long one", [user(short, long, short, short, short)], "1h 1h - 5m 5m"],
  [
    "the caller's marks count, and stay",
    [system(short), own(shortLived, shortLived, shortLived), user(short)],
    "- 5m 5m 5m 5m",
  ],
  [
    "those inside a tool's result count too",
    [own({ type: "tool_result", content: Array(4).fill(shortLived) }), user(short)],
    "- -",
  ],
]) {
  test(name, async () => assert.equal(lifetimes(await send(rendered(...messages))), expected));
}

test("five marks of the caller's are refused", () => {
  assert.throws(() => toAnthropic(rendered(own(...Array(5).fill(shortLived)))), /at most 4 cache marks/);
});

test("an http: URL is refused", () => {
  assert.throws(
    () => toAnthropic(rendered(user(media("http://files.invalid/a.png")))),
    /start with https: or/,
  );
});

for (const [name, last, expected] of [
  ["that a template wrote", assistant(text("Hi\u00a0\n")), "Hi"],
  ["in a history", history({ role: "assistant", content: "Hi " }), "Hi"],
  ["of blocks", cached(history({ role: "assistant", content: [text("Hi "), text("\n")] })), [shortLived]],
]) {
  test(`a prefill ${name} loses the whitespace at its end`, async () => {
    const { messages } = await send(rendered(assistant(text("a ")), user(text("b ")), last));
    assert.deepEqual(
      messages.map(({ content }) => content),
      ["a ", "b ", expected],
    );
  });
}

test("a prefill loses Unicode's whitespace too", () => {
  const { messages } = toAnthropic(rendered(history({ role: "assistant", content: "Dear\u3000\x85" })));
  assert.deepEqual(messages, [{ role: "assistant", content: "Dear" }]);
});
