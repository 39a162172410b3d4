/** Twelve shared sections, and one more partial for each of twenty examples. */
export function manyPartials(text) {
  const sections = text.list(12, (index) => ({ name: `section_${index}`, prose: text.paragraph(3) }));

  const prompt = (include, loop, end) => `Classify the message below.
${sections.map(({ name }) => include(`shared/${name}`)).join("\n")}
${loop}
${include("shared/example")}
${end}
Message: {{ message }}
${text.instruction}`;
  const jinja = prompt((name) => `{% include "${name}" %}`, "{% for example in examples %}", "{% endfor %}");
  const handlebars = prompt((name) => `{{> ${name} }}`, "{{#each examples}}", "{{/each}}");

  const section = ({ name, prose }) => {
    const source = `Rules at {{ company }}: ${prose}\n`;
    return [`shared/_${name}.prompt.jinja`, { jinja: source, handlebars: source, liquid: source }];
  };
  const example = "Message: {{ example.message }}\nLabel: {{ example.label }}\n";

  return {
    cannot: { "@huggingface/jinja": "has no include" },
    templates: {
      "classify.prompt.jinja": { jinja, handlebars, liquid: jinja },
      "shared/_example.prompt.jinja": {
        jinja: example,
        handlebars: "Message: {{ message }}\nLabel: {{ label }}\n",
        liquid: example,
      },
      ...Object.fromEntries(sections.map(section)),
    },
    inputs: () => ({
      company: text.words(2),
      message: text.paragraph(2),
      examples: text.list(20, () => ({ message: text.sentence(), label: text.word() })),
    }),
  };
}
