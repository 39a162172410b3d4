import * as minijinja from "minijinja-js";

// Only the build for browsers has to be started.
if ("initSync" in minijinja) await minijinja.default();

export function load(sources) {
  const environment = new minijinja.Environment();
  for (const [name, source] of Object.entries(sources)) environment.addTemplate(name, source);
  return { render: (name) => (inputs) => environment.renderTemplate(name, inputs) };
}
