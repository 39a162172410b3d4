// What the commands' usage has in common.

import { Option } from "commander";

/** The end of a command's `--help`. */
export function examples(...commands: string[]): string {
  return ["", "Examples:", ...commands.map((command) => `  $ promptree ${command}`)].join("\n");
}

export const ROOTS_HELP =
  "prompt folders; the first that has a template wins (default: the config's, prompts or app/prompts)";

/** For commands whose argument is something else. */
export function rootOption(): Option {
  return new Option(
    "--root <dir>",
    "a prompt folder, in place of the config's; repeat it for several",
  ).argParser((root, roots: string[] = []) => [...roots, root]);
}

export function variantOption(): Option {
  return new Option(
    "--variant <name>",
    "prefer this variant's files; repeat it for several, the first winning",
  ).argParser((variant, variants: string[] = []) => [...variants, variant]);
}

export const POLL_HELP = "look for changes five times a second, on disks that report none (WSL2, Docker)";
