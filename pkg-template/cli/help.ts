/** The end of a command's `--help`. */
export function examples(...commands: string[]): string {
  return ["", "Examples:", ...commands.map((command) => `  $ promptree ${command}`)].join("\n");
}
