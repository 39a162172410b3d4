// A template of 2.5 KB that is mostly tags, since tags are what take memory once it is compiled.

const source = (team) => `{% macro field(label, value, unit="") %}
{% if value is present %}{{ label }}: {{ value }}{{ " " ~ unit if unit }}{% endif %}
{% endmacro %}
{% set ns = namespace(total=0, late=0) %}
You support the customers of {{ company.name }}, in team ${team}. Today is {{ today }}.
{% if customer.plan == "business" and not customer.trial %}
{{ customer.name | title }} has a contract, so answer within {{ company.hours // 2 }} hours.
{% elif customer.trial %}
{{ customer.name | title }} is on a trial, with {{ pluralize(customer.days, "day") }} left.
{% else %}
{{ customer.name | title }} is on the {{ customer.plan | default("free") }} plan.
{% endif %}
{{ field("Language", customer.language | upper) }}
{{ field("Credit", customer.credit | round(2), company.currency) }}

## Orders
{% for order in orders if order.status != "draft" %}
{% set amount = order.lines | map(attribute="price") | sum %}
{% set ns.total = ns.total + amount %}
{{ loop.index }}. #{{ order.id }} ({{ order.status | replace("_", " ") }}), {{ amount | number_to_currency }}
{% for line in order.lines %}
   - {{ line.count }} x {{ line.title | truncate(40) }}{{ ", returned" if line.returned }}
{% endfor %}
{% if order.days > company.promise %}
{% set ns.late = ns.late + 1 %}
   Late by {{ order.days - company.promise }} days.
{% endif %}
{% else %}
There are no orders.
{% endfor %}
They have spent {{ ns.total | number_to_currency }}{% if ns.late %}, and {{ ns.late }} came late{% endif %}.

## Tools
{% for tool in tools | sort(attribute="name") %}
- {{ tool.name }}({{ tool.parameters | join(", ") }}): {{ tool.description | trim }}
{% if tool.confirm and customer.plan != "business" %}
  Ask before you call {{ tool.name }}.
{% endif %}
{% endfor %}

## Conversation
{% for turn in turns[-10:] %}
{% if turn.role == "user" %}
{{ content_tag("customer", turn.text | trim, turn=loop.index) }}
{% elif turn.role == "tool" %}
{{ content_tag("result", turn.result | tojson, name=turn.name) }}
{% else %}
{{ content_tag("agent", turn.text | squish) }}
{% endif %}
{% endfor %}

{% for name, value in settings.items() %}
{{ field(name | humanize, value) }}
{% endfor %}
{% if topics %}
Keep to {{ topics | map("lower") | unique | to_sentence }}.
{% endif %}
Answer in {{ settings.sentences | default(3) }} sentences{{ ", formally" if customer.formal else "" }}.
Sign as {{ company.agent.first ~ " " ~ company.agent.last[:1] }}, of {{ company.name }}.`;

/** So many copies that differ a little, and inputs that suit them all. */
export function createDenseTemplates(count) {
  const entries = Array.from({ length: count }, (_, team) => [`team_${team}.prompt.jinja`, source(team)]);
  const lines = [{ count: 2, title: "Lamp", price: 30 }];
  return {
    sources: Object.fromEntries(entries),
    inputs: {
      today: "Monday",
      company: { name: "Acme", hours: 8, currency: "USD", promise: 3, agent: { first: "Al", last: "Ng" } },
      customer: { name: "bo lee", plan: "business", language: "en", credit: 12.5 },
      orders: [{ id: 1, status: "in_transit", days: 5, lines }],
      tools: [{ name: "refund", parameters: ["order"], description: "Refunds an order." }],
      turns: [{ role: "user", text: "Where is my lamp?" }],
      settings: { sentences: 2 },
      topics: ["Orders", "Refunds"],
    },
  };
}
