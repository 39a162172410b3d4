// Expressions by type. Each result is safe to use as an operand or to filter.

import { MACROS, NUMBERS, TEXTS } from "./scope.js";

const LITERALS = ["'x'", "'yz'", "''", "' p '", "'é'", "'😀'", "'x𝒳,y'"];
const LOOP_NUMBERS = ["index", "index0", "revindex", "revindex0", "length", "depth", "depth0"];

/** A variable, which now and then is left bare although it may be missing. */
function variable({ random, known }, names, fallback) {
  const name = random.pick(names);
  return random.chance(known.has(name) ? 0.8 : 0.03) ? name : `(${name} | default(${fallback}))`;
}

function slice({ random }) {
  const bound = () => random.pick(["", "", 0, 1, 2, 5, -1, -3]);
  return `[${bound()}:${bound()}${random.pick(["", "", "", ":2", ":-1"])}]`;
}

export function text(scope, depth = 2) {
  const { random, known, hasLoop } = scope;
  const operand = () => text(scope, depth - 1);
  const literal = () => random.pick(LITERALS);
  const deep = depth > 0;
  return random.choose([
    [3, literal],
    [6, () => variable(scope, TEXTS, "'?'")],
    [1, () => "astral"],
    [known.has("ns") && 2, () => "ns.text"],
    [hasLoop, () => `loop.cycle(${literal()}, ${literal()})`],
    [deep && 2, () => `(${operand()} ~ ${random.pick([text, number])(scope, depth - 1)})`],
    [deep, () => `(${operand()} + ${operand()})`],
    [deep, () => `(${operand()} ~ ${literal()})${slice(scope)}`],
    [deep, () => `(${operand()} | ${textFilter(scope)})`],
    [deep, () => `([${operand()}, ${operand()}] | join(${literal()}))`],
    [deep && 0.5, () => `(${numbers(scope, depth - 1)} | join(${literal()}))`],
    [deep && 0.5, () => `(${operand()} if ${condition(scope, depth - 1)} else ${operand()})`],
    [deep && 0.5, () => `(${operand()} ${random.pick(["or", "and"])} ${operand()})`],
    [deep && callable(scope).length > 0 && 3, () => macroCall(scope, random.pick(callable(scope)))],
    [scope.hasSuper && 2, () => "super()"],
  ]);
}

export const textFilter = ({ random }) =>
  random.pick(["trim", "trim", "upper", "replace('x', '😀')", "replace('😀', '')", "replace('', '.', 2)"]);

export function number(scope, depth = 2) {
  const { random, known, hasLoop } = scope;
  const operand = () => number(scope, depth - 1);
  const deep = depth > 0;
  return random.choose([
    [3, () => String(random.number(0, 4))],
    [5, () => variable(scope, NUMBERS, 0)],
    [known.has("ns") && 2, () => "ns.total"],
    [hasLoop && 4, () => `loop.${random.pick(LOOP_NUMBERS)}`],
    [hasLoop && 0.3, () => "(loop | length)"],
    [deep && 2, () => `(${operand()} ${random.pick(["+", "-", "*"])} ${operand()})`],
    [deep, () => `(${operand()} ${random.pick(["%", "//"])} ${random.pick([2, 3, -2])})`],
    [deep && 0.4, () => `(-${random.pick([number, comparison])(scope, depth - 1)})`],
    [deep && 2, () => `(${random.pick([text, text, numbers])(scope, depth - 1)} | length)`],
  ]);
}

/** A list that the template makes, and so may change. */
export function newList(scope, depth = 1) {
  const { random } = scope;
  // Python prints a missing item as `Undefined`, the name of its class.
  const item = () => number(scope, 0).replace(/^[a-z]+$/, "$& | default(5)");
  return random.choose([
    [4, () => `[${random.list(0, 3, item).join(", ")}]`],
    [1, () => `(range(${random.number(0, 3)}) | list)`],
    [1, () => `([${item()}] * 2)`],
    [depth > 0, () => `(${numbers(scope, 0)} + [${item()}])`],
    [depth > 0, () => `${numbers(scope, 0)}${slice(scope)}`],
  ]);
}

export const numbers = (scope, depth = 1) =>
  scope.random.choose([
    [2, () => "numbers"],
    [scope.known.has("xs") && 4, () => "xs"],
    [2, () => newList(scope, depth)],
  ]);

function comparison(scope, depth) {
  const { random } = scope;
  const operand = random.pick([number, number, text]);
  const link = () => ` ${random.pick(["==", "!=", "<", "<=", ">", ">="])} ${operand(scope, 0)}`;
  return `(${operand(scope, depth)}${link()}${random.chance(0.15) ? link() : ""})`;
}

export function condition(scope, depth = 1) {
  const { random, hasLoop } = scope;
  const operand = () => condition(scope, depth - 1);
  const membership = () => random.pick(["in", "not in"]);
  return random.choose([
    [3, () => comparison(scope, depth)],
    [2, () => `(${random.pick([...TEXTS, ...NUMBERS, "loop", "xs"])} is defined)`],
    [1, () => `(${number(scope, depth)} is odd)`],
    [1, () => `(${number(scope, 0)} ${membership()} ${numbers(scope, 0)})`],
    [1, () => `(${random.pick(LITERALS)} ${membership()} ${text(scope, depth)})`],
    [hasLoop && 3, () => random.pick(["loop.first", "loop.last"])],
    [hasLoop, () => `loop.changed(${number(scope, 0)} // 2)`],
    [depth > 0, () => `(not ${random.pick([text, number, condition])(scope, 0)})`],
    [depth > 0, () => `(${operand()} ${random.pick(["and", "or"])} ${operand()})`],
  ]);
}

/** The macros that can be called with no `call` block. */
const callable = ({ macros, known }) => macros.filter((name) => name !== "wrap" && known.has(name));

/** A call that suits the parameters that macros.js gives the macro. */
export function macroCall(scope, name) {
  const { random } = scope;
  const first = random.chance(0.2) ? random.pick(TEXTS) : text(scope, 0);
  const second = number(scope, 0);
  const usual = random.pick([
    "",
    first,
    `${first}, ${second}`,
    `${first}, ${second}`,
    `${first}, i=${second}`,
    `i=${second}, a=${first}`,
    `*[${first}], **{'i': ${second}}`,
  ]);
  const extra = random.pick([usual, `${first}, ${second}, 7, 'v'`, `${first}, ${second}, 8, k=${second}`]);
  const lists = { plain: usual, rest: extra, down: random.number(0, 2), wrap: extra };
  return `${name}(${lists[name]})`;
}

/** Anything whose text in Python holds no address. */
export function printable(scope) {
  const { random, known, hasLoop, library, macros } = scope;
  const imported = known.has("lib") ? library.filter((name) => name !== "wrap" && macros.includes(name)) : [];
  const blocks = scope.blocks.filter((name) => scope.ownBlocks.has(name) || scope.inheritedBlocks.has(name));
  const defined = MACROS.filter((name) => known.has(name));
  return random.choose([
    [5, () => random.pick([...TEXTS, ...NUMBERS])],
    [5, () => text(scope)],
    [3, () => number(scope)],
    [1, () => condition(scope)],
    [1, () => numbers(scope)],
    [0.3, () => `${number(scope, 1)} / 2`],
    [hasLoop && 2, () => `loop.${random.pick(["previtem", "nextitem"])} | default('-')`],
    [callable(scope).length > 0 && 8, () => macroCall(scope, random.pick(callable(scope)))],
    [defined.length > 0 && 0.3, () => `${random.pick(defined)}.${random.pick(["name", "arguments"])}`],
    [known.has("lib") && 4, () => random.pick(["lib", "lib.a", "lib.i", "lib.name"])],
    [imported.length > 0 && 6, () => `lib.${macroCall(scope, random.pick(imported))}`],
    [blocks.length > 0 && 4, () => `self.${random.pick(blocks)}()`],
    [scope.hasSuper && 6, () => "super()"],
  ]);
}
