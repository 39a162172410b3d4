// The process in which one side's config runs, with modules, globals and a working folder of its own.

import { PromptError } from "../../../errors.js";
import { packed, unpacked, type Request } from "./protocol.js";
import { Renderer } from "./renderer.js";
import { Watch } from "./watch.js";

let renderer: Renderer;

async function replyTo({ questions, setting }: Request): Promise<string> {
  try {
    if (setting) renderer = new Renderer(setting.mirror, new Watch(setting));
    const answers: unknown[] = [];
    for (const { method, parameters } of questions) {
      answers.push(await Reflect.apply(renderer[method], renderer, parameters));
    }
    return packed({ answers });
  } catch (error) {
    if (error instanceof PromptError) return packed({ refusal: error.message });
    return packed({ fault: (error as Error)?.stack ?? String(error) });
  }
}

process.on("message", async (message) => {
  const request = unpacked<Request>(message);
  if (!request) return;
  // If the config never settles, nothing then keeps the process alive, and it ends.
  process.channel?.unref();
  const reply = await replyTo(request);
  process.channel?.ref();
  process.send!(reply);
});
process.on("disconnect", () => process.exit());
