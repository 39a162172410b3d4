// What `promptree preview` refuses, and how it writes.

import assert from "node:assert/strict";
import { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { makeProject } from "./projects.js";

const SECRET = "not for the page";

test("the server", async (t) => {
  const project = makeProject({
    "promptree.config.js": 'import "./prompts/filters.js"; export default {};',
    "prompts/filters.js": "export {};",
    "prompts/a.jinja": '{% include "notes.txt" %}{% include "filters.js" %}{% include "linked.txt" %}',
    "prompts/notes.txt": "notes",
    "prompts/mixed.jinja": "one\r\ntwo\nthree\r\nfour\r\n",
    "prompts/latin1.jinja": Buffer.from([0xe9]),
    "prompts/unused.txt": SECRET,
    "prompts/.env": SECRET,
    "prompts/.hidden/b.jinja": SECRET,
    "outside/c.jinja": SECRET,
    "outside/c.examples.json": SECRET,
  });
  const links = {
    "out.jinja": "../outside/c.jinja",
    "linked.txt": "../outside/c.jinja",
    "a.examples.json": "../outside/c.examples.json",
    "env.jinja": ".env",
    "dangling.jinja": "../outside/new.jinja",
    "code.jinja": "filters.js",
    "alias.jinja": "notes.txt",
    folder: "../outside",
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, project.at(`prompts/${path}`));
  const url = new URL(await project.serve(t));

  const ask = (path, { body, start = url.pathname, ...options } = {}) =>
    new Promise((resolve, reject) => {
      // A kept connection may time out while a test waits for a command.
      request(url, { agent: false, path: start + path.slice(1), ...options }, async (response) =>
        resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
      )
        .on("error", reject)
        .end(body);
    });
  const snapshot = JSON.parse((await ask("/project.json")).body);
  const put = async (body, headers = { origin: url.origin }) =>
    (await ask("/file", { method: "PUT", headers, body })).status;
  const save = (fields, headers) =>
    put(JSON.stringify({ project: snapshot.id, root: 0, text: "new", base: null, ...fields }), headers);

  await t.test("listens on 127.0.0.1, and says so when its port is taken", () => {
    assert.equal(url.hostname, "127.0.0.1");
    const { status, stderr } = project.run("--port", url.port);
    assert.deepEqual(
      [status, stderr],
      [1, `error: Port ${url.port} is in use; choose another with --port\n`],
    );
  });

  await t.test("refuses a root that does not exist, and a port that is no number", () => {
    assert.match(project.run("promts").stderr, /^error: Cannot read the folder 'promts'/);
    assert.equal(project.run("--port", "80a").status, 2);
  });

  await t.test("refuses a foreign Host or Origin, and being framed", async () => {
    const foreign = [
      { host: `site.example:${url.port}` },
      { host: "localhost.site.example" },
      { origin: "https://site.example" },
      { origin: "http://127.0.0.1:1" },
      { origin: "null" },
    ];
    for (const headers of foreign) {
      for (const path of ["/", "/project.json", "/changes"])
        assert.equal((await ask(path, { headers })).status, 403);
      assert.equal(await save({ path: "x.jinja" }, { origin: `http://${headers.host}`, ...headers }), 403);
    }
    assert.equal(await save({ path: "x.jinja" }, {}), 403);
    assert.ok(!existsSync(project.at("prompts/x.jinja")));
    const { status, headers } = await ask("/", { headers: { host: `localhost:${url.port}` } });
    assert.deepEqual([status, headers["content-security-policy"]], [200, "frame-ancestors 'none'"]);
  });

  await t.test("answers nothing without the secret, and says where to get it", async () => {
    const body = JSON.stringify({ project: snapshot.id, root: 0, path: "x.jinja", text: "", base: null });
    for (const start of ["/", `/${"0".repeat(32)}/`, `${url.pathname.slice(0, -2)}/`]) {
      const answers = await Promise.all([
        ...["/", "/project.json", "/changes"].map((path) => ask(path, { start })),
        ask("/file", { start, method: "PUT", headers: { origin: url.origin }, body }),
        ask("/thread?start", { start, method: "POST", headers: { origin: url.origin }, body }),
      ]);
      for (const { status, body } of answers) {
        assert.equal(status, 403);
        assert.match(body, /URL that `promptree preview` printed/);
      }
    }
    assert.ok(!existsSync(project.at("prompts/x.jinja")));
  });

  await t.test("keeps its secret across restarts, unless others could read it", async (t) => {
    const file = project.at("../state/promptree/preview-secret");
    const secretOfNext = async () => new URL(await project.serve(t)).pathname;
    assert.equal(await secretOfNext(), url.pathname);
    chmodSync(file, 0o644);
    assert.notEqual(await secretOfNext(), url.pathname);
    assert.equal(statSync(file).mode & 0o777, 0o600);
  });

  await t.test("gives out only templates and what they include, and says what it left out", async () => {
    assert.deepEqual(Object.keys(snapshot.roots[0].files).sort(), [
      "a.jinja",
      "alias.jinja",
      "code.jinja",
      "filters.js",
      "mixed.jinja",
      "notes.txt",
    ]);
    assert.ok(!JSON.stringify(snapshot).includes(SECRET));
    assert.match(snapshot.warnings.join("\n"), /'prompts\/out\.jinja' is left out/);
    assert.match(snapshot.warnings.join("\n"), /'prompts\/latin1\.jinja' is not UTF-8/);
    for (const path of [
      "/prompts/a.jinja",
      "/../cli.js",
      "/%2e%2e/cli.js",
      "/promptree.config.js",
      "/file",
    ]) {
      assert.equal((await ask(path)).status, 404, path);
    }
  });

  await t.test("writes nothing else, through links either", async () => {
    const paths = [
      ...[
        "../outside/c.jinja",
        "../new.jinja",
        project.at("outside/c.jinja"),
        "..\\new.jinja",
        "a\0.jinja",
        "",
      ],
      ...[".env", ".hidden/b.jinja", "unused.txt", "new.js", "filters.js", "code.jinja", "env.jinja"],
      ...[
        "out.jinja",
        "linked.txt",
        "a.examples.json",
        "dangling.jinja",
        "folder/c.jinja",
        "folder/new/d.jinja",
      ],
    ];
    for (const path of paths) {
      for (const base of [null, SECRET]) assert.equal(await save({ path, base }), 403, path);
    }
    assert.equal(await save({ path: "x.jinja", root: 1 }), 403);
    assert.equal(await save({ path: "x.jinja", text: 1 }), 400);
    assert.equal(await put("{"), 400);
    assert.deepEqual(readdirSync(project.at("outside")), ["c.examples.json", "c.jinja"]);
    assert.equal(project.read("outside/c.jinja"), SECRET);
  });

  await t.test("never replaces a version that the edit did not begin from", async () => {
    assert.equal(await save({ path: "notes.txt", base: "older" }), 409);
    assert.equal(await save({ path: "notes.txt", base: null }), 409);
    assert.equal(await save({ path: "gone.jinja", base: "was here" }), 409);
    assert.equal(await save({ path: "notes.txt", base: "notes", project: "another" }), 409);
    assert.equal(project.read("prompts/notes.txt"), "notes");
    const race = await Promise.all(["1", "2"].map((text) => save({ path: "new/race.jinja", text })));
    assert.deepEqual(race.sort(), [204, 409]);
  });

  await t.test("saves by swapping in a whole file, with its mode, links and line endings", async () => {
    const location = project.at("prompts/mixed.jinja");
    chmodSync(location, 0o640);
    const [before, listing] = [statSync(location), readdirSync(project.at("prompts"))];
    const edit = { path: "mixed.jinja", base: "one\ntwo\nthree\nfour\n", text: "zero\none\ntwo\n3\nfour\n" };
    assert.equal(await save(edit), 204);
    assert.equal(project.read("prompts/mixed.jinja"), "zero\r\none\r\ntwo\n3\r\nfour\r\n");
    assert.notEqual(statSync(location).ino, before.ino);
    assert.equal(statSync(location).mode, before.mode);
    assert.deepEqual(readdirSync(project.at("prompts")), listing);

    assert.equal(await save({ path: "alias.jinja", base: "notes" }), 204);
    assert.ok(lstatSync(project.at("prompts/alias.jinja")).isSymbolicLink());
    assert.equal(project.read("prompts/notes.txt"), "new");
  });
});
