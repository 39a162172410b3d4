// Values are counted by reference, so one that holds itself is freed only if the render sees to it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { errorOf, open } from "./one-template.js";
import { watchWasm } from "./watch-wasm.js";

const wasm = watchWasm();
const ROUNDS = 300;

/** A list that lives in the wasm, of at least 16 KB. */
const LOAD = "{% set load = range(2000) | map('abs') | list %}";

const CYCLES = {
  "a namespace that holds itself": "{% set ns = namespace(load=load) %}{% set ns.me = ns %}",
  "two namespaces that hold each other":
    "{% set a = namespace(load=load) %}{% set b = namespace(a=a) %}{% set a.b = [b] %}",
  "a list that holds itself through a namespace":
    "{% set ns = namespace() %}{% set xs = [load, ns] %}{% set ns.xs = xs %}",
  "a namespace that holds a macro that uses it":
    "{% set ns = namespace(load=load) %}{% macro m() %}{{ ns.load }}{% endmacro %}{% set ns.m = m %}",
  "a list that holds the loop over it":
    "{% set xs = [load] %}{% for x in xs %}{% do xs.append(loop) %}{% break %}{% endfor %}",
};

function assertSteady(render) {
  for (let round = 0; round < 20; round++) render();
  const [bytes, instances] = [wasm.bytes(), wasm.instances()];
  for (let round = 0; round < ROUNDS; round++) render();
  assert.equal(wasm.instances(), instances, "a new instance would hide a leak");
  assert.ok(wasm.bytes() - bytes < 2 ** 20, `it grew by ${wasm.bytes() - bytes} bytes`);
}

for (const [name, cycle] of Object.entries(CYCLES)) {
  test(`${name} does not leak`, () => {
    const prompts = open(`${LOAD}${cycle}{{ load | length }}`);
    assertSteady(() => assert.equal(prompts.render("t"), "2000"));
  });

  test(`${name} does not leak when the render fails`, () => {
    const prompts = open(`${LOAD}${cycle}{{ absent }}`);
    assertSteady(() => assert.match(errorOf(() => prompts.render("t")).message, /`absent` is missing/));
  });
}

test("a list or a mapping is refused as its own item, and does not leak", () => {
  for (const cycle of [
    "{% set xs = [load] %}{% do xs.append(xs) %}",
    "{% set d = {'load': load} %}{% do d.update(me=d) %}",
  ]) {
    const prompts = open(LOAD + cycle);
    assertSteady(() => assert.match(errorOf(() => prompts.render("t")).message, /cannot hold itself/));
  }
});
