import { Option, type Command } from "commander";
import { examples, POLL_HELP, ROOTS_HELP } from "./help.js";

export function addBundle(program: Command): void {
  program
    .command("bundle")
    .description("write a typed module that holds the prompts")
    .argument("[roots...]", ROOTS_HELP)
    .option("-o, --out <file>", "the module: .ts, or .js with a .d.ts beside it (default: the config's)")
    .option("-w, --watch", "write it again after each change")
    .addOption(new Option("--poll", POLL_HELP).implies({ watch: true }).conflicts("check"))
    .addOption(
      new Option("--check", "write nothing, and fail if the module is out of date").conflicts("watch"),
    )
    .addHelpText(
      "after",
      examples(
        "bundle --out src/prompts.gen.ts",
        "bundle prompts library --out prompts.gen.js --watch",
        "bundle --check",
      ),
    )
    .action(async (roots, flags) => (await import("./bundle/run.js")).run(roots, flags));
}
