/** Twelve labels and twenty-four examples, with a mapping, indented text and commas between items. */
export function classifier(text) {
  const prompt = (
    labels,
  ) => `Give the message one label: {% for label in names %}{{ label }}{% if not loop.last %}, {% endif %}{% endfor %}.

{% for name, meaning in ${labels} %}
- {{ name }}: {{ meaning }}
{% endfor %}

{% for example in examples %}
{% if example.label in names and example.text | length > 20 %}
Example {{ loop.index }} of {{ loop.length }}{{ " (hard)" if example.agreement < 70 else "" }}
    {{ example.text | indent(4) }}
Label: {{ example.label }}
{% endif %}
{% endfor %}

Message: {{ message }}
${text.instruction}`;

  const peers = ["handlebars", "liquidjs", "dotprompt"];
  return {
    cannot: Object.fromEntries(peers.map((peer) => [peer, "has no `indent`"])),
    templates: {
      "classify.prompt.jinja": {
        jinja: prompt("labels | items"),
        nunjucks: prompt("labels"),
        "@huggingface/jinja": prompt("labels.items()"),
      },
    },
    inputs() {
      const names = text.list(12, (index) => `label_${String.fromCharCode(97 + index)}`);
      return {
        names,
        labels: Object.fromEntries(names.map((name) => [name, text.sentence()])),
        examples: text.list(24, () => ({
          text: text.list(2, text.sentence).join("\n"),
          label: text.pick(names),
          agreement: text.number(50, 100),
        })),
        message: text.paragraph(3),
      };
    },
  };
}
