/** A transcript of 200 turns, written out as text. */
export function chat(text) {
  const prompt = ([
    loop,
    ifUser,
    otherwise,
    endIf,
    endLoop,
  ]) => `Continue this conversation with {{ customer }}.

${loop}
${ifUser}
Customer: {{ turn.content }}
${otherwise}
Assistant: {{ turn.content }}
${endIf}
${endLoop}

${text.instruction}`;

  const jinja = prompt([
    "{% for turn in turns %}",
    '{% if turn.role == "user" %}',
    "{% else %}",
    "{% endif %}",
    "{% endfor %}",
  ]);
  const handlebars = prompt([
    "{{#each turns as |turn|}}",
    '{{#if (equal turn.role "user")}}',
    "{{else}}",
    "{{/if}}",
    "{{/each}}",
  ]);

  return {
    templates: { "transcript.prompt.jinja": { jinja, handlebars, liquid: jinja } },
    inputs: () => ({
      customer: text.words(2),
      turns: text.list(200, (index) => ({
        role: index % 2 === 0 ? "user" : "assistant",
        content: text.paragraph(text.number(1, 3)),
      })),
    }),
  };
}
