import { Option, type Command } from "commander";
import { examples, rootOption } from "./help.js";
import { FORMATS, KINDS } from "./new/choices.js";

export function addNew(program: Command): void {
  program
    .command("new")
    .description("scaffold a prompt, with an example")
    .argument("<name>", "the prompt's name, such as tasks/summarize or Tasks::Summarize")
    .addOption(new Option("--kind <kind>", "what the prompt is for").choices(KINDS).default("task"))
    .addOption(
      new Option("--response-format <format>", "what the model should answer in")
        .choices(FORMATS)
        .default("text"),
    )
    .option("--class <file>", "also write a class that names the prompt, in TypeScript or JavaScript")
    .option("--skip-prompt-template", "write only the class, which builds the prompt in code")
    .addOption(rootOption())
    .addHelpText(
      "after",
      examples(
        "new tasks/summarize --response-format json",
        "new Agents::Researcher --kind agent --class src/researcher.ts",
      ),
    )
    .action(async (name, flags) => (await import("./new/run.js")).run(name, flags));
}
