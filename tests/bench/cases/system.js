/** A system prompt with a condition and a short list. The peers render it as any other template. */
export function system(text) {
  const prompt = ([
    ifPriority,
    endIf,
    loop,
    endLoop,
  ]) => `You are the support assistant of {{ company }}. Today is {{ today }}.
You are speaking with {{ customer.name }}, who is on the {{ customer.plan }} plan.
${ifPriority}
Offer to bring in a person whenever you cannot settle the matter yourself.
${endIf}

Follow these policies:
${loop}
- {{ policy }}
${endLoop}

${text.instruction}`;

  const jinja = prompt([
    "{% if customer.priority %}",
    "{% endif %}",
    "{% for policy in policies %}",
    "{% endfor %}",
  ]);
  const handlebars = prompt([
    "{{#if customer.priority}}",
    "{{/if}}",
    "{{#each policies as |policy|}}",
    "{{/each}}",
  ]);

  return {
    call: "renderSystem",
    templates: { "support.system_prompt.jinja": { jinja, handlebars, liquid: jinja } },
    inputs: () => ({
      company: text.words(2),
      today: `2025-03-${text.number(10, 28)}`,
      customer: { name: text.words(2), plan: text.word(), priority: text.pick([true, false]) },
      policies: text.list(6, text.sentence),
    }),
  };
}
