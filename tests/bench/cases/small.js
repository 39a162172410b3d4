/** Three variables in two lines. */
export function small(text) {
  const source = `Write a {{ tone }} reply to {{ name }}, who asked: {{ question }}
${text.instruction}`;
  return {
    templates: { "reply.prompt.jinja": { jinja: source, handlebars: source, liquid: source } },
    inputs: () => ({ tone: text.word(), name: text.words(2), question: text.sentence() }),
  };
}
