import Handlebars from "handlebars";
import { helpers } from "./handlebars-helpers.js";

export function load(sources) {
  const handlebars = Handlebars.create();
  handlebars.registerHelper(helpers);
  // Handlebars puts off the work of compiling until a template's first render.
  for (const [name, source] of Object.entries(sources)) {
    handlebars.registerPartial(name, handlebars.compile(source, { noEscape: true }));
  }
  return { render: (name) => handlebars.partials[name] };
}
