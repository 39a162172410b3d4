import { InvalidArgumentError, Option, type Command } from "commander";
import { forever } from "./exit.js";
import { examples, POLL_HELP, ROOTS_HELP } from "./help.js";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

export function addPreview(program: Command): void {
  program
    .command("preview")
    .description("edit prompts in the browser, and see what the model will get")
    .argument("[roots...]", ROOTS_HELP)
    .addOption(
      new Option("--port <number>", "the port on 127.0.0.1 (default: the first free one from 4747)")
        .argParser(parsePort)
        .conflicts("export"),
    )
    .addOption(new Option("--poll", POLL_HELP).conflicts("export"))
    .option("--export <folder>", "write a static site that publishes the templates, config and examples")
    .addHelpText("after", examples("preview", "preview prompts library --port 8080", "preview --export site"))
    .action(async (roots, flags) => {
      await (await import("./preview/run.js")).run(roots, flags);
      if (flags.export === undefined) await forever();
    });
}
