import { Option, type Command } from "commander";
import { examples, rootOption } from "./help.js";

export function addRender(program: Command): void {
  program
    .command("render")
    .description("print a prompt")
    .argument("<name>", "the prompt's name, such as tasks/summarize or Tasks::Summarize")
    .addOption(rootOption())
    .addOption(new Option("--inputs <file>", "a JSON object of inputs; - reads stdin").conflicts("example"))
    .option("--example <label>", "take the inputs from <name>.examples.json")
    .addOption(new Option("--system", "print the system prompt").conflicts("messages"))
    .option("--messages", "print the messages and meta as JSON")
    .addHelpText(
      "after",
      examples(
        "render tasks/summarize --example short",
        "render Tasks::Summarize --inputs inputs.json --messages",
      ),
    )
    .action(async (name, flags) => (await import("./render/run.js")).run(name, flags));
}
