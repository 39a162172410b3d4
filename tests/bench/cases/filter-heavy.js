/** Twenty-five tickets, with every field passed through filters. */
export function filterHeavy(text) {
  const jinja = `Sort these {{ tickets | length }} tickets for the {{ team | upper }} team.

{% for ticket in tickets %}
[{{ ticket.priority | upper }}] {{ ticket.subject | trim | capitalize }}
From {{ ticket.email | lower }}, assigned to {{ ticket.assignee | default("nobody") }}
Tags: {{ ticket.tags | join(", ") | lower }}
{{ ticket.body | trim | replace("refund", "REFUND") }}
{% endfor %}

${text.instruction}`;

  const handlebars = `Sort these {{ tickets.length }} tickets for the {{ upper team }} team.

{{#each tickets}}
[{{ upper priority }}] {{ capitalize (trim subject) }}
From {{ lower email }}, assigned to {{ default assignee "nobody" }}
Tags: {{ lower (join tags ", ") }}
{{ replace (trim body) "refund" "REFUND" }}
{{/each}}

${text.instruction}`;

  const liquid = `Sort these {{ tickets | size }} tickets for the {{ team | upcase }} team.

{% for ticket in tickets %}
[{{ ticket.priority | upcase }}] {{ ticket.subject | strip | capitalize }}
From {{ ticket.email | downcase }}, assigned to {{ ticket.assignee | default: "nobody" }}
Tags: {{ ticket.tags | join: ", " | downcase }}
{{ ticket.body | strip | replace: "refund", "REFUND" }}
{% endfor %}

${text.instruction}`;

  // Its `capitalize` leaves the other letters as they are.
  const huggingface = jinja.replace("capitalize", "lower | capitalize");

  return {
    templates: { "triage.prompt.jinja": { jinja, "@huggingface/jinja": huggingface, handlebars, liquid } },
    inputs: () => ({
      team: text.word(),
      tickets: text.list(25, (index) => ({
        priority: text.pick(["low", "normal", "high"]),
        subject: ` ${text.words(6)} `,
        email: `Customer.${text.number(100, 999)}@Example.com`,
        tags: text.list(3, text.word),
        body: `\n${text.paragraph(2)}\n`,
        assignee: index % 3 === 0 ? undefined : text.words(2),
      })),
    }),
  };
}
