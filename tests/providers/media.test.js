import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { createPrompts, PromptError } from "../../pkg/index.js";
import { toAiSdk, toAnthropic, toGemini, toOpenAIChat, toOpenAIResponses } from "../../pkg/providers.js";
import {
  assistant,
  media,
  NOTE,
  PDF,
  PNG,
  rendered,
  REPORT_URL,
  UNTYPED_URL,
  user,
  WAV,
} from "./fixtures.js";

const read = (url, type) => toGemini(rendered(user(media(url, type)))).contents[0].parts[0];

for (const [name, url, type, mimeType, data] of [
  ["in upper case", "DATA:IMAGE/PNG;BASE64,QUI=", undefined, "image/png", "QUI="],
  ["with parameters", "data:text/csv;charset=UTF-8;base64,QUI=", undefined, "text/csv", "QUI="],
  ["wrapped and unpadded", "data:image/png;base64,Q U\nI", undefined, "image/png", "QUI="],
  ["with escaped padding", "data:image/png;base64,QUI%3D", undefined, "image/png", "QUI="],
  ["of percent-encoded bytes", "data:image/png,%89PNG%0d%0A%1A%0A", undefined, "image/png", PNG.base64],
  ["with no type", "data:,café 1", undefined, "text/plain", NOTE.base64],
  ["with stray punctuation", "data:,5%,#1", undefined, "text/plain", btoa("5%,#1")],
  ["under the tag's type", "data:application/octet-stream;base64,QUI=", "image/jpg", "image/jpeg", "QUI="],
]) {
  test(`reads a data URL ${name}`, () =>
    assert.deepEqual(read(url, type), { inlineData: { mimeType, data } }));
}

test("a URL's type comes from the tag, else from its path alone", () => {
  assert.equal(read("https://files.invalid/a.PDF?as=b.png#c.gif").fileData.mimeType, "application/pdf");
  assert.equal(read(REPORT_URL, "Image/PNG; q=1").fileData.mimeType, "image/png");
});

test("a URL is sent as written, without the whitespace around it", () => {
  assert.equal(read(" gs://bucket/a b.pdf\r\n").fileData.fileUri, "gs://bucket/a b.pdf");
});

test("any bytes arrive intact, in either encoding", () => {
  const intact = fc.property(fc.uint8Array({ minLength: 1 }), (array) => {
    const bytes = Buffer.from(array);
    const base64 = bytes.toString("base64");
    assert.equal(read(`data:image/png;base64,${base64}`).inlineData.data, base64);
    assert.equal(
      read(`data:image/png,${bytes.toString("hex").replace(/../g, "%$&")}`).inlineData.data,
      base64,
    );
  });
  fc.assert(intact, { seed: 1 });
});

test("a 24 MB file arrives intact", () => {
  const base64 = Buffer.alloc(24_000_000, "promptree").toString("base64");
  assert.ok(read(`data:application/pdf;base64,${base64}`).inlineData.data === base64);
});

for (const kind of ["escapes", "letters", "accents", "mixed"]) {
  for (const convert of ["toAnthropic", "toOpenAIResponses"]) {
    test(`${convert} reads a 20 MB data URL of ${kind} in five times its size`, () => {
      const script = fileURLToPath(new URL("data-url-memory.js", import.meta.url));
      const times = Number(execFileSync(process.execPath, [script, convert, kind], { encoding: "utf8" }));
      assert.ok(times <= 5, `${times} times`);
    });
  }
}

const withBytes = (bytes, type) =>
  createPrompts({ "t.j2": "{% media bytes, type %}" }).renderMessages("t", { bytes, type });

test("bytes become a data URL", () => {
  const padded = Uint8Array.of(0, 65, 66, 0);
  for (const bytes of [
    Buffer.from("AB"),
    padded.subarray(1, 3),
    padded.slice(1, 3).buffer,
    new DataView(padded.buffer, 1, 2),
    runInNewContext("Uint8Array.of(65, 66).buffer"),
  ]) {
    assert.deepEqual(withBytes(bytes, "image/png").messages, [
      user(media("data:image/png;base64,QUI=", "image/png")),
    ]);
  }
});

test("bytes arrive intact, however many and whatever their type", () => {
  const bytes = Buffer.alloc(24_000_001, "prompt\xff", "latin1");
  const [{ inlineData }] = toGemini(withBytes(bytes, "image/png,a")).contents[0].parts;
  assert.equal(inlineData.mimeType, "image/png");
  assert.ok(inlineData.data === bytes.toString("base64"));
});

test("bytes need a type and a length, and a Blob must be read first", () => {
  for (const type of [null, ""]) assert.throws(() => withBytes(Buffer.from("AB"), type), /bytes need a type/);
  assert.throws(() => withBytes(new Uint8Array(), "image/png"), /this is empty/);
  assert.throws(() => withBytes(new Blob(["AB"]), "image/png"), PromptError);
});

function refuses(convert, message, expected) {
  assert.throws(
    () => convert(rendered(message)),
    (error) => {
      assert.ok(error instanceof PromptError);
      assert.equal(error.message, expected);
      assert.equal(error.cause, undefined);
      return true;
    },
  );
}

const CHAT = "It takes JPEG, PNG, GIF and WebP images, and PDFs, WAV and MP3 as data URLs.";
const RESPONSES =
  "It takes JPEG, PNG, GIF and WebP images, PDFs, text, office documents, and WAV, MP3, M4A, Ogg and WebM audio as data URLs.";
const ANTHROPIC = "It takes JPEG, PNG, GIF and WebP images, PDFs, and text as a data URL.";
const GEMINI = "It takes images other than SVG, audio, video, PDFs and text.";

for (const [convert, url, expected] of [
  [toOpenAIChat, REPORT_URL, `OpenAI Chat Completions cannot take application/pdf by URL. ${CHAT}`],
  [
    toOpenAIChat,
    "https://files.invalid/a.wav",
    `OpenAI Chat Completions cannot take audio/wav by URL. ${CHAT}`,
  ],
  [toOpenAIChat, NOTE.url, `OpenAI Chat Completions cannot take text/plain as a data URL. ${CHAT}`],
  [
    toOpenAIResponses,
    "https://files.invalid/a.wav",
    `OpenAI Responses cannot take audio/wav by URL. ${RESPONSES}`,
  ],
  [
    toOpenAIResponses,
    "https://files.invalid/a.zip",
    `OpenAI Responses cannot take application/zip by URL. ${RESPONSES}`,
  ],
  [toAnthropic, WAV.url, `Anthropic cannot take audio/wav as a data URL. ${ANTHROPIC}`],
  [toAnthropic, "https://files.invalid/a.txt", `Anthropic cannot take text/plain by URL. ${ANTHROPIC}`],
  [
    toAnthropic,
    "data:secret/value,1",
    `Anthropic cannot take media of this type as a data URL. ${ANTHROPIC}`,
  ],
  [toAnthropic, "data:text/plain,%FF", "A media data URL holds text that is not UTF-8."],
  [toGemini, "data:image/svg+xml,<svg/>", `Gemini cannot take image/svg+xml as a data URL. ${GEMINI}`],
  [
    toGemini,
    UNTYPED_URL,
    'Gemini cannot take media of an unknown type. Name the type: {% media url, "image/png" %}.',
  ],
]) {
  test(`${convert.name} refuses ${url}`, () => refuses(convert, user(media(url)), expected));
}

for (const [convert, api, schemes] of [
  [toOpenAIChat, "OpenAI Chat Completions", "https:, http:"],
  [toOpenAIResponses, "OpenAI Responses", "https:, http:"],
  [toAnthropic, "Anthropic", "https:"],
  [toGemini, "Gemini", "https:, http:, gs:"],
  [toAiSdk, "The AI SDK", "https:, http:, gs:, s3:"],
]) {
  test(`${convert.name} refuses what it cannot fetch`, () => {
    const expected = `${api} cannot take media at this kind of URL. The URL must start with ${schemes} or data:.`;
    for (const url of ["file:///photo.png", "blob:null/1", "photo.png", PNG.base64, ""]) {
      refuses(convert, user(media(url, "image/png")), expected);
    }
  });

  test(`${convert.name} refuses a broken data URL`, () => {
    for (const [url, fault] of [
      ["data:image/png;base64", "has no comma before its data"],
      ["data:image/png;base64,", "is empty"],
      ["data:image/png;base64,@@@@", "holds invalid base64"],
      ["data:image/png;base64,Q===", "holds invalid base64"],
      ["data:image/png;base64,QQ==QQ==", "holds invalid base64"],
      ["data:text/plain;charset=utf-16le,a%00", "holds text that is not UTF-8"],
    ]) {
      refuses(convert, user(media(url)), `A media data URL ${fault}.`);
    }
  });

  if (convert !== toGemini) {
    test(`${convert.name} refuses media from the assistant`, () => {
      refuses(convert, assistant(media(PDF.url)), `${api} cannot take media outside a user message.`);
    });
  }
}
