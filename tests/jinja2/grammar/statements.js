// Statements within one file. The larger ones are in loops.js, macros.js and files.js, which are handed `body`.

import { condition, newList, number, numbers, printable, text, textFilter } from "./expressions.js";
import { block, freeBlocks, importing, include } from "./files.js";
import { loop } from "./loops.js";
import { callBlock, macro } from "./macros.js";
import { NUMBERS, TEXTS, inner } from "./scope.js";

export const body = (scope, most = 3) => scope.random.list(1, most, () => statement(scope)).join("");

function statement(scope) {
  const { random, known, files } = scope;
  const deep = scope.depth > 0;
  return random.choose([
    [1, () => random.pick(["-", ".", " ", "é", " 🙂 "])],
    [8, () => `{{ ${printable(scope)} }}`],
    [5, () => assignment(scope)],
    [scope.keepsState, () => newState(scope)],
    [known.has("ns") && 3, () => changeNamespace(scope)],
    [known.has("xs") && 3, () => changeList(scope)],
    [scope.canBreak && 2, () => jump(scope)],
    [deep && 2, () => branches(scope)],
    [deep && 5, () => loop(scope, body)],
    [deep && 1.5, () => withBlock(scope)],
    [deep && 1.5, () => setBlock(scope)],
    [deep, () => `{% filter ${textFilter(scope)} %}${body(captured(scope))}{% endfilter %}`],
    [deep && scope.macros.length > 0 && 3, () => macro(scope, body)],
    [deep && known.has("wrap") && scope.macros.includes("wrap") && 4, () => callBlock(scope, body)],
    [deep && freeBlocks(scope).length > 0 && 5, () => block(scope, body)],
    [files.includes("part.j2") && 3, () => include(scope)],
    [files.includes("lib.j2") && 3, () => importing(scope)],
  ]);
}

const captured = (scope) => inner(scope, [], { captured: true });

/** A name, and a value of its type. */
const binding = (scope) =>
  scope.random.choose([
    [1, () => [scope.random.pick(TEXTS), text(scope, 1)]],
    [1, () => [scope.random.pick(NUMBERS), number(scope, 1)]],
  ]);

function assignment(scope) {
  const bindings = scope.random.chance(0.15) ? [binding(scope), binding(scope)] : [binding(scope)];
  const names = bindings.map(([name]) => name);
  for (const name of names) scope.known.add(name);
  return `{% set ${names.join(", ")} = ${bindings.map(([, value]) => value).join(", ")} %}`;
}

export function newState(scope, name = scope.random.pick(["ns", "xs"])) {
  const value = name === "ns" ? `namespace(text='n', total=${scope.random.number(0, 2)})` : newList(scope);
  scope.known.add(name);
  return `{% set ${name} = ${value} %}`;
}

// These two bound what they store, because nested loops would make it grow exponentially.

const changeNamespace = (scope) =>
  scope.random.choose([
    [2, () => `{% set ns.text = (ns.text ~ ${text(scope, 1)})[-12:] %}`],
    [1, () => `{% set ns.text = ${scope.random.pick(["ns.text ~ '😀'", "'<' + ns.text"])} %}`],
    [2, () => `{% set ns.total = (ns.total + ${number(scope, 1)}) % 50 %}`],
  ]);

function changeList(scope) {
  const item = `${number(scope, 1)} % 5`;
  return scope.random.choose([
    [4, () => `{% do xs.append(${item}) if xs | length < 5 %}`],
    [1, () => `{% do xs.extend(${numbers(scope, 0)}[:2]) if xs | length < 4 %}`],
    [1, () => "{% do xs.pop() if xs | length > 2 %}"],
    [0.5, () => "{% do xs.reverse() %}"],
  ]);
}

function jump(scope) {
  const tag = `{% ${scope.random.pick(["break", "continue"])} %}`;
  return scope.random.chance(0.8) ? `{% if ${condition(scope)} %}${tag}{% endif %}` : tag;
}

function branches(scope) {
  const { random } = scope;
  const branch = () => body(inner(scope), 2);
  const first = `{% if ${condition(scope)} %}${branch()}`;
  const second = random.chance(0.2) ? `{% elif ${condition(scope)} %}${branch()}` : "";
  return `${first}${second}${random.chance(0.4) ? `{% else %}${branch()}` : ""}{% endif %}`;
}

function withBlock(scope) {
  const bindings = new Map(scope.random.list(0, 2, () => binding(scope)));
  const list = [...bindings].map(([name, value]) => `${name} = ${value}`).join(", ");
  return `{% with ${list} %}${body(inner(scope, bindings.keys()))}{% endwith %}`;
}

function setBlock(scope) {
  const { random } = scope;
  const name = random.pick(TEXTS);
  const filter = random.chance(0.3) ? ` | ${textFilter(scope)}` : "";
  const content = body(captured(scope));
  scope.known.add(name);
  return `{% set ${name}${filter} %}${content}{% endset %}${random.chance(0.5) ? `{{ ${name} }}` : ""}`;
}
