import type { Options } from "../types.js";

/** A project's options for a tool to render with. `onRender` is there to hear of the app's renders, and no others. */
export function unobserved({ ...options }: Options): Options {
  delete options.onRender;
  return options;
}
