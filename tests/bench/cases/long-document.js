/** One document of about 400,000 characters. */
export function longDocument(text) {
  const source = `Summarize this document in at most {{ sentences }} sentences.

<document title="{{ document.title }}">
{{ document.content }}
</document>

${text.instruction}`;
  return {
    templates: { "summarize.prompt.jinja": { jinja: source, handlebars: source, liquid: source } },
    inputs: () => ({
      sentences: text.number(3, 9),
      document: { title: text.words(5), content: text.list(900, () => text.paragraph(6)).join("\n\n") },
    }),
  };
}
