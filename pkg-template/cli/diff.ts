import type { Command } from "commander";
import { examples, rootOption } from "./help.js";

export function addDiff(program: Command): void {
  program
    .command("diff")
    .description("show how each rendered example has changed since a commit")
    .argument("[git-ref]", "the commit, branch or tag to compare with", "HEAD")
    .addOption(rootOption())
    .option("--markdown", "print Markdown, for a pull request")
    .option("--exit-code", "exit with 1 if anything has changed")
    .addHelpText("after", examples("diff", "diff origin/main --markdown > comment.md"))
    .action(async (ref, flags) => (await import("./diff/run.js")).run(ref, flags));
}
