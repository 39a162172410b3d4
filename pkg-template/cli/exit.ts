import { PromptError } from "../errors.js";

export const FAILURE = 1;
export const BAD_USAGE = 2;

/** The arguments make no sense, in a way that their parser cannot tell. */
export class UsageError extends PromptError {}
