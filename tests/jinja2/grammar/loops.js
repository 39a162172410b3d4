import { condition, number, numbers, text } from "./expressions.js";
import { NUMBERS, TEXTS, inner } from "./scope.js";

/** The names that a loop binds, and what it runs over. */
function source(scope) {
  const { random } = scope;
  const [word, figure] = [random.pick(TEXTS), random.pick(NUMBERS)];
  const pair = () => `(${text(scope, 0)} ~ '', ${number(scope, 0)} + 0)`;
  return random.choose([
    [7, () => [[figure], numbers(scope)]],
    [1, () => [[figure], `range(${random.number(0, 3)})`]],
    [1, () => [[word], "words[:3]"]],
    [1, () => [[word], `(${text(scope, 1)} ~ '😀')[-3:]`]],
    [1, () => [[word, figure], `[${random.list(0, 2, pair).join(", ")}]`]],
    [0.5, () => [[word, figure], "{'k': 1, '😀': 2}.items()"]],
    [0.5, () => [["a", "b"], "['xy', '😀z']"]],
  ]);
}

export function loop(scope, body) {
  const { random } = scope;
  const recursive = random.chance(0.15);
  const [names, items] = recursive ? [["node"], "tree"] : source(scope);

  const test = () =>
    recursive ? `node.id != ${random.number(1, 4)}` : condition(inner(scope, names, { hasLoop: false }));
  const head = `${names.join(", ")} in ${items}${random.chance(0.3) ? ` if ${test()}` : ""}`;

  // Python makes a function of a recursive loop, which collects its output and cannot leave an outer loop.
  const place = recursive ? { captured: true, canBreak: false, blocks: [] } : {};
  const inside = inner(scope, names, { ...place, canBreak: true, hasLoop: true });
  const descent = "{{ node.id }}({{ loop(node.below | default([])) }})";
  const content = recursive ? body(inside, 2) + descent + body(inside, 1) : body(inside);
  const otherwise = random.chance(0.25) ? `{% else %}${body(inner(scope, [], place), 2)}` : "";
  return `{% for ${head}${recursive ? " recursive" : ""} %}${content}${otherwise}{% endfor %}`;
}
