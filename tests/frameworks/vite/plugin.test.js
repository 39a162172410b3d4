import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { write } from "../../support/folders.js";
import { execute, start } from "../../support/programs.js";
import { installTarball } from "../../support/tarball.js";
import { DEAF, ROOTS, followsChanges, followsConfig, projectIn } from "../../watch/changes.js";

const installed = installTarball(new URL(".", import.meta.url));

async function serve(t, cwd, settings) {
  const { match, stop } = await start(
    process.execPath,
    [join(installed, "serve.js"), JSON.stringify(settings)],
    {
      cwd,
      env: settings.usePolling ? DEAF : {},
      ready: /http:\S+:\d+\//,
    },
  );
  t.after(stop);
  const get = (path) => async () => (await fetch(match[0] + path)).text();
  return { read: get("prompts"), problems: get("log") };
}

for (const [version, vite] of Object.entries({ 6: "vite6", 7: "vite7", 8: "vite" })) {
  describe(`the plugin under Vite ${version}`, { concurrency: true }, () => {
    for (const usePolling of [false, true]) {
      test(`follows files and links${usePolling ? " with usePolling" : ""}`, async (t) => {
        const cwd = projectIn(installed);
        await followsChanges(cwd, (await serve(t, cwd, { vite, roots: ROOTS, usePolling })).read);
      });
    }

    test("follows a TypeScript config, and what it imports", async (t) => {
      const cwd = projectIn(installed);
      const { read, problems } = await serve(t, cwd, { vite });
      await followsConfig(cwd, read, problems);
    });

    test("builds with a TypeScript config", () => {
      const cwd = projectIn(installed);
      write(cwd, {
        "vite.config.js":
          'import { promptree } from "promptree/vite"; export default { plugins: [promptree()] };',
        "promptree.config.ts":
          'import { shout } from "./shout.js"; export default { out: "gen.ts", filters: { shout } };',
        "shout.ts": "export const shout = (text: string): string => `${text}!`;",
        "prompts/a.j2": '{{ "Hi" | shout }}',
        "main.js": 'import { prompts } from "./gen"; console.log(prompts.render("a"));',
      });
      execute(
        process.execPath,
        [join(installed, "node_modules", vite, "bin/vite.js"), "build", "--ssr", "main.js"],
        { cwd },
      );
      assert.equal(execute(process.execPath, ["dist/main.js"], { cwd }), "Hi!\n");
    });
  });
}
