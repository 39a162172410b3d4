import type { Command } from "commander";
import { examples, ROOTS_HELP } from "./help.js";

export function addCheck(program: Command): void {
  program
    .command("check")
    .description("find what would fail in the templates and their examples")
    .argument("[roots...]", ROOTS_HELP)
    .option("--json", "print the findings as a JSON array")
    .option("--strict", "fail on warnings too, and warn of inputs that a header leaves out")
    .addHelpText("after", examples("check --strict", "check prompts library --json"))
    .action(async (roots, flags) => (await import("./check/run.js")).run(roots, flags));
}
