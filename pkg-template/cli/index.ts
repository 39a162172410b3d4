#!/usr/bin/env node
// The `promptree` command. Each command imports what it needs when it runs, so that none pays for another.

import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { visibleMessage } from "../controls.js";
import { PromptError } from "../errors.js";
import { reasonOf } from "../node/files.js";
import { addBundle } from "./bundle.js";
import { addCheck } from "./check.js";
import { addDiff } from "./diff.js";
import { BAD_USAGE, exit, FAILURE, UsageError } from "./exit.js";
import { examples } from "./help.js";
import { addInspect } from "./inspect.js";
import { addList } from "./list.js";
import { addNew } from "./new.js";
import { addPreview } from "./preview.js";
import { addRender } from "./render.js";
import { note, report } from "./terminal.js";

const program = new Command("promptree")
  .description("Keep LLM prompts in a folder of Jinja templates, and render them by name.")
  .version(manifest.version)
  .addHelpText("after", examples("new tasks/summarize", "check", "bundle --out src/prompts.gen.ts"))
  .showHelpAfterError("Add --help for usage.")
  .configureOutput({ writeErr: (text) => note(visibleMessage(text.replace(/\n$/, ""))) })
  .exitOverride();

addNew(program);
addList(program);
addInspect(program);
addRender(program);
addCheck(program);
addBundle(program);
addDiff(program);
addPreview(program);
for (const command of program.commands) {
  command.option("-c, --config <file>", "the config (default: the nearest promptree.config.ts or .js)");
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave before the end.
  if (error.code === "EPIPE") process.exit();
  report(new PromptError(`Cannot write to standard output: ${reasonOf(error)}`));
  process.exit(FAILURE);
});
// There is nowhere to report this, and the result may still get through.
process.stderr.on("error", () => {});

void program
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
    } else {
      report(error);
      process.exitCode = error instanceof UsageError ? BAD_USAGE : FAILURE;
    }
  })
  .then(exit);
