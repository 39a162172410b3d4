import assert from "node:assert/strict";
import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { codeBlocks } from "../support/docs.js";
import { eventually } from "../support/eventually.js";
import { bundle } from "../types/compiler.js";
import { createApp, launchChromium, serve } from "./app.js";

const GREETING = "prompts/greeting.txt.jinja";
const browser = await launchChromium();
after(() => browser.close());

async function open(t, files, options) {
  const app = await createApp(files, options);
  const server = await serve(app);
  const page = await browser.newPage();
  t.after(() => page.close().then(() => server.close()));
  let loads = 0;
  page.on("load", () => loads++);
  const connected = page.waitForEvent("console", (message) => message.text() === "[vite] connected.");
  await page.goto(server.resolvedUrls.local[0]);
  await connected;
  const overlay = page.locator("vite-error-overlay");
  return {
    ...app,
    server,
    page,
    overlay,
    loads: () => loads,
    path: (file) => join(app.root, file),
    read: (file) => readFileSync(join(app.root, file), "utf8"),
    shows: (text, id = "#text") => eventually(async () => assert.equal(await page.textContent(id), text)),
    complains: (words) =>
      eventually(async () => assert.match(await overlay.locator(".message-body").textContent(), words)),
    recovers: () => overlay.waitFor({ state: "detached" }),
  };
}

test("saving, adding, renaming and deleting reach the page with no reload", async (t) => {
  const { write, path, shows, loads } = await open(t);
  await shows("Hello you");
  write({ [GREETING]: "Hi {{ name }}" });
  await shows("Hi you");

  write({ "prompts/.draft": "Saved atomically" });
  renameSync(path("prompts/.draft"), path(GREETING));
  await shows("Saved atomically");

  write({ "prompts/shared/_sign.j2": "Bye", "prompts/notes.md": "!" });
  write({ [GREETING]: '{% include "shared/sign" %}{% include "notes.md" %}' });
  await shows("Bye\n!");
  write({ "prompts/shared/_sign.j2": "Farewell", "prompts/notes.md": "?" });
  await shows("Farewell\n?");

  write({ "prompts/new/one.j2": "" });
  await shows("greeting,new/one", "#names");
  renameSync(path("prompts/new"), path("prompts/old"));
  await shows("greeting,old/one", "#names");
  rmSync(path("prompts/old"), { recursive: true });
  await shows("greeting", "#names");
  assert.equal(loads(), 1);
});

test("a page that accepts no updates is reloaded", async (t) => {
  const main = `import { prompts } from "./prompts.gen";
    document.querySelector("#text").textContent = prompts.render("greeting", { name: "you" });`;
  const { write, shows } = await open(t, { "src/main.js": main });
  write({ [GREETING]: "Hi" });
  await shows("Hi");
});

for (const [out, types] of [
  ["src/prompts.gen.ts", "src/prompts.gen.ts"],
  ["src/prompts.gen.js", "src/prompts.gen.d.ts"],
]) {
  test(`${out} and its types stay as \`bundle\` would write them`, async (t) => {
    const { root, write, read, shows } = await open(t, {}, { out });
    assert.match(read(types), /name: Input.Printable/);
    write({ [GREETING]: "Hi{% if title %} {{ title }}{% endif %}" });
    await shows("Hi");
    await eventually(() => assert.match(read(types), /title\?:/));
    bundle(root, "--out", out, "--check");
  });
}

test("an error shows in the overlay and the terminal until it is fixed", async (t) => {
  const { write, read, path, shows, overlay, recovers, loads, logged } = await open(t);
  write({ [GREETING]: 'Hello\n{% include "absent" %}' });
  assert.equal(await overlay.locator(".file").textContent(), `${path(GREETING)}:2:12`);
  assert.equal(
    await overlay.locator(".frame").textContent(),
    '2 | {% include "absent" %}\n  |            ^^^^^^^^',
  );
  assert.match(await overlay.locator(".message-body").textContent(), /absent/);
  assert.match(logged.join("\n"), /greeting\.txt\.jinja:2:12/);
  assert.doesNotMatch(read("src/prompts.gen.ts"), /absent/);

  write({ [GREETING]: "Fixed" });
  await shows("Fixed");
  await recovers();
  assert.equal(loads(), 1);
});

test("a page that opens on a broken tree shows every error, and runs once they are fixed", async (t) => {
  const { write, shows, complains, recovers } = await open(t, {
    [GREETING]: "{% if %}",
    "prompts/other.j2": '{% include "absent" %}',
  });
  await complains(/Also:\n.*other\.j2:1:/);
  write({ [GREETING]: "Fixed" });
  await shows("Fixed");
  await complains(/^(?!.*Also).*absent/s);
  write({ "prompts/_absent.j2": "" });
  await recovers();
});

test("a file that cannot be read is named, and the page keeps its prompts", async (t) => {
  const { write, path, shows, complains, recovers } = await open(t);
  write({ "prompts/latin.j2": Buffer.from([0xe9]) });
  await complains(/latin\.j2' is not UTF-8/);
  await shows("Hello you");
  rmSync(path("prompts/latin.j2"));
  await recovers();
});

test("an unknown name is a warning in the terminal, as it is for `bundle`", async (t) => {
  const { write, read, overlay, logged } = await open(t);
  write({ "prompts/other.j2": "{{ 1 | mine }}" });
  await eventually(() => assert.match(read("src/prompts.gen.ts"), /mine/));
  assert.match(logged.join("\n"), /other\.j2:1:8: no filter is named `mine`/);
  assert.equal(await overlay.count(), 0);
});

test("the server starts on a root that is yet to appear", async (t) => {
  const { write, shows, complains, recovers } = await open(
    t,
    {},
    { out: "src/prompts.gen.ts", roots: "a/b" },
  );
  await complains(/does not exist/);
  write({ "a/b/greeting.j2": "Here" });
  await shows("Here");
  await recovers();
});

test("the config can be added, changed, broken and deleted", async (t) => {
  const { write, path, shows, complains, recovers } = await open(t, {
    [GREETING]: '{{ word | default("none") }}',
    "other/greeting.j2": "Other {{ word }}",
  });
  const configure = (config) => write({ "promptree.config.js": `export default ${config};` });
  configure('{ globals: { word: "one" } }');
  await shows("one");
  configure('{ globals: { word: "two" } }');
  await shows("two");
  configure("{ globls: {} }");
  await complains(/promptree\.config\.js.*globls/);
  configure('{ roots: "other", globals: { word: "three" } }');
  await shows("Other three");
  await recovers();
  write({ "other/greeting.j2": "Still watched" });
  await shows("Still watched");
  rmSync(path("promptree.config.js"));
  await shows("none");
});

test("a config in TypeScript is followed into the files that it imports", async (t) => {
  const { write, shows, complains } = await open(t, {
    [GREETING]: "{{ word() }}",
    "promptree.config.ts": 'import { word } from "./src/word"; export default { globals: { word } };',
    "src/word.ts": 'export const word = (): string => "one";',
  });
  await shows("one");
  write({ "src/word.ts": 'export const word = (): string => "two";' });
  await shows("two");
  write({ "src/word.ts": '\nthrow new Error("broken");\nexport const word = () => "";' });
  await complains(/word\.ts:2: Error: broken/);
});

test("server code sees each save, after a restart too", async (t) => {
  const app = await createApp();
  const server = await serve(app);
  t.after(() => server.close());
  const renders = (text) =>
    eventually(async () => assert.equal((await server.ssrLoadModule("/src/server.js")).text, text));
  await renders("Hello server");
  app.write({ [GREETING]: "Hi {{ name }}" });
  await renders("Hi server");
  await server.restart();
  await renders("Hi server");
  app.write({ [GREETING]: "Bye {{ name }}" });
  await renders("Bye server");
});

test("Vite's own watcher serves the folders that it has", async (t) => {
  const app = await createApp();
  const count = [];
  // It holds the plugin back until Vite has scanned the folder.
  const waiting = {
    name: "waiting",
    enforce: "pre",
    async configureServer({ watcher }) {
      await eventually(() => assert.ok(join(app.root, "prompts") in watcher.getWatched()));
      count.push(watcher.listenerCount("all"));
    },
  };
  const server = await serve({ config: { ...app.config, plugins: [waiting, ...app.config.plugins] } });
  t.after(() => server.close());
  assert.equal(server.watcher.listenerCount("all"), count[0] + 1);
  app.write({ [GREETING]: "Shared" });
  await eventually(async () => assert.equal((await server.ssrLoadModule("/src/server.js")).text, "Shared"));
});

test("the server does not start without `out`, or over a file of the user's", async () => {
  await assert.rejects(serve(await createApp({}, {})), /Say where the generated module goes/);
  const app = await createApp({ "src/prompts.gen.ts": "// Mine.\n" });
  await assert.rejects(serve(app), /will not overwrite/);
  assert.equal(readFileSync(join(app.root, "src/prompts.gen.ts"), "utf8"), "// Mine.\n");
});

test("the example in docs/hot-reload.md updates in place", async (t) => {
  const [config, main] = codeBlocks("hot-reload.md", "js");
  const { write, shows, loads } = await open(t, { "vite.config.js": config, "src/main.js": main });
  write({ [GREETING]: "Hi {{ name }}" });
  await shows("Hi you");
  assert.equal(loads(), 1);
});
