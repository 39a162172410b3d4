// Usage: node scripts/build.js [--quick]

import { buildAll } from "./build-all.js";
import { script } from "./run.js";

await script(() => buildAll({ quick: process.argv.includes("--quick") }));
