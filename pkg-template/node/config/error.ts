import { visibleMessage } from "../../controls.js";
import { PromptError } from "../../errors.js";

/** The config cannot be used. */
export class ConfigError extends PromptError {
  constructor(
    message: string,
    /** The files in which a change could mend it. Some may not exist. */
    readonly configFiles: readonly string[],
    options?: ErrorOptions,
  ) {
    // Vite prints this error itself when it cannot start.
    super(visibleMessage(message), options);
  }
}

/** A fault in one of the config's files. */
export class SourceError extends PromptError {
  constructor(
    reason: string,
    readonly file: string,
    readonly line?: number,
    options?: ErrorOptions,
  ) {
    super(reason, options);
  }
}

/** What was thrown while `file` ran, placed at the innermost call in one of `files`. */
export function placed(cause: unknown, file: string, files: readonly string[]): SourceError {
  if (cause instanceof SourceError) return cause;
  const reason = cause instanceof PromptError ? cause.message : String(cause);
  const frames = cause instanceof Error ? (cause.stack?.match(/^\s+at .*/gm) ?? []) : [];
  for (const frame of frames) {
    const caller = files.find((path) => frame.includes(`${path}:`));
    const line = /:(\d+)(:\d+)?\)?$/.exec(frame)?.[1];
    if (caller && line) return new SourceError(reason, caller, Number(line), { cause });
  }
  return new SourceError(reason, file, undefined, { cause });
}
