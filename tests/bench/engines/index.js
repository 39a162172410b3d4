// The engines that are compared.
//
// An engine's adapter imports that engine alone, so that importing it can be timed. It exports
// `load(sources)`, whose `render(name)` compiles a template into a function of its inputs. Where it has no
// `renderSystem` or `renderInstance`, `render` stands in.

/** Joins each line that holds only a tag to the next, for engines that would print its newline. */
const joinTagLines = (source) => source.replace(/^ *(\{%[^%]*%\})\n/gm, "$1");

/** `syntax` is the kind of template that it reads, and `respell` makes up for its whitespace rules. */
export const ENGINES = {
  promptree: { adapter: "promptree.js", syntax: "jinja" },
  nunjucks: { adapter: "nunjucks.js", syntax: "jinja", respell: joinTagLines },
  "@huggingface/jinja": { adapter: "huggingface-jinja.js", syntax: "jinja" },
  "minijinja-js": {
    adapter: "minijinja-js.js",
    syntax: "jinja",
    // It drops one final newline, which a partial needs.
    respell: (source) => `${joinTagLines(source)}\n`,
  },
  handlebars: { adapter: "handlebars.js", syntax: "handlebars" },
  liquidjs: { adapter: "liquidjs.js", syntax: "liquid", respell: joinTagLines },
  dotprompt: { adapter: "dotprompt.js", syntax: "handlebars" },
};

export const adapterOf = (engine) => new URL(ENGINES[engine].adapter, import.meta.url);

/**
 * What an engine's `load` takes.
 * @param {string} engine
 * @param {Record<string, Record<string, string>>} templates By promptree's path, then by syntax or engine.
 */
export function sourcesFor(engine, templates) {
  const { syntax, respell = (source) => source } = ENGINES[engine];
  const sources = Object.entries(templates).map(([path, spellings]) => [
    engine === "promptree" ? path : nameOf(path),
    respell(spellings[engine] ?? spellings[syntax]),
  ]);
  return Object.fromEntries(sources);
}

/** The name that a template is rendered or included by. */
export const nameOf = (path) => path.replace(/\..*/, "").replace("/_", "/");
