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
