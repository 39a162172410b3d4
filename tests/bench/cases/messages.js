/** A system message, three worked examples, ten turns of history and a question. */
export function messages(text) {
  const prompt = (role, loop, end, history) => `${role("system")}
You are the support assistant of {{ company }}. ${text.instruction}
${loop}
${role("user")}
{{ example.question }}
${role("assistant")}
{{ example.answer }}
${end}
${history}
${role("user")}
{{ question }}`;

  const peers = ["nunjucks", "@huggingface/jinja", "minijinja-js", "handlebars", "liquidjs"];
  return {
    call: "renderMessages",
    cannot: Object.fromEntries(peers.map((peer) => [peer, "renders text, not messages"])),
    templates: {
      "conversation.prompt.jinja": {
        promptree: prompt(
          (role) => `{% role "${role}" %}`,
          "{% for example in examples %}",
          "{% endfor %}",
          "{% history turns %}",
        ),
        dotprompt: prompt(
          (role) => `{{role "${role}"}}`,
          "{{#each examples as |example|}}",
          "{{/each}}",
          "{{history}}",
        ),
      },
    },
    inputs: () => ({
      company: text.words(2),
      examples: text.list(3, () => ({ question: text.sentence(), answer: text.paragraph(2) })),
      turns: text.list(10, (index) => ({
        role: index % 2 === 0 ? "user" : "assistant",
        content: [{ text: text.paragraph(2) }],
      })),
      question: text.sentence(),
    }),
  };
}
