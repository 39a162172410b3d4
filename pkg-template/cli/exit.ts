import { PromptError } from "../errors.js";

export const FAILURE = 1;
export const BAD_USAGE = 2;

/** The arguments make no sense, in a way that their parser cannot tell. */
export class UsageError extends PromptError {}

/** For a command that runs until it is interrupted. */
export function forever(): Promise<never> {
  return new Promise(() => {});
}

function flushed(stream: NodeJS.WriteStream): Promise<unknown> | undefined {
  return stream.writableLength > 0 ? new Promise((done) => stream.write("", done)) : undefined;
}

/** Ends the process once its output is written, whatever timers or sockets the config has left open. */
export async function exit(): Promise<void> {
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  // A write that failed has yet to emit its error.
  setImmediate(() => process.exit());
}
