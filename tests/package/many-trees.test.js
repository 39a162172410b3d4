// Live trees stay open, and the others give their memory back.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { projectRoot } from "../../scripts/run.js";

/** What each scenario is given. It is sent to another process as text, so it can use nothing else of this file. */
async function tools() {
  const { default: assert } = await import("node:assert/strict");
  const { setTimeout } = await import("node:timers/promises");
  const { createPrompts } = await import("promptree");
  const { watchWasm } = await import("./tests/package/watch-wasm.js");
  let openings = 0;
  // The wasm reads the options each time that it opens a tree.
  const limits = {
    get steps() {
      openings++;
      return 1_000_000;
    },
  };
  return {
    assert,
    createPrompts,
    wasm: watchWasm(),
    openings: () => openings,
    /** A tree whose template, of so many conditions, has been compiled and prints `n`. */
    used(n, conditions = 1) {
      const source = `${n}${"{% if a %}{{ a.b | upper }}{% endif %}".repeat(conditions)}`;
      const prompts = createPrompts({ "t.j2": source }, { limits });
      assert.equal(prompts.render("t", { a: null }), `${n}`);
      return prompts;
    },
    /** Collects garbage, and gives finalizers their turn. */
    async collect() {
      for (let round = 0; round < 5; round++) {
        await setTimeout(0);
        globalThis.gc();
      }
    },
  };
}

/** Runs a test in a process of its own, so that it starts with no wasm instance and can collect garbage. */
function isolated(name, scenario) {
  const input = `await (${scenario})(await (${tools})());\nconsole.log("finished");`;
  test(name, () => {
    const options = { cwd: projectRoot, input, encoding: "utf8", stdio: "pipe" };
    assert.equal(
      execFileSync(process.execPath, ["--expose-gc", "--input-type=module"], options),
      "finished\n",
    );
  });
}

isolated("1,000 small trees are each opened once", ({ assert, used, openings }) => {
  const all = Array.from({ length: 1000 }, (_, n) => used(n));
  all.forEach((prompts, n) => assert.equal(prompts.render("t", { a: null }), `${n}`));
  assert.equal(openings(), 1000);
});

isolated(
  "6,000 trees that are in use stay open, even in a crowd",
  async ({ assert, used, openings, collect }) => {
    const all = Array.from({ length: 6000 }, (_, n) => used(n));
    const renderAll = () =>
      all.forEach((prompts, n) => assert.equal(prompts.render("t", { a: null }), `${n}`));
    for (let round = 0; round < 2; round++) {
      for (let n = 0; n < 3000; n++) used("short-lived");
      await collect();
      const before = openings();
      renderAll();
      if (round > 0) assert.equal(openings(), before);
    }
  },
);

isolated("a synchronous loop of short-lived trees levels off", ({ assert, used, wasm }) => {
  for (let n = 0; n < 5000; n++) used(n);
  const before = wasm.bytes();
  for (let n = 0; n < 25_000; n++) used(n % 5000);
  assert.deepEqual([wasm.bytes(), wasm.instances()], [before, 1]);
});

isolated("a synchronous loop keeps few large trees", ({ assert, used, wasm }) => {
  let count = 0;
  while (count === 0 || wasm.bytes() <= 2 ** 25) used(count++, 200);
  for (let n = 0; n < 2 * count; n++) used(n, 200);
  assert.ok(wasm.bytes() < 2 ** 26, `${wasm.bytes()} bytes`);
  assert.equal(wasm.instances(), 1);
});

isolated("the memory of collected trees is used again", async ({ assert, used, wasm, collect }) => {
  const lasting = used("lasting");
  const fill = () => Array.from({ length: 100 }, (_, n) => used(n, 100)).length;
  fill();
  const before = wasm.bytes();
  await collect();
  // One tree, so that the room cannot come from taking over the ids of the others.
  const files = Object.fromEntries(
    Array.from({ length: 70 }, (_, n) => [`t${n}.j2`, "{% if a %}{{ a.b | upper }}{% endif %}".repeat(100)]),
  );
  lasting.update(files);
  for (let n = 0; n < 70; n++) lasting.render(`t${n}`, { a: null });
  assert.deepEqual([wasm.bytes(), wasm.instances()], [before, 1]);
});

isolated("a large instance is dropped with its last tree", async ({ assert, used, wasm, collect }) => {
  const fill = () => {
    const all = [used(0)];
    while (wasm.bytes() <= 2 ** 25) all.push(used(0, 1000));
  };
  fill();
  await collect();
  used(0);
  assert.equal(wasm.instances(), 2);
});

isolated("an idle tree pins no retired instance", async ({ assert, createPrompts, used, wasm, collect }) => {
  const idle = used("idle");
  const retired = new WeakRef(wasm.memory());
  createPrompts({ "t.j2": "{{ x | upper }}" }).render("t", { x: "x".repeat(2 ** 25) });
  const next = used("next");
  await collect();
  assert.equal(retired.deref(), undefined);
  assert.deepEqual([next.render("t", { a: null }), idle.render("t", { a: null })], ["next", "idle"]);
});

isolated("trees work where there are no finalizers", ({ used }) => {
  delete globalThis.FinalizationRegistry;
  for (let n = 0; n < 3000; n++) used(n);
});

isolated(
  "a tenant costs little, however large the prompts that it shares",
  async ({ assert, createPrompts, wasm, collect }) => {
    const large = `${"{% if a %}{{ a.b | upper }}{% endif %}".repeat(100)}{% include "tone" %}`;
    const others = Array.from({ length: 1000 }, (_, n) => [`t${n}.j2`, `${n}`]);
    const base = createPrompts({ ...Object.fromEntries(others), "large.j2": large, "_tone.j2": "" });
    const bytes = async () => (await collect(), wasm.bytes() + process.memoryUsage().heapUsed);
    for (const name of base.list()) base.render(name, { a: null });
    const before = await bytes();
    const tenants = Array.from({ length: 1000 }, (_, n) => base.with({ "_tone.j2": `tone ${n}` }));
    tenants.forEach((tenant, n) => {
      assert.equal(tenant.render("large", { a: null }), `tone ${n}`);
      for (let other = 0; other < 50; other++) tenant.render(`t${(n + other) % 1000}`);
    });
    const each = ((await bytes()) - before) / tenants.length;
    assert.ok(each < 10_000, `${each} bytes`);
  },
);

isolated("a tenant costs little though its hash covers the whole tree", ({ assert, createPrompts, wasm }) => {
  const others = Array.from({ length: 300 }, (_, n) => [`t${n}.j2`, `${n}`]);
  const base = createPrompts({ ...Object.fromEntries(others), "any.j2": "{% include name %}" });
  const hashOf = (prompts) => prompts.renderMessages("any", { name: "t1" }).hash;
  hashOf(base);
  const before = wasm.bytes();
  const tenants = Array.from({ length: 100 }, (_, n) => base.with({ t2: `${n}` }));
  assert.equal(new Set(tenants.map(hashOf)).size, tenants.length);
  const each = (wasm.bytes() - before) / tenants.length;
  assert.ok(each < 10_000, `${each} bytes`);
});

isolated(
  "dropped tenants give back their text and their names",
  async ({ assert, createPrompts, wasm, collect }) => {
    const base = createPrompts({ "t.j2": "base {{ shared }}" });
    const textOf = (n) => `${n} `.repeat(2000);
    const use = (n) => {
      const tenant = base.with({ t: `${textOf(n)}{{ shared }}{{ own${n} | default("") }}` });
      assert.equal(tenant.render("t", { shared: "!" }), `${textOf(n)}!`);
      return tenant;
    };
    const round = async (first) => {
      assert.equal(Array.from({ length: 300 }, (_, n) => use(first + n)).length, 300);
      await collect();
    };
    const lasting = use(0);
    await collect();
    const heap = process.memoryUsage().heapUsed;
    await round(1000);
    const bytes = wasm.bytes();
    for (const first of [2000, 3000, 4000]) await round(first);
    assert.deepEqual([wasm.bytes(), wasm.instances()], [bytes, 1]);
    // One round's text is 3 MB.
    assert.ok(process.memoryUsage().heapUsed - heap < 1e6);
    assert.equal(lasting.render("t", { shared: "?" }), `${textOf(0)}?`);
    assert.equal(base.render("t", { shared: 1 }), "base 1");
  },
);

isolated(
  "a synchronous loop of tenants, updates and variants levels off",
  ({ assert, createPrompts, wasm }) => {
    const known = [..."abcdefgh"];
    const base = createPrompts(Object.fromEntries([["t.j2", ""], ...known.map((it) => [`t+${it}.j2`, it])]));
    const changing = createPrompts({ "t.j2": '{% include "p" %}', "_p.j2": "" });
    const follower = changing.with({ "_p.j2": "own" });
    const loop = (first) => {
      for (let n = first; n < first + 4000; n++) {
        assert.equal(base.with({ t: `${n}{{ v${n} | default("") }}` }).render("t"), `${n}`);
        const variants = [`unknown${n}`, ...[...n.toString(8)].reverse().map((digit) => known[digit])];
        assert.equal(base.render("t", {}, { variants }), known[n % 8]);
        changing.update({ "_p.j2": `${n}` });
        assert.equal(follower.render("t"), "own");
      }
    };
    loop(10_000);
    loop(14_000);
    const before = wasm.bytes();
    loop(18_000);
    assert.ok(wasm.bytes() <= 1.1 * before, `${wasm.bytes()} bytes, from ${before}`);
  },
);
