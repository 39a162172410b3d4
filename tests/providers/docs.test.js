import assert from "node:assert/strict";
import { test } from "node:test";
import * as providers from "../../pkg/providers.js";
import { codeBlocks } from "../support/docs.js";
import { model, requestBody } from "./clients.js";
import { PLAIN } from "./fixtures.js";

const AsyncFunction = (async () => {}).constructor;

test("each example in the docs sends the system prompt and the turns", async () => {
  const code = codeBlocks("providers.md", "js").join("\n");
  const examples = code.split(/(?<=^await .*)\n/m).filter((example) => example.trim());
  assert.ok(examples.length >= Object.keys(providers).length);

  for (const example of examples) {
    const body = await requestBody((clients) => {
      const scope = {
        ...providers,
        ...clients,
        generateText: clients.ai.generateText,
        agent: new clients.ai.ToolLoopAgent({ model: clients.aiSdkOpenAI }),
        model,
        languageModel: clients.aiSdkOpenAI,
        result: PLAIN,
      };
      return new AsyncFunction(...Object.keys(scope), example)(...Object.values(scope));
    });
    assert.match(JSON.stringify(body), /Be brief\./, example);
    assert.match(JSON.stringify(body), /Two\?/, example);
  }
});
