import type { Command } from "commander";
import { examples, rootOption } from "./help.js";

export function addList(program: Command): void {
  program
    .command("list")
    .description("list the prompts, with their inputs")
    .addOption(rootOption())
    .option("--json", "print a JSON array")
    .addHelpText("after", examples("list", "list --root prompts --root library --json"))
    .action(async (flags) => (await import("./list/run.js")).run(flags));
}
