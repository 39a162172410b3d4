import { visibleMessage } from "../controls.js";

/** What the library does with an error that the app has no handler for. */
export function printError({ message }: Error): void {
  console.error(`promptree: ${visibleMessage(message)}`);
}
