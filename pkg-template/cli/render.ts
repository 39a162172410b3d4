import { InvalidArgumentError, Option, type Command } from "commander";
import { examples, rootOption, variantOption } from "./help.js";

function tokenCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number, such as 8000.");
  return Number(text);
}

export function addRender(program: Command): void {
  program
    .command("render")
    .description("print a prompt")
    .argument("<name>", "the prompt's name, such as tasks/summarize or Tasks::Summarize")
    .addOption(rootOption())
    .addOption(variantOption())
    .addOption(new Option("--inputs <file>", "a JSON object of inputs; - reads stdin").conflicts("example"))
    .option("--example <label>", "take the inputs from <name>.examples.json")
    .addOption(new Option("--system", "print the system prompt").conflicts("messages"))
    .option("--messages", "print the messages and meta as JSON")
    .option("--max-tokens <count>", "drop priority blocks until it fits, and list them", tokenCount)
    .addHelpText(
      "after",
      examples(
        "render tasks/summarize --example short",
        "render Tasks::Summarize --inputs inputs.json --messages",
      ),
    )
    .action(async (name, flags) => (await import("./render/run.js")).run(name, flags));
}
