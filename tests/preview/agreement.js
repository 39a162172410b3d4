// The page's output against Node's, for every example of examples/support.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { createJiti } from "jiti";
import { eventually } from "./browser.js";

export const PROVIDERS = {
  Anthropic: "toAnthropic",
  "OpenAI Chat": "toOpenAIChat",
  "OpenAI Responses": "toOpenAIResponses",
  Gemini: "toGemini",
  "AI SDK": "toAiSdk",
};

/** The project's prompts and examples as its app gets them, from the installed package. */
export async function inNode(project) {
  const require = createRequire(project.at("main.js"));
  const configPath = project.at("promptree.config.ts");
  const config = await createJiti(configPath).import(configPath, { default: true });
  const examples = config.roots.flatMap((root) =>
    readdirSync(project.at(root), { recursive: true })
      .filter((path) => path.endsWith(".examples.json"))
      .flatMap((path) => {
        const name = path.replace(".examples.json", "").replaceAll("\\", "/");
        const labelled = Object.entries(JSON.parse(project.read(`${root}/${path}`)));
        return labelled.map(([label, inputs]) => ({ name, label, inputs }));
      }),
  );
  const prompts = require("promptree/node").loadPrompts(config.roots.map(project.at), config);
  return { prompts, examples, providers: require("promptree/providers") };
}

export async function assertAgreesWithNode(preview, project) {
  const { prompts, examples, providers } = await inNode(project);
  assert.ok(examples.length >= 10);
  const cards = () =>
    preview.output
      .locator("article")
      .evaluateAll((cards) =>
        cards.map((card) => [
          card.ariaLabel,
          ...[...card.querySelectorAll(".text, .url")].map((part) => part.textContent),
        ]),
      );
  const request = async () => JSON.parse(await preview.lastText());

  for (const { name, label, inputs } of examples) {
    const show = (view) =>
      preview.page.evaluate(
        (hash) => (location.hash = hash),
        String(new URLSearchParams({ prompt: name, example: label, view })),
      );
    const result = prompts.renderMessages(name, inputs);
    await show("messages");
    await eventually(
      cards,
      result.messages.map(({ role, content, raw }) => [
        role,
        ...(content?.map((part) => part.text ?? part.url) ?? [raw.content]),
      ]),
    );
    await show("request");
    await eventually(request, providers.toAnthropic(result));
    if (name.startsWith("tasks/")) {
      await show("text");
      await eventually(preview.texts, [prompts.renderSystem(name, inputs), prompts.render(name, inputs)]);
    }
  }
}
