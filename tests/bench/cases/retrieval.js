/** Twenty retrieved passages of about a kilobyte each. */
export function retrieval(text) {
  const prompt = (
    loop,
    index,
    end,
  ) => `Answer the question from these documents alone, and cite them by index.

${loop}
<document index="{{ ${index} }}" source="{{ document.source.url }}">
<title>{{ document.title }}</title>
{{ document.content }}
</document>
${end}

Question: {{ question }}
${text.instruction}`;

  return {
    templates: {
      "answer.prompt.jinja": {
        jinja: prompt("{% for document in documents %}", "loop.index", "{% endfor %}"),
        handlebars: prompt("{{#each documents as |document|}}", "ordinal @index", "{{/each}}"),
        liquid: prompt("{% for document in documents %}", "forloop.index", "{% endfor %}"),
      },
    },
    inputs: () => ({
      question: text.sentence(),
      documents: text.list(20, () => ({
        title: text.words(5),
        content: text.paragraph(12),
        score: text.number(1, 99) / 100,
        source: { url: `https://example.com/help/${text.number(1000, 9999)}` },
      })),
    }),
  };
}
