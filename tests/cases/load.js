import { readFileSync, readdirSync } from "node:fs";

const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));

/** Every case, as plain JSON. Each name starts with its topic and a colon. */
export function loadCases() {
  const files = readdirSync(new URL(".", import.meta.url)).filter((file) => file.endsWith(".json"));
  const topics = [
    ...files.sort().map((file) => [file.replace(".json", ""), read(file)]),
    ["underscore", read("../data/names.json").map(nameCase)],
    ["rails", read("../data/rails.json").map(helperCase)],
  ];
  return topics.flatMap(([topic, cases]) => cases.map((one) => ({ ...one, name: `${topic}: ${one.name}` })));
}

function nameCase({ args: [name], expected }) {
  return { name, tree: { [`${expected}.j2`]: "found" }, prompt: name, gives: "found" };
}

function helperCase({ helper, args, kwargs, expected }) {
  const positional = args.map((_, index) => `args[${index}]`);
  const named = Object.keys(kwargs).map((key) => `${key}=kwargs["${key}"]`);
  const expression = helper.endsWith("?")
    ? `args[0] is ${helper.slice(0, -1)}`
    : `${helper}(${[...positional, ...named].join(", ")})`;
  return {
    name: `${helper} of ${JSON.stringify([args, kwargs])}`,
    template: `[{{ ${expression} }}]`,
    inputs: { args, kwargs },
    gives: `[${expected ?? ""}]`,
  };
}
