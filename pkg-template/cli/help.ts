// What the commands' usage has in common.

import { Option } from "commander";

/** The end of a command's `--help`. */
export function examples(...commands: string[]): string {
  return ["", "Examples:", ...commands.map((command) => `  $ promptree ${command}`)].join("\n");
}

export const ROOTS_HELP =
  "prompt folders; the first that has a template wins (default: the config's, prompts or app/prompts)";

function repeatable(flags: string, description: string): Option {
  return new Option(flags, description).argParser((value, earlier: string[] = []) => [...earlier, value]);
}

/** For commands whose argument is something else. */
export function rootOption(): Option {
  return repeatable("--root <dir>", "a prompt folder, in place of the config's; repeat it for several");
}

export function variantOption(): Option {
  return repeatable(
    "--variant <name>",
    "prefer this variant's files; repeat it for several, the first winning",
  );
}

export const POLL_HELP = "look for changes five times a second, on disks that report none (WSL2, Docker)";
