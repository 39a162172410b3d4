import type { ChangedLine, Hunk } from "../../changes/hunks.js";

/** One entry of `diff`'s report. */
export interface Change {
  /** A prompt's name, or a file's path. */
  name: string;
  /** The example's, if it is about one. */
  label?: string;
  /** Those that were chosen, if any were. */
  variants?: string[];
  status:
    | "changed"
    | "added"
    | "removed"
    | "now fails"
    | "no longer fails"
    | "fails differently"
    | "still fails"
    | "changed, with no example to show how"
    | "no example reaches these changed lines"
    | "changed, and the config's code reads it";
  error?: string;
  hunks: Hunk[];
}

/** What starts a line of a unified diff. */
export const SIGNS: Readonly<Record<ChangedLine["kind"], string>> = { same: " ", added: "+", removed: "-" };

/** What the change is about, as in `reply +fr`. */
export function subjectOf({ name, variants = [] }: Change): string {
  return [name, ...variants].join(" +");
}

/** An example that fails as it did before is worth showing, but nothing about it is new. */
export function isNew({ status }: Change): boolean {
  return status !== "still fails";
}
