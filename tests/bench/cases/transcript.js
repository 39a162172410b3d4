/** Thirty steps of an agent's run for a judge, with branches, JSON for each call and a captured block. */
export function transcript(text) {
  const prompt = (
    json,
  ) => `{% set heading %}Run {{ run.id }} by {{ run.agent }}{% endset %}# {{ heading | upper }}

{% for step in run.steps %}
{% if step.kind == "call" %}
{{ loop.index }}. {{ step.tool ~ "(" ~ (step.input | ${json}) ~ ")" }}
{% elif step.kind == "result" %}
{{ loop.index }}. {{ "failed" if step.error is defined else "gave" }} after {{ step.ended - step.started }} ms: {{ step.error or step.output }}
{% else %}
{{ loop.index }}. {{ step.text | trim }}
{% endif %}
{% endfor %}

Score it from 1 to {{ rubric | length }}: {{ rubric | join("; ") }}
${text.instruction}`;

  // minijinja-js escapes these for HTML in JSON, and has no setting against it.
  const words = (count) => text.words(count).replace(/['&]/g, "");
  const STEPS = [
    () => ({ kind: "thought", text: `${text.paragraph(2)}\n` }),
    () => ({ kind: "call", tool: "search", input: { limit: text.number(1, 20), query: words(5) } }),
    () => ({
      kind: "result",
      started: text.number(0, 99),
      ended: text.number(100, 999),
      ...(text.number(1, 4) === 1 ? { error: text.sentence() } : { output: text.paragraph(3) }),
    }),
  ];

  const peers = ["handlebars", "liquidjs", "dotprompt"];
  return {
    cannot: Object.fromEntries(peers.map((peer) => [peer, "has no `~` for text"])),
    templates: {
      "judge.prompt.jinja": {
        jinja: prompt("tojson"),
        nunjucks: prompt("dump"),
        "@huggingface/jinja": prompt('tojson(separators=(",", ":"))'),
      },
    },
    inputs: () => ({
      run: {
        id: text.number(1000, 9999),
        agent: text.word(),
        steps: text.list(30, (index) => STEPS[index % 3]()),
      },
      rubric: text.list(5, () => text.words(4)),
    }),
  };
}
