import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { start } from "../../support/programs.js";
import { fetchText } from "../../support/servers.js";
import { assertPassed, installWithSuite } from "../../support/suite.js";

test("workerd passes the suite without Node compatibility", async (t) => {
  const cwd = installWithSuite(new URL(".", import.meta.url));
  // As Wrangler bundles a worker: with these conditions, and each `.wasm` file as a module of its own.
  await build({
    absWorkingDir: cwd,
    entryPoints: ["worker.js"],
    outdir: "dist",
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    loader: { ".wasm": "copy" },
    assetNames: "[name]",
  });

  const workerd = join(cwd, "node_modules/.bin/workerd");
  const { match, stop } = await start(workerd, ["serve", "config.capnp", "--control-fd=1"], {
    cwd,
    ready: /"port":(\d+)\D/,
  });
  t.after(stop);
  assertPassed(await fetchText(`http://127.0.0.1:${match[1]}/`));
});
