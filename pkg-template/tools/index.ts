// `promptree/tools`: analysis of a tree. It has a wasm of its own, so that apps download none of it.

export type * from "./types.js";
export { check } from "./check.js";
export { inspect, outline, vocabulary } from "./inspect.js";
export { checkOverrides } from "./overrides.js";
export { sampleInputs } from "./samples.js";
export { trace, traceBudget, traceMessages } from "./trace.js";
