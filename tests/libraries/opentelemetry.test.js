// The example in docs/versions.md, with the real SDK.

import assert from "node:assert/strict";
import { test } from "node:test";
import { docsPage } from "../support/docs.js";

import { trace } from "@opentelemetry/api";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";

import { createPrompts } from "../../pkg/index.js";

test("onRender puts the version on the active span", async () => {
  const exporter = new InMemorySpanExporter();
  const provider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  provider.register();

  const page = docsPage("versions.md");
  const [, example] = page.match(/^import { trace } from "@opentelemetry\/api";\n(.*?)^```/ms);
  new Function("trace", "createPrompts", example)(trace, createPrompts);
  await provider.forceFlush();

  const { hash } = createPrompts({ "greet.jinja": "Hello." }).renderMessages("greet");
  assert.deepEqual(
    exporter.getFinishedSpans().map(({ attributes }) => attributes),
    [{ "gen_ai.prompt.name": "greet", "app.prompt.hash": hash, "app.prompt.variants": [] }],
  );
});
