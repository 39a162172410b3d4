/** Instructions for an agent with twelve tools: nested loops and conditions over short strings. */
export function agent(text) {
  const opening = `You are {{ agent.name }}, an assistant that works for {{ company }}.
Work in steps. Call one tool at a time, read its result, and only then decide what to do next.
Never invent an order number, a price or a date: look it up.

# Tools`;
  const closing = `
You have {{ agent.maxSteps }} steps. ${text.instruction}`;

  const jinja = `${opening}
{% for tool in tools %}
## {{ tool.name }}
{{ tool.description }}
{% for parameter in tool.parameters %}
- {{ parameter.name }} ({{ parameter.type }}{% if parameter.required %}, required{% endif %}): {{ parameter.description }}
{% endfor %}
{% if tool.destructive %}
Ask the user before you call this tool.
{% endif %}
{% endfor %}
${closing}`;

  const handlebars = `${opening}
{{#each tools}}
## {{ name }}
{{ description }}
{{#each parameters}}
- {{ name }} ({{ type }}{{#if required}}, required{{/if}}): {{ description }}
{{/each}}
{{#if destructive}}
Ask the user before you call this tool.
{{/if}}
{{/each}}
${closing}`;

  return {
    templates: { "agent.prompt.jinja": { jinja, handlebars, liquid: jinja } },
    inputs: () => ({
      company: text.words(2),
      agent: { name: text.word(), maxSteps: text.number(5, 30) },
      tools: text.list(12, (index) => ({
        name: `${text.pick(["find", "update", "cancel"])}_record_${index}`,
        description: text.paragraph(2),
        destructive: index % 4 === 0,
        parameters: text.list(text.number(1, 4), (position) => ({
          name: text.pick(["id", "query", "limit", "reason"]),
          type: text.pick(["string", "integer", "boolean"]),
          required: position === 0,
          description: text.words(6),
        })),
      })),
    }),
  };
}
