// The process in which one side's config runs, with modules, globals and a working folder of its own.

import { PromptError } from "../../../errors.js";
import { packed, unpacked, type Question } from "./protocol.js";
import { Renderer } from "./renderer.js";

let renderer: Renderer;

async function answer({ method, parameters, setting }: Question): Promise<string> {
  try {
    if (setting) renderer = new Renderer(setting);
    return packed({ value: await Reflect.apply(renderer[method], renderer, parameters) });
  } catch (error) {
    if (error instanceof PromptError) return packed({ refusal: error.message });
    return packed({ fault: (error as Error)?.stack ?? String(error) });
  }
}

process.on("message", async (message) => {
  const question = unpacked<Question>(message);
  if (!question) return;
  // A config that never settles is found out when nothing keeps the process alive.
  process.channel?.unref();
  const reply = await answer(question);
  process.channel?.ref();
  process.send!(reply);
});
process.on("disconnect", () => process.exit());
