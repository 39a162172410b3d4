// The error classes. Each spells out its `name`, because minifiers rename classes.

/** Every error that promptree throws extends this one. */
export class PromptError extends Error {
  override name = "PromptError";
}

/** No template and no builder answers to the name. */
export class PromptNotFoundError extends PromptError {
  override name = "PromptNotFoundError";
  /** The name as it was asked for. */
  declare readonly promptName: string;
  /** The paths that would have answered. */
  declare readonly tried: readonly string[];
}

/** A template could not be parsed or rendered. `cause` is what a getter, method or filter threw. */
export class PromptTemplateError extends PromptError {
  override name = "PromptTemplateError";
  /** The file at fault, which may be a partial. */
  declare readonly templatePath: string;
  /** Counted from 1, from the top of the file. */
  declare readonly line: number;
  /** Counted from 1, in UTF-16 code units. */
  declare readonly column: number;
  /** The files from the rendered one to `templatePath`, outermost first. */
  declare readonly includeChain: readonly string[];
}

/** An input breaks its declaration in the front matter. */
export class PromptInputError extends PromptTemplateError {
  override name = "PromptInputError";
}

/** A render went past a limit. */
export class PromptLimitError extends PromptTemplateError {
  override name = "PromptLimitError";
  declare readonly limit: "steps" | "outputBytes" | "nesting" | "memory" | "maxTokens";
}
