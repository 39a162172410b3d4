// Usage: node scripts/test.js [frameworks]

import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildAll } from "./build-all.js";
import { installPackages, projectRoot, run, script, which } from "./run.js";
import { chromiumCapabilities, useChromium } from "./runtimes.js";

/** @param {string} folder */
function testFiles(folder) {
  return readdirSync(join(projectRoot, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : testFiles(path);
    return path.endsWith(".test.js") ? [path] : [];
  });
}

function testRust() {
  run("cargo", ["test", "--locked"], { stdout: true });
  const wasmPack = ["test", "--mode", "no-install"];
  run("wasm-pack", [...wasmPack, "--node"], { stdout: true });

  const settings = join(projectRoot, "target/webdriver.json");
  mkdirSync(join(projectRoot, "target"), { recursive: true });
  writeFileSync(settings, JSON.stringify(chromiumCapabilities()));
  run("wasm-pack", [...wasmPack, "--headless", "--chrome", "--chromedriver", which("chromedriver")], {
    env: {
      WASM_BINDGEN_USE_BROWSER: "1",
      WASM_BINDGEN_TEST_WEBDRIVER_JSON: settings,
      WASM_BINDGEN_TEST_TIMEOUT: "300",
    },
    stdout: true,
  });
}

await script(async () => {
  const frameworks = process.argv[2] === "frameworks";
  await buildAll();
  useChromium();
  if (!frameworks) {
    testRust();
    for (const folder of ["tests/libraries", "tests/providers"]) installPackages(join(projectRoot, folder));
  }
  const files = testFiles("tests").filter((path) => path.startsWith("tests/frameworks/") === frameworks);
  // One at a time, because test files install the tools that they share.
  run(process.execPath, ["--test", "--test-concurrency=1", "--test-reporter=spec", ...files], {
    minutes: 45,
    stdout: true,
  });
});
