import type { Command } from "commander";
import { examples, rootOption, variantOption } from "./help.js";

export function addInspect(program: Command): void {
  program
    .command("inspect")
    .description("show a prompt's inputs and files, or what uses a partial")
    .argument("<name>", "the name or the file of a prompt or a partial")
    .addOption(rootOption())
    .addOption(variantOption())
    .option("--json", "print a JSON object")
    .addHelpText("after", examples("inspect tasks/summarize", "inspect shared/tone --json"))
    .action(async (name, flags) => (await import("./inspect/run.js")).run(name, flags));
}
