// Each macro's name stands for one kind, so a call suits whichever definition it finds.

import { macroCall, number, text } from "./expressions.js";
import { MACROS, NUMBERS, TEXTS, inner } from "./scope.js";

const FUNCTION = { captured: true, canBreak: false, hasSuper: false, blocks: [], keepsState: true };
const EXTRAS = "{{ varargs | join('+') }}{{ kwargs | length }}{{ kwargs.k | default('') }}";

function parameters(scope) {
  const first = `a=${text(scope, 0)}`;
  const second = `i=${number(scope, 0)}`;
  return scope.random.pick(["a, i", `a, ${second}`, `${first}, ${second}`, `${first}, i=a | length`]);
}

function callOfCaller(scope) {
  const call = `caller(${scope.random.pick([text(scope, 0), `${text(scope, 0)}, ${number(scope, 0)}`])})`;
  return scope.random.pick([
    `{{ ${call} }}`,
    `{{ ${call} | trim }}{{ ${call} }}`,
    `{% for i in [1, 2] %}{{ ${call} }}{% endfor %}`,
    `{% set b = ${call} %}{{ b }}`,
  ]);
}

export function macro(scope, body, name = scope.random.pick(scope.macros)) {
  const inside = inner(scope, name === "down" ? [] : ["a", "i"], {
    ...FUNCTION,
    macros: MACROS.slice(0, MACROS.indexOf(name)),
    // An included file may call `plain`.
    files: name === "plain" ? [] : scope.files,
  });
  const middle = {
    plain: () => "",
    rest: () => EXTRAS,
    down: () => "{% if level > 0 %}{{ down(level - 1) }}{% endif %}{{ level }}",
    wrap: () => callOfCaller(inside) + EXTRAS,
  };
  const list = name === "down" ? "level" : parameters({ ...scope, ...FUNCTION });
  const content = body(inside, 2) + middle[name]() + body(inside, 1);
  scope.known.add(name);
  const definition = `{% macro ${name}(${list}) %}${content}{% endmacro %}`;

  // Without this, most macros would never run.
  if (scope.random.chance(0.3)) return definition;
  const between = body(inner(scope, [], { depth: 0 }), 1);
  return (
    definition + between + (name === "wrap" ? callBlock(scope, body) : `{{ ${macroCall(scope, name)} }}`)
  );
}

export function callBlock(scope, body) {
  const { random } = scope;
  const [word, figure] = [random.pick(TEXTS), random.pick(NUMBERS)];
  const inside = inner(scope, [word, figure], FUNCTION);
  const head = `call(${word}, ${figure}=${random.number(0, 9)}) ${macroCall(scope, "wrap")}`;
  return `{% ${head} %}${body(inside, 2)}{% endcall %}`;
}
